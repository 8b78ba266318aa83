import itertools
import re

import pytest

from nextprobe_solver import Feedback
from nextprobe_solver.arena import Codebreaker, Phase, Result
from support.referees import assert_refused

MODES = pytest.mark.parametrize(("hard", "limit", "factor"), [(False, 10, 1), (True, 12, 2)])


def secret_of(seed, hard=False):
    referee = Codebreaker(seed, hard=hard)
    return referee.game.text(referee.act("resign").secret)


def with_in_place(secret, count):
    return secret[:count] + "".join("G" if peg == "R" else "R" for peg in secret[count:])


@pytest.mark.parametrize(
    ("hard", "length", "colours", "repeats"),
    [(False, 4, "RGBYOP", False), (True, 5, "RGBYOPWK", True)],
)
def test_each_mode_has_its_own_secrets(hard, length, colours, repeats):
    secrets = [secret_of(seed, hard) for seed in range(100)]
    assert Codebreaker(hard=hard).observe().alphabet == tuple(colours)
    assert {len(secret) for secret in secrets} == {length}
    assert set("".join(secrets)) == set(colours)
    assert any(len(set(secret)) < length for secret in secrets) == repeats


def test_standard_is_the_default():
    assert Codebreaker().game.name == "codebreaker"


def test_a_peg_of_the_secret_counts_once():
    # The rules' example, RRGB against RGRR, with a fifth peg that adds nothing.
    seed = next(
        seed for seed in itertools.count() if re.fullmatch("RRGB[^RGY]", secret_of(seed, True))
    )
    assert Codebreaker(seed, hard=True).act("RGRRY").rows[0].feedback == Feedback(1, 2)


@pytest.mark.parametrize(
    "action",
    ["guess RRBY", "RRBY", "guess R R B Y", " r r b y ", "GUESS rrby", "guess red red blue yellow"],
)
def test_a_probe_has_many_spellings_and_may_repeat_colours(action):
    assert Codebreaker(1).act(action).rows[0].probe == (0, 0, 2, 3)


def test_every_colour_has_a_name_and_black_is_k():
    referee = Codebreaker(1, hard=True)
    assert referee.act("black white purple orange green").rows[0].probe == (7, 6, 5, 4, 1)
    assert referee.act("add black blue").draft == (7, 2)


@MODES
def test_a_win_pays_for_the_probes_spared(hard, limit, factor):
    secret = secret_of(1, hard)
    for used in range(1, limit + 1):
        referee = Codebreaker(1, hard=hard)
        for _ in range(used - 1):
            assert referee.act(with_in_place(secret, 2)).secret is None
        seen = referee.act(secret)
        assert (seen.phase, seen.result) == (Phase.ENDED, Result.WIN)
        assert referee.game.text(seen.secret) == secret
        assert seen.score == (limit + 1 - used) * 10 * factor


@MODES
@pytest.mark.parametrize("resigns", [False, True])
def test_a_loss_pays_for_the_best_row(hard, limit, factor, resigns):
    referee, secret = Codebreaker(1, hard=hard), secret_of(1, hard)
    for count in [1, 3] + [0] * (limit - 3):
        assert referee.act(with_in_place(secret, count)).score == 0
    seen = referee.act("resign" if resigns else with_in_place(secret, 2))
    assert (seen.phase, seen.result, seen.score) == (Phase.ENDED, Result.LOSE, 3 * 2 * factor)
    assert referee.game.text(seen.secret) == secret
    for action in secret, "add R", "undo", "clear", "submit", "resign":
        assert_refused(referee, action, "game is over")


def test_resigning_at_once_scores_nothing():
    assert Codebreaker(1).act("resign").score == 0


def test_a_draft_costs_nothing_until_it_is_submitted():
    referee = Codebreaker(1)
    steps = {"add R": "R", "add G B": "RGB", "undo": "RG", "clear": "", "add yo": "YO"}
    for action, draft in (steps | {"Add red, purple": "YORP"}).items():
        seen = referee.act(action)
        assert (referee.game.text(seen.draft), seen.probes_left) == (draft, 10)
    assert referee.act("submit") == Codebreaker(1).act("guess YORP")


def test_a_probe_empties_the_draft_and_cannot_be_undone():
    referee = Codebreaker(1)
    referee.act("add R")
    assert referee.act("GGGG").draft == ()
    assert_refused(referee, "undo", "draft is empty")


@pytest.mark.parametrize(
    ("action", "why"),
    [
        ("guess RGB", "3 symbols"),
        ("RGBYO", "5 symbols"),
        ("guess", "0 symbols"),
        ("", "0 symbols"),
        ("RGBW", "unknown symbol 'W'"),
        ("add black", "unknown symbol"),
        ("add B X", "unknown symbol 'X'"),
        ("add", "needs a colour"),
        ("add B Y O", "room for 2 more colours, not 3"),
        ("submit", "lacks 2 colours"),
        ("resign now", "stands alone"),
        ([0, 1, 2, 3], "not text"),
    ],
)
def test_a_refusal_keeps_the_draft(action, why):
    referee = Codebreaker(1)
    referee.act("add R G")
    assert_refused(referee, action, why)
