import random

import pytest

from nextprobe_solver import Solver, Strategy
from support.naive_search import NaiveSearch
from support.positions import random_position
from support.seeds import TIMES

SOLVER = Solver()
RULES = [Strategy.KNUTH, Strategy.ENTROPY, Strategy.EXPECTED_SIZE, Strategy.MOST_PARTS]


def notebook_of(game, *rows):
    return SOLVER.catalog.notebook(SOLVER.catalog.game(game), rows)


@pytest.mark.parametrize("seed", range(30 * TIMES))
def test_probes_come_by_rating_then_candidates_first_then_in_order(seed):
    notebook = random_position(random.Random(seed), most_candidates=100, most_probes=150)
    naive = NaiveSearch(notebook)
    useful = [probe for probe in naive.probes if len(naive.parts(probe)) > 1] or [*naive.candidates]
    for rule in RULES:
        useful.sort(key=lambda p: (naive.rating(rule, p), p not in naive.candidates, p))
        suggestions = SOLVER.suggest_probe(notebook, strategy=rule, limit=5).suggestions
        assert [suggestion.probe for suggestion in suggestions] == useful[:5]
        for suggestion in suggestions:
            assert suggestion.is_candidate == (suggestion.probe in naive.candidates)
            assert suggestion.largest_part.value == naive.rating("knuth", suggestion.probe)
            entropy = -naive.rating("entropy", suggestion.probe)
            assert suggestion.entropy_bits == pytest.approx(entropy)


@pytest.mark.parametrize(
    ("game", "totals"),
    [("mastermind", [5801, 5722, 5696, 5668]), ("codebreaker", [1485, 1440, 1453, 1452])],
)
def test_keeping_to_a_rule_gives_its_known_total(game, totals):
    for rule, total in zip(RULES, totals, strict=True):
        advice = SOLVER.suggest_probe(notebook_of(game), strategy=rule)
        mean = advice.suggestions[0].outlook.expected_probes
        assert mean * advice.candidate_count.value == pytest.approx(total)
        assert not advice.proven_optimal


def test_the_reason_says_why_a_probe_that_cannot_win_is_best():
    advice = SOLVER.suggest_probe(notebook_of("mastermind", "0011=0,3"), strategy=Strategy.KNUTH)
    [suggestion] = advice.suggestions
    assert advice.candidate_count.value == 16
    assert not suggestion.is_candidate
    assert "at most 4 candidates, where a candidate may leave 6" in suggestion.reason
