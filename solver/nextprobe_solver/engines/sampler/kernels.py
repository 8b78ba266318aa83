"""Runs Metropolis walks among codes, towards those that agree with the rows.

A code's *energy* is how far it is from agreeing: 0 for a candidate. Here a lane is one count that a
row fixes, so that a step is checked against 64 of them at once.
"""

from typing import Any, NamedTuple

import numpy as np

from nextprobe_solver.base.codes import LANES, Array, Codes
from nextprobe_solver.base.compiler import entry, inline
from nextprobe_solver.base.lanes import lanes_of, load, smaller, store, total


class Landscape(NamedTuple):
    placed: Array
    """[position, symbol, count] is what that symbol in that position adds to the count."""
    copied: Array
    """[symbol, k, count] is what a copy of the symbol adds to the count, after k other copies."""
    targets: Array
    """[count] is the value that the count has in a candidate."""
    misplaced: Array
    """[position, symbol] is the energy of that symbol there, by conditions on one statement."""
    miscounted: Array
    """[symbol, n] is the energy of n copies of the symbol, by conditions on one statement."""
    distinct: bool


@entry
def walk(
    land: Landscape,
    codes: Codes,
    energies: Array,
    steps: int,
    acceptance: Array,
    seed: int,
    room: Array,
    stop: Array,
) -> None:
    """Take `steps` steps with each code, or none once stopped, and set its energy.

    A step changes one symbol or swaps two. One that adds e to the energy is taken with a chance of
    acceptance[e] in 2^16. `room` has three rows, each as long as the alphabet or the counts.
    """
    length, size = land.misplaced.shape
    state = np.uint64(seed)
    copies = room[0]
    errors = room[1]
    tried = room[2]
    for walker in range(len(codes)):
        code = codes[walker]
        by_tables = _start(land, code, copies, errors)
        energy = by_tables + _distance(land, errors)
        for _ in range(0 if stop[0] else steps):
            state, bits = next_random(state)
            place = below(bits, 0, length)
            other = below(bits, 16, length)
            old = code[place]
            swaps = bits >> 63 != 0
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
            rise = by_tables + change + _distance(land, tried) - energy
            if below(bits, 32, 1 << 16) < acceptance[min(max(rise, 0), len(acceptance) - 1)]:
                energy = energy + rise
                by_tables = by_tables + change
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
    """Count the code's symbols and its errors. Return its energy by the two tables."""
    copies[:] = 0
    by_tables = 0
    for start in range(0, len(land.targets), LANES):
        store(errors, start, lanes_of(0, np.uint8) - load(land.targets, start))
    for place, symbol in enumerate(code):
        for start in range(0, len(land.targets), LANES):
            added = load(land.placed, (place, symbol, start))
            added += load(land.copied, (symbol, copies[symbol], start))
            store(errors, start, load(errors, start) + added)
        copies[symbol] += 1
        by_tables += land.misplaced[place, symbol]
    for symbol in range(len(land.miscounted)):
        by_tables += land.miscounted[symbol, copies[symbol]]
    return by_tables


@inline
def _distance(land: Landscape, errors: Array) -> int:
    """Sum the absolute values of the errors, which are bytes that wrap around."""
    distance = 0
    for start in range(0, len(land.targets), LANES):
        lanes = load(errors, start)
        distance += total(lanes_of(smaller(lanes, lanes_of(0, np.uint8) - lanes), np.uint32))
    return distance


@inline
def next_random(state: Any) -> tuple[Any, Any]:
    """Return the next state of a SplitMix64 generator, and 64 random bits."""
    state += np.uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state, bits ^ (bits >> np.uint64(31))


@inline
def below(bits: Any, shift: int, bound: int) -> int:
    """Return a number under `bound`, from 16 of the bits."""
    return int((np.int64(bits >> np.uint64(shift)) & 0xFFFF) * bound >> 16)
