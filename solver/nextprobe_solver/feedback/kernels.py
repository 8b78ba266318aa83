"""Compiled code that computes packed feedback, for one pair of codes or for 64 probes at once."""

from typing import Any

import numpy as np

from nextprobe_solver.base.codes import Array, Code, Codes, pack_code, pack_codes
from nextprobe_solver.base.compiler import entry, inline
from nextprobe_solver.base.lanes import ONE, Lanes, bit_count, lanes_of, load, to_bits, where
from nextprobe_solver.feedback.arrays import score_arrays
from nextprobe_solver.feedback.rule import Packing

_WORK_PER_POSITION = 25_000
_work_for_numpy = 100_000_000
"""NumPy does a process's first scoring, for about as long as it would take to load a kernel."""


def use_kernels() -> None:
    """Leave no more scoring to NumPy. The results are the same either way."""
    global _work_for_numpy
    _work_for_numpy = 0


def _is_for_numpy(count: int, length: int) -> bool:
    global _work_for_numpy
    if _work_for_numpy > 0:
        _work_for_numpy -= length * (_WORK_PER_POSITION + count * length)
    return _work_for_numpy > 0


def feedbacks_to(packing: Packing, probes: Code | Codes, secrets: Codes) -> Array:
    """Give the packed feedback of each packed secret, to one probe or to a probe of its own."""
    packed = pack_code(probes) if isinstance(probes, tuple) else pack_codes(np.atleast_2d(probes))
    if _is_for_numpy(*secrets.shape):
        return score_arrays(packing, secrets, packed)
    feedbacks = np.empty(len(secrets), np.int64)
    _score_all(packing, secrets, packed, feedbacks)
    return feedbacks


def those_giving(
    packing: Packing, secrets: Codes, probe: Code, feedback: int, among: Array
) -> Array:
    """Give those of the indices whose packed secrets give the feedback. It may overwrite them."""
    probes = pack_code(probe)
    if _is_for_numpy(len(among), len(probe)):
        return np.asarray(among[score_arrays(packing, secrets[among], probes) == feedback])
    return among[: _keep_giving(packing, secrets, probes, feedback, among)]


@entry
def _score_all(packing: Packing, secrets: Codes, probes: Codes, feedbacks: Array) -> None:
    for secret in range(len(secrets)):
        feedbacks[secret] = score(packing, secrets, secret, probes, min(secret, len(probes) - 1))


@entry
def _keep_giving(packing: Packing, secrets: Codes, probe: Codes, feedback: int, kept: Array) -> int:
    """Move to the front of `kept` the indices of the secrets that give the feedback. Count them."""
    count = 0
    for index in range(len(kept)):
        secret = kept[count] = kept[index]
        count += score(packing, secrets, secret, probe, 0) == feedback
    return count


@inline
def matching_positions(secrets: Codes, secret: int, probes: Codes, probe: int) -> Any:
    """Give a bit for each position at which two packed codes agree."""
    positions = (ONE << np.uint64(probes.shape[1])) - ONE
    return to_bits(load(secrets, (secret, 0)) == load(probes, (probe, 0))) & positions


@inline
def score(packing: Packing, secrets: Codes, secret: int, probes: Codes, probe: int) -> int:
    """Give the packed feedback of one packed probe to one packed secret."""
    length = probes.shape[1]
    correct = matching_positions(secrets, secret, probes, probe)
    in_place: int = bit_count(correct)
    if in_place == length:
        return packing.win
    packed = packing.per_in_place * in_place
    for position in range(len(packing.pairs)):
        packed += packing.pairs[position, probes[probe, position], secrets[secret, position]]
    if not packing.per_shared and not packing.by_marks:
        return packed
    hidden = load(secrets, (secret, 0))
    unmatched = ((ONE << np.uint64(length)) - ONE) ^ correct
    marks = 0
    for position in range(length):
        is_correct = (correct >> np.uint64(position)) & ONE
        copies = to_bits(hidden == probes[probe, position]) & unmatched & (is_correct - ONE)
        unmatched ^= copies & (~copies + ONE)
        marks = 3 * marks + 2 * (is_correct != 0) + (copies != 0)
    if packing.by_marks:
        return marks
    return int(packed + packing.per_shared * (length - bit_count(unmatched)))


