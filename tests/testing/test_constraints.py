"""The kit keeps to a game's constraints, and says what it cannot do."""

import pytest

from nextprobe_server.testing import WrongFeedbackError, assert_consistent, audit_feedback
from nextprobe_server.testing.vectors import choose_cases
from nextprobe_solver import Catalog, FeedbackKind, InputError, compute_feedback

CONSTRAINTS = {"secret_constraints": ["p1 == 2"], "probe_constraints": ["p2 != 0"]}
LIES = {"lies": {"max_wrong_rows": 1}}


def score(secret, probe):
    return str(compute_feedback(FeedbackKind.COUNTS, tuple(secret), tuple(probe)))


@pytest.mark.parametrize(("length", "size"), [(2, 3), (4, 6), (8, 10)])
def test_the_cases_are_allowed_and_hold_a_win(length, size):
    game = Catalog().game("", None, {"length": length, "alphabet_size": size, **CONSTRAINTS})
    cases, _ = choose_cases(game.rules, 100, 0)
    assert all(secret[0] == 2 and probe[1] != 0 for secret, probe in cases)
    assert any(secret == probe for secret, probe in cases)


def test_an_audit_gives_only_allowed_codes():
    seen = []

    def swapped(secret, probe):
        seen.append((secret[0], probe[1] != 0))
        return score(secret, probe)[::-1]

    with pytest.raises(WrongFeedbackError):
        audit_feedback(swapped, "mastermind", rules=CONSTRAINTS, takes="symbols")
    assert set(seen[:1000]) == {(2, True)}
    small = {"length": 2, **CONSTRAINTS}
    assert audit_feedback(score, "mastermind", rules=small).is_exhaustive


def test_an_audit_refuses_lies_and_unknown_feedback():
    with pytest.raises(InputError, match="cannot tell a lie"):
        audit_feedback(score, "mastermind", rules=LIES)
    with pytest.raises(InputError, match="no sure reading"):
        audit_feedback(lambda *_: "1,?", "mastermind")


def test_a_played_game_may_have_the_wrong_rows_that_its_rules_allow():
    assert_consistent("mastermind", ["0011=0,0", "0012=3,0"], rules=LIES)
    with pytest.raises(AssertionError):
        assert_consistent("mastermind", ["0011=0,?", "2012=0,0"], rules=CONSTRAINTS)
