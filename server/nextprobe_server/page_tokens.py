"""Writes and reads page tokens. They need no stored state, so any replica can continue a list.

A token is a checksum and the last candidate that was listed. The checksum covers the order and the
parsed notebook, so the same notebook in another notation takes the same tokens. A token works only
within one release.
"""

import base64
import hashlib

from nextprobe_solver import InputError, Notebook, Order
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import show

_CHECKSUM_BYTES = 12
_LONGEST = 100


def write_token(notebook: Notebook, after: Code | None, order: Order = Order.LEXICOGRAPHIC) -> str:
    """Return a token for the candidates that follow `after`, or for all of them."""
    symbols = bytes(after or ())
    subject = order, notebook.game.name, notebook.rules, notebook.rows, notebook.side_clues
    checksum = hashlib.blake2b(repr(subject).encode() + symbols, digest_size=_CHECKSUM_BYTES)
    return base64.urlsafe_b64encode(checksum.digest() + symbols).decode()


def read_token(notebook: Notebook, token: str, order: Order) -> Code | None:
    """Return the code that the page starts after, or None for the first page."""
    if not token:
        return None
    try:
        after = tuple(base64.urlsafe_b64decode(token[:_LONGEST])[_CHECKSUM_BYTES:])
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
