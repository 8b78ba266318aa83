"""Climbing towards the probe that tells the most about a pool of candidates.

Counts are the same with secret and probe exchanged, so the pool lies on a board as its probes, and
one probe is scored against 64 candidates at once.
"""

from typing import NamedTuple

import numpy as np

from nextprobe_solver.game.rules import Codes
from nextprobe_solver.table.board import Board
from nextprobe_solver.table.compiler import Array, entry, inline
from nextprobe_solver.table.lanes import LANES, lanes_of, load, store
from nextprobe_solver.table.packing import COUNTS
from nextprobe_solver.table.walking import below, next_random


class Slope(NamedTuple):
    board: Board
    distinct: bool
    terms: Array
    """[n]: what a part of n adds to a probe's height. Lower is better."""
    copies: Array
    """Room for a count of each symbol."""
    feedbacks: Array
    """Room for the pool's feedbacks."""
    sizes: Array
    """[packed feedback], all 0 between uses."""
    stop: Array


@entry
def climb(slope: Slope, probes: Codes, heights: Array, steps: int, seed: int) -> None:
    """Try so many changes and swaps on each probe, keeping those that are no worse."""
    length, state = probes.shape[1], np.uint64(seed)
    for index in range(len(probes)):
        probe = probes[index]
        heights[index] = _height(slope, probe)
        for _ in range(steps):
            if slope.stop[0]:
                break
            state, bits = next_random(state)
            place, other = below(bits, 0, length), below(bits, 16, length)
            old, kept = probe[place], probe[other]
            new = np.int64(kept) if bits >> 63 else below(bits, 32, len(slope.copies))
            if slope.distinct:
                other = place
                for holder in range(length):
                    other = holder if probe[holder] == new else other
                kept = probe[other]
            if new == old:
                continue
            if bits >> 63 or slope.distinct:
                probe[other] = old
            probe[place] = new
            height = _height(slope, probe)
            if height <= heights[index]:
                heights[index] = height
            else:
                probe[other], probe[place] = kept, old


@inline
def _height(slope: Slope, probe: Array) -> float:
    board, copies, length = slope.board, slope.copies, len(probe)
    for block in range(len(board.planes)):
        in_place, shared = lanes_of(0, np.uint8), lanes_of(0, np.uint8)
        for place, symbol in enumerate(probe):
            in_place += load(board.planes, (block, place, 0)) == symbol
            shared += load(board.planes, (block, length + symbol, 0)) > copies[symbol]
            copies[symbol] += 1
        for symbol in probe:
            copies[symbol] = 0
        feedbacks = lanes_of(in_place, np.uint16)
        if board.kind == COUNTS:
            feedbacks = feedbacks * length + shared
        store(slope.feedbacks, block * LANES, feedbacks)
    for feedback in slope.feedbacks[: len(board.probes)]:
        slope.sizes[feedback] += 1
    # A win now is worth about as much as telling one more pair apart.
    height = -slope.terms[2] * slope.sizes[board.win] / 2
    for feedback in range(board.win + 1):
        height += slope.terms[slope.sizes[feedback]]
        slope.sizes[feedback] = 0
    return float(height)
