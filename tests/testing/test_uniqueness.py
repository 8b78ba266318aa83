import random
import re

import pytest

from nextprobe_server.testing import assert_unique
from nextprobe_solver import Check, InputError, NotebookState, Solver, Status, Verdict
from support.knowledge import random_knowledge


def failure(*arguments, **options):
    with pytest.raises(AssertionError) as raised:
        assert_unique(*arguments, **options)
    return str(raised.value)


def shown_answers(text):
    return re.match(
        r"The puzzle has more than one answer, such as (.*) and (.*)\.\n", text
    ).groups()


def test_a_puzzle_passes_just_where_brute_force_finds_one_answer():
    counts = set()
    for seed in range(60):
        known = random_knowledge(random.Random(seed), is_true=seed % 3 > 0)
        if known.fields.get("probe_rule") != "any":
            continue
        answers = [known.game.text(code) for code in known.candidates()]
        puzzle = known.game, known.notebook.rows
        counts.add(min(len(answers), 2))
        if len(answers) == 1:
            assert_unique(*puzzle, **known.side_clues, secret=answers[0])
            continue
        text = failure(*puzzle, **known.side_clues)
        if answers:
            assert len({*shown_answers(text)} & {*answers}) == 2, known
        else:
            assert "in the conflict" in text, known
    assert counts == {0, 1, 2}


def test_a_conflict_names_its_rows_and_constraints():
    text = failure("mastermind", ["0011=0,0", "2345=1,1"], constraints=["p2 > 2", "p1 == 0"])
    assert re.findall(r"(\S+)  in the conflict", text) == ["0011=0,0", "0"]
    assert "constraint 2  p1 == 0  in the conflict" in text


def test_the_one_answer_must_be_the_secret():
    assert_unique("mastermind", constraints=["sum == 0"], secret="0000")
    assert "sum == 0" in failure("mastermind", constraints=["sum == 0"], secret="0001")
    text = failure("mastermind", constraints=["sum == 1"], secret="1000")
    assert shown_answers(text) == ("1000", "0001")


def test_a_word_puzzle_needs_its_words():
    assert_unique("wordle", ["dodge=BBGGG"], words=["dodge", "wedge"])
    assert "unless you give the game's words" in failure("wordle", ["dodge=BGGGG"])


def test_every_board_needs_one_answer():
    puzzle = None, ["00=1,0/0,0"]
    rules = {"length": 2, "alphabet_size": 2, "boards": 2}
    assert_unique(*puzzle, rules=rules, board=2)
    text = failure(*puzzle, rules=rules)
    assert shown_answers(text) == ("01", "10")
    assert "board   1" in text
    assert_unique(*puzzle, rules=rules, constraints=["p1 == 1"])


def test_a_second_answer_is_shown_on_a_large_board():
    text = failure(None, ["0123456789=3,2"], rules={"length": 10, "alphabet_size": 10})
    assert len({*shown_answers(text)}) == 2


@pytest.mark.parametrize("verdict", [Verdict.VALID, Verdict.UNDECIDED])
def test_undecided_is_no_pass(monkeypatch, verdict):
    check = Check(Status(NotebookState.OPEN, "At least 1 candidate."), verdict, (0, 1, 2, 3))
    monkeypatch.setattr(Solver, "check_notebook", lambda *_, **__: check)
    assert "undecided" in failure("mastermind", ["0011=1,1"])


def test_one_text_is_no_list_of_constraints():
    with pytest.raises(InputError, match="constraints"):
        assert_unique("mastermind", constraints="sum == 0")
