import random

import numpy as np
import pytest

from nextprobe_solver import FeedbackKind, Rules, compute_feedback
from nextprobe_solver.advice.kernels.matrix import make_matrix
from nextprobe_solver.base.codes import pack_codes
from nextprobe_solver.feedback.kernels import feedbacks_to
from support.random_games import alphabet, random_code


def plain(rules, secret, probe):
    return rules.pack(compute_feedback(rules.feedback_kind, secret, probe))


@pytest.mark.parametrize("kind", FeedbackKind)
@pytest.mark.parametrize(("length", "size"), [(1, 2), (4, 3), (5, 26), (15, 4), (32, 2), (32, 64)])
def test_one_probe_scores_as_the_plain_function(kind, length, size):
    rng, rules = random.Random(length), Rules(length, alphabet(size), kind)
    secrets = [random_code(rng, rules) for _ in range(40)]
    for probe in secrets[:8]:
        feedbacks = feedbacks_to(rules.packing, probe, pack_codes(np.array(secrets, np.uint8)))
        assert feedbacks.tolist() == [plain(rules, secret, probe) for secret in secrets]


@pytest.mark.parametrize(
    ("kind", "length", "size"),
    [
        (FeedbackKind.COUNTS, 4, 3),
        (FeedbackKind.COUNTS, 15, 2),
        (FeedbackKind.IN_PLACE_ONLY, 32, 64),
        (FeedbackKind.TOTAL, 5, 3),
        (FeedbackKind.TOTAL, 2, 2),
        (FeedbackKind.MARKS, 5, 3),
        (FeedbackKind.MARKS, 3, 26),
    ],
)
def test_a_block_of_probes_scores_as_the_plain_function(kind, length, size):
    rng, rules = random.Random(length), Rules(length, alphabet(size), kind)
    probes = [random_code(rng, rules) for _ in range(70)]
    secrets = probes[::2]
    matrix = make_matrix(rules, np.array(secrets, np.uint8), np.array(probes, np.uint8))
    expected = [[plain(rules, secret, probe) for probe in probes] for secret in secrets]
    assert matrix.table[:, : len(probes)].tolist() == expected
    assert set(np.ravel(expected)) <= set(matrix.feedbacks)
