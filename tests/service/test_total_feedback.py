"""Jotto's feedback through gRPC, in which an anagram of the secret has the count of a win."""

import pytest

from nextprobe import BadRequestError
from nextprobe.v1 import solver_pb2 as pb

WORDS = ["bread", "beard", "bared", "crane", "moist", "speed", "erase"]
JOTTO = {"rules": {"feedback_kind": "total"}, "words": WORDS}


def candidates(client, *rows):
    page = client.list_candidates(None, rows, **JOTTO)
    return page.state, [code.text for code in page.candidates], list(page.warnings)


@pytest.mark.parametrize(
    ("secret", "probe", "expected"),
    [
        ("speed", "erase", pb.Feedback(total=3, text="3")),
        ("moist", "bread", pb.Feedback(total=0, text="0")),
        ("bread", "beard", pb.Feedback(total=5, won=False, text="5,not-won")),
        ("bread", "bread", pb.Feedback(total=5, won=True, text="5")),
    ],
)
def test_a_response_sets_won_only_where_it_is_needed_and_can_be_sent_back(
    client, secret, probe, expected
):
    feedback = client.compute_feedback(None, secret, probe, **JOTTO).feedback
    assert feedback == expected
    for form in feedback, feedback.text:
        state, found, _ = candidates(client, (probe, form))
        assert secret.upper() in found
        assert (state == pb.NOTEBOOK_STATE_SOLVED) == (secret == probe)


@pytest.mark.parametrize("form", [3, "3", [3], "3 jots", pb.Feedback(total=3, won=False)])
def test_a_count_is_read_in_every_form(client, form):
    assert candidates(client, ("bread", form))[1] == ["CRANE", "ERASE"]


def test_only_a_last_row_is_taken_to_win_and_a_doubt_is_voiced(client):
    state, found, [warning] = candidates(client, "bread=5")
    assert (state, found) == (pb.NOTEBOOK_STATE_SOLVED, ["BREAD"])
    assert "5,not-won" in warning
    assert candidates(client, "bread=5", "moist=0")[1:] == (["BARED", "BEARD"], [])
    for sure in ["bread=5,won"], ["moist=5"], ["beard=5", "bared=5", "bread=5"]:
        assert candidates(client, *sure)[::2] == (pb.NOTEBOOK_STATE_SOLVED, [])


@pytest.mark.parametrize(
    ("feedback", "field", "cause"),
    [
        (pb.Feedback(total=3, won=True), "feedback.won", "never a win"),
        (pb.Feedback(text="5,won", won=False), "feedback.won", "says otherwise"),
        (pb.Feedback(total=3, text="2"), "feedback", "differs"),
        (pb.Feedback(in_place=2), "feedback", "one count of the symbols in common"),
        (pb.Feedback(won=True), "feedback", "missing; set total"),
        (pb.Feedback(text="1,2"), "feedback", "one count of the symbols in common"),
    ],
)
def test_feedback_that_contradicts_itself_is_refused(client, feedback, field, cause):
    with pytest.raises(BadRequestError, match=cause) as refusal:
        candidates(client, ("bread", feedback))
    assert refusal.value.field == f"notebook.rows[0].{field}"


def test_other_kinds_take_won_only_where_it_agrees(client):
    solved = client.list_candidates("mastermind", [("0011", pb.Feedback(text="4,0", won=True))])
    assert solved.state == pb.NOTEBOOK_STATE_SOLVED
    for feedback in pb.Feedback(text="4,0", won=False), pb.Feedback(total=2):
        with pytest.raises(BadRequestError):
            client.list_candidates("mastermind", [("0011", feedback)])


def test_points_for_symbols_in_place_are_refused_with_both_fields(client):
    with pytest.raises(BadRequestError, match=r"loss_points_per_in_place: .*feedback_kind total"):
        client.suggest_probe("codebreaker", rules={"feedback_kind": "total"})


def test_advice_checks_and_reviews_tell_an_anagram_from_a_win(client):
    rows = ["bread=5,not-won"]
    [best] = client.suggest_probe(None, rows, **JOTTO).suggestions
    assert (best.probe.text, best.expected_probes, best.basis) == ("BARED", 1.5, pb.BASIS_OPTIMAL)
    [mismatch] = client.check_notebook(None, rows, secret="bread", **JOTTO).mismatches
    assert mismatch.expected.won
    reviewed = client.review_notebook(None, [*rows, "beard=5,won"], **JOTTO).rows
    assert [row.candidates_after.value for row in reviewed] == [2, 1]
    assert reviewed[1].regret == 0


def test_a_check_suspects_copies_that_are_counted_twice(client):
    check = client.check_notebook(None, ["speed=2"], secret="crane", **JOTTO)
    assert list(check.suspected_faults) == [pb.FAULT_DUPLICATES_OVERCOUNTED]
