"""Proves results in exact arithmetic, where the kernels had to round the weights.

The rounded search is a filter: a probe whose cost is beyond the tolerance of the best cannot be
best. The few that are left are valued with the exact weights, and so on in each of their parts.
"""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.params import AdviceParams
from nextprobe_solver.advice.partition import members_by_part
from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.advice.search.broadening import Broadening
from nextprobe_solver.advice.search.costs import Costs
from nextprobe_solver.advice.search.kernels.play_out import ENDING
from nextprobe_solver.advice.search.workspace import Workspace
from nextprobe_solver.base.codes import Array, Codes, pack_codes
from nextprobe_solver.base.stop import Stop, StoppedError
from nextprobe_solver.model.clues import fitting, probe_clues
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import ProbeRule

_WORK_PER_SEARCH = 300_000
"""Setting up a search in Python takes this long, in the kernels' units of work."""
_WORK_PER_PROBE = 20
"""Each of its probes adds this much."""
_WORK_PER_PART = 5_000
"""Visiting a part in Python takes this much, whether or not it is searched."""

Pricing = Callable[[Problem, int], Costs]
"""A pricing gives the costs of a problem with a given number of probes left."""


class Outcome(NamedTuple):
    """A probe with the best play after it. Its sums are by the exact weights."""

    probe: int
    endings: Array
    penalty: int
    probes: int
    error: int
    """`penalty` may be off by this much, as a weight such as 0.1 was rounded before it arrived."""


class ExactSearch:
    """Ranks probes by the exact weights. Raises StoppedError if the budget or the stop ends it."""

    def __init__(self, pricing: Pricing, budget: int, params: AdviceParams, stop: Stop) -> None:
        self._params = params
        self._pricing = pricing
        self._budget = budget
        self._stop = stop
        self._solved: dict[tuple[bytes, bytes, int, int], Array] = {}
        self.is_certain = True
        """This turns False once a choice hangs on the last bits of weights that no double holds."""

    def rank(self, problem: Problem, costs: Costs, probes: list[int], count: int) -> list[Outcome]:
        """Return the best `count` of the probes, best first."""
        errors = _weight_errors(problem)
        outcomes = [self._outcome(problem, costs, probe, errors) for probe in probes]
        if not costs.losses_come_first:
            outcomes.sort(key=lambda each: each.penalty + costs.step * each.probes)
            return outcomes[:count]
        outcomes.sort(key=lambda each: (each.penalty, each.probes))
        ranked: list[Outcome] = []
        while outcomes and len(ranked) < count:
            first = outcomes[0]
            tied = (
                each
                for each in outcomes
                if each.penalty - first.penalty <= each.error + first.error
            )
            ranked.append(min(tied, key=lambda each: each.probes))
            self.is_certain &= ranked[-1] is first
            outcomes = [each for each in outcomes if each is not ranked[-1]]
        return ranked

    def _outcome(self, problem: Problem, costs: Costs, probe: int, errors: Array) -> Outcome:
        """Play the probe against every candidate, and the best probes after it."""
        notebook = problem.notebook
        pool = problem.pool
        code = problem.probe(probe)
        endings = np.zeros(len(pool), ENDING)
        for members in members_by_part(notebook.rules, code, pool):
            after = notebook.after(code, pool.code(members[0]))
            endings[members] = self._endings_of_part(
                after, pool.subset(members), problem.probes, costs.left - 1
            )
        endings["probes"] += 1
        penalties = np.array([*costs.penalties, 0], object)[endings["in_place"]]
        weights = problem.pool.exact_weights
        probes = weights @ endings["probes"].astype(object)
        return Outcome(probe, endings, weights @ penalties, probes, errors @ penalties)

    def _endings_of_part(
        self, notebook: Notebook, part: CandidatePool, probes: Codes, left: int
    ) -> Array:
        """Return the endings of the part that the notebook's last row left, under the best play."""
        self._spend(_WORK_PER_PART)
        rules = notebook.rules
        endings = np.zeros(len(part), ENDING)
        endings["in_place"] = rules.length if notebook.is_won else notebook.best_in_place
        if notebook.is_won or not left:
            return endings
        if len(part) <= min(left, 2):
            endings["probes"] = 2
            endings["in_place"] = rules.length
            endings["probes"][part.exact_weights.argmax()] = 1
            return endings
        if clues := probe_clues(rules, notebook.rows[-1:]):
            probes = probes[fitting(clues, pack_codes(probes))]
        probes_key = b"" if rules.probe_rule is ProbeRule.ANY else probes.tobytes()
        key = part.codes.tobytes(), probes_key, left, notebook.best_in_place
        if key not in self._solved:
            problem = Problem(notebook, part, probes, has_every_probe=True, params=self._params)
            self._solved[key] = self._solve(problem, self._pricing(problem, left))
        return self._solved[key]

    def _solve(self, problem: Problem, costs: Costs) -> Array:
        """Return the candidates' endings under the best strategy, which must be proven."""
        self._spend(_WORK_PER_SEARCH + _WORK_PER_PROBE * len(problem.probes))
        search = Broadening(
            Workspace(problem, costs, self._stop), self._budget, 1, costs.is_rounded
        )
        is_complete = search.run(1)
        self._spend(search.work)
        if is_complete and costs.is_rounded:
            return self.rank(problem, costs, search.contenders(1), 1)[0].endings
        if not is_complete or (plan := search.plan(search.best(1)[0], True)) is None:
            raise StoppedError
        return plan.endings

    def _spend(self, work: int) -> None:
        self._budget -= work
        if self._budget < 0 or self._stop.is_set:
            raise StoppedError


def _weight_errors(problem: Problem) -> Array:
    """Bound how far each exact weight may be from the decimal that was typed for it.

    A weight that equals the shortest decimal that stands for it has no error.
    """
    pool = problem.pool
    assert pool.weights is not None
    are_inexact = [Decimal(repr(each)) != Decimal(each) for each in pool.weights.tolist()]
    return np.where(are_inexact, pool.exact_weights >> 51, 0).astype(object)
