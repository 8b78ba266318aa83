"""Claims about a secret, and which of them some codes bear out."""

from typing import NamedTuple

import numpy as np

from nextprobe_solver.base.codes import Array, Codes
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.model.space import CodeSpace

_CODES_AT_ONCE = 1 << 16


class Claim(NamedTuple):
    """A claim that a secret holds the symbol in a position or, with none, just `copies` times."""

    symbol: int
    position: int | None = None
    copies: int | None = None


class Tally(NamedTuple):
    masses: Array
    """By position and symbol, the weight of the codes that hold the symbol there."""
    can_occur: Array
    """By symbol and number of copies, whether some code has just so many."""


def tally(space: CodeSpace, codes: Codes, weights: Array | None, stop: Stop) -> Tally:
    """Count what the codes hold. Without weights, each weighs 1. A stop raises StoppedError."""
    masses = np.zeros((space.length, space.alphabet_size))
    can_occur = np.zeros((space.alphabet_size, space.length + 1), bool)
    for block in stop.blocks(len(codes), _CODES_AT_ONCE):
        columns = codes[block].T.copy()
        own_weights = None if weights is None else weights[block]
        masses += [np.bincount(column, own_weights, space.alphabet_size) for column in columns]
        for symbol in range(space.alphabet_size):
            can_occur[symbol, (columns == symbol).sum(axis=0, dtype=np.uint8)] = True
    return Tally(masses, can_occur)


def unsupported_claims(space: CodeSpace, codes: Codes, stop: Stop) -> set[Claim]:
    """Give the claims that none of the codes bears out. A stop raises StoppedError."""
    masses, can_occur = tally(space, codes, None, stop)
    claims = {Claim(symbol, position) for position, symbol in np.argwhere(masses == 0).tolist()}
    claims |= {Claim(symbol, None, copies) for symbol, copies in np.argwhere(~can_occur).tolist()}
    return claims
