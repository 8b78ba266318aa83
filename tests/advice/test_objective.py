"""Where a loss is possible in the real games, the advice is for points and not for speed."""

import random

import pytest

from nextprobe_solver import Solver, compute_feedback
from support.naive_search import NaiveSearch
from support.random_games import random_code, random_secret

SOLVER = Solver()


def late_notebook(rng, game, left):
    """Probes of one or two symbols waste the early rows."""
    rules = game.rules
    while True:
        secret, symbols = random_secret(rng, rules), rng.sample(range(rules.alphabet_size), 2)
        pool = [tuple(rng.choices(symbols, k=4)), (symbols[0],) * 4, random_code(rng, rules)]
        probes = [rng.choice(pool) for _ in range(rules.max_probes - left)]
        rows = [(probe, compute_feedback(rules.feedback_kind, secret, probe)) for probe in probes]
        if secret not in probes:
            notebook = SOLVER.catalog.notebook(game, rows)
            if 4 <= SOLVER.list_candidates(notebook).candidate_count.value <= 9:
                return notebook


@pytest.mark.parametrize(
    ("name", "symbols", "left"),
    [("codebreaker", 6, 1), ("codebreaker", 5, 2), ("mothfolio", 4, 2), ("mothfolio", 3, 3)],
)
def test_the_advice_has_the_best_expected_score(name, symbols, left):
    game = SOLVER.catalog.game(name, rules={"alphabet_size": symbols})
    notebook = late_notebook(random.Random(left), game, left)
    naive = NaiveSearch(notebook)
    advice = SOLVER.suggest_probe(notebook)
    best = min(naive.value(probe)[0] for probe in naive.probes)
    assert advice.proven_optimal
    assert naive.value(advice.suggestions[0].probe)[0] == best
    assert advice.suggestions[0].outlook.expected_score == pytest.approx(-best / naive.total)
