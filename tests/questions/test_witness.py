"""The candidate that a check shows."""

from nextprobe_solver import Solver


def test_the_witness_is_the_likeliest_candidate():
    solver = Solver()
    words = {"secrets": ["fight", "light", "might", "night"], "weights": [1, 2, 3, 9]}
    game = solver.catalog.game("wordle", rules={"words": words})
    check = solver.check_notebook(solver.catalog.notebook(game, ["night=BGGGG"]))
    assert (game.text(check.witness), check.unique) == ("MIGHT", False)
