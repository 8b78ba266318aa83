"""Chooses probes by searching the rest of the game."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.advice.search.broadening import Broadening
from nextprobe_solver.advice.search.costs import DEEPEST, Costs, best_score, guarantee
from nextprobe_solver.advice.search.exact import ExactSearch, Pricing
from nextprobe_solver.advice.search.kernels.state import UNBOUNDED
from nextprobe_solver.advice.search.workspace import Workspace
from nextprobe_solver.advice.value import Choice, Value, value_of, worst_case_key
from nextprobe_solver.base.codes import Array, Code, places_in
from nextprobe_solver.base.stop import Stop, StoppedError
from nextprobe_solver.model.answers import Basis


class _Found(NamedTuple):
    choices: list[Choice]
    is_proven: bool
    """If true, no other probe beats the last choice, and a short list holds every answer."""


@dataclass
class Lookahead:
    """Searches one problem. Each search that it makes is paid from its one budget."""

    problem: Problem
    budget: int
    threads: int
    stop: Stop
    certain_win_budget: int = 0
    """Searches that would lose a few games share this further budget for losing none."""

    def best_score(self, limit: int) -> list[Choice]:
        """Return up to `limit` probes of the highest expected score, best first."""
        return self._search(None, limit, self.budget).choices

    def fewest_worst_case(self, limit: int) -> list[Choice]:
        """Return up to `limit` probes that are sure to win soonest, best first.

        The guarantee is shortened until a search fails, and then lengthened to find the runners-up.
        """
        left = min(self.problem.notebook.probes_left or DEEPEST, DEEPEST)
        best = self._search(None, 1, self.budget // 2)
        while True:
            probes = _probes_to_be_sure(best.choices[0], left)
            shorter = self._search_for_guarantee(probes - 1, 1)
            if not shorter.choices:
                break
            best = shorter
        chosen = _demoted_unless_proven(best.choices, shorter.is_proven)
        is_proven = shorter.is_proven
        # Past a few more probes than the best needs, runners-up are simply those by best score.
        for within in [*range(probes, min(probes + 3, left) + 1), None]:
            if len(chosen) >= limit or self.stop.is_set:
                break
            if within:
                found = self._search_for_guarantee(within, limit)
            else:
                found = self._search(None, limit, self.budget // 2)
                is_proven &= probes + 3 >= left
            listed = {choice.probe for choice in chosen}
            new = [choice for choice in found.choices if choice.probe not in listed]
            chosen += _demoted_unless_proven(new, is_proven)
            is_proven &= found.is_proven
        # Searches that were cut short may have found a probe only at a longer guarantee.
        return sorted(chosen, key=lambda each: worst_case_key(each.value), reverse=True)[:limit]

    def _search_for_guarantee(self, probes: int, limit: int) -> _Found:
        """Search for up to `limit` probes that are sure to win within so many."""
        if probes == 0 or self.stop.is_set:
            return _Found([], is_proven=probes == 0)
        return self._search(probes, limit, self.budget // 2)

    def _search(self, within: int | None, limit: int, budget: int) -> _Found:
        """Search for the best score or, given `within`, for a certain win within so many probes.

        The best probe gets a budget of its own, so that runners-up cannot weaken it.
        """
        problem = self.problem
        pricing: Pricing = guarantee if within else lambda part, _: best_score(part)
        costs = pricing(problem, within or 0)
        can_prove = problem.has_every_probe and costs.is_faithful
        can_prove &= not (costs.is_rounded and problem.notebook.rules.has_unplayable_secrets)
        is_tolerant = can_prove and costs.is_rounded
        search = Broadening(Workspace(problem, costs, self.stop), budget, self.threads, is_tolerant)
        values: dict[int, Value | None] = {}
        certain_win_work = 0
        for count in sorted({1, limit}):
            is_complete = search.run(count)
            if count == 1 and not is_complete:
                start = search.work
                search.seek_certain_win(self.certain_win_budget)
                certain_win_work = search.work - start
            is_proven = is_complete and can_prove and not is_tolerant
            is_proven |= is_complete and count == 1 and self._needs_no_other_probe(search, costs)
            if is_complete and is_tolerant:
                with suppress(StoppedError):
                    exact = ExactSearch(pricing, budget, problem.params, self.stop)
                    ranked = exact.rank(problem, costs, search.contenders(count), count)
                    is_proven = exact.is_certain
                    for each in ranked:
                        values.setdefault(each.probe, self._value(each.endings, is_proven))
            if is_proven and count < limit and not is_tolerant:
                values = {
                    probe: self._value_of_plan(search, probe, True) for probe in search.best(1)
                }
        choices: list[Choice] = []
        best_first = list(dict.fromkeys([*values, *search.best(limit)]))
        for probe in self.stop.until_set(best_first, problem.choices_after_stop):
            if len(choices) < limit:
                value = values.get(probe) or self._value_of_plan(search, probe, is_proven)
                equivalents = search.equivalents(probe)[: limit - len(choices)]
                choices += [Choice(problem.probe(other), value) for other in equivalents]
        self.budget = max(self.budget - (search.work - certain_win_work), 0)
        self.certain_win_budget = max(self.certain_win_budget - certain_win_work, 0)
        return _Found(choices, is_proven)

    def _value_of_plan(self, search: Broadening, probe: int, is_proven: bool) -> Value | None:
        """Value the best strategy that the search found for a probe, if it has one."""
        plan = search.plan(probe, is_proven)
        return self._value(plan.endings, is_proven) if plan else None

    def _value(self, endings: Array, is_proven: bool) -> Value | None:
        basis = Basis.OPTIMAL if is_proven else Basis.ACHIEVABLE
        return value_of(endings, self.problem.notebook, self.problem.pool, basis)

    def _needs_no_other_probe(self, search: Broadening, costs: Costs) -> bool:
        """Say whether the best cost is unbeatable by a non-candidate, which needs two probes."""
        is_plain = (
            costs.is_faithful and costs.ceiling == UNBOUNDED and self.problem.pool.weights is None
        )
        least = costs.step * min(costs.left, 2) * len(self.problem.pool)
        return is_plain and search.least_cost <= least


def can_prove_values(workspace: Workspace) -> bool:
    """Say whether a complete search after a probe would prove its value."""
    costs = workspace.costs
    return workspace.problem.has_every_probe and costs.is_faithful and not costs.is_rounded


def value_of_probe(workspace: Workspace, probe: Code, budget: int) -> Value | None:
    """Value one of the problem's probes by the best play after it that the budget finds."""
    problem = workspace.problem
    indices = places_in(problem.probes, np.array([probe], np.uint8)).astype(np.int64)
    search = Broadening(workspace, budget, threads=1)
    is_proven = search.run_on(indices) and can_prove_values(workspace)
    plan = search.plan(int(indices[0]), is_proven)
    basis = Basis.OPTIMAL if is_proven else Basis.ACHIEVABLE
    return value_of(plan.endings, problem.notebook, problem.pool, basis) if plan else None


def _probes_to_be_sure(choice: Choice, left: int) -> int:
    """Return within how many probes the choice is sure to win, or else one more than are left."""
    value = choice.value
    if value and value.win_chance == 1 and value.worst_case:
        return value.worst_case
    return left + 1


def _demoted_unless_proven(choices: list[Choice], is_proven: bool) -> list[Choice]:
    """Call the choices only achievable, unless a shorter guarantee is proven impossible."""
    return [
        choice._replace(value=replace(choice.value, basis=Basis.ACHIEVABLE))
        if choice.value and not is_proven
        else choice
        for choice in choices
    ]
