"""Telling when two probes differ only by renaming symbols and moving positions."""

from typing import Any

import numpy as np

from nextprobe_solver.advice.kernels.memo import mix
from nextprobe_solver.advice.kernels.state import UNBOUNDED, Symmetries
from nextprobe_solver.base.codes import Array, Codes
from nextprobe_solver.base.compiler import entry, inline, kernel
from nextprobe_solver.base.lanes import ONE

_UNPLAYED, _ELIMINATED = 64, 128


@entry
def narrow(symmetries: Symmetries, level: int, count: int, probe: Array) -> int:
    """Copy to the next level the symmetries that also fix this probe. Return how many there are.

    Once only the identity is left and no two symbols are interchangeable, that counts as none.
    """
    kept = unplayed = 0
    for index in range(count):
        images = symmetries.maps[level + 1, kept]
        for symbol in range(len(images)):
            images[symbol] = symmetries.maps[level, index, symbol]
        permutation = symmetries.chosen[level, index]
        if _extend(images, symmetries.permutations[permutation], probe):
            symmetries.chosen[level + 1, kept] = permutation
            kept += 1
    if kept == 1:
        for image in symmetries.maps[level + 1, 0]:
            unplayed += image < 0
    return 0 if kept == 1 and unplayed < 2 else kept


@inline
def _extend(images: Array, permutation: Array, probe: Array) -> bool:
    """Try to map the probe's new symbols so that it comes out of the permutation unchanged."""
    taken = np.uint64(0)
    for image in images:
        if image >= 0:
            taken |= ONE << np.uint64(image)
    for position in range(len(probe)):
        symbol, image = probe[permutation[position]], probe[position]
        if images[symbol] < 0 and not taken & (ONE << np.uint64(image)):
            images[symbol] = image
            taken |= ONE << np.uint64(image)
        if images[symbol] != image:
            return False
    return True


@inline
def symbols_in(secrets: Codes, members: Array) -> Any:
    """A bit for each symbol that some member holds."""
    symbols = np.uint64(0)
    for member in members:
        for symbol in secrets[member]:
            symbols |= ONE << np.uint64(symbol)
    return symbols


@kernel
def class_of(symmetries: Symmetries, level: int, count: int, probe: Array, live: Any) -> int:
    """A hash that is the same for probes that mirror each other, or differ in symbols not live."""
    least = UNBOUNDED
    for index in range(count):
        permutation = symmetries.permutations[symmetries.chosen[level, index]]
        key = 0
        for position in range(len(probe)):
            symbol = probe[permutation[position]]
            image = np.int64(symmetries.maps[level, index, symbol])
            if not live & (ONE << np.uint64(symbol)):
                image = np.int64(_ELIMINATED)
            elif image < 0:
                first = 0
                while probe[permutation[first]] != symbol:
                    first += 1
                image = np.int64(_UNPLAYED + first)
            key = mix(key, image + 1)
        least = min(least, key)
    return least
