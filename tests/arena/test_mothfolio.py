import json
import math
from dataclasses import replace
from itertools import islice, product

import pytest

from nextprobe_solver.arena import Mothfolio, Phase, Result
from support.referees import assert_refused

REVEAL, NEXT, BANK = '{"type":"reveal"}', '{"type":"next"}', '{"type":"bank"}'


def guess(symbols):
    return {"type": "guess", "symbols": list(symbols)}


def secrets(seed, count):
    referee, found = Mothfolio(seed), []
    for _ in range(count):
        found.append(referee.act(REVEAL).secret)
        referee.act(NEXT)
    return found


FIRST, SECOND = secrets(1, 2)


def missed(count, referee=None, secret=FIRST):
    referee = referee or Mothfolio(1)
    for probe in islice((p for p in product(range(4), repeat=4) if p != secret), count):
        referee.act(guess(probe))
    return referee


def after(*actions):
    referee = Mothfolio(1)
    for action in actions:
        referee.act(action)
    return referee


def test_the_alphabet_grows_in_rounds_three_and_five():
    runs = [secrets(seed, 7) for seed in range(40)]
    referee = Mothfolio(1)
    for round, size in enumerate([4, 4, 5, 5, 6, 6, 6]):
        assert {symbol for run in runs for symbol in run[round]} == set(range(size))
        assert len(referee.observe().alphabet) == size
        assert_refused(referee, guess([0, 0, 0, size]), "position 4")
        assert referee.act(guess([0, 0, 0, size - 1])).probes_left == 7
        referee.act(REVEAL)
        referee.act(NEXT)


def test_the_symbols_keep_their_names():
    game = after(*[REVEAL, NEXT] * 4).game
    assert dict(game.aliases) == {"Star": 0, "Moon": 1, "Leaf": 2, "Drop": 3, "Sun": 4, "Ring": 5}


def test_a_run_has_no_last_round_and_secrets_may_repeat_symbols_and_each_other():
    run = secrets(2, 600)
    assert {len(secret) for secret in run} == {4}
    assert any(len(set(secret)) == 1 for secret in run)
    assert len(set(run)) < len(run)


def test_a_seed_fixes_the_secrets_whatever_is_played():
    referee = missed(8)
    referee.act(NEXT)
    assert referee.act(REVEAL).secret == SECOND
    assert secrets(1, 5) == secrets(1, 5) != secrets(2, 5)


def test_every_tuple_is_legal_and_gets_the_two_counts_of_the_rules():
    for seed, probe in enumerate(product(range(4), repeat=4)):
        (secret,) = secrets(seed, 1)
        seen = Mothfolio(seed).act(guess(probe))
        ((played, feedback),) = seen.rows
        in_place = sum(a == b for a, b in zip(secret, probe, strict=True))
        common = sum(min(secret.count(symbol), probe.count(symbol)) for symbol in range(6))
        assert (feedback.in_place, feedback.elsewhere) == (in_place, common - in_place)
        assert (played, feedback.marks, seen.probes_left) == (probe, (), 7)


@pytest.mark.parametrize(("probes", "points"), list(enumerate(range(170, 99, -10), 1)))
def test_a_solve_is_paid_once_even_on_the_last_probe(probes, points):
    referee = missed(probes - 1)
    assert referee.observe().score == 0
    seen = referee.act(guess(FIRST))
    assert (seen.phase, seen.secret, seen.result) == (Phase.SOLVED, FIRST, None)
    assert (seen.score, seen.round_points, seen.rounds_solved) == (points, points, 1)
    assert referee.act(BANK).score == points


def test_the_eighth_miss_reveals_for_nothing_and_cannot_be_claimed():
    assert missed(7).observe().secret is None
    referee = missed(8)
    seen = referee.observe()
    assert (seen.phase, seen.secret, seen.score, len(seen.rows)) == (Phase.REVEALED, FIRST, 0, 8)
    assert (seen.rounds_solved, seen.rounds_revealed) == (0, 1)
    assert_refused(referee, guess(FIRST), "not legal now")


def test_reveal_needs_no_probe_plays_none_and_takes_no_points_away():
    seen = after(guess(FIRST), NEXT).act(REVEAL)
    assert (seen.phase, seen.secret, seen.rows, seen.probes_left) == (Phase.REVEALED, SECOND, (), 8)
    assert (seen.score, seen.round_points, seen.rounds_revealed) == (170, 0, 1)


