import math
import random
import unicodedata

import pytest

from nextprobe_solver import Catalog, InputError, Limits
from nextprobe_solver.formats.notation import read_code


def spelled(game, codes):
    return [game.text(code) for code in codes]


def test_the_arrays_match_a_naive_reading(catalog):
    rng = random.Random(3)
    for _ in range(100):
        length = rng.randint(1, 5)
        secrets, extra = (
            ["".join(rng.choices("aAbzñÑä", k=length)) for _ in range(rng.randint(least, 30))]
            for least in (1, 0)
        )
        weight = {word.upper(): rng.random() + 1 for word in secrets}
        weights = [weight[word.upper()] for word in secrets]
        words = {"secrets": secrets, "extra_probes": extra, "weights": weights}
        game = catalog.game(rules={"words": words})
        prepared = game.rules.words
        assert game.rules.length == length
        assert spelled(game, prepared.secrets) == sorted(weight)
        assert spelled(game, prepared.probes) == sorted({w.upper() for w in secrets + extra})
        if len(weight) > 1:
            assert prepared.weights.tolist() == [weight[word] for word in sorted(weight)]


def test_accented_letters_are_their_own_whether_composed_or_not(word_game):
    game = word_game("niños KÄFIG kafig")
    assert game.rules.alphabet[25:] == ("Z", "Ä", "Ñ")
    assert spelled(game, game.rules.words.secrets) == ["KAFIG", "KÄFIG", "NIÑOS"]
    assert word_game(unicodedata.normalize("NFD", "NIÑOS käfig kafig")) == game
    assert game.text(read_code(game, "ka\u0308fig")) == "KÄFIG"


@pytest.mark.parametrize(
    ("secrets", "expected"),
    [
        ("größe GRÖẞE", ["GRÖßE"]),
        ("λογος ΛΟΓΟΣ", ["ΛΟΓΟΣ"]),
        ("sinir s\u0131n\u0131r", ["SINIR", "SİNİR"]),
        ("İzmir", ["İZMİR"]),
    ],
)
def test_case_changes_no_length_and_merges_no_letters(word_game, secrets, expected):
    game = word_game(secrets)
    assert spelled(game, game.rules.words.secrets) == expected
    assert game.text(read_code(game, secrets.split()[-1])) == expected[0]


def test_a_list_is_prepared_once_and_compared_by_content(word_game):
    words = word_game("about trade").rules.words
    assert word_game("about trade").rules.words is words
    assert not words.secrets.flags.writeable
    assert word_game("TRADE about about", weights=[2, 2, 2]).rules.words == words
    others = [
        word_game("about", "trade"),
        word_game("about trade", weights=[1, 2]),
        word_game("about trade", weights=[2, 1]),
    ]
    assert len({words, *(game.rules.words for game in others)}) == 4


def test_extreme_weights_keep_a_finite_sum(word_game):
    weights = word_game("about trade wedge", weights=[1e308, 1e308, 1e-300]).rules.words.weights
    assert weights.sum() == 2
    assert weights.min() > 0


def test_each_rule_on_distinct_symbols_filters_its_own_list(word_game):
    game = word_game("about geese trade", weights=[1, 2, 3], distinct_secret_symbols=True)
    assert spelled(game, game.rules.words.secrets) == ["ABOUT", "TRADE"]
    assert (game.rules.words.weights.tolist(), len(game.rules.words.probes)) == ([1, 3], 3)
    assert "rules out 1 word." in game.warnings[0]
    game = word_game("about geese", distinct_probe_symbols=True)
    assert (spelled(game, game.rules.words.probes), game.rules.secret_count) == (["ABOUT"], 2)


def test_a_list_may_use_the_games_own_symbols(catalog):
    def secrets(name, words):
        return catalog.game(name, rules={"words": {"secrets": words}}).rules.words.secrets.tolist()

    assert secrets("codebreaker", ["ybgr", "RGBY"]) == [[0, 1, 2, 3], [3, 2, 1, 0]]
    assert secrets("mastermind", ["0015"]) == [[0, 0, 1, 5]]
    with pytest.raises(InputError, match="holds '6', which is none of the symbols 0 1 2 3 4 5"):
        secrets("mastermind", ["0016"])


@pytest.mark.parametrize(
    ("words", "field", "message"),
    [
        ({"secrets": ["cat", "about", "trade"]}, ".secrets[0]", "most of the words have 5"),
        ({"secrets": ["cat"], "extra_probes": ["dog", "ox"]}, ".extra_probes[1]", "'ox' has 2"),
        ({"secrets": ["cat", ""]}, ".secrets[1]", "0 letters"),
        ({"secrets": ["a" * 17]}, ".secrets[0]", "a word has 1 to 16"),
        ({"secrets": ["cat", "d0g"]}, ".secrets[1]", "holds '0', which is no letter"),
        ({"secrets": ["c\ud800t"]}, ".secrets[0]", "no letter"),
        ({"secrets": ["cat", ["dog"]]}, ".secrets[1]", "not text"),
        ({"secrets": [chr(0x4E00 + n) for n in range(256)]}, "", "256 different .* or kana"),
        ({"secrets": ["cat"], "weights": [1, 2]}, ".weights", "give one weight for each"),
        ({"secrets": ["cat", "CAT"], "weights": [1, 2]}, ".weights[1]", "weights 1.0 and 2.0"),
        *[
            ({"secrets": ["cat", "dog"], "weights": [1.0, bad]}, ".weights[1]", "finite, positive")
            for bad in (0.0, -1, math.nan, math.inf, "2", True, 10**400)
        ],
    ],
)
def test_bad_lists(catalog, words, field, message):
    with pytest.raises(InputError, match=message) as caught:
        catalog.game(rules={"words": words})
    assert caught.value.field == "rules.words" + field


def test_a_named_game_keeps_its_length_unless_it_is_overridden(word_game):
    assert word_game("planet", length=6).rules.length == 6
    with pytest.raises(InputError, match="'planet' has 6 letters, but the game's length is 5"):
        word_game("planet")


def test_the_limit_counts_secrets_and_extra_probes():
    catalog = Catalog(limits=Limits(max_words=2))
    assert catalog.game(rules={"words": {"secrets": ["a", "b"]}}).rules.secret_count == 2
    with pytest.raises(InputError, match="there are 3 words; the limit is 2"):
        catalog.game(rules={"words": {"secrets": ["a", "b"], "extra_probes": ["c"]}})
