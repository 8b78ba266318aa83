"""Marks of six to eight positions are ranked in blocks, and those of nine one pair at a time."""

import itertools
import math
import random
from collections import Counter

import numpy as np
import pytest

from nextprobe_solver import FeedbackKind, Game, Notebook, Rules, Stop, compute_feedback
from nextprobe_solver.advice.kernels.rules import ENTROPY, EXPECTED_SIZE, KNUTH, MOST_PARTS
from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.advice.search.costs import unpriced
from nextprobe_solver.advice.search.kernels import one_step
from nextprobe_solver.advice.search.workspace import Workspace
from nextprobe_solver.base.codes import pack_codes
from nextprobe_solver.feedback.kernels import feedbacks_to
from nextprobe_solver.model.pool import CandidatePool
from support.random_games import alphabet, random_code

RATINGS = {
    KNUTH: max,
    ENTROPY: lambda sizes: math.fsum(size * math.log(size) for size in sizes),
    MOST_PARTS: lambda sizes: sum(sizes) - len(sizes),
    EXPECTED_SIZE: lambda sizes: sum(size * size for size in sizes),
}


def search_of(rules, secrets, probes):
    pool = CandidatePool(np.array(secrets, np.uint8))
    problem = Problem(Notebook(Game(rules)), pool, np.array(probes, np.uint8), True)
    return Workspace(problem, unpriced(problem), Stop(), heaviest_first=False).new_search()


def assert_rated_by(search, sizes_by_probe):
    ratings = np.empty(search.queue.bounds.shape[1])
    for rule, rate in RATINGS.items():
        one_step.rate_root(search, rule, ratings)
        expected = [rate(sizes) for sizes in sizes_by_probe.values()]
        assert ratings[list(sizes_by_probe)] == pytest.approx(expected, rel=one_step.TIE / 10)
        assert np.isinf(ratings[len(search.matrix.probes) :]).all()


@pytest.mark.parametrize("length", range(1, 11))
def test_marks_are_vectorised_up_to_eight_positions(length):
    packing = Rules(length, alphabet(3), FeedbackKind.MARKS).packing
    assert (packing.is_wide, packing.is_vectorised) == (6 <= length <= 8, length <= 8)


@pytest.mark.parametrize(
    ("symbols", "size"), [(2, 1), (64, 20), (3, 128), (4, 129), (15, 255), (3, 256), (4, 600)]
)
@pytest.mark.parametrize("length", [6, 7, 8, 9])
def test_each_rule_rates_by_the_parts_of_the_plain_function(length, symbols, size):
    rng, rules = random.Random(size), Rules(length, alphabet(symbols), FeedbackKind.MARKS)
    secrets = set()
    while len(secrets) < size:
        secrets.add(random_code(rng, rules))
    probes = sorted({*secrets, *(random_code(rng, rules) for _ in range(70))})
    sizes = {
        index: Counter(compute_feedback("marks", secret, probes[index]) for secret in secrets)
        for index in [*rng.sample(range(len(probes)), 10), len(probes) - 1]
    }
    search = search_of(rules, sorted(secrets), probes)
    assert_rated_by(search, {index: list(parts.values()) for index, parts in sizes.items()})


@pytest.mark.parametrize("size", [20_000, 65_535])
def test_the_largest_parts_are_counted_afresh_for_each_block(size):
    rng, rules = random.Random(size), Rules(8, alphabet(5), FeedbackKind.MARKS)
    secrets = list(itertools.product(range(4), repeat=8))[:size]
    # The last probe shares no symbol with any secret, and so leaves them all in one part.
    probes = sorted({*rng.sample(secrets, 200), (4,) * 8})
    packed = pack_codes(np.array(secrets, np.uint8))
    sizes = {
        index: np.unique_counts(feedbacks_to(rules.packing, probes[index], packed)).counts.tolist()
        for index in [*range(0, len(probes), 20), len(probes) - 1]
    }
    assert_rated_by(search_of(rules, secrets, probes), sizes)
