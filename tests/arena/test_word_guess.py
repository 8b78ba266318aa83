import pytest

from nextprobe_solver import InputError
from nextprobe_solver.arena import Phase, Result, WordGuess
from support.referees import assert_refused


def guess(word):
    return {"type": "guess", "word": word}


def hiding(secret, *others):
    return WordGuess(words={"secrets": [secret], "extra_probes": others})


@pytest.mark.parametrize(
    ("secret", "probe", "marks"),
    [
        ("crane", "react", "YYGYB"),
        ("wedge", "dodge", "BBGGG"),
        ("elder", "error", "GBBBG"),
        ("those", "geese", "BBBGG"),
        ("abide", "speed", "BBYBY"),
    ],
)
def test_correct_letters_are_marked_first_and_the_rest_from_the_left(secret, probe, marks):
    assert str(hiding(secret, probe).act(guess(probe)).rows[0].feedback) == marks


@pytest.mark.parametrize(("used", "score"), list(enumerate([6, 5, 4, 3, 2, 1], 1)))
def test_a_win_ends_the_game_at_once(used, score):
    referee = hiding("crane", "react")
    for _ in range(used - 1):
        seen = referee.act(guess("react"))
        assert (seen.phase, seen.secret, seen.legal_actions) == (Phase.PLAYING, None, ())
    seen = referee.act(guess("crane"))
    assert (seen.phase, seen.result, seen.score) == (Phase.ENDED, Result.WIN, score)
    assert_refused(referee, guess("crane"), "game is over")


def test_the_sixth_miss_loses_and_shows_the_word():
    referee = hiding("crane", "crank")
    for _ in range(6):
        seen = referee.act(guess("crank"))
    assert (seen.result, seen.score, referee.game.text(seen.secret)) == (Result.LOSE, 0, "CRANE")
    assert_refused(referee, guess("crane"), "game is over")


@pytest.mark.parametrize(
    "action", [guess("CRANE"), '{"type":"guess","word":"cRaNe"}', guess("crane") | {"why": "luck"}]
)
def test_any_case_will_do_and_the_grammar_allows_other_fields(action):
    assert hiding("crane").act(action).score == 6


def test_a_word_outside_the_dictionary_is_free():
    referee = hiding("crane")
    for _ in range(7):
        refusal = assert_refused(referee, guess("trade"), "TRADE is not in the word list")
    assert refusal.rejected_word == "TRADE"
    assert referee.act(guess("crane")).score == 6


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (guess("cran"), "4 characters"),
        (guess("cranes"), "6 characters"),
        (guess("crane "), "6 characters"),
        (guess("c r a n e"), "9 characters"),
        (guess("cr ne"), "4 symbols"),
        (guess("cr4ne"), "unknown symbol"),
        (guess(list("crane")), "not text"),
        ({"type": "guess"}, "word: missing"),
        ({"type": "reveal"}, "no action"),
        ("crane", "not JSON"),
    ],
)
def test_a_malformed_action_rejects_no_word(action, why):
    assert assert_refused(hiding("crane"), action, why).rejected_word is None


def test_the_default_dictionary_is_500_common_words():
    referee = WordGuess(1)
    assert referee.game.rules.secret_count == len(referee.game.rules.words.probes) == 500
    assert referee.act(guess("house")).probes_left == 5
    assert_refused(referee, guess("xylem"), "not in the word list")


@pytest.mark.parametrize(("weights", "least", "most"), [([], 35, 65), ([9, 1], 80, 98)])
def test_secrets_are_drawn_by_their_weights(weights, least, most):
    words = {"secrets": ["crane", "about"], "weights": weights}
    wins = sum(bool(WordGuess(seed, words=words).act(guess("crane")).score) for seed in range(100))
    assert least <= wins <= most


@pytest.mark.parametrize("words", [[], {}, ["four"], "crane", {"extra_probes": ["crane"]}])
def test_a_dictionary_needs_words_of_five_letters(words):
    with pytest.raises(InputError, match="words"):
        WordGuess(words=words)
