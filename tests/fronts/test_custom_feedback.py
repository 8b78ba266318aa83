"""Custom feedback through gRPC, Gymnasium and the test kit."""

import pytest

from nextprobe import BadRequestError
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.testing import WrongFeedbackError, audit_feedback
from nextprobe_solver.gym import GameEnv

WORDS = ["niche", "noble", "spine", "mango", "crane", "zebra", "tiger"]
HIGH = {"name": "high", "when": "probe > secret"}
LOW = {"name": "low", "when": "probe < secret"}
RULES = {"length": 3, "alphabet_size": 4, "custom_feedback": {"counts": [HIGH, LOW]}}


def peaks(secret, probe):
    return "".join(
        "G" if s == p else "U" if s > p else "D" for s, p in zip(secret, probe, strict=True)
    )


def test_marks_come_as_values_and_text_and_can_be_sent_back(client):
    feedback = client.compute_feedback("wordle-peaks", "spine", "mango").feedback
    assert feedback == pb.Feedback(values=[1, 1, 2, 1, 2], text="UUDUD")
    for form in feedback, "uudud", pb.Feedback(values=feedback.values), [*feedback.values], "UU?UD":
        read = client.read_notebook("wordle-peaks", [("mango", form)], words=WORDS)
        page = client.list_candidates("wordle-peaks", read.rows, words=WORDS)
        assert [code.text for code in page.candidates] == ["NICHE", "NOBLE", "SPINE", "ZEBRA"]


def test_a_pair_of_numbers_is_the_games_own_two_counts(client):
    page = client.list_candidates(None, [("113", (3, 0))], rules=RULES)
    assert [code.text for code in page.candidates] == ["000", "001", "002"]


@pytest.mark.parametrize(
    ("game", "feedback", "problem"),
    [
        ("mastermind", pb.Feedback(values=[1, 1]), "for custom feedback"),
        ("mastermind", pb.Feedback(values=[1] * 33), "the limit is 32"),
        (None, pb.Feedback(in_place=1, elsewhere=1), "give only values or text"),
        (None, pb.Feedback(values=[1, 1], text="1,2"), "differs"),
    ],
)
def test_the_fields_of_another_kind_are_refused(client, game, feedback, problem):
    probe = "0011" if game else "011"
    with pytest.raises(BadRequestError, match=problem):
        client.list_candidates(game, [(probe, feedback)], rules=None if game else RULES)


@pytest.mark.parametrize(
    ("rules", "names", "needs_won"),
    [
        ({"feedback_kind": "counts"}, ["in place", "elsewhere"], False),
        ({"feedback_kind": "in-place-only"}, ["in place"], False),
        ({"feedback_kind": "total"}, ["shared"], True),
        ({"feedback_kind": "marks"}, ["absent", "present", "correct"], False),
        (
            {"feedback_kind": "marks", "lies": {"marks_per_row": 1}},
            ["absent", "present", "correct"],
            True,
        ),
        ({"custom_feedback": {"counts": [HIGH, LOW]}}, ["high", "low"], False),
        ({"custom_feedback": {"marks": [HIGH, {"name": "rest"}]}}, ["high", "rest"], True),
    ],
)
def test_a_front_can_write_any_feedback_from_its_description(client, rules, names, needs_won):
    told = client.read_notebook("mastermind", rules=rules).feedback
    assert ([each.name for each in (*told.marks, *told.counts)], told.needs_won) == (
        names,
        needs_won,
    )
    assert all(each.most == 4 for each in told.counts)
    win = told.separator.join(told.marks[n].text if told.marks else str(n) for n in told.win)
    assert client.compute_feedback("mastermind", "0123", "0123", rules=rules).feedback.text == win
    unknown = told.separator.join("?" * len(told.win))
    page = client.list_candidates("mastermind", [f"0011={unknown}", f"0123={win}"], rules=rules)
    assert page.state == pb.NOTEBOOK_STATE_SOLVED


def test_gymnasium_shows_the_values():
    rules = {"words": {"secrets": WORDS}}
    for observation in "array", "text":
        env = GameEnv("wordle-peaks", rules=rules, observation=observation, action="text")
        env.reset(options={"secret": "spine"})
        seen, *_ = env.step("mango")
        assert seen in env.observation_space
        if observation == "array":
            assert seen[0, 5:].tolist() == [1, 1, 2, 1, 2, 0]
    assert "U if secret > probe" in seen
    assert "1. MANGO = UUDUD" in seen


@pytest.mark.parametrize(
    "form", [str, list, str.lower, lambda text: {"marks": ["GUD".index(each) for each in text]}]
)
def test_a_right_engine_passes_its_audit(form):
    audit = audit_feedback(lambda *codes: form(peaks(*codes)), "wordle-peaks", words=WORDS)
    assert audit.is_exhaustive


def test_an_audit_tries_symbols_that_differ_only_by_their_order():
    def counts(secret, probe):
        pairs = list(zip(secret, probe, strict=True))
        return {"low": sum(p < s for s, p in pairs), "high": sum(p > s for s, p in pairs)}

    assert audit_feedback(counts, None, rules=RULES).cases == 64 * 64
    with pytest.raises(WrongFeedbackError, match="With its two arguments swapped it is right"):
        audit_feedback(lambda one, other: counts(other, one), None, rules=RULES)
