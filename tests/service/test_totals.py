"""Following the default advice through a real socket reaches the known optima."""

from collections import Counter, defaultdict
from itertools import permutations, product

import pytest

from nextprobe_solver import FeedbackKind, compute_feedback


def total_probes(client, game, round, secrets, rows=()):
    """The probes that win every one of `secrets`, with one call for each node of the tree."""
    advice = client.suggest_probe(game, rows, round=round)
    (best,) = advice.suggestions
    assert advice.proven_optimal, rows
    assert advice.candidate_count.value == len(secrets), rows

    probe = tuple(best.probe.symbols)
    parts = defaultdict(list)
    for secret in secrets:
        if secret != probe:
            parts[str(compute_feedback(FeedbackKind.COUNTS, secret, probe))].append(secret)
    total = len(secrets) + sum(
        total_probes(client, game, round, part, (*rows, (probe, feedback)))
        for feedback, part in parts.items()
    )
    assert best.expected_probes == pytest.approx(total / len(secrets)), rows
    return total


@pytest.mark.parametrize(("round", "symbols", "optimum"), [(1, 4, 905), (5, 6, 5625)])
def test_mothfolio(client, round, symbols, optimum):
    secrets = list(product(range(symbols), repeat=4))
    assert total_probes(client, "mothfolio", round, secrets) == optimum


def test_codebreaker(client):
    assert total_probes(client, "codebreaker", None, list(permutations(range(6), 4))) == 1435


@pytest.mark.parametrize(
    ("opening", "optimum"),
    [((5, 5, 5, 5), 6318), ((2, 4, 2, 2), 5791), ((3, 1, 1, 3), 5702), ((5, 0, 4, 1), 5673)],
)
def test_advice_is_optimal_after_each_other_kind_of_opening(client, opening, optimum):
    secrets = list(product(range(6), repeat=4))
    parts = Counter(str(compute_feedback(FeedbackKind.COUNTS, each, opening)) for each in secrets)
    del parts["4,0"]
    total = len(secrets)
    for feedback, size in parts.items():
        advice = client.suggest_probe("mothfolio", [(opening, feedback)], round=5)
        assert advice.proven_optimal
        total += size * advice.suggestions[0].expected_probes
    assert total == pytest.approx(optimum)
