"""One table of rows, through every front."""

import pytest

from nextprobe import Client, Memory
from support.fronts import FRONTS
from support.row_cases import READ, REFUSED, Case


@pytest.mark.parametrize("case", READ, ids=Case.__str__)
def test_every_front_reads_a_row_alike(fronts, catalog, case):
    game, plain = catalog.game(case.game, None, case.rules), case.expected.split()
    assert catalog.notebook(game, case.rows) == catalog.notebook(game, plain)
    expected = fronts.candidates("library", case.game, case.rules, plain, case.board)
    assert expected.candidates
    for front in FRONTS:
        outcome = fronts.candidates(front, case.game, case.rules, case.rows, case.board)
        assert outcome == expected, front


@pytest.mark.parametrize("case", REFUSED, ids=Case.__str__)
def test_every_front_names_the_row_and_the_cause(fronts, case):
    for front in FRONTS:
        error = fronts.candidates(front, case.game, case.rules, case.rows).error
        assert case.expected in (error or ""), front
        assert ("line 2" if front == "text-file" else "row 1") in error, front


def test_a_memory_learns_the_word_of_a_whole_row_in_any_form(fronts):
    cases = [case for case in READ if case.game == "wordle" and len(case.rules) == 1]
    for case in [*cases, Case("wordle", {}, ["Guess 1: s l a t e, bbgbg"], "slate=BBGBG")]:
        memory = Memory()
        with Client(fronts.server.address, memory=memory) as client:
            client.list_candidates("wordle", case.rows, page_size=1)
        words = [] if "?" in case.expected else [case.expected[:5]]
        assert list(memory.recall("wordle", 5).known_words) == words, case


def test_the_protos_numbers_for_marks_have_no_0_and_the_message_gives_the_other_way(fronts):
    row = {"probe": {"text": "slate"}, "feedback": {"marks": [0, 0, 2, 0, 2]}}
    for front in FRONTS:
        assert "as the feedback itself" in fronts.candidates(front, "wordle", rows=[row]).error


def test_a_rows_text_stands_alone(fronts):
    row = {"text": "RGBY=1,2", "probe": {"text": "RGBO"}}
    assert "give either this or" in fronts.candidates("http", "codebreaker", rows=[row]).error


@pytest.mark.parametrize("front", FRONTS)
@pytest.mark.parametrize("row", ["ROAST --xxx", "roast=GB-BB", "roast: gray black green gray gray"])
def test_two_signs_for_one_mark_are_refused(fronts, front, row):
    assert "two signs for one mark" in fronts.candidates(front, "wordle", rows=[row]).error
