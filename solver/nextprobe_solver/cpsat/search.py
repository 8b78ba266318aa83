"""Running CP-SAT: repeatably, within a budget, and until a stop."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ortools.sat.python import cp_model

from nextprobe_solver.cpsat.model import SecretModel
from nextprobe_solver.game.notebook import Row
from nextprobe_solver.game.rules import Code, FeedbackKind, Rules
from nextprobe_solver.stop import Stop

_WORK_PER_CONSTRAINT, _WORK_PER_TERM = 4e-6, 1e-6
"""So that many easy solves use up a budget too."""


class Found(NamedTuple):
    """`exhausted` is a proof that there is no other solution, or under an objective no better."""

    codes: list[Code]
    exhausted: bool


class Search:
    """Any number of solves that share one budget, in CP-SAT's deterministic seconds."""

    def __init__(self, budget: float, stop: Stop | None = None) -> None:
        self._budget = budget
        self._stop = stop or Stop()

    @property
    def is_over(self) -> bool:
        return self._budget <= 0 or self._stop.is_set

    def solve(self, model: SecretModel, limit: int) -> Found:
        """Up to `limit` solutions, as the search meets them. Under an objective they improve.

        If they are fewer and not exhausted, the search is over.
        """
        return self._run(self._new_solver(model), model, limit)

    def solve_assuming(
        self, model: SecretModel, literals: Sequence[cp_model.IntVar]
    ) -> tuple[Found, list[int]]:
        """One solution in which the literals are true.

        If there is proved to be none, the list holds the places of some literals that are enough
        to show it. They are often more than are needed.
        """
        assuming = model.starting_with(())
        assuming.cp.add_assumptions(literals)
        solver = self._new_solver(assuming)
        found = self._run(solver, assuming, 1)
        if found.codes or not found.exhausted:
            return found, []
        core = set(solver.sufficient_assumptions_for_infeasibility())
        return found, [place for place, literal in enumerate(literals) if literal.index in core]

    def model(self, rules: Rules, rows: Iterable[Row]) -> SecretModel:
        """One whose building ends at this search's stop."""
        return SecretModel(rules, rows, self._stop)

    def charged(self, model: SecretModel) -> SecretModel:
        """Count the building and loading of the model, which CP-SAT does not."""
        self._budget -= _WORK_PER_CONSTRAINT * len(model.cp.proto.constraints)
        self._budget -= _WORK_PER_TERM * model.implied_terms
        return model

    def _run(self, solver: cp_model.CpSolver, model: SecretModel, limit: int) -> Found:
        collector = _Collector(model.symbols, limit)

        def interrupt() -> None:
            # `stop_search` is lost on a solve that has yet to start, but that solve has yet to
            # read its parameters too.
            solver.parameters.max_deterministic_time = 0
            solver.stop_search()

        with self._stop.calling(interrupt):
            if self.is_over:
                return Found([], exhausted=False)
            status = solver.solve(model.cp, collector)
        assert status != cp_model.MODEL_INVALID, model.cp.validate()
        exhausted = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
        finished = exhausted or len(collector.codes) >= limit
        self._budget = self._budget - solver.deterministic_time if finished else 0
        return Found(collector.codes, exhausted)

    def _new_solver(self, model: SecretModel) -> cp_model.CpSolver:
        solver = cp_model.CpSolver()
        parameters = solver.parameters
        parameters.max_deterministic_time = self._budget
        parameters.enumerate_all_solutions = not model.cp.has_objective()
        if model.cp.proto.search_strategy:
            parameters.search_branching = cp_model.FIXED_SEARCH
        # Several workers lose solutions, and still call the enumeration complete.
        parameters.num_workers = 1
        # CP-SAT's own handler aborts the process in a thread, and removes Python's.
        parameters.catch_sigint_signal = False
        # Each of these costs more than it saves on these models.
        parameters.cp_model_presolve = False
        parameters.cp_model_probing_level = 0
        parameters.symmetry_level = 0
        # So does the linear relaxation, except on rows of in-place counts alone: those leave
        # propagation so little to go on that it makes a proof two to three times as fast.
        is_in_place_only = model.rules.feedback_kind is FeedbackKind.IN_PLACE_ONLY
        parameters.linearization_level = int(is_in_place_only)
        return solver


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, symbols: Sequence[cp_model.LinearExpr], limit: int) -> None:
        super().__init__()
        self.codes: list[Code] = []
        self._symbols = symbols
        self._limit = limit

    def on_solution_callback(self) -> None:
        self.codes.append(tuple(map(self.value, self._symbols)))
        if len(self.codes) >= self._limit:
            self.stop_search()
