"""Codes, and the NumPy arrays that hold many of them."""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Code = tuple[int, ...]
"""A secret or a probe has one symbol for each position."""

Codes = NDArray[np.uint8]
"""An array of codes has one code in each row."""

Array = NDArray[Any]

NO_SYMBOL = 255
"""No alphabet is large enough to have this symbol, so it can mark a place that holds none."""

LANES = 64
"""The kernels work on this many numbers at once, and read this many bytes at a time."""

_QUICK_TO_COPY = 4_096
"""An array of so many bytes is copied sooner than its address is found."""


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """Allocate an array that starts on a cache line and may be read 64 bytes past its end."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.empty(size + 2 * LANES, np.uint8)
    start = -memory.ctypes.data % LANES
    return memory[start : start + size].view(dtype).reshape(shape)


def packed_array(shape: tuple[int, ...]) -> Codes:
    """Allocate a *packed* array of codes, which is one that the kernels can read safely."""
    return np.ndarray(shape, np.uint8, np.empty(math.prod(shape) + LANES, np.uint8))


def pack_codes(codes: Codes) -> Codes:
    packed = packed_array(codes.shape)
    packed[:] = codes
    return packed


def pack_code(code: Code) -> Codes:
    """Give a packed array of one code."""
    return np.ndarray((1, len(code)), np.uint8, bytearray(code) + bytes(LANES))


def as_packed(codes: Codes) -> Codes:
    """Give the codes packed, and copy a large array only if it is not."""
    return codes if codes.nbytes > _QUICK_TO_COPY and _is_packed(codes) else pack_codes(codes)


def _is_packed(codes: Codes) -> bool:
    """Say whether the memory that holds the codes goes on far enough past their end."""
    memory = codes.base
    if not (isinstance(memory, np.ndarray) and codes.flags.c_contiguous and codes.flags.writeable):
        return False
    return memory.flags.c_contiguous and _end_of(codes) + LANES <= _end_of(memory)


def _end_of(array: Array) -> int:
    return array.ctypes.data + array.nbytes


def as_code(row: Array) -> Code:
    return tuple(row.tolist())


def sortable(codes: Codes) -> NDArray[np.bytes_]:
    """View each code as one value that compares as the code does."""
    return np.ascontiguousarray(codes).view(f"S{codes.shape[1]}")[:, 0]


def places_in(ordered: Codes, codes: Codes) -> NDArray[np.intp]:
    """Find where each code stands in a sorted array, or would stand."""
    return np.searchsorted(sortable(ordered), sortable(codes))


def are_among(ordered: Codes, codes: Codes) -> NDArray[np.bool_]:
    """Say of each code whether it is in a sorted array."""
    return np.searchsorted(sortable(ordered), sortable(codes), "right") > places_in(ordered, codes)


def is_listed(ordered: Codes, code: Code) -> bool:
    """Say whether one code is in a sorted array."""
    if not len(ordered):
        return False
    place = sortable(ordered).searchsorted(wanted := bytes(map(int, code)))
    return bool(place < len(ordered)) and ordered[place].tobytes() == wanted


def are_distinct(codes: Codes) -> NDArray[np.bool_]:
    """Say of each code whether its symbols all differ."""
    return np.asarray(np.diff(np.sort(codes, axis=1), axis=1).all(axis=1))


def count_distinct(columns: Array, alphabet_size: int) -> NDArray[np.int64]:
    """Count the different symbols of each code, given the codes' symbols by position."""
    counts = np.zeros(columns.shape[1:], np.int64)
    for first in range(0, alphabet_size, 64):
        # A symbol outside these 64 is shifted by 64 or more, which in NumPy leaves no bit.
        bits = np.uint64(1) << (columns - np.uint8(first))
        counts += np.bitwise_count(np.bitwise_or.reduce(bits))
    return counts


def in_order(codes: Codes) -> Codes:
    """Sort the codes and drop repeats. It is quick on runs that are sorted already."""
    values = np.sort(sortable(codes), kind="stable")
    is_first = np.ones(len(values), np.bool_)
    is_first[1:] = values[1:] != values[:-1]
    return values[is_first].view(np.uint8).reshape(-1, codes.shape[1])
