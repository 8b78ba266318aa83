"""Turns a game's objective into whole-number costs for the search to minimise."""

import math
from dataclasses import dataclass, replace

import numpy as np

from nextprobe_solver.advice.objective import prices_of
from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.advice.search.kernels.state import UNBOUNDED
from nextprobe_solver.base.codes import Array

DEEPEST = 256
"""A game with no limit is followed for this many probes. No notebook may have more rows."""

_MAX_COST = 1 << 59
"""Weights are scaled so that no strategy costs more than this."""
_MAX_WEIGHT = 1 << 44
"""The weights add up to at most about this."""
_FORBIDDING_PENALTY = 1 << 35
"""This penalty is so high that one loss costs more than all the probes can."""


@dataclass(frozen=True)
class Costs:
    """What the search minimises: each candidate's weight, times its probes and its penalty."""

    weights: Array
    is_rounded: bool
    """This is true if `weights` only come near the ratios of the true ones."""
    left: int
    """This many probes may still be played."""
    step: int
    """Each probe costs this much for a unit of weight."""
    penalties: tuple[int, ...]
    """These are the penalties for a loss, indexed by its best count in place."""
    losses_come_first: bool = False
    """This is true if the penalties are so high that the number of probes only breaks ties."""
    best_in_place: int = 0
    """This is the best count in place of the rows so far, if losses are paid by it."""
    losses_are_paid: bool = False
    is_faithful: bool = True
    """This is false if a loss could outscore a win. The search then values the two alike."""
    ceiling: int = UNBOUNDED
    """A strategy that costs this much is no answer."""

    @property
    def least_penalty(self) -> int:
        """Where losses come first, a strategy costs less than this just if it loses no game."""
        return min(self.penalties)

    def of(self, endings: Array) -> int:
        """Return the cost of a strategy, given an ENDING for each candidate."""
        penalties = np.array([*self.penalties, 0])[endings["in_place"]]
        return int(self.weights @ (self.step * endings["probes"].astype(np.int64) + penalties))

    def tolerance(self, cost: int) -> int:
        """Return how far above this cost a strategy may be, and yet be better before rounding."""
        count = len(self.weights)
        for_probes = count * self.step * min(self.left, count)
        if self.left >= count or (self.losses_come_first and cost < self.least_penalty):
            return for_probes  # Nothing is lost, and a better strategy would lose nothing either.
        return for_probes + (count + 2) * self.penalties[0]


def best_score(problem: Problem) -> Costs:
    """Return costs that seek the highest expected score, or with no scoring the best chance to win.

    Where probes cost no points, the fewest of them break ties.
    """
    notebook = problem.notebook
    left = min(notebook.probes_left or DEEPEST, DEEPEST)
    prices = prices_of(notebook)
    costs = _finest_costs(problem, left, prices.probe, [max(loss, 0) for loss in prices.losses])
    return replace(
        costs,
        best_in_place=notebook.best_in_place if prices.losses_are_paid else 0,
        losses_are_paid=prices.losses_are_paid,
        is_faithful=min(prices.losses) >= 0,
    )


def guarantee(problem: Problem, probes: int) -> Costs:
    """Return costs that seek the fewest probes on average, while always winning within `probes`."""
    weights, is_rounded = _scaled_weights(
        problem.pool.exact_weights, 2 * _MAX_COST // _FORBIDDING_PENALTY
    )
    penalties = (_FORBIDDING_PENALTY,) * problem.notebook.rules.length
    return Costs(
        weights,
        is_rounded,
        probes,
        1,
        penalties,
        losses_come_first=True,
        ceiling=_FORBIDDING_PENALTY,
    )


def unpriced(problem: Problem) -> Costs:
    """Return costs for a one-step rule, which only make a playout track the count in place."""
    notebook = problem.notebook
    left = min(notebook.probes_left or DEEPEST, DEEPEST)
    costs = _finest_costs(problem, left, 1, [0] * notebook.rules.length)
    return replace(costs, best_in_place=notebook.best_in_place, losses_are_paid=True)


def _finest_costs(problem: Problem, left: int, step: int, penalties: list[int]) -> Costs:
    """Choose the finest weights under which no cost overflows. A `step` of 0 only breaks ties."""
    divisor = math.gcd(step, *penalties) or 1
    step = step // divisor
    penalties = [penalty // divisor for penalty in penalties]
    if step:
        max_total = min(_MAX_COST // (step * left + penalties[0]), _MAX_WEIGHT)
        weights, is_rounded = _scaled_weights(problem.pool.exact_weights, max_total)
        return Costs(weights, is_rounded, left, step, tuple(penalties))
    max_total = math.isqrt(_MAX_COST // (left * (penalties[0] + 1)))
    weights, is_rounded = _scaled_weights(problem.pool.exact_weights, max_total)
    priority = int(weights.sum()) * left
    scaled = tuple(penalty * priority for penalty in penalties)
    return Costs(weights, is_rounded, left, 1, scaled, losses_come_first=True)


def _scaled_weights(exact: Array, max_total: int) -> tuple[Array, bool]:
    """Scale exact weights down to a sum of about `max_total`, and say if that was needed.

    Each is rounded up, by less than 1, so that no candidate's weight becomes 0.
    """
    total = int(exact.sum())
    if total <= max(max_total, len(exact)):
        return exact.astype(np.int64), False
    return (-(-exact * max_total // total)).astype(np.int64), True
