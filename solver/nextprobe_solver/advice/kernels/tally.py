"""Tallies of a block of 64 probes over some secrets: how each probe partitions them.

A secret's *rank* is the number of earlier secrets in its part, so a part of n holds the ranks 0 to
n - 1. Ranks say as much as sizes do, cost nothing for the feedbacks that do not occur, and keep
track of which secret is which.
"""

from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.kernels.matrix import Matrix, fill_block
from nextprobe_solver.base.codes import LANES, Array, aligned
from nextprobe_solver.base.compiler import inline
from nextprobe_solver.base.lanes import lanes_of, load, store

CHUNK = 255
"""Secrets tallied at a time: what a byte can count."""

FEW_FEEDBACKS = 48
"""Up to here, comparing with every feedback beats counting lane by lane."""


class Tally(NamedTuple):
    rows: Array
    """[secret of the chunk, lane]: packed feedback."""
    ranks: Array
    """[secret of the chunk, lane], at most 255."""
    sizes: Array
    """[packed feedback, lane]."""
    seen: Array
    """[packed feedback, lane]: the next rank."""


def make_tally() -> Tally:
    rows, ranks, seen = aligned((3, 256, LANES), np.uint8)
    return Tally(rows, ranks, aligned((256, LANES), np.uint16), seen)


@inline
def tally_sizes(matrix: Matrix, tally: Tally, secrets: Array, block: int) -> None:
    """Fill `sizes`."""
    rows, sizes = tally.rows, tally.sizes
    for feedback in matrix.feedbacks:
        store(sizes, (feedback, 0), 0)
    for start in range(0, len(secrets), CHUNK):
        chunk = secrets[start : start + CHUNK]
        fill_block(matrix, chunk, block, rows)
        if len(matrix.feedbacks) > FEW_FEEDBACKS:
            for row in range(len(chunk)):
                for lane in range(LANES):
                    sizes[rows[row, lane], lane] += 1
            continue
        # Two feedbacks at a time, because one running count would wait on itself.
        for index in range(len(matrix.feedbacks) - 1, -1, -2):
            one, other = matrix.feedbacks[index], matrix.feedbacks[index - 1]
            ones, others = lanes_of(0, np.uint8), lanes_of(0, np.uint8)
            for row in range(len(chunk)):
                feedbacks = load(rows, (row, 0))
                ones, others = ones + (feedbacks == one), others + (feedbacks == other)
            store(sizes, (one, 0), load(sizes, (one, 0)) + ones)
            if index:
                store(sizes, (other, 0), load(sizes, (other, 0)) + others)


@inline
def rank_by_pairs(tally: Tally, count: int) -> None:
    """Fill `ranks` from `rows` by comparing every pair: the fastest way for a small set."""
    for row in range(count):
        feedback, rank = load(tally.rows, (row, 0)), lanes_of(0, np.uint8)
        for earlier in range(row):
            rank += load(tally.rows, (earlier, 0)) == feedback
        store(tally.ranks, (row, 0), rank)


@inline
def rank_by_counting(tally: Tally, count: int, is_first_chunk: bool) -> None:
    """Fill `ranks` from `rows` lane by lane, going on from the chunks before."""
    if is_first_chunk:
        for feedback in range(len(tally.seen)):
            store(tally.seen, (feedback, 0), 0)
    for row in range(count):
        for lane in range(LANES):
            feedback = tally.rows[row, lane]
            rank = tally.seen[feedback, lane]
            tally.ranks[row, lane] = rank
            tally.seen[feedback, lane] = rank + (rank < 255)
