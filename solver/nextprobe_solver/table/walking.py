"""Metropolis walks among codes, towards those that agree with the rows.

A code's *energy* is how far it is from agreeing: 0 for a candidate. Here a lane is one count that a
row fixes, so that a step is checked against 64 of them at once.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nextprobe_solver.game.feedback import Mark
from nextprobe_solver.game.notebook import Row
from nextprobe_solver.game.rules import Code, Codes, FeedbackKind, Rules
from nextprobe_solver.table.compiler import Array, entry, inline
from nextprobe_solver.table.lanes import LANES, lanes_of, load, smaller, store, total
from nextprobe_solver.table.packing import aligned


class Landscape(NamedTuple):
    placed: Array
    """[position, symbol, count]: what that symbol in that position adds to the count."""
    copied: Array
    """[symbol, k, count]: what a copy of the symbol adds to it, after k others."""
    targets: Array
    """[count]: its value in a candidate."""
    misplaced: Array
    """[position, symbol]: the energy of that symbol there, by marks."""
    miscounted: Array
    """[symbol, n]: the energy of n copies, by marks."""
    distinct: bool


def make_landscape(rules: Rules, rows: Sequence[Row]) -> Landscape:
    length, size, kind = rules.length, rules.alphabet_size, rules.feedback_kind
    lanes = -(-len(rows) * (kind is not FeedbackKind.MARKS) * 2 // LANES) * LANES
    shapes = (length, size, lanes), (size, length, lanes), (lanes,)
    placed, copied, targets = (aligned(shape, np.uint8) for shape in shapes)
    placed[:] = copied[:] = targets[:] = 0
    misplaced, miscounted = np.zeros((length, size), int), np.zeros((size, length + 1), int)
    for index, (probe, feedback) in enumerate(rows):
        if kind is FeedbackKind.MARKS:
            _add_marks(misplaced, miscounted, probe, feedback.marks)
            continue
        placed[range(length), probe, 2 * index] = 1
        targets[2 * index] = min(feedback.in_place, length + 1)
        if feedback.elsewhere is not None:
            copied[:, :, 2 * index + 1] = np.bincount(probe, minlength=size)[:, None] > range(
                length
            )
            targets[2 * index + 1] = min(feedback.in_place + feedback.elsewhere, length + 1)
    return Landscape(placed, copied, targets, misplaced, miscounted, rules.distinct_secret_symbols)


def _add_marks(misplaced: Array, miscounted: Array, probe: Code, marks: Sequence[Mark]) -> None:
    """Saying a thing twice adds nothing, which keeps the landscape gentle."""
    is_played = np.array(probe)[:, None] == np.arange(misplaced.shape[1])
    misplaced |= is_played != np.array([[mark == Mark.CORRECT] for mark in marks])
    is_absent = np.array([mark == Mark.ABSENT for mark in marks])
    excess = np.arange(len(probe) + 1) - is_played[~is_absent].sum(axis=0)[:, None]
    is_exact = is_played[is_absent].any(axis=0)[:, None]
    np.maximum(miscounted, np.where(is_exact, np.abs(excess), -excess), out=miscounted)


@entry
def walk(
    land: Landscape,
    codes: Codes,
    energies: Array,
    steps: int,
    odds: Array,
    seed: int,
    room: Array,
    stop: Array,
) -> None:
    """Take so many steps with each code, or none once stopped, and set its energy.

    A step changes one symbol or swaps two. One that adds e to the energy is taken with a chance
    of odds[e] in 2^16. `room` has three rows, each as long as the alphabet or the counts.
    """
    length, size = land.misplaced.shape
    state = np.uint64(seed)
    copies, errors, tried = room[0], room[1], room[2]
    for walker in range(len(codes)):
        code = codes[walker]
        by_marks = _start(land, code, copies, errors)
        energy = by_marks + _distance(land, errors)
        for _ in range(0 if stop[0] else steps):
            state, bits = next_random(state)
            place, other = below(bits, 0, length), below(bits, 16, length)
            old, swaps = code[place], bits >> 63 != 0
            new = np.int64(code[other]) if swaps else below(bits, 16, size)
            if new == old or (land.distinct and not swaps and copies[new]):
                continue
            change = land.misplaced[place, new] - land.misplaced[place, old]
            if swaps:
                change += land.misplaced[other, old] - land.misplaced[other, new]
            else:
                change += land.miscounted[new, copies[new] + 1] - land.miscounted[new, copies[new]]
                change += land.miscounted[old, copies[old] - 1] - land.miscounted[old, copies[old]]
            for start in range(0, len(land.targets), LANES):
                lanes = load(errors, start) + load(land.placed, (place, new, start))
                lanes -= load(land.placed, (place, old, start))
                if swaps:
                    lanes += load(land.placed, (other, old, start))
                    lanes -= load(land.placed, (other, new, start))
                else:
                    lanes += load(land.copied, (new, copies[new], start))
                    lanes -= load(land.copied, (old, copies[old] - 1, start))
                store(tried, start, lanes)
            rise = by_marks + change + _distance(land, tried) - energy
            if below(bits, 32, 1 << 16) < odds[min(max(rise, 0), len(odds) - 1)]:
                energy, by_marks = energy + rise, by_marks + change
                errors, tried = tried, errors
                code[place] = new
                if swaps:
                    code[other] = old
                else:
                    copies[old] -= 1
                    copies[new] += 1
        energies[walker] = energy


@inline
def _start(land: Landscape, code: Array, copies: Array, errors: Array) -> int:
    """Count the code's symbols and its errors. Return its energy by marks."""
    copies[:], by_marks = 0, 0
    for start in range(0, len(land.targets), LANES):
        store(errors, start, lanes_of(0, np.uint8) - load(land.targets, start))
    for place, symbol in enumerate(code):
        for start in range(0, len(land.targets), LANES):
            added = load(land.placed, (place, symbol, start))
            added += load(land.copied, (symbol, copies[symbol], start))
            store(errors, start, load(errors, start) + added)
        copies[symbol] += 1
        by_marks += land.misplaced[place, symbol]
    for symbol in range(len(land.miscounted)):
        by_marks += land.miscounted[symbol, copies[symbol]]
    return by_marks


@inline
def _distance(land: Landscape, errors: Array) -> int:
    """The sum of the sizes of the errors, which are bytes that wrap around."""
    distance = 0
    for start in range(0, len(land.targets), LANES):
        lanes = load(errors, start)
        distance += total(lanes_of(smaller(lanes, lanes_of(0, np.uint8) - lanes), np.uint32))
    return distance


@inline
def next_random(state: Any) -> tuple[Any, Any]:
    """The next state of a SplitMix64 generator, and 64 random bits."""
    state += np.uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state, bits ^ (bits >> np.uint64(31))


@inline
def below(bits: Any, shift: int, bound: int) -> int:
    """A number under `bound`, from 16 of the bits."""
    return int((np.int64(bits >> np.uint64(shift)) & 0xFFFF) * bound >> 16)
