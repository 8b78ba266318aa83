"""Advice from a sample of a weighted list."""

import itertools
import random

from nextprobe_solver import Effort, Solver, Strategy
from support.varied_games import advice_params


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


def test_a_word_from_a_sample_tells_nearly_as_much_as_the_best_listed_one():
    rng, solver = random.Random(0), Solver()
    letters, shares = "etaoinshrdlu", range(24, 0, -2)
    words = sorted({"".join(rng.choices(letters, shares, k=5)) for _ in range(3_000)})
    game = solver.catalog.game("wordle", rules={"words": {"secrets": words}})
    notebook = solver.catalog.notebook(game)
    [best] = solver.suggest_probe(notebook, strategy=Strategy.ENTROPY).suggestions
    params = advice_params(
        sample={"rated_candidates": 800, "rated_probes": 1_600}, budget={"normal_work": 10_000}
    )
    advice = Solver(params=params).suggest_probe(notebook)
    assert "from a sample" in advice.status.warnings[0]
    assert advice.suggestions[0].entropy_bits > best.entropy_bits - 0.06


def test_a_sample_of_a_weighted_list_keeps_the_words_that_matter():
    params = advice_params(
        sample={"rated_candidates": 20, "rated_probes": 40}, budget={"normal_work": 10}
    )
    words = ["".join(code) for code in itertools.product("abcdefgh", repeat=3)] + ["xyz", "zyx"]
    weights = [1e6 if word[1] == "y" else 1 for word in words]
    solver = Solver(params=params)
    game = solver.catalog.game(
        "wordle", rules={"length": 3, "words": {"secrets": words, "weights": weights}}
    )
    [best] = solver.suggest_probe(solver.catalog.notebook(game)).suggestions
    assert game.text(best.probe) in ("XYZ", "ZYX")
