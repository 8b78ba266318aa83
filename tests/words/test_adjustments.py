import itertools
import random

import pytest

from nextprobe_solver import Catalog, InputError, Limits
from support.seeds import TIMES
from support.words import chances_of


def odds(chance):
    return chance / (1 - chance)


def likeliest(weights):
    return sorted(weights, key=weights.get, reverse=True)


def test_a_known_list_is_adjusted_as_if_it_had_been_given_so(catalog):
    def game(secrets, extra, flags):
        words = {"secrets": list(secrets), "weights": list(secrets.values()), "extra_probes": extra}
        return catalog.game(rules={"words": words, **flags})

    pool = ["".join(word) for word in itertools.product("abcd", repeat=3) if word != tuple("abc")]
    for seed in range(80 * TIMES):
        rng = random.Random(seed)
        secrets = {word: rng.choice([1.0, 1.0, 2.0]) for word in ["abc", *rng.sample(pool, 3)]}
        extra, seen = rng.sample(pool, 5), rng.sample(pool, 40)
        rejected, known = seen[:30], seen[30:]
        flags = {f"distinct_{kind}_symbols": rng.random() < 0.3 for kind in ("secret", "probe")}
        notebook = catalog.notebook(game(secrets, extra, flags), (), rejected, known)
        kept = {word: weight for word, weight in secrets.items() if word not in rejected}
        expected = game(kept, [word for word in extra if word not in rejected] + known, flags)
        assert notebook.rules == expected.rules


def test_every_word_may_be_rejected(catalog, word_game):
    notebook = catalog.notebook(word_game("trade prose", weights=[1, 2]), (), ["trade", "prose"])
    assert chances_of(notebook.game) == ({}, {})


def test_a_wide_dictionary_takes_known_words_at_their_chance_once_accepted(catalog):
    game = catalog.game("wordle")
    weights, acceptance = chances_of(game)
    doubtful = min(acceptance, key=acceptance.get)
    notebook = catalog.notebook(game, (), ["trade", "xxxxx"], [doubtful, "qzqzq"])
    weights |= {doubtful: weights[doubtful] / acceptance[doubtful], "qzqzq": 0.01}
    acceptance |= {doubtful: 1, "qzqzq": 1}
    del weights["trade"], acceptance["trade"]
    assert chances_of(notebook.game) == (weights, acceptance)


@pytest.mark.parametrize("count", [1, 300, 2000])
def test_known_words_leave_less_room_in_a_narrow_dictionary(catalog, count):
    game = catalog.game("word-guess")
    prior, _ = chances_of(game)
    known, rejected = [*likeliest(prior)[: count - 1], "qzqzq"], likeliest(prior)[-1:]
    weights, acceptance = chances_of(catalog.notebook(game, (), rejected, known).game)
    assert weights == acceptance
    assert [weights.pop(word) for word in known] == [1] * count
    assert weights.keys() == prior.keys() - {*known, *rejected}
    size, left = sum(prior.values()), sum(prior[word] for word in weights)
    assert sum(weights.values()) == pytest.approx(min(left, max(size - count, size / 10)))
    factors = [odds(weights[word]) / odds(prior[word]) for word in weights]
    assert min(factors) == pytest.approx(max(factors))


def test_the_unknown_words_keep_a_tenth_of_the_expected_size(catalog):
    game = catalog.game("word-guess")
    prior, _ = chances_of(game)
    weights, _ = chances_of(catalog.notebook(game, known_words=likeliest(prior)[-900:]).game)
    assert sum(weights.values()) == pytest.approx(900 + sum(prior.values()) / 10)


def test_rejections_raise_no_other_chance(catalog):
    game = catalog.game("word-guess")
    prior, _ = chances_of(game)
    rejected = likeliest(prior)[:200]
    weights, _ = chances_of(catalog.notebook(game, rejected_words=rejected).game)
    assert weights == {word: prior[word] for word in prior.keys() - rejected}


def test_extra_probes_stay_certain_when_the_odds_shift(catalog):
    game = catalog.game("word-guess", rules={"words": {"extra_probes": ["guano", "xxxxx"]}})
    weights, acceptance = chances_of(catalog.notebook(game, known_words=["qzqzq"]).game)
    assert (acceptance["guano"], acceptance["xxxxx"], "xxxxx" in weights) == (1, 1, False)


@pytest.mark.parametrize("name", ["word-guess", "wordle"])
def test_a_row_becomes_a_secret_only_by_winning(catalog, name):
    game = catalog.game(name)
    assert catalog.notebook(game, ["qzqzq=GGGGB", "trade=BBBBB"]).game is game
    assert "qzqzq" in chances_of(catalog.notebook(game, ["qzqzq=GGGGG"]).game)[0]
    assert "qzqzq" not in chances_of(catalog.notebook(game, ["qzqzq=GGGGG"], ["qzqzq"]).game)[0]


def test_order_case_and_repeats_do_not_matter_and_a_repeated_memory_is_not_read_again(catalog):
    def words(rejected, known):
        return catalog.notebook(catalog.game("word-guess"), (), rejected, known).rules.words

    first = words(["trade", "prose"], ["those", "about"])
    assert words(iter(["PROSE", " Trade ", "prose"]), {"ABOUT", "those"}) == first
    assert words(["trade", "prose"], ["those", "about"]) is first
    assert words(["trade"], ["prose", "those", "about"]) != first


def test_a_rejected_word_that_was_played_gets_one_warning(catalog, word_game):
    for game in word_game("trade prose"), catalog.game("wordle"):
        notebook = catalog.notebook(game, ["trade=BGBBG"], ["TRADE"])
        assert notebook.warnings[len(game.warnings) :] == (
            "Row 1: TRADE is among the rejected words. Its feedback still counts.",
        )


def test_a_known_word_may_be_played_without_a_warning(catalog, word_game):
    assert not catalog.notebook(word_game("prose"), ["trade=BGBBG"], (), ["trade"]).warnings


@pytest.mark.parametrize(
    ("rejected", "known", "field", "message"),
    [
        (["trade"], ["about", "Trade"], "known_words[1]", "'Trade' is among the rejected words"),
        (["trade", "toe"], [], "rejected_words[1]", "3 letters, but the game's length is 5"),
        (["trade"], [""], "known_words[0]", "0 letters"),
        (["niños"], [], "rejected_words[0]", "holds 'ñ', which is none of the symbols A B"),
        ([], [5], "known_words[0]", "5 is not text"),
        ("trade", [], "rejected_words", "not a list of words"),
        ([], None, "known_words", "not a list of words"),
    ],
)
def test_bad_words(catalog, rejected, known, field, message):
    with pytest.raises(InputError, match=message) as caught:
        catalog.notebook(catalog.game("word-guess"), (), rejected, known)
    assert caught.value.field == field


def test_the_limit_counts_rejected_and_known_words_together():
    catalog = Catalog(limits=Limits(max_words=2))
    game = catalog.game("wordle")
    assert catalog.notebook(game, (), ["trade"], ["prose"]).rules != game.rules
    with pytest.raises(InputError, match="3 words; the limit is 2 in rejected_words and known"):
        catalog.notebook(game, (), ["trade", "about"], ["prose"])
