"""A review accounts for a game's length by skill and luck."""

import random

import pytest

from nextprobe_solver import Basis, Effort, Solver
from support.random_games import all_probes, all_secrets
from support.seeds import TIMES
from support.varied_games import CATALOG, varied_rules

SOLVER = Solver(CATALOG)


def review(game, rows, secret, **options):
    return SOLVER.review_notebook(CATALOG.notebook(game, rows, secret=secret), **options)


def test_regret_and_luck_add_up_to_the_length_and_luck_averages_nothing():
    games = 0
    for seed in range(25 * TIMES):
        rng = random.Random(seed)
        rules = varied_rules(rng, None) | {"probe_rule": "any", "distinct_probe_symbols": False}
        rules.pop("scoring", None)
        game = CATALOG.game(rules=rules)
        secrets = all_secrets(game.rules)
        probes = rng.sample(all_probes(game.rules), 2)
        weights = game.rules.weights_of(game.rules.secret_space.listed())
        weights = [1] * len(secrets) if weights is None else weights.tolist()
        first_luck = 0
        for secret, weight in zip(secrets, weights, strict=True):
            played = [*probes[: probes.index(secret) if secret in probes else 2], secret]
            found = review(game, list(map(game.text, played)), secret)
            length = found.expected_probes + found.total_regret - found.total_luck
            assert length == pytest.approx(len(played), abs=1e-12), seed
            assert found.rows[-1].luck >= 0
            games += all(row.grade.basis is Basis.OPTIMAL for row in found.rows)
            first_luck += found.rows[0].luck * weight / sum(weights)
        assert first_luck == pytest.approx(0, abs=1e-9), seed
    assert games > 150 * TIMES


def test_luck_is_the_probes_expected_after_the_probe_less_those_after_its_feedback():
    # One of three takes 2 probes on average. A miss leaves 1.5, where 1 more was expected.
    game = CATALOG.game(rules={"length": 1, "alphabet_size": 3})
    assert [row.luck for row in review(game, ["0", "1"], "1").rows] == [-0.5, 0.5]


@pytest.mark.parametrize(
    ("game", "rules", "rows", "secret"),
    [
        ("wordle", {}, ["stare", "heart"], "heart"),
        ("bulls-and-cows", {}, ["0123", "4567"], "4567"),
        ("mastermind", {"boards": 2}, ["0012", "3345"], "3345/0012"),
        ("mastermind", {"lies": {"max_wrong_rows": 1}}, ["0012", "3345"], "3345"),
        ("mastermind", {"length": 6, "alphabet_size": 9}, ["001122", "345678"], "345678"),
    ],
)
def test_a_win_in_two_is_lucky_in_every_kind_of_game(game, rules, rows, secret):
    found = review(CATALOG.game(game, rules=rules), rows, secret, effort=Effort.QUICK)
    assert found.rows[-1].luck > 0
    assert found.total_luck > 1
    assert found.expected_probes + found.total_regret - found.total_luck == pytest.approx(2)


def test_the_chance_of_a_win_that_a_row_throws_away_counts_on_every_row():
    rows = ["fuzzy", "mamma", "queue", "vivid", "jiffy", "plant"]
    found = review(CATALOG.game("wordle"), rows, "plant", effort=Effort.QUICK)
    lost = [row.grade.win_chance_lost for row in found.rows]
    assert 0 < lost[0] < lost[1] < lost[2] < lost[3] < lost[4] < 1
    assert found.total_win_chance_lost == pytest.approx(sum(lost))
