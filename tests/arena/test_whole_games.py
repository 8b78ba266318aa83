"""The service's actions, fetched over gRPC and sent unchanged to the referees."""

from dataclasses import FrozenInstanceError

import pytest

from nextprobe_solver.arena import Codebreaker, Mothfolio, Phase, RefusalError, Result, WordGuess


def play_round(client, referee, **options):
    """The last observation, and the words that the referee rejected."""
    rejected, game = [], referee.game
    while (seen := referee.observe()).phase is Phase.PLAYING:
        rows = [(probe, str(feedback)) for probe, feedback in seen.rows]
        advice = client.suggest_probe(
            game.name, rows, rejected_words=rejected, effort="quick", **options
        )
        try:
            referee.act(advice.suggestions[0].action)
        except RefusalError as refusal:
            if refusal.rejected_word in (None, *rejected):
                raise
            rejected.append(refusal.rejected_word)
    return seen, rejected


def test_a_run_of_fifty_signals_banks_the_right_score(client):
    referee, expected = Mothfolio(7), 0
    for round in range(1, 51):
        seen, _ = play_round(client, referee, round=round)
        assert (seen.phase, seen.round) == (Phase.SOLVED, round)
        expected += 100 + 10 * (8 - len(seen.rows))
        next_round, bank = seen.legal_actions
        seen = referee.act(next_round if round < 50 else bank)
    assert (seen.phase, seen.result) == (Phase.ENDED, Result.WIN)
    assert (seen.score, seen.rounds_solved, seen.rounds_revealed) == (expected, 50, 0)


@pytest.mark.parametrize(("hard", "limit", "factor"), [(False, 10, 1), (True, 12, 2)])
def test_codebreaker_is_won(client, hard, limit, factor):
    for seed in range(3):
        seen, _ = play_round(client, Codebreaker(seed, hard=hard))
        assert (seen.result, seen.score) == (Result.WIN, (limit + 1 - len(seen.rows)) * 10 * factor)


def test_word_guess_is_won_with_its_list(client):
    words = ["light", "might", "night", "sight", "moans", "käfig", "crane"]
    for seed in range(10):
        seen, rejected = play_round(client, WordGuess(seed, words=words), words=words)
        assert (seen.result, seen.score, rejected) == (Result.WIN, 7 - len(seen.rows), [])


def test_word_guess_is_won_through_rejections_without_its_list(client):
    opening = client.suggest_probe("word-guess", effort="quick").suggestions[0].probe.text
    game = WordGuess().game
    words = {game.text(word) for word in game.rules.words.secrets} - {opening}
    seen, rejected = play_round(client, WordGuess(1, words=sorted(words)))
    assert (seen.result, seen.score) == (Result.WIN, 7 - len(seen.rows))
    assert rejected[0] == opening


@pytest.mark.parametrize("start", [Mothfolio, Codebreaker, WordGuess])
def test_an_observation_is_a_frozen_value_that_does_not_depend_on_the_secret(start):
    (seen,) = {start(seed).observe() for seed in range(10)}
    assert seen.secret is None
    with pytest.raises(FrozenInstanceError):
        seen.score = 1
