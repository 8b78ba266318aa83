"""What a review may claim of a row."""

import itertools

from nextprobe_solver import Basis, Effort, Solver
from support.varied_games import advice_params

SOLVER = Solver()


def test_a_row_is_held_against_every_row_before_it():
    game = SOLVER.catalog.game("mastermind", rules={"probe_rule": "consistent"})
    notebook = SOLVER.catalog.notebook(game, ["0011=0,0", "2233=0,0", "2445=2,1"])
    rows = SOLVER.review_notebook(notebook, effort=Effort.QUICK).rows
    assert [row.legal for row in rows] == [True, True, False]
    assert "row 2" in rows[2].problem


def test_a_grade_is_not_proven_where_only_the_best_probe_is():
    """The budget does not reach to a proof for the 625 candidates that 0000 may leave."""
    solver = Solver(params=advice_params(grade={"share_to_prove": 0.02}))
    game = SOLVER.catalog.game("mastermind")
    assert solver.suggest_probe(SOLVER.catalog.notebook(game), effort=Effort.QUICK).proven_optimal
    notebook = SOLVER.catalog.notebook(game, ["0000=0,0"])
    [row] = solver.review_notebook(notebook, effort=Effort.QUICK).rows
    assert row.grade.basis is Basis.ACHIEVABLE


def test_a_last_probe_among_too_many_words_to_search_is_best_only_if_it_is_likeliest():
    words = ["".join(letters) for letters in itertools.product("abcdefghij", repeat=4)]
    weights = [5 if word in ("head", "jade") else 1 for word in words]
    rules = {"length": 4, "max_probes": 1, "words": {"secrets": words, "weights": weights}}
    game = SOLVER.catalog.game("wordle", rules=rules)
    for played, best in ("cage", "HEAD"), ("jade", "JADE"):
        notebook = SOLVER.catalog.notebook(game, [f"{played}=BBBB"])
        [row] = SOLVER.review_notebook(notebook, effort=Effort.QUICK).rows
        assert (game.text(row.best_probe), row.grade.basis) == (best, Basis.OPTIMAL)
