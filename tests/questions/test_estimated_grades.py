"""Grades that come from rollouts, where the limit is near or some secrets cannot be played."""

import pytest

from nextprobe_solver import Basis, Effort, Solver

WORDS = {"secrets": ["about", "above", "abuse", "crane", "crate", "trace", "grace", "moist"]}


def graded(name, rules, rows, probes):
    solver = Solver()
    game = solver.catalog.game(name, rules={"words": WORDS} | rules)
    return solver.grade_probes(solver.catalog.notebook(game, rows), probes).grades


@pytest.mark.parametrize(
    ("boards", "row"), [(1, "crane=BBYBG"), (2, "crane=BBYBG/GGGBB")], ids=["one", "two"]
)
def test_a_probe_that_throws_away_a_sure_win_earns_nothing(boards, row):
    rules = {"boards": boards, "max_probes": boards + 1}
    best, *others = graded("fibble", rules, [row], ["about", "moist", "crane"])
    assert best.reward == 1
    for each in others:
        assert (each.reward, each.grade.win_chance_lost) == (0, 1)
        assert each.grade.best_probe == best.probe


@pytest.mark.parametrize("name", ["dordle", "fibble"])
def test_secrets_that_cannot_be_played_leave_the_others_to_grade_by(name):
    rules = {"probe_constraints": ["p1 != A"]}
    *legal, illegal = graded(
        name, rules, [], ["crane", "crate", "trace", "grace", "moist", "about"]
    )
    assert {each.grade.basis for each in legal} == {Basis.ESTIMATE}
    assert max(each.reward for each in legal) == 1 > legal[-1].reward
    assert (illegal.legal, illegal.reward) == (False, 0)


def test_a_repeated_row_earns_nothing_near_the_limit():
    solver, rules = Solver(), {"length": 2, "alphabet_size": 5, "boards": 3, "max_probes": 5}
    notebook = solver.catalog.notebook(solver.catalog.game(rules=rules), ["00=0,0/1,0/0,0"])
    (repeated,) = solver.grade_probes(notebook, ["00"], effort=Effort.QUICK).grades
    assert repeated.grade.basis is Basis.ESTIMATE
    assert repeated.grade.regret < 1
    assert repeated.grade.win_chance_lost > 0
    assert repeated.reward == 0
