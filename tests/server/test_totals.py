"""Following the default advice through a real socket reaches the known optima."""

from collections import defaultdict
from itertools import permutations, product

import pytest

from nextprobe_solver.game.feedback import compute_feedback
from nextprobe_solver.game.rules import FeedbackKind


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


@pytest.mark.parametrize(("round", "symbols", "optimum"), [(1, 4, 905), (3, 5, 2463), (5, 6, 5625)])
def test_mothfolio(client, round, symbols, optimum):
    secrets = list(product(range(symbols), repeat=4))
    assert total_probes(client, "mothfolio", round, secrets) == optimum


def test_codebreaker(client):
    assert total_probes(client, "codebreaker", None, list(permutations(range(6), 4))) == 1435
