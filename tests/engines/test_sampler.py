import random
from collections import Counter

import numpy as np
import pytest

from nextprobe_solver import FeedbackKind, Rules, Stop
from nextprobe_solver.base.codes import LANES, aligned
from nextprobe_solver.engines.sampler.engine import draw_pool, make_landscape
from nextprobe_solver.engines.sampler.kernels import walk
from nextprobe_solver.model.clues import row_clues
from support.random_feedback import with_kind
from support.random_games import alphabet, as_tuples, fits, random_rows, random_secret, table_of
from support.seeds import TIMES


def board(seed, length, size, rows):
    rng = random.Random(seed)
    kind, distinct = list(FeedbackKind)[seed % 3] if seed < 6 else "custom", seed % 2 == 1
    rules = with_kind(rng, Rules(length, alphabet(size), distinct_secret_symbols=distinct), kind)
    return rng, rules, random_rows(rng, rules, rows)


@pytest.mark.parametrize("rows", [2, 40])
@pytest.mark.parametrize("seed", range(10))
def test_a_walk_keeps_its_energy_right_and_only_candidates_have_none(seed, rows):
    rng, rules, rows = board(seed, 4, 5, rows)
    land = make_landscape(rules.secret_space, row_clues(rules, rows))
    codes = np.array([random_secret(rng, rules) for _ in range(300)], np.uint8)
    kept, fresh = np.empty((2, len(codes)), np.int64)
    room = aligned((3, max(len(land.targets), LANES)), np.uint8)
    odds = np.array([1 << 16, 9_000, 1_000])
    walk(land, codes, kept, 200, odds, seed, room, Stop().flag)
    walk(land, codes, fresh, 0, odds, seed, room, Stop().flag)

    assert kept.tolist() == fresh.tolist()
    assert (kept == 0).any()
    for energy, code in zip(kept, as_tuples(codes), strict=True):
        did_not_win = any(code == probe and given.won is False for probe, given in rows)
        assert (energy == 0) == fits(rules, code, rows) or did_not_win  # That is no equality.
    assert not rules.distinct_secret_symbols or all(len(set(c)) == 4 for c in as_tuples(codes))


@pytest.mark.parametrize("seed", range(10 * TIMES))
def test_the_estimate_is_near_the_true_count(seed):
    _, rules, rows = board(seed, 6, 10, 1 + seed % 5)
    candidates = table_of(rules, rows).codes
    pool = draw_pool(rules.secret_space, row_clues(rules, rows), 120, Stop())
    assert set(as_tuples(pool.codes)) <= set(as_tuples(candidates))
    assert 1 / 1.5 < pool.estimated_total / len(candidates) < 1.5


@pytest.mark.parametrize("seed", [0, 1, 3, 4])
def test_the_pool_is_close_to_uniform(seed):
    """A chi-squared test on equal slices of the ordered candidates, at the 0.1% level."""
    _, rules, rows = board(seed, 7, 8, 2)
    candidates = as_tuples(table_of(rules, rows).codes)
    slice_of = {code: 20 * place // len(candidates) for place, code in enumerate(candidates)}
    pool = as_tuples(draw_pool(rules.secret_space, row_clues(rules, rows), 112, Stop()).codes)
    drawn, expected = Counter(map(slice_of.get, pool)), len(pool) / 20
    assert len(pool) < len(candidates)
    assert sum((drawn[each] - expected) ** 2 / expected for each in range(20)) < 43.8
