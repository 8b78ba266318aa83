"""Advice from a sample of a weighted list."""

import itertools

from nextprobe_solver import Effort, Solver


def test_light_words_count_in_full_though_few_of_them_are_drawn():
    """Every heavy word is in the sample, but the light ones hold two thirds of the weight."""
    light = ["".join(letters) for letters in itertools.product("abcdefgh", repeat=5)]
    heavy = ["".join(letters) for letters in itertools.permutations("uvwxyz", 5)]
    weights = [1] * len(light) + [len(light) / len(heavy) / 2] * len(heavy)
    solver = Solver()
    words = {"secrets": light + heavy, "weights": weights}
    game = solver.catalog.game("wordle", rules={"words": words})
    advice = solver.suggest_probe(solver.catalog.notebook(game), effort=Effort.QUICK)
    assert "from a sample" in advice.status.warnings[0]
    assert game.text(advice.suggestions[0].probe).lower() in light
