"""Boards are dealt independently, and a seed keeps its secrets."""

import itertools
import math
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from nextprobe_solver import Solver
from nextprobe_solver.arena.deals import deal_game, draw_deals
from nextprobe_solver.arena.samples import choose_sample

DEALS = 4_000


def assert_independent(deals, chances, boards):
    seen = Counter(deal.secrets for deal in deals)
    for secrets in itertools.product(chances, repeat=boards):
        expected = DEALS * math.prod(chances[secret] for secret in secrets)
        assert abs(seen[secrets] - expected) < 4 * math.sqrt(expected), secrets


@pytest.mark.parametrize(
    ("rules", "chances"),
    [
        ({"length": 1, "alphabet_size": 2}, [1 / 2] * 2),
        ({"length": 1, "alphabet_size": 4, "secret_constraints": ["p1 != 1"]}, [1 / 3] * 3),
        ({"words": {"secrets": ["ab", "cd", "ef"], "weights": [5, 3, 2]}}, [0.5, 0.3, 0.2]),
    ],
)
def test_each_board_is_dealt_by_the_weights_whatever_the_others_hold(catalog, rules, chances):
    game = catalog.game(rules=rules | {"boards": 3})
    deals = [deal_game(game, Random(seed)) for seed in range(DEALS)]
    assert_independent(deals, dict(zip(game.rules.secret_space, chances, strict=True)), 3)


def test_a_measurement_deals_every_combination_alike(catalog):
    game = catalog.game("dordle", rules={"words": {"secrets": ["crane", "sloth"]}})
    words = list(game.rules.secret_space)
    every = [deal.secrets for deal in choose_sample(game, 4, Random(0)).deals]
    assert every == list(itertools.product(words, repeat=2))
    assert_independent(draw_deals(game, DEALS, Random(0)), dict.fromkeys(words, 1 / 2), 2)


def test_the_advice_on_two_words_takes_as_long_as_it_says(catalog):
    solver = Solver(catalog)
    game = catalog.game("dordle", rules={"words": {"secrets": ["crane", "sloth"]}})
    lengths = {}
    for seed in range(40):
        probes = []
        while not (play := solver.play_game(game, probes, seed=seed)).secrets:
            probes.append(solver.suggest_probe(play.notebook).suggestions[0].probe)
        lengths[play.secrets] = len(probes)
    [opening] = solver.suggest_probe(catalog.notebook(game, [])).suggestions
    assert sorted(lengths.values()) == [1, 2, 2, 2]
    assert opening.outlook.expected_probes == 1.75


def test_a_first_probe_is_no_secret_if_any_code_is_left(catalog):
    game = catalog.game(rules={"length": 1, "alphabet_size": 3, "boards": 3})
    for seed in range(50):
        deal = deal_game(replace(game, random_first_probe=True), Random(seed))
        assert (deal.first_probe in deal.secrets) == (len(set(deal.secrets)) == 3)


@pytest.mark.parametrize(
    ("name", "rules", "secrets"),
    [
        ("quordle", None, "FIRST CHAIR QUITE BEACH"),
        ("fibble", None, "FIRST"),
        ("mastermind", {"boards": 3, "lies": {"max_wrong_rows": 1}}, "1030 3203 0200"),
    ],
)
def test_a_stored_seed_keeps_its_secrets(catalog, name, rules, secrets):
    game = catalog.game(name, rules=rules)
    play = Solver(catalog).play_game(game, seed=7, give_up=True)
    assert " ".join(map(game.text, play.secrets)) == secrets