@inline
def count_matches(planes: Array, hidden: Array, copies: Array, length: int) -> tuple[Lanes, Lanes]:
    """Count the symbols that each probe of a block has in place, and shares, with one code.

    `planes` holds each probe's symbol at each position, and then its count of each symbol.
    `copies` says how often the symbol at each position of `hidden` has occurred before.
    """
    in_place = lanes_of(0, np.uint8)
    shared = lanes_of(0, np.uint8)
    for position in range(length):
        symbol = hidden[position]
        in_place += load(planes, (position, 0)) == symbol
        shared += load(planes, (length + symbol, 0)) > copies[position]
    return in_place, shared


@inline
def weigh_matches(packing: Packing, in_place: Lanes, shared: Lanes, length: int) -> Lanes:
    """Pack the two counts under a symmetric packing. The result has the type of their lanes."""
    if packing.per_shared == 1 and packing.win == length * (length + 1) == packing.per_in_place * (
        length + 1
    ):
        return in_place * length + shared  # A constant factor is faster, and this kind is common.
    packed = in_place * packing.per_in_place + shared * packing.per_shared
    return where(in_place != length, packed, packing.win)


@inline
def sum_block(packing: Packing, planes: Array, terms: Array, hidden: Array, length: int) -> Lanes:
    """Score a block of probes by `pairs`, given their terms for each position and hidden symbol."""
    size = packing.pairs.shape[2]
    in_place = lanes_of(0, np.uint8)
    packed = lanes_of(0, np.uint8)
    for position in range(length):
        in_place += load(planes, (position, 0)) == hidden[position]
        packed += load(terms, (position * size + hidden[position], 0))
    return where(in_place != length, packed, packing.win)


@inline
def mark_block(places: Array, hidden: Array, length: int) -> Lanes:
    """Score a block of probes by marks, given a bit for each position of each of their symbols."""
    taken, correct = _match_block(places, hidden, length)
    return _pack_marks(taken, correct, 0, length)


@inline
def mark_wide_block(places: Array, hidden: Array, length: int) -> Lanes:
    """Do as `mark_block` does for six to eight positions, whose marks need two bytes a lane."""
    taken, correct = _match_block(places, hidden, length)
    first = lanes_of(_pack_marks(taken, correct, 0, length - 5), np.uint16)
    return first * 3**5 + _pack_marks(taken, correct, length - 5, length)


@inline
def _match_block(places: Array, hidden: Array, length: int) -> tuple[Lanes, Lanes]:
    """Give each probe a bit for each position that is not absent, and each that is correct.

    Each symbol of the secret that is not matched in place takes the probe's first free copy.
    """
    none = lanes_of(0, np.uint8)
    correct = none
    for position in range(length):
        correct |= load(places, (hidden[position], 0)) & (1 << position)
    taken = correct
    for position in range(length):
        free = load(places, (hidden[position], 0)) & (taken ^ 255)
        taken |= where(correct & (1 << position) == 0, free & (none - free), 0)
    return taken, correct


@inline
def _pack_marks(taken: Lanes, correct: Lanes, start: int, end: int) -> Lanes:
    """Pack the marks of up to five positions into a byte."""
    marks = lanes_of(0, np.uint8)
    for position in range(start, end):
        marks = marks + marks + marks + (taken & (1 << position) != 0)
        marks += correct & (1 << position) != 0
    return marks


@inline
def hinted_positions(marks: int, length: int) -> tuple[Any, Any]:
    """Unpack marks into a bit for each position that is not absent, and each that is correct."""
    shown = correct = np.uint64(0)
    for position in range(length - 1, -1, -1):
        shown |= np.uint64(marks % 3 > 0) << np.uint64(position)
        correct |= np.uint64(marks % 3 == 2) << np.uint64(position)
        marks //= 3
    return shown, correct
