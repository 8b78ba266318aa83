"""Measures how a probe splits the candidates into parts."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from nextprobe_solver.advice.position import Board, Position
from nextprobe_solver.base.codes import Array, Code
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.feedback.kernels import feedbacks_to
from nextprobe_solver.model.answers import Count
from nextprobe_solver.model.pool import CandidatePool, product_of
from nextprobe_solver.model.rules import Rules

_MOST_COUNTED = 1 << 16
"""Packed feedback up to this number is tallied in an array. Larger numbers are sorted."""


@dataclass(frozen=True)
class Partition:
    """The parts that one probe makes of a pool, in the order of their feedback. A win is last."""

    feedbacks: Array
    """These are packed."""
    sizes: Array
    chances: Array
    noise_bits: float = 0
    """So many of the feedback's bits only tell which lie was told."""

    @classmethod
    def of(cls, rules: Rules, probe: Code, pool: CandidatePool) -> Self:
        """Split a pool that is not empty by the true feedback."""
        labels = feedbacks_to(rules.packing, probe, pool.codes)
        feedbacks = None
        if rules.packing.win > _MOST_COUNTED:
            feedbacks, labels = np.unique(labels, return_inverse=True)
        sizes = np.bincount(labels)
        (used,) = sizes.nonzero()
        weights = pool.weights
        masses = sizes if weights is None else np.bincount(labels, weights / weights.max())
        chances = masses[used] / masses.sum()
        return cls(used if feedbacks is None else feedbacks, sizes[used], chances)

    def as_shown(self, rules: Rules) -> "Partition | None":
        """Give the parts by what false marks may show, or None if the lies are too many.

        These overlap: a candidate is in each part that it could show.
        """
        if not rules.liar:
            return self
        misses = self.feedbacks != rules.packing.win
        shown = rules.liar.shown_for(self.feedbacks[misses])
        if shown is None:
            return None
        lies = rules.liar.lie_count
        return Partition(
            np.append(shown.packed, self.feedbacks[~misses]),
            np.append(shown.sums(self.sizes[misses]), self.sizes[~misses]).astype(np.int64),
            np.append(shown.sums(self.chances[misses]) / lies, self.chances[~misses]),
            noise_bits=self.chances[misses].sum() * math.log2(lies),
        )

    def outgrows(self, pool: CandidatePool) -> bool:
        """Say whether the pool is a small sample, with too many parts for it to measure them."""
        is_small = pool.estimated_total is not None and pool.estimated_total > 2 * len(pool)
        return is_small and 10 * len(self.sizes) > len(pool)

    @property
    def largest(self) -> int:
        return int(self.sizes[self.sizes.argmax()])

    @property
    def expected_size(self) -> float:
        return float((self.sizes * self.chances).sum())

    @property
    def bits(self) -> float:
        """This is what the feedback tells of the secret, on average."""
        chances = self.chances[self.chances > 0]
        entropy = abs(float(np.add.reduce(chances * np.log2(chances))))
        return round(max(entropy - self.noise_bits, 0), 12) if self.noise_bits else entropy


class Measures(NamedTuple):
    """What a probe does over all the open boards. A figure is None if the pools cannot tell it."""

    largest_part: Count | None
    bits: float | None
    partitions: tuple[Partition, ...]
    """Each board that has a pool has one, by its true feedback."""


def measure(position: Position, probe: Code, stop: Stop) -> Measures:
    """Measure the probe's parts on every open board. After a stop, lies are not gone through."""
    boards = [board for board in position.boards if len(board.pool)]
    partitions = tuple(Partition.of(board.notebook.rules, probe, board.pool) for board in boards)
    if not boards or len(boards) < len(position.boards):
        return Measures(None, None, partitions)
    sizes = []
    bits = 0.0
    for board, true in zip(boards, partitions, strict=True):
        is_too_late = board.notebook.rules.false_marks and stop.is_set
        shown = None if is_too_late else _measurable(board, true)
        if shown is None:
            return Measures(None, None, partitions)
        sizes.append(board.pool.scaled(shown.largest))
        bits += shown.bits
    is_uniform = all(board.pool.is_complete or board.pool.estimated_total for board in boards)
    largest = sizes[0] if len(sizes) == 1 else product_of(sizes)
    return Measures(largest, bits if is_uniform else None, partitions)


def plausible_partition(board: Board, probe: Code) -> Partition | None:
    """Split a board's plausible secrets by the feedback as shown, if it has any."""
    if not board.plausible:
        return None
    rules = board.notebook.rules
    return Partition.of(rules, probe, board.plausible).as_shown(rules)


def members_by_part(rules: Rules, probe: Code, pool: CandidatePool) -> list[Array]:
    """Give the indices of each part's candidates, in the order of their packed feedback."""
    feedbacks = feedbacks_to(rules.packing, probe, pool.codes)
    order = np.argsort(feedbacks, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(feedbacks[order])) + 1)


def _measurable(board: Board, true: Partition) -> Partition | None:
    """Give the parts as they are shown, unless the pool says too little of the real ones."""
    pool = board.pool
    if true.outgrows(pool) or not (pool.is_complete or pool.are_candidates):
        return None
    return true.as_shown(board.notebook.rules)
