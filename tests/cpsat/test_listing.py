import itertools
import random

import pytest

from nextprobe_solver.cpsat import listing
from nextprobe_solver.cpsat.listing import find_candidate, list_candidates
from nextprobe_solver.game.feedback import Feedback
from nextprobe_solver.game.notebook import Row
from nextprobe_solver.game.rules import FeedbackKind, Rules
from nextprobe_solver.stop import Stop
from support.random_games import (
    alphabet,
    as_tuples,
    fits,
    naive_candidates,
    random_code,
    random_rows,
    random_rules,
    word_list,
)


@pytest.fixture(params=["by fixed search", "by prefix"])
def either_way(request, monkeypatch):
    """Small boards are also listed in the way that is meant for large ones."""
    if request.param == "by prefix":
        monkeypatch.setattr(listing, "FIXED_SEARCH_CODES", 6)
        monkeypatch.setattr(listing, "BATCH_SIZE", 10)


def random_notebook(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    return rng, rules, random_rows(rng, rules, rng.randint(0, 2), false_rows=seed % 4 == 0)


@pytest.mark.usefixtures("either_way")
def test_a_page_is_the_naive_one():
    for seed in range(120):
        rng, rules, rows = random_notebook(seed)
        after = random_code(rng, rules) if rng.random() < 0.5 else None
        following = [code for code in naive_candidates(rules, rows) if code > (after or ())]
        limit = rng.choice([0, 1, 7, 1000, len(following), max(len(following) - 1, 0)])
        codes, complete = list_candidates(rules, rows, limit=limit, after=after, budget=10)
        assert as_tuples(codes) == following[:limit], seed
        assert complete == (len(following) <= limit), seed
        assert codes.shape[1] == rules.length


@pytest.mark.usefixtures("either_way")
def test_a_small_budget_shortens_the_list_repeatably_and_leaves_no_gap():
    rules, rows = Rules(4, alphabet(6)), [Row((0, 0, 1, 1), Feedback(1, 1))]
    candidates = naive_candidates(rules, rows)
    lengths = set()
    for budget in (1e-5 * 2**doubling for doubling in range(0, 16, 2)):
        codes, complete = list_candidates(rules, rows, limit=1000, budget=budget)
        assert as_tuples(codes) == candidates[: len(codes)]
        assert not complete or len(codes) == len(candidates)
        assert len(list_candidates(rules, rows, limit=1000, budget=budget).codes) == len(codes)
        lengths.add(len(codes))
    assert lengths > {0, len(candidates)}


@pytest.mark.usefixtures("either_way")
def test_a_stop_proves_nothing():
    stop = Stop()
    stop.set()
    rules = Rules(4, alphabet(6))
    for codes, complete in (
        list_candidates(rules, [], limit=5, budget=10, stop=stop),
        find_candidate(rules, [], budget=10, stop=stop),
    ):
        assert (len(codes), complete) == (0, False)


def test_one_candidate_is_found_or_proved_not_to_exist():
    for seed in range(200):
        _, rules, rows = random_notebook(seed)
        candidates = naive_candidates(rules, rows)
        codes, complete = find_candidate(rules, rows, budget=10)
        assert len(codes) == min(len(candidates), 1), seed
        assert set(as_tuples(codes)) <= set(candidates), seed
        assert complete or candidates, seed
        assert not complete or len(candidates) <= 1, seed


@pytest.mark.parametrize("kind", FeedbackKind)
def test_the_largest_notebook_gives_up_its_secret(kind):
    rules = Rules(32, alphabet(64), kind)
    rows = random_rows(random.Random(1), rules, 256)
    codes, complete = list_candidates(rules, rows, limit=10, budget=5)
    [secret] = as_tuples(codes)
    assert complete
    assert fits(rules, secret, rows)


def test_the_largest_board_is_listed_from_its_start():
    codes, complete = list_candidates(Rules(32, alphabet(64)), [], limit=70, budget=5)
    endings = itertools.islice(itertools.product(range(64), repeat=2), 70)
    assert as_tuples(codes) == [(0,) * 30 + ending for ending in endings]
    assert not complete


def test_pages_of_a_large_board_join_up_in_the_middle_of_a_game():
    rules = Rules(16, alphabet(16))
    rows = random_rows(random.Random(1), rules, 8)
    both = as_tuples(list_candidates(rules, rows, limit=20, budget=5).codes)
    second = list_candidates(rules, rows, limit=10, after=both[9], budget=5)
    assert as_tuples(second.codes) == both[10:]
    assert both == sorted(set(both))
    assert len(both) == 20
    assert all(fits(rules, code, rows) for code in both)


def test_a_list_of_13000_words():
    rng = random.Random(1)
    letters = Rules(5, alphabet(26))
    words = word_list(random_code(rng, letters) for _ in range(13_000))
    rules = Rules(5, alphabet(26), FeedbackKind.MARKS, words=words)
    rows = random_rows(rng, rules, 1)
    codes, complete = list_candidates(rules, rows, limit=10_000, budget=10)
    assert as_tuples(codes) == naive_candidates(rules, rows)
    assert complete
