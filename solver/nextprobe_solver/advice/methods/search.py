"""Searches the rest of the game on one board, and proves its answer if the budget allows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nextprobe_solver.advice.climbing import climbed_probes
from nextprobe_solver.advice.kernels.matrix import pair_work
from nextprobe_solver.advice.method import Method, Offer, Task, Values
from nextprobe_solver.advice.problem import Problem, are_unplayed, make_problem
from nextprobe_solver.advice.reach import can_search, listed_probes
from nextprobe_solver.advice.search.lookahead import Lookahead
from nextprobe_solver.advice.search.small import best_of_few
from nextprobe_solver.advice.value import Choice, as_estimates
from nextprobe_solver.base.codes import Code, in_order
from nextprobe_solver.model.answers import Basis, Strategy


class Search(Method):
    """The branch and bound of `advice/search/`, for the two strategies that look ahead."""

    def applies(self, task: Task) -> bool:
        return task.position.is_single and task.looks_ahead and can_search(task)

    def choose(self, task: Task) -> Offer:
        if task.strategy is Strategy.FEWEST_WORST_CASE:
            choices = lookahead_for(task).fewest_worst_case(task.limit)
        else:
            choices = _for_best_score(task)
        return Offer(choices if task.position.is_certain else as_estimates(choices))

    def values(self, task: Task, best: Choice, probes: Sequence[Code]) -> Values | None:
        """Value all the probes by one search, unless it could not prove what the advice did."""
        notebook = task.board.notebook
        codes = np.array(probes, np.uint8)
        if best.value is None or not task.position.is_certain:
            return None
        if not notebook.has_plain_rows and not are_unplayed(notebook, codes).all():
            return None
        problem = _problem(task)
        if not problem.has_every_probe:
            problem = replace(problem, probes=in_order(np.concatenate([problem.probes, codes])))
        params = task.params.grade
        must_prove = best.value.basis is Basis.OPTIMAL
        share = params.share_to_prove if must_prove else params.share_to_value
        budget = task.budget.grown(share * min(len(probes), params.max_shares))
        values = Lookahead(problem, budget.search, task.threads, task.stop).values(
            codes, must_prove
        )
        if not values:
            return None
        return {probe: value for probe, value in zip(probes, values, strict=True) if value}


def lookahead_for(task: Task) -> Lookahead:
    """Set up a search of the task's board."""
    return Lookahead(_problem(task), task.budget.search, task.threads, task.stop)


def _for_best_score(task: Task) -> list[Choice]:
    """Try the small search first, so that its best probe stands with or without runners-up."""
    board = task.board
    best = None
    if listed_probes(task):
        best = best_of_few(board.notebook, board.pool, task.budget.search, task.params, task.stop)
    if best is None:
        return lookahead_for(task).best_score(task.limit)
    if task.limit == 1:
        return [best]
    found = lookahead_for(task).best_score(task.limit)
    return [best, *(each for each in found if each.probe != best.probe)][: task.limit]


def _problem(task: Task) -> Problem:
    """Pair the candidates with as many probes as an eighth of the budget can rate."""
    board = task.board
    rules = board.notebook.rules
    budget = task.budget
    affordable = int(budget.search / 8 / (len(board.pool) * pair_work(rules)))
    max_probes = min(affordable, budget.max_probes)
    climbed = None
    if not listed_probes(task):
        max_probes = min(max_probes, task.params.search.max_unlisted_probes)
        climbed = climbed_probes(rules, board.pool.codes, budget.search // 4, task.stop)
    return make_problem(board.notebook, board.pool, max_probes, task.params, climbed, task.stop)
