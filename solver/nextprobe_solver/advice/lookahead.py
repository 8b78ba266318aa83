"""Advice by searching the rest of the game."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from nextprobe_solver.advice.choice import Choice, assurance
from nextprobe_solver.advice.costs import DEEPEST, Costs, best_score, guarantee
from nextprobe_solver.advice.kernels.state import UNBOUNDED
from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.advice.widening import Widening
from nextprobe_solver.advice.workspace import Workshop
from nextprobe_solver.answers import Basis, Outlook
from nextprobe_solver.stop import Stop


class _Found(NamedTuple):
    choices: list[Choice]
    is_proven: bool
    """That no probe left out beats the last choice, or with fewer than asked, is an answer."""


@dataclass
class Lookahead:
    problem: Problem
    budget: int
    threads: int
    stop: Stop

    def best_score(self, limit: int) -> list[Choice]:
        return self._search(best_score(self.problem), limit, self.budget).choices

    def fewest_worst_case(self, limit: int) -> list[Choice]:
        """Shorten the guarantee until a search fails, then lengthen it to find the runners-up."""
        left = min(self.problem.notebook.probes_left or DEEPEST, DEEPEST)
        best = self._search(best_score(self.problem), 1, self.budget // 2)
        while True:
            probes = _guarantee_of(best.choices[0], left)
            shorter = self._guaranteed(probes - 1, 1)
            if not shorter.choices:
                break
            best = shorter
        chosen, is_proven = _qualified(best.choices, shorter.is_proven), shorter.is_proven
        # Past a few more probes than the best needs, runners-up are simply those by best score.
        for within in [*range(probes, min(probes + 3, left) + 1), None]:
            if len(chosen) >= limit or self.stop.is_set:
                break
            if within:
                found = self._guaranteed(within, limit)
            else:
                found = self._search(best_score(self.problem), limit, self.budget // 2)
                is_proven &= probes + 3 >= left
            listed = {choice.probe for choice in chosen}
            chosen += _qualified([c for c in found.choices if c.probe not in listed], is_proven)
            is_proven &= found.is_proven
        # Searches that were cut short may have found a probe only at a longer guarantee.
        return sorted(chosen, key=lambda each: assurance(each.outlook), reverse=True)[:limit]

    def _guaranteed(self, probes: int, limit: int) -> _Found:
        if probes == 0 or self.stop.is_set:
            return _Found([], is_proven=probes == 0)
        return self._search(guarantee(self.problem, probes), limit, self.budget // 2)

    def _search(self, costs: Costs, limit: int, budget: int) -> _Found:
        """The best probe gets a budget of its own, so that runners-up cannot weaken it."""
        problem = self.problem
        search = Widening(Workshop(problem, costs, self.stop), budget, self.threads)
        can_prove = problem.has_every_probe and costs.is_faithful

        def outlook_of(probe: int, is_proven: bool) -> Outlook | None:
            plan, basis = search.plan(probe), Basis.OPTIMAL if is_proven else Basis.ACHIEVABLE
            return plan.outlook(problem, basis) if plan else None

        is_complete = search.run(1)
        is_proven = is_complete and (can_prove or self._needs_no_other_probe(search, costs))
        outlooks = {probe: outlook_of(probe, is_proven) for probe in search.best(1)}
        if limit > 1:
            outlooks = outlooks if is_proven else {}
            is_proven = search.run(limit) and can_prove
        choices: list[Choice] = []
        for probe in self.stop.until_set(search.best(limit), problem.hasty_choices):
            if len(choices) < limit:
                outlook = outlooks.get(probe) or outlook_of(probe, is_proven)
                twins = search.twins(probe)[: limit - len(choices)]
                choices += [Choice(problem.probe(twin), outlook) for twin in twins]
        self.budget = max(self.budget - search.work, 0)
        return _Found(choices, is_proven)

    def _needs_no_other_probe(self, search: Widening, costs: Costs) -> bool:
        """Every candidate was tried, and any other probe takes at least two for each of them."""
        is_plain = costs.is_faithful and costs.ceiling == UNBOUNDED and self.problem.weights is None
        least = costs.step * min(costs.left, 2) * len(self.problem.candidates)
        return is_plain and search.least_cost <= least


def _guarantee_of(choice: Choice, left: int) -> int:
    """Within how many probes the choice wins for certain, or one more than are left."""
    outlook = choice.outlook
    if outlook and outlook.win_chance == 1 and outlook.worst_case_probes:
        return outlook.worst_case_probes
    return left + 1


def _qualified(choices: list[Choice], is_proven: bool) -> list[Choice]:
    """A choice is optimal only if it is also proven to have no shorter guarantee."""
    return [
        choice._replace(outlook=replace(choice.outlook, basis=Basis.ACHIEVABLE))
        if choice.outlook and not is_proven
        else choice
        for choice in choices
    ]
