"""Codes and feedback as the kernels hold them, and the feedback of one probe to one secret."""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from nextprobe_solver.game.rules import Codes, FeedbackKind
from nextprobe_solver.table.compiler import Array, inline
from nextprobe_solver.table.lanes import LANES, bit_count, load, to_bits

COUNTS, IN_PLACE_ONLY, MARKS = range(3)
KINDS = {
    FeedbackKind.COUNTS: COUNTS,
    FeedbackKind.IN_PLACE_ONLY: IN_PLACE_ONLY,
    FeedbackKind.MARKS: MARKS,
}
ONE: Any = np.uint64(1)


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """An empty array that starts on a cache line and may be read 64 bytes past its end."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.empty(size + 2 * LANES, np.uint8)
    start = -memory.__array_interface__["data"][0] % LANES
    return memory[start : start + size].view(dtype).reshape(shape)


def pack_codes(codes: Codes) -> Codes:
    """A copy whose every row can be loaded as lanes."""
    packed = aligned(codes.shape, np.uint8)
    packed[:] = codes
    return packed


@inline
def matching_positions(secrets: Codes, secret: int, probes: Codes, probe: int) -> Any:
    """A bit for each position at which the two packed codes agree."""
    positions = (ONE << np.uint64(probes.shape[1])) - ONE
    return to_bits(load(secrets, (secret, 0)) == load(probes, (probe, 0))) & positions


@inline
def score(kind: int, secrets: Codes, secret: int, probes: Codes, probe: int) -> int:
    """The packed feedback of one packed probe to one packed secret."""
    length = probes.shape[1]
    correct = matching_positions(secrets, secret, probes, probe)
    in_place: int = bit_count(correct)
    if kind == IN_PLACE_ONLY:
        return in_place
    hidden = load(secrets, (secret, 0))
    unmatched = ((ONE << np.uint64(length)) - ONE) ^ correct
    marks = 0
    for position in range(length):
        is_correct = (correct >> np.uint64(position)) & ONE
        copies = to_bits(hidden == probes[probe, position]) & unmatched & (is_correct - ONE)
        unmatched ^= copies & (~copies + ONE)
        marks = 3 * marks + 2 * (is_correct != 0) + (copies != 0)
    if kind == MARKS:
        return marks
    elsewhere = length - in_place - bit_count(unmatched)
    return int(in_place * (length + 1) + elsewhere)
