import random

import pytest

from nextprobe_solver import Feedback, FeedbackKind, Mark, Row, Rules
from nextprobe_solver.engines.cpsat.model import SecretModel
from nextprobe_solver.engines.cpsat.search import Search
from nextprobe_solver.model.clues import row_clues
from support.random_games import alphabet, naive_candidates, random_rows, random_rules, word_list


def solutions(rules, rows):
    found = Search(budget=10).solve(
        SecretModel(rules.secret_space, row_clues(rules, rows)), limit=10_000
    )
    assert found.is_complete
    return sorted(found.codes)


def word(text):
    return tuple(ord(letter) - ord("A") for letter in text)


def marks_row(probe, marks):
    return Row(word(probe), Feedback.from_marks(Mark("BYG".index(mark)) for mark in marks))


@pytest.mark.parametrize("false_rows", [0, 1, 2])
def test_the_solutions_are_the_candidates_once_each(false_rows):
    for seed in range(200):
        rng = random.Random(seed)
        rules = random_rules(rng)
        rows = random_rows(rng, rules, rng.randint(false_rows, 3), false_rows)
        assert solutions(rules, rows) == naive_candidates(rules, rows), seed


def test_no_solution_is_lost_or_doubled():
    rows = [Row((0, 0, 1, 1), Feedback(1, 1))]
    assert len(solutions(Rules(4, alphabet(6)), rows)) == 208


def test_distinct_secrets_may_be_probed_with_repeats():
    rules = Rules(4, alphabet(6), distinct_secret_symbols=True)
    assert len(solutions(rules, [Row((0, 0, 1, 2), Feedback(1, 1))])) == 84


@pytest.mark.parametrize("feedback", [Feedback(3, 1), Feedback(3, 3), Feedback(2**31, 2**31)])
def test_impossible_counts_fit_nothing(feedback):
    assert solutions(Rules(4, alphabet(6)), [Row((0, 1, 2, 3), feedback)]) == []


def test_an_absent_copy_keeps_the_word_that_has_the_letter_once():
    words = word_list([word("THOSE"), word("THESE")])
    rules = Rules(5, alphabet(26), FeedbackKind.MARKS, words=words)
    assert solutions(rules, [marks_row("GEESE", "BBBGG")]) == [word("THOSE")]


def test_a_present_copy_cannot_follow_an_absent_one():
    rules = Rules(3, alphabet(2), FeedbackKind.MARKS)
    assert solutions(rules, [marks_row("AAB", "YBY")]) == [word("BBA")]
    assert solutions(rules, [marks_row("AAB", "BYY")]) == []