def test_next_resets_the_round_and_keeps_the_totals():
    referee = missed(2)
    referee.act(guess(FIRST))
    assert referee.act(NEXT) == replace(Mothfolio(1).observe(), round=2, score=150, rounds_solved=1)
    missed(2, referee, SECOND)  # The last round's probes are fresh again.
    assert referee.act(guess(SECOND)).score == 300


@pytest.mark.parametrize(
    ("actions", "result", "score", "secret", "counts"),
    [
        ([], Result.LOSE, 0, None, (0, 0)),
        ([REVEAL], Result.LOSE, 0, FIRST, (0, 1)),
        ([guess(FIRST)], Result.WIN, 170, FIRST, (1, 0)),
        ([guess(FIRST), NEXT, guess(FIRST)], Result.WIN, 170, None, (1, 0)),
        ([guess(FIRST), NEXT, REVEAL], Result.WIN, 170, SECOND, (1, 1)),
    ],
)
def test_bank_ends_the_run_in_any_phase(actions, result, score, secret, counts):
    seen = after(*actions).act(BANK)
    assert (seen.phase, seen.result, seen.score, seen.secret) == (
        Phase.ENDED,
        result,
        score,
        secret,
    )
    assert (seen.rounds_solved, seen.rounds_revealed) == counts


@pytest.mark.parametrize(
    ("actions", "menu", "illegal"),
    [
        ([], (REVEAL, BANK), [NEXT]),
        ([guess(FIRST)], (NEXT, BANK), [guess(SECOND), REVEAL]),
        ([REVEAL], (NEXT, BANK), [guess(FIRST), REVEAL]),
        ([BANK], (), [guess(FIRST), REVEAL, NEXT, BANK]),
    ],
)
def test_each_phase_has_its_menu_and_refuses_the_rest(actions, menu, illegal):
    referee = after(*actions)
    assert referee.observe().legal_actions == menu
    for action in illegal:
        assert_refused(referee, action, "not legal now|game is over")


@pytest.mark.parametrize(
    ("action", "why"),
    [
        *(
            (guess([0, 1, 2, symbol]), "position 4")
            for symbol in (True, False, "1", 1.5, math.nan, math.inf, None, [1], -1, 4, 6, 1e300)
        ),
        (guess([0, 1, 2]), "3 symbols"),
        (guess([0, 1, 2, 3, 0]), "5 symbols"),
        ({"type": "guess", "symbols": "0123"}, "not a list"),
        ({"type": "guess", "symbols": None}, "not a list"),
        ({"type": "guess"}, "symbols: missing"),
        ({"symbols": [0, 1, 2, 3]}, "type: missing"),
        (guess(FIRST) | {"note": None}, "'note' is not a field"),
        ({"type": "reveal", "symbols": [0, 1, 2, 3]}, "'symbols' is not a field"),
        ({"type": "bank", "now": True}, "'now' is not a field"),
        ({"type": "Bank"}, "no action"),
        ({"type": ["bank"]}, "no action"),
        ([0, 1, 2, 3], "not a JSON object"),
        (None, "not a JSON object"),
    ],
)
def test_a_malformed_action_is_refused_as_a_mapping_and_as_text(action, why):
    assert_refused(Mothfolio(1), action, why)
    assert_refused(Mothfolio(1), json.dumps(action), why)


@pytest.mark.parametrize("text", ["", "bank", "0123", BANK + BANK, "[" * 2000, " " * 10**6 + BANK])
def test_text_that_is_no_action_is_refused(text):
    assert_refused(Mothfolio(1), text, "not JSON|the limit")


def test_next_with_an_extra_field_draws_no_secret():
    assert_refused(after(REVEAL), {"type": "next", "seed": 3}, "'seed' is not a field")


def test_a_repeated_probe_is_refused_and_a_permutation_is_not():
    referee = after(guess([0, 0, 1, 2]))
    assert_refused(referee, guess([0, 0, 1, 2]), "played in row 1")
    assert len(referee.act(guess([2, 1, 0, 0])).rows) == 2


def test_a_whole_number_is_an_integer_however_json_writes_it():
    referee = after('{ "symbols": [0, 1.0, 2e0, 3], "type": "guess" }')
    assert repr(referee.observe().rows[0].probe) == "(0, 1, 2, 3)"
