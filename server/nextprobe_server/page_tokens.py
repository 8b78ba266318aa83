"""Writes and reads page tokens. They need no stored state, so any replica can continue a list.

A token is the format's version, a checksum, and the last candidate that was listed. The checksum
covers the parsed notebook, so the same notebook in another notation takes the same tokens. It
covers the order too, unless that is the usual one.
"""

import base64
import hashlib

from nextprobe_solver import InputError, Notebook, Order
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import show

_VERSION = b"\x01"
_CHECKSUM_BYTES = 11
_HEAD_BYTES = len(_VERSION) + _CHECKSUM_BYTES
_LONGEST = 100


def write_token(notebook: Notebook, after: Code | None, order: Order = Order.LEXICOGRAPHIC) -> str:
    """Returns a token for the candidates that follow `after`, or for all of them."""
    symbols = bytes(after or ())
    subject = repr(
        (notebook.game.name, notebook.rules, notebook.rows, *notebook.constraints)
    ).encode()
    if order is not Order.LEXICOGRAPHIC:
        subject = order.encode() + subject
    checksum = hashlib.blake2b(subject + symbols, digest_size=_CHECKSUM_BYTES).digest()
    return base64.urlsafe_b64encode(_VERSION + checksum + symbols).decode()


def read_token(notebook: Notebook, token: str, order: Order) -> Code | None:
    """Returns the code that the page starts after, or None for the first page."""
    if not token:
        return None
    try:
        after = tuple(base64.urlsafe_b64decode(token[:_LONGEST])[_HEAD_BYTES:])
    except ValueError:
        after = ()
    # Anyone can compute the checksum, so the code itself must be checked too.
    rules = notebook.rules
    is_code = len(after) in (0, rules.length) and all(s < rules.alphabet_size for s in after)
    if not is_code or token != write_token(notebook, after, order):
        raise InputError(
            f"{show(token)} is not a token for this notebook and order; send the next_page_token"
            " of a response to the same ones, or no token for the first page",
            "page_token",
        )
    return after or None
