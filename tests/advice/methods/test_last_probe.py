"""A last probe that is chosen with no search, where a loss earns points."""

import itertools

from nextprobe_solver import Effort, Solver


def test_among_equally_likely_words_the_last_probe_is_one_whose_loss_pays_most():
    endings = ["".join(letters) for letters in itertools.product("abcdefghij", repeat=4)]
    words = [f"xy{ending}" for ending in endings] + [f"ab{ending}" for ending in endings[::10]]
    scoring = {"last_probe_points": 30, "points_per_spare_probe": 1, "loss_points_per_in_place": 2}
    rules = {"length": 6, "max_probes": 1, "scoring": scoring, "words": {"secrets": words}}
    solver = Solver()
    game = solver.catalog.game("wordle", rules=rules)
    advice = solver.suggest_probe(solver.catalog.notebook(game), effort=Effort.QUICK)
    assert "from a sample" in advice.status.warnings[0]
    assert game.text(advice.suggestions[0].probe).startswith("XY")
