"""Screens a rollout's reserve, 64 probes at a time, for those that split the open boards best.

A screening is rough. It goes by a few candidates of each board and ignores their weights, so the
probes that come out best are then rated.
"""

from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.kernels.boards import Boards, Scratch
from nextprobe_solver.advice.kernels.matrix import Matrix, fill_block
from nextprobe_solver.base.codes import LANES, Array, aligned
from nextprobe_solver.base.compiler import inline, kernel
from nextprobe_solver.base.lanes import (
    Lanes,
    first_bit,
    lanes_of,
    load,
    lowest,
    smaller,
    store,
    to_bits,
)

_SCREENED = 32
"""So many candidates of a board stand for it. Their capped ranks must add up within a byte."""
_HIGHEST_RANK = 5
_PROBES_PER_RANK = 0.3
"""A candidate that is not the first of its part costs one probe, and this for each rank."""
_PROBES_PER_WIN = 1.3
"""A candidate that is played saves this."""


class Reserve(NamedTuple):
    """The probes that a rollout may play though they solve no board. Their feedback fits a byte."""

    matrix: Matrix
    """It has the simulation's secrets, and these probes."""
    secrets: Array
    """This is room for those of one board."""
    rows: Array
    scores: Array
    """[probe] is its score in the last screening. Lower is better."""


def make_reserve(matrix: Matrix) -> Reserve:
    scores = aligned((len(matrix.planes) * LANES,), np.float32)
    scores[:] = np.inf  # The lanes past the last probe stay so.
    rows = aligned((_SCREENED, LANES), np.uint8)
    return Reserve(matrix, np.empty(_SCREENED, np.int64), rows, scores)


@kernel
def screen(reserve: Reserve, boards: Boards, scratch: Scratch) -> None:
    """Score each probe by what its parts would waste, summed over the open boards."""
    for probe in range(len(reserve.matrix.probes)):
        reserve.scores[probe] = 0
    blocks = len(reserve.matrix.planes)
    for board in range(len(scratch.counts)):
        size = scratch.counts[board]
        if not size:
            continue
        secrets = reserve.secrets[: min(size, _SCREENED)]
        for index in range(len(secrets)):
            member = scratch.members[boards.starts[board] + index * size // len(secrets)]
            secrets[index] = boards.secrets[member]
        for block in range(blocks):
            fill_block(reserve.matrix, secrets, block, reserve.rows)
            own = _mean_waste(reserve.rows, len(secrets), reserve.matrix.packing.win)
            store(reserve.scores, block * LANES, load(reserve.scores, block * LANES) + own)
        scratch.work[0] += blocks * (6 + 2 * len(secrets) + len(secrets) ** 2 // 6)


@inline
def take_best(reserve: Reserve) -> int:
    """Give the best probe of the last screening that has not been taken yet."""
    best = 0
    least = np.inf
    for start in range(0, len(reserve.scores), LANES):
        scores = load(reserve.scores, start)
        own = lowest(scores)
        first = start + first_bit(to_bits(scores == own))
        if own < least:
            best = first
            least = own
    reserve.scores[best] = np.inf
    return best


@inline
def _mean_waste(rows: Array, count: int, win: int) -> Lanes:
    """Score a block of probes by their feedback to so many secrets."""
    crowded = lanes_of(0, np.uint8)
    ranks = lanes_of(0, np.uint8)
    wins = lanes_of(0, np.uint8)
    for row in range(count):
        feedback = load(rows, (row, 0))
        rank = lanes_of(0, np.uint8)
        for earlier in range(row):
            rank += load(rows, (earlier, 0)) == feedback
        crowded += smaller(rank, 1)
        ranks += smaller(rank, _HIGHEST_RANK)
        wins += feedback == win
    waste = lanes_of(crowded, np.float32) + lanes_of(ranks, np.float32) * _PROBES_PER_RANK
    return (waste - lanes_of(wins, np.float32) * _PROBES_PER_WIN) * (1 / count)
