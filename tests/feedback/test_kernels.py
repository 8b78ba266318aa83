import random

import numpy as np
import pytest

from nextprobe_solver import FeedbackKind, Rules
from nextprobe_solver.advice.kernels.matrix import make_matrix
from nextprobe_solver.advice.params import TableParams
from nextprobe_solver.base.codes import pack_codes
from nextprobe_solver.feedback.kernels import feedbacks_to, those_giving
from support.random_feedback import with_kind
from support.random_games import alphabet, random_code


def plain(rules, secret, probe):
    return rules.pack(rules.feedback(secret, probe))


@pytest.mark.parametrize("kind", FeedbackKind)
@pytest.mark.parametrize(("length", "size"), [(1, 2), (4, 3), (5, 26), (15, 4), (32, 2), (32, 255)])
@pytest.mark.parametrize("work_for_numpy", [0, 10**18], ids=["kernel", "numpy"])
def test_one_probe_scores_as_the_plain_function(kind, length, size, work_for_numpy, monkeypatch):
    monkeypatch.setattr("nextprobe_solver.feedback.kernels._work_for_numpy", work_for_numpy)
    rng = random.Random(length)
    rules = with_kind(rng, Rules(length, alphabet(size)), kind, "counts" if length > 15 else None)
    secrets = [random_code(rng, rules) for _ in range(40)]
    codes = pack_codes(np.array(secrets, np.uint8))
    for probe in secrets[:8]:
        expected = [plain(rules, secret, probe) for secret in secrets]
        assert feedbacks_to(rules.packing, probe, codes).tolist() == expected
        kept = those_giving(rules.packing, codes, probe, expected[9], np.arange(1, 40))
        assert kept.tolist() == [i for i in range(1, 40) if expected[i] == expected[9]]
    expected = [plain(rules, *pair) for pair in zip(secrets, secrets[::-1], strict=True)]
    assert feedbacks_to(rules.packing, codes[::-1], codes).tolist() == expected


@pytest.mark.parametrize(
    ("kind", "length", "size"),
    [
        (FeedbackKind.COUNTS, 4, 3),
        (FeedbackKind.COUNTS, 15, 2),
        (FeedbackKind.IN_PLACE_ONLY, 32, 255),
        (FeedbackKind.COUNTS, 15, 255),
        (FeedbackKind.MARKS, 5, 255),
        (FeedbackKind.TOTAL, 5, 3),
        (FeedbackKind.TOTAL, 2, 2),
        (FeedbackKind.MARKS, 5, 3),
        (FeedbackKind.MARKS, 3, 26),
        (FeedbackKind.CUSTOM, 1, 60),
        (FeedbackKind.CUSTOM, 2, 3),
        (FeedbackKind.CUSTOM, 3, 26),
    ],
)
def test_a_block_of_probes_scores_as_the_plain_function(kind, length, size):
    rng = random.Random(length)
    rules = with_kind(rng, Rules(length, alphabet(size)), kind)
    probes = [random_code(rng, rules) for _ in range(70)]
    secrets = probes[::2]
    matrix = make_matrix(
        rules, np.array(secrets, np.uint8), np.array(probes, np.uint8), TableParams()
    )
    expected = [[plain(rules, secret, probe) for probe in probes] for secret in secrets]
    assert matrix.table[:, : len(probes)].tolist() == expected
    assert set(np.ravel(expected)) <= set(matrix.feedbacks)
