import random
import signal

import pytest
from ortools.sat.python import cp_model

from nextprobe_solver import Rules, Stop
from nextprobe_solver.engines.cpsat.model import SecretModel
from nextprobe_solver.engines.cpsat.search import Search
from nextprobe_solver.model.clues import row_clues
from nextprobe_solver.model.space import CodeSpace
from support.random_games import alphabet, random_rows

SMALL = CodeSpace(4, 6)


def test_a_stop_that_is_already_set_ends_the_search():
    stop = Stop()
    stop.set()
    assert Search(10, stop).solve(SecretModel(SMALL, []), 2000) == ([], False)


@pytest.mark.parametrize("moment", ["before the parameters are read", "just after"])
def test_a_stop_just_as_the_solve_starts_is_not_lost(monkeypatch, moment):
    stop = Stop()
    solve = cp_model.CpSolver.solve

    class StoppingModel:
        """`solve` asks for the proto last of all, before it starts to search."""

        def __init__(self, model):
            self.model = model

        @property
        def proto(self):
            stop.set()
            return self.model.proto

    def solve_with_stop(solver, model, callback):
        if moment == "before the parameters are read":
            stop.set()
            return solve(solver, model, callback)
        return solve(solver, StoppingModel(model), callback)

    monkeypatch.setattr(cp_model.CpSolver, "solve", solve_with_stop)
    assert Search(10, stop).solve(SecretModel(SMALL, []), 2000) == ([], False)


def test_a_stop_ends_a_search_that_finds_nothing(monkeypatch):
    rules = Rules(32, alphabet(64))
    model = SecretModel(
        rules.secret_space, row_clues(rules, random_rows(random.Random(1), rules, 40))
    )
    stop, solve, spent = Stop(), cp_model.CpSolver.solve, []

    def solve_with_stop(solver, *arguments):
        """CP-SAT's log tells when the search is under way."""
        solver.parameters.log_search_progress, solver.parameters.log_to_stdout = True, False
        solver.log_callback = lambda line: "Starting search" in line and stop.set()
        status = solve(solver, *arguments)
        spent.append(solver.deterministic_time)
        return status

    monkeypatch.setattr(cp_model.CpSolver, "solve", solve_with_stop)
    assert Search(2, stop).solve(model, 1) == ([], False)
    assert stop.is_set
    assert spent[0] < 1


@pytest.mark.parametrize("budget", [0, -1])
def test_no_budget_proves_nothing(budget):
    assert Search(budget).solve(SecretModel(SMALL, []), 1) == ([], False)


def test_solves_share_the_budget():
    search, model = Search(0.01), SecretModel(SMALL, [])
    finished = [search.solve(model, 2000).is_complete for _ in range(100)]
    assert finished[0]
    assert not finished[-1]
    assert search.is_over


def test_ctrl_c_still_reaches_python_after_a_solve():
    Search(10).solve(SecretModel(SMALL, []), 1)
    previous = signal.getsignal(signal.SIGINT)
    if previous is not signal.default_int_handler:
        pytest.skip("this run of the tests ignores Ctrl-C")
    with pytest.raises(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)
