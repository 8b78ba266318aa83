"""Jotto's feedback on the command line, in files and in the test kit."""

from collections import Counter
from pathlib import Path

import pytest

from nextprobe_server.testing import WrongFeedbackError, audit_feedback
from nextprobe_solver import Fault

GAME = "--feedback-kind total --words words.txt"
RULES = {"length": 3, "alphabet_size": 3, "feedback_kind": "total"}


@pytest.fixture
def jotto(cli):
    Path("words.txt").write_text("bread beard bared crane moist")
    return cli


def test_every_secret_is_won_though_some_are_anagrams(jotto):
    report = jotto(f"bench {GAME} --json").json
    assert (report["totalProbes"], report["gamesLost"], report["gamesUndecided"]) == (10, 0, 0)


@pytest.mark.parametrize(
    "text",
    [
        "bread=5,not-won",
        "bread 5 not won",
        "guess,total,won\nbread,5,FALSE",
        '[{"guess": "bread", "total": 5, "won": false}]',
        '[{"probe": {"text": "bread"}, "feedback": {"total": 5, "won": false, "text": "5"}}]',
    ],
)
def test_a_file_can_say_that_a_row_did_not_win(jotto, text):
    Path("notebook").write_text(text)
    page = jotto(f"candidates {GAME} --notebook notebook --json").json
    assert [code["text"] for code in page["candidates"]] == ["BARED", "BEARD"]


def test_another_game_ignores_columns_named_total_and_won(cli):
    Path("notebook").write_text("total,won,guess,feedback\n7,maybe,0011,1 1")
    assert (
        cli("candidates mastermind --notebook notebook --json").json["candidateCount"]["value"]
        == 208
    )


def test_vectors_hold_the_total_and_won(cli):
    vectors = cli("vectors --length 2 --alphabet-size 2 --feedback-kind total").json["vectors"]
    given = {(v["secret"]["text"], v["probe"]["text"]): v["feedback"] for v in vectors}
    assert given["01", "10"] == {"text": "2", "total": 2, "won": False}
    assert given["01", "11"] == {"text": "1", "total": 1}


def shared(secret, probe):
    return (Counter(secret) & Counter(probe)).total()


def test_the_audit_passes_a_right_count_with_or_without_won():
    assert audit_feedback(shared, None, rules=RULES).is_exhaustive
    assert audit_feedback(lambda s, p: {"jots": shared(s, p), "won": s == p}, None, rules=RULES)


def test_the_audit_names_overcounting_and_catches_an_anagram_that_wins():
    with pytest.raises(WrongFeedbackError) as failure:
        audit_feedback(lambda s, p: sum(symbol in s for symbol in p), None, rules=RULES)
    assert failure.value.faults == (Fault.DUPLICATES_OVERCOUNTED,)
    with pytest.raises(WrongFeedbackError, match="3,not-won"):
        audit_feedback(
            lambda s, p: {"total": shared(s, p), "won": shared(s, p) == 3}, None, rules=RULES
        )
