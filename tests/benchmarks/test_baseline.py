import numpy as np
import pytest

from benchmarks import baseline
from nextprobe_solver import Catalog, compute_feedback


@pytest.mark.parametrize("kind", ["counts", "marks"])
@pytest.mark.parametrize(("length", "alphabet_size"), [(4, 6), (5, 2), (5, 8)])
def test_the_baseline_agrees_with_the_plain_feedback_function(
    monkeypatch, kind, length, alphabet_size
):
    monkeypatch.setattr(baseline, "_PAIRS_IN_A_BLOCK", 700)  # Several blocks, the last one short.
    fields = {"length": length, "alphabet_size": alphabet_size, "feedback_kind": kind}
    rules = Catalog().game(rules=fields).rules
    secrets, probes = np.random.default_rng(0).integers(0, alphabet_size, (2, 60, length), np.uint8)
    plain = [
        [rules.pack(compute_feedback(rules.feedback_kind, s, p)) for s in secrets] for p in probes
    ]
    assert baseline.scorer(rules, secrets)(probes).tolist() == plain
    for sizes, row in zip(baseline.part_sizes(rules, secrets, probes), plain, strict=True):
        assert sizes.tolist() == [row.count(feedback) for feedback in range(len(sizes))]
        assert sizes.sum() == len(secrets)
