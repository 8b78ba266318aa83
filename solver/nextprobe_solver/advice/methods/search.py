"""Searches the rest of the game on one board, and proves its answer if the budget allows."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from nextprobe_solver.advice.climbing import climbed_probes
from nextprobe_solver.advice.kernels.matrix import pair_work
from nextprobe_solver.advice.method import Method, Offer, Task, Values
from nextprobe_solver.advice.problem import Problem, make_problem
from nextprobe_solver.advice.reach import can_search, listed_probes
from nextprobe_solver.advice.search.costs import best_score
from nextprobe_solver.advice.search.lookahead import Lookahead, can_prove_values, value_of_probe
from nextprobe_solver.advice.search.resident import Resident
from nextprobe_solver.advice.search.workspace import Workspace
from nextprobe_solver.advice.value import Choice, Value, as_estimates
from nextprobe_solver.base.codes import Code, in_order, is_listed
from nextprobe_solver.base.stop import StoppedError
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

    def values(self, task: Task, best: Choice, probes: Sequence[Code]) -> Values:
        """Value each probe by a search of its own, unless none could prove what the advice did."""
        if best.value is None or not task.position.is_certain:
            return {}
        notebook = task.board.notebook
        # A search passes over a probe that splits nothing, but a partial row's may still do so.
        played = {} if notebook.has_plain_rows else dict(notebook.rows)
        valuer = _Valuer(task, must_prove=best.value.basis is Basis.OPTIMAL)
        return valuer.values([probe for probe in probes if probe not in played])


class _Valuer:
    """Searches after single probes. They share what is laid out, and nothing that is learnt."""

    def __init__(self, task: Task, must_prove: bool) -> None:
        params = task.params.grade
        self._task = task
        self._must_prove = must_prove
        share = params.share_to_prove if must_prove else params.share_to_value
        self._work = task.budget.grown(share).search

    def values(self, probes: Sequence[Code]) -> Values:
        task = self._task
        values: Values = {}
        if resident := Resident.of(
            task.board.notebook, task.board.pool, task.params, for_many=True
        ):
            work = min(self._work, task.budget.grown(task.params.grade.resident_share).search)
            for probe in task.stop.until_set(probes):
                if value := resident.value(probe, work, task.stop):
                    values[probe] = value
        others = [probe for probe in probes if probe not in values]
        if not others or task.stop.is_set:
            return values
        problem = _problem(task)
        workspace = Workspace(problem, best_score(problem), task.stop)
        if self._must_prove and not can_prove_values(workspace):
            return values
        with ThreadPoolExecutor(task.threads) as threads:
            found = threads.map(partial(self._by_broadening, workspace), others)
            return values | dict(zip(others, found, strict=True))

    def _by_broadening(self, workspace: Workspace, probe: Code) -> Value | None:
        problem = workspace.problem
        if workspace.stop.is_set:
            return None
        if not is_listed(problem.probes, probe):
            probes = in_order(np.concatenate([problem.probes, np.array([probe], np.uint8)]))
            workspace = replace(workspace, problem=replace(problem, probes=probes))
        with suppress(StoppedError):
            return value_of_probe(workspace, probe, self._work)
        return None


def lookahead_for(task: Task) -> Lookahead:
    """Set up a search of the task's board."""
    budget = task.budget
    return Lookahead(_problem(task), budget.search, task.threads, task.stop, budget.certain_win)


def _for_best_score(task: Task) -> list[Choice]:
    """Try a short search first, so that its best probe stands with or without runners-up."""
    board = task.board
    best = None
    if listed_probes(task) and len(board.pool) <= task.params.search.max_short_candidates:
        resident = Resident.of(board.notebook, board.pool, task.params)
        best = resident.best(task.budget.search, task.stop) if resident else None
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
