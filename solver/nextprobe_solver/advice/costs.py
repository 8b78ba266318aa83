"""A game's aim as whole numbers for the search to minimise.

A win on probe g of n scores `last + spare * (n - g)`, so every probe costs `spare`, and a loss
costs `last` more, less what it is paid for its best count in place.
"""

import math
from dataclasses import dataclass

import numpy as np

from nextprobe_solver.advice.kernels.state import UNBOUNDED
from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.table.compiler import Array

DEEPEST = 256
"""How far a game with no limit is followed. No notebook may have more rows."""

_MAX_COST = 1 << 60
_FORBIDDEN = 1 << 35
"""As a penalty, it scales the weights so that one loss costs more than all the probes can."""


@dataclass(frozen=True)
class Costs:
    left: int
    """Probes left."""
    step: int
    penalties: tuple[int, ...]
    """For a loss, by its best count in place."""
    best_in_place: int = 0
    losses_are_paid: bool = False
    is_faithful: bool = True
    """False if a loss could outscore a win. The search then values the two alike."""
    ceiling: int = UNBOUNDED
    """A strategy that costs this much is no answer."""

    def weights(self, problem: Problem) -> Array:
        """The candidates' weights as the largest whole numbers that cannot overflow a cost."""
        if problem.weights is None:
            return np.ones(len(problem.candidates), np.int64)
        total = min(_MAX_COST // (self.step * self.left + self.penalties[0]), 1 << 44)
        shares = problem.weights / problem.weights.max()
        return np.array(np.ceil(shares * (total // math.ceil(shares.sum()))), np.int64).clip(1)


def best_score(problem: Problem) -> Costs:
    """The highest expected score, or with no scoring the best chance to win.

    Where probes cost no points, the fewest of them break ties.
    """
    notebook = problem.notebook
    rules, left = notebook.rules, min(notebook.probes_left or DEEPEST, DEEPEST)
    if not rules.scoring or not rules.max_probes:
        return Costs(left, 1, (_priority(problem, left),) * rules.length)
    scoring = rules.scoring
    best_in_place = max((row.feedback.in_place for row in notebook.rows), default=0)
    losses = [
        scoring.last_probe_points - scoring.loss_points_per_in_place * in_place
        for in_place in range(rules.length)
    ]
    step, penalties = scoring.points_per_spare_probe, [max(loss, 0) for loss in losses]
    divisor = math.gcd(step, *penalties) or 1
    scale = 1 if step else _priority(problem, left, max(penalties[0] // divisor, 1))
    losses_are_paid = scoring.loss_points_per_in_place > 0
    return Costs(
        left,
        step // divisor or 1,
        tuple(penalty // divisor * scale for penalty in penalties),
        best_in_place * losses_are_paid,
        losses_are_paid,
        is_faithful=losses[-1] >= 0,
    )


def guarantee(problem: Problem, probes: int) -> Costs:
    """The fewest probes on average, of the strategies that always win within so many."""
    return Costs(probes, 1, (_FORBIDDEN,) * problem.notebook.rules.length, ceiling=_FORBIDDEN)


def _priority(problem: Problem, left: int, penalty: int = 1) -> int:
    """A factor for penalties up to this one, so that they outweigh the number of probes."""
    return len(problem.candidates) * left if problem.weights is None else _FORBIDDEN // penalty
