"""Runs CP-SAT repeatably, within a budget, and until a stop."""

from collections.abc import Iterable, Sequence

from ortools.sat.python import cp_model

from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines.cpsat.model import SecretModel
from nextprobe_solver.engines.params import DEFAULT_ENGINE_PARAMS, CpSatParams
from nextprobe_solver.engines.protocol import Found
from nextprobe_solver.model.clues import Clue
from nextprobe_solver.model.space import CodeSpace

_WORK_PER_CONSTRAINT = 4e-6
"""Loading a constraint is charged this much, so that many easy solves use up a budget too."""
_WORK_PER_TERM = 1e-6
"""Loading a term of an implied constraint is charged this much."""


class Search:
    """Runs any number of solves on one budget, which is in CP-SAT's deterministic seconds."""

    def __init__(
        self,
        budget: float,
        stop: Stop | None = None,
        *,
        relaxes: bool = False,
        params: CpSatParams = DEFAULT_ENGINE_PARAMS.cpsat,
    ) -> None:
        self._budget = budget
        self._stop = stop or Stop()
        self._relaxes = relaxes
        self.params = params
        self.spent = 0.0

    @property
    def is_over(self) -> bool:
        return self._budget <= 0 or self._stop.is_set

    def model(self, space: CodeSpace, clues: Iterable[Clue]) -> SecretModel:
        """Build a model, unless this search's stop comes first."""
        return SecretModel(space, clues, self._stop, self.params)

    def charged(self, model: SecretModel) -> SecretModel:
        """Charge the budget for building and loading the model, which CP-SAT does not count."""
        self._budget -= _WORK_PER_CONSTRAINT * len(model.cp.proto.constraints)
        self._budget -= _WORK_PER_TERM * model.implied_terms
        return model

    def solve(self, model: SecretModel, limit: int) -> Found:
        """Find up to `limit` solutions, as the search meets them. Under an objective they improve.

        If they are fewer and not complete, the search is over.
        """
        return self._run(self._new_solver(model), model, limit)

    def solve_assuming(
        self, model: SecretModel, literals: Sequence[cp_model.IntVar]
    ) -> tuple[Found, list[int]]:
        """Find one solution in which the literals are true.

        If there is proved to be none, the list holds the indices of some literals that are enough
        to show it. They are often more than are needed.
        """
        assuming = model.copy()
        assuming.cp.add_assumptions(literals)
        solver = self._new_solver(assuming)
        found = self._run(solver, assuming, 1)
        if found.codes or not found.is_complete:
            return found, []
        core = set(solver.sufficient_assumptions_for_infeasibility())
        return found, [index for index, literal in enumerate(literals) if literal.index in core]

    def _run(self, solver: cp_model.CpSolver, model: SecretModel, limit: int) -> Found:
        """Solve the model, and charge the budget. An unfinished solve uses it all up."""
        collector = _Collector(model.symbols, limit)

        def interrupt() -> None:
            # `stop_search` is lost on a solve that has yet to start, but that solve has yet to
            # read its parameters too.
            solver.parameters.max_deterministic_time = 0
            solver.stop_search()

        with self._stop.calling(interrupt):
            if self.is_over:
                return Found([], is_complete=False)
            status = solver.solve(model.cp, collector)
        assert status != cp_model.MODEL_INVALID, model.cp.validate()
        is_complete = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
        self.spent += solver.deterministic_time + _WORK_PER_CONSTRAINT * len(
            model.cp.proto.constraints
        )
        finished = is_complete or len(collector.codes) >= limit
        self._budget = self._budget - solver.deterministic_time if finished else 0
        return Found(collector.codes, is_complete)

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
        # So does the linear relaxation, unless the rows leave propagation little to go on. Then it
        # makes a proof two to three times as fast.
        parameters.linearization_level = int(self._relaxes)
        return solver


class _Collector(cp_model.CpSolverSolutionCallback):
    """Gathers the solutions' codes, and stops the search at a limit."""

    def __init__(self, symbols: Sequence[cp_model.LinearExpr], limit: int) -> None:
        super().__init__()
        self.codes: list[Code] = []
        self._symbols = symbols
        self._limit = limit

    def on_solution_callback(self) -> None:
        self.codes.append(tuple(map(self.value, self._symbols)))
        if len(self.codes) >= self._limit:
            self.stop_search()
