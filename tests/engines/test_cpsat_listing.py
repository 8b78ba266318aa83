import itertools
import random
from dataclasses import replace

import pytest

from nextprobe_solver import Feedback, FeedbackKind, Row, Rules, Stop
from nextprobe_solver.engines.cpsat.engine import CpSatEngine
from nextprobe_solver.engines.params import CpSatParams
from nextprobe_solver.model.clues import row_clues
from support.random_games import (
    alphabet,
    fits,
    naive_candidates,
    random_code,
    random_rows,
    random_rules,
    word_list,
)
from support.seeds import TIMES

USUAL = CpSatParams()
BY_PREFIX = CpSatParams(max_codes_for_fixed_search=6, unordered_batch=10)
"""With these, small boards are listed in the way that is meant for large ones."""
EITHER_WAY = pytest.mark.parametrize(
    "params", [USUAL, BY_PREFIX], ids=["by fixed search", "by prefix"]
)


def list_candidates(rules, rows, *, limit, budget, after=None, stop=None, params=USUAL):
    """The one past the limit tells whether more follow."""
    engine = CpSatEngine(rules, stop or Stop(), budget, params)
    codes, is_complete = engine.page(row_clues(rules, rows), after, limit + 1)
    return codes[:limit], is_complete and len(codes) <= limit


def find_candidate(rules, rows, *, budget, stop=None):
    return CpSatEngine(rules, stop or Stop(), budget).some(row_clues(rules, rows), 1)


def random_notebook(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    return rng, rules, random_rows(rng, rules, rng.randint(0, 2), false_rows=seed % 4 == 0)


@EITHER_WAY
def test_a_page_is_the_naive_one(params):
    for seed in range(60 * TIMES):
        rng, rules, rows = random_notebook(seed)
        after = random_code(rng, rules) if rng.random() < 0.5 else None
        following = [code for code in naive_candidates(rules, rows) if code > (after or ())]
        limit = rng.choice([0, 1, 7, 1000, len(following), max(len(following) - 1, 0)])
        codes, complete = list_candidates(
            rules, rows, limit=limit, after=after, budget=10, params=params
        )
        assert codes == following[:limit], seed
        assert complete == (len(following) <= limit), seed


@EITHER_WAY
def test_a_small_budget_shortens_the_list_repeatably_and_leaves_no_gap(params):
    rules, rows = Rules(4, alphabet(6)), [Row((0, 0, 1, 1), Feedback(1, 1))]
    candidates = naive_candidates(rules, rows)
    lengths = set()
    for budget in (1e-5 * 2**doubling for doubling in range(0, 16, 2)):
        codes, complete = list_candidates(rules, rows, limit=1000, budget=budget, params=params)
        assert codes == candidates[: len(codes)]
        assert not complete or len(codes) == len(candidates)
        assert len(
            list_candidates(rules, rows, limit=1000, budget=budget, params=params)[0]
        ) == len(codes)
        lengths.add(len(codes))
    assert lengths > {0, len(candidates)}


@EITHER_WAY
def test_a_stop_proves_nothing(params):
    stop = Stop()
    stop.set()
    rules = Rules(4, alphabet(6))
    for codes, complete in (
        list_candidates(rules, [], limit=5, budget=10, stop=stop, params=params),
        find_candidate(rules, [], budget=10, stop=stop),
    ):
        assert (len(codes), complete) == (0, False)


def test_one_candidate_is_found_or_proved_not_to_exist():
    for seed in range(100 * TIMES):
        _, rules, rows = random_notebook(seed)
        candidates = naive_candidates(rules, rows)
        codes, complete = find_candidate(rules, rows, budget=10)
        assert len(codes) == min(len(candidates), 1), seed
        assert set(codes) <= set(candidates), seed
        assert complete or candidates, seed
        assert not complete or len(candidates) <= 1, seed


@pytest.mark.parametrize(
    "kind", [FeedbackKind.COUNTS, FeedbackKind.IN_PLACE_ONLY, FeedbackKind.MARKS]
)
def test_the_largest_notebook_gives_up_its_secret(kind):
    rules = Rules(32, alphabet(64), kind)
    rows = random_rows(random.Random(1), rules, 256)
    codes, complete = list_candidates(rules, rows, limit=10, budget=5)
    [secret] = codes
    assert complete
    assert fits(rules, secret, rows)


def test_the_largest_board_is_listed_from_its_start():
    codes, complete = list_candidates(Rules(32, alphabet(64)), [], limit=70, budget=5)
    endings = itertools.islice(itertools.product(range(64), repeat=2), 70)
    assert codes == [(0,) * 30 + ending for ending in endings]
    assert not complete


def test_pages_of_a_large_board_join_up_in_the_middle_of_a_game():
    rules = Rules(16, alphabet(16))
    rows = random_rows(random.Random(1), rules, 8)
    both = list_candidates(rules, rows, limit=20, budget=5)[0]
    second = list_candidates(rules, rows, limit=10, after=both[9], budget=5)
    assert second[0] == both[10:]
    assert both == sorted(set(both))
    assert len(both) == 20
    assert all(fits(rules, code, rows) for code in both)


def test_a_word_list_is_gone_through_stretch_by_stretch():
    params = CpSatParams(words_per_model=7)
    rng, letters = random.Random(1), Rules(4, alphabet(5), FeedbackKind.IN_PLACE_ONLY)
    rules = replace(letters, words=word_list(random_code(rng, letters) for _ in range(100)))
    rows = random_rows(rng, rules, 1)
    expected = naive_candidates(rules, rows)
    for start in (0, 9, len(expected) - 1):
        codes, complete = list_candidates(
            rules, rows, limit=8, after=expected[start], budget=5, params=params
        )
        assert codes == expected[start + 1 : start + 9]
        assert complete == (start + 9 >= len(expected))
    codes, complete = list_candidates(rules, rows, limit=100, budget=1e-3, params=params)
    assert not complete
    assert codes == expected[: len(codes)]


def test_a_list_of_13000_words():
    rng = random.Random(1)
    letters = Rules(5, alphabet(26))
    words = word_list(random_code(rng, letters) for _ in range(13_000))
    rules = Rules(5, alphabet(26), FeedbackKind.MARKS, words=words)
    rows = random_rows(rng, rules, 1)
    codes, complete = list_candidates(rules, rows, limit=10_000, budget=10)
    assert codes == naive_candidates(rules, rows)
    assert complete
