"""Proofs under weights that are too fine for the kernels, beside a brute-force oracle."""

import itertools
import random

import pytest

from nextprobe_solver import Solver
from support.naive_search import NaiveSearch

SOLVER = Solver()


def nearly_tied_game(seed, probe_rule):
    """The weights are small multiples of a unit, but for digits that rounding loses."""
    rng = random.Random(seed)
    length, symbols = rng.choice([(2, "012345"), (3, "0123"), (3, "01234")])
    codes = ["".join(code) for code in itertools.product(symbols, repeat=length)]
    rhymes = [code for code in codes if code[1:] == codes[1][1:]]
    secrets = sorted({*rhymes, *rng.sample(codes, 4)})
    words = {
        "secrets": secrets,
        "weights": [rng.randint(1, 4) * 10**13 + rng.randrange(100) for _ in secrets],
        "extra_probes": rng.sample(codes, 5),
    }
    rules = {
        "length": length,
        "alphabet_size": len(symbols),
        "feedback_kind": "marks",
        "probe_rule": probe_rule,
        "max_probes": rng.choice([3, 4, 6]),
        "words": words,
    }
    return SOLVER.catalog.notebook(SOLVER.catalog.game(rules=rules))


def assert_exact_proofs(notebook, limit):
    naive, advice = NaiveSearch(notebook), SOLVER.suggest_probe(notebook, limit=limit)
    values = [naive.value(each.probe) for each in advice.suggestions]
    assert advice.proven_optimal
    assert values == sorted(map(naive.value, naive.probes))[:limit]
    for suggestion, (lost, played) in zip(advice.suggestions, values, strict=True):
        assert suggestion.outlook.win_chance == float(1 - lost / naive.total)
        assert suggestion.outlook.expected_probes == float(played / naive.total)


@pytest.mark.parametrize("seed", [81, 175])
def test_a_probe_that_rounding_puts_behind_is_still_found_best(seed):
    assert_exact_proofs(nearly_tied_game(seed, "any"), limit=1)


@pytest.mark.parametrize("seed", [4, 8, 14])
def test_the_play_after_a_proven_probe_keeps_to_the_hints(seed):
    assert_exact_proofs(nearly_tied_game(seed, "reuse-hints"), limit=5)


def test_the_same_candidates_are_worth_less_where_the_hints_forbid_more():
    """CRUDE and HOVER both leave the five rhymes, but only after CRUDE may FLAMS follow."""
    secrets = ["crude", "fight", "light", "might", "night", "sight"]
    weights = [10**13 + extra for extra in range(len(secrets))]
    words = {"secrets": secrets, "weights": weights, "extra_probes": ["flams", "hover"]}
    game = SOLVER.catalog.game("wordle", rules={"words": words, "probe_rule": "reuse-hints"})
    assert_exact_proofs(SOLVER.catalog.notebook(game), limit=8)


def test_a_win_that_is_all_but_certain_is_not_called_certain():
    words = {"secrets": ["light", "might"], "weights": [1e30, 1]}
    game = SOLVER.catalog.game("wordle", rules={"words": words, "max_probes": 1})
    [best] = SOLVER.suggest_probe(SOLVER.catalog.notebook(game)).suggestions
    assert 0.999 < best.outlook.win_chance < 1
