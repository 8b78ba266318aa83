"""Holds the claims of advice for one board to the naive search."""

import pytest

from nextprobe_solver import (
    Basis,
)


def fresh_probes(naive):
    return [probe for probe in naive.probes if probe not in dict(naive.rows)]


def ranking(naive, probe):
    """Where probes cost points, two strategies with one score may differ in their probes."""
    is_scored = naive.scoring and naive.scoring.points_per_spare_probe
    return naive.value(probe)[: 1 if is_scored else 2]


def assert_true_claims(naive, suggestions):
    """Each optimal suggestion is the best of those that are left, and has the oracle's figures."""
    left = set(fresh_probes(naive))
    for place, suggestion in enumerate(suggestions):
        probe, outlook = suggestion.probe, suggestion.outlook
        if outlook is None or outlook.basis is Basis.ESTIMATE:
            continue
        lost, played = (float(part / naive.total) for part in naive.value(probe))
        gain, most = (
            (outlook.expected_score, -lost) if naive.scoring else (outlook.win_chance, 1 - lost)
        )
        assert gain <= most + 1e-9
        if outlook.basis is Basis.OPTIMAL:
            rivals = [p for p in left if place == 0 or len(naive.parts(p)) > 1]
            assert all(ranking(naive, probe) <= ranking(naive, rival) for rival in rivals)
            assert gain == pytest.approx(most, rel=1e-14, abs=1e-14)
            if len(ranking(naive, probe)) == 2:
                assert outlook.expected_probes == played
        left.remove(probe)
