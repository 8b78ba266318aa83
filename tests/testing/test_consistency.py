import pytest

from nextprobe_server.testing import assert_consistent
from nextprobe_solver import Check, InputError, NotebookState, Solver, Status, Verdict


def explanation(*arguments, **options):
    with pytest.raises(AssertionError) as raised:
        assert_consistent(*arguments, **options)
    return str(raised.value)


def test_rows_as_engines_give_them():
    rows = ["RRGB=1,1", (["red", "yellow", "orange", "green"], {"black": 1, "white": 2})]
    assert_consistent("codebreaker", rows)
    assert "the secret gives 0,0" in explanation(
        "mastermind", {(0, 0, 1, 1): (1, 1)}, secret="2345"
    )


def test_a_conflict_and_its_repairs():
    text = explanation("codebreaker-hard", ["BYGPR=0,5", "PRBGY=1,0"])
    assert "BYGPR=0,5  in the conflict; would fit as 0,1 or 1,0\n" in text
    assert "PRBGY=1,0  in the conflict; would fit as 0,5 or 1,4 or 2,3 or 3,2 or 5,0" in text


def test_an_innocent_row_is_not_blamed():
    text = explanation("mastermind", ["0011=0,0", "2345=1,1", "0123=3,0"])
    assert text.count("in the conflict") == 2
    assert "2345=1,1  in the conflict" not in text


def test_a_mismatch_and_its_fault():
    assert_consistent("wordle", ["dodge=BBGGG"], secret="wedge")
    text = explanation("wordle", ["dodge=YBGGG"], secret=list("wedge"))
    assert "the secret gives BBGGG" in text
    assert "present-before-correct" in text


def test_a_row_after_a_win_fails_and_is_not_refused():
    assert "0011=2,0" in explanation("mastermind", ["0000=4,0", "0011=2,0"])


def test_words_count_only_where_they_are_given():
    assert_consistent("word-guess", ["qzxjk=GGGGB"], secret="qzxjv")
    assert "WEDGE" in explanation("word-guess", [], secret="wedge", words=["dodge"])


def test_round_and_rules():
    assert_consistent("mothfolio", ["0123=0,0"], round=3)
    assert "0123=0,0  in the conflict" in explanation("mothfolio", ["0123=0,0"], round=1)
    assert "01=0,0" in explanation(None, ["01=0,0"], rules={"length": 2, "alphabet_size": 2})


def test_undecided_is_no_pass(monkeypatch):
    check = Check(Status(NotebookState.UNDECIDED, "The budget ran out."), Verdict.UNDECIDED)
    monkeypatch.setattr(Solver, "check_notebook", lambda *_, **__: check)
    assert "undecided" in explanation("mastermind", ["0011=1,1"])


@pytest.mark.parametrize(
    ("rows", "secret", "field"),
    [
        ("0011=1,1", None, "rows"),
        (["0011=1,1", ("0011", 11)], None, "rows[1].feedback"),
        ([("001", (1, 1))], None, "rows[0].probe"),
        ([], "0019", "secret"),
    ],
)
def test_bad_input(rows, secret, field):
    with pytest.raises(InputError) as raised:
        assert_consistent("mastermind", rows, secret=secret)
    assert raised.value.field == field
