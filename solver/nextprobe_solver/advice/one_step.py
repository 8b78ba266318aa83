"""Chooses probes by a one-step rule, which looks only at the parts that a probe makes."""

import numpy as np

from nextprobe_solver.advice.choice import Choice, value_of
from nextprobe_solver.advice.costs import unpriced
from nextprobe_solver.advice.kernels import one_step
from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.advice.suggestions import Parts
from nextprobe_solver.advice.workspace import Workspace, play_out
from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.model.answers import Basis, Strategy

RULES = {
    Strategy.KNUTH: one_step.KNUTH,
    Strategy.ENTROPY: one_step.ENTROPY,
    Strategy.MOST_PARTS: one_step.MOST_PARTS,
    Strategy.EXPECTED_SIZE: one_step.EXPECTED_SIZE,
}


def choose_by_rule(
    problem: Problem, strategy: Strategy, limit: int, budget: int, stop: Stop
) -> list[Choice]:
    """Return the best probes, each with the value of keeping to the rule while the budget lasts."""
    rules, rule = problem.notebook.rules, RULES[strategy]
    search = Workspace(problem, unpriced(problem), stop, heaviest_first=False).new_search()
    ratings = np.full(search.queue.bounds.shape[1], np.inf)
    one_step.rate_root(search, rule, ratings)
    is_candidate = np.zeros(len(problem.probes), bool)
    is_candidate[search.stack.secrets["probe"]] = True
    order = _in_order(ratings[: len(problem.probes)], is_candidate, limit)
    rival = problem.probe(order[is_candidate[order]][0])
    choices = []
    for index in stop.until_set(order[:limit].tolist(), problem.choices_after_stop):
        probe = problem.probe(index)
        parts = Parts.of(rules, probe, problem.pool)
        if len(parts.sizes) == 1 and not is_candidate[index]:
            continue
        can_play = (
            problem.has_every_probe and not stop.is_set and search.control[0]["work"] < budget
        )
        plan = play_out(search, index, rule, budget) if can_play else None
        value = (
            value_of(plan.endings, problem.notebook, problem.pool, Basis.ACHIEVABLE)
            if plan
            else None
        )
        choices.append(Choice(probe, value, rival))
    return choices or [Choice(rival, None)]


def _in_order(ratings: Array, is_candidate: Array, count: int) -> Array:
    """Return the candidates and the best `count` probes, sorted by rating.

    Ties go to a candidate, then to the first in order.
    """
    rated = ratings[ratings < np.inf]
    last = min(count, len(rated)) - 1
    worst = np.partition(rated, last)[last] if len(rated) else 0
    is_tied = (ratings >= worst * (1 - one_step.TIE)) & (ratings <= worst * (1 + one_step.TIE))
    is_wanted = is_candidate | ((ratings < worst) & ~is_tied)
    is_wanted[np.flatnonzero(is_tied)[:count]] = True
    wanted = np.flatnonzero(is_wanted)
    order = np.argsort(ratings[wanted])
    rising = ratings[wanted[order]]
    tiers = np.zeros(len(order), np.int64)
    tiers[order[1:]] = np.cumsum(rising[1:] > rising[:-1] * (1 + one_step.TIE))
    return wanted[np.argsort(2 * tiers + ~is_candidate[wanted], kind="stable")]
