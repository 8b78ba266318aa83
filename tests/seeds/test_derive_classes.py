import json
from collections import Counter

import pytest

from derive_lexicon.classes import class_of, is_confirmed
from derive_lexicon.inflections import inflections
from derive_lexicon.lexicon import lexicon
from derive_lexicon.offensive import offensive_words
from derive_lexicon.signals import level_of
from derive_lexicon.sources import (
    Profanity,
    Scowl,
    Sources,
    WordNet,
    offensive_words_of,
    read_profanity,
)

LEVELS = {
    20: "happy slave tested",
    35: "abaci curse curses versa snatch",
    50: "emoji emojis",
    55: "bumph spic spiced jenny",
    70: "ramen",
    80: "noups teste aalst",
    95: "pamhy appui",
}
NOT_IN_GAME = {"curse", "curses", "snatch", "versa", "emoji", "emojis", "spic", "aalst", "pamhy"}


@pytest.fixture
def sources():
    levels = {word: level for level, words in LEVELS.items() for word in words.split()}
    ratings = {"slave": 2, "curse": 1, "snatch": 1, "spic": 2, "teste": 2}
    return Sources(
        Scowl(levels, {"jenny": 35}, levels),
        WordNet(Counter(snatch=8, curse=2), Counter(), frozenset(), Counter()),
        {"t5": {}, "gpt2": {"cyber": 1, "emoji": 2, "appui": 3}, "bert": {"cyber": 1}},
        game_words=frozenset(set(levels) - NOT_IN_GAME | {"cyber", "panko", "cybers"}),
        spoken={"happy": 9000, "abaci": 50, "ramen": 900, "jenny": 9000},
        profanity=Profanity(ratings, frozenset({"curse", "snatch"})),
    )


@pytest.mark.parametrize(
    ("stem", "forms"),
    [
        ("curse", "curses cursed cursing"),
        ("box", "boxes boxed boxing"),
        ("try", "tries tried trying"),
        ("stop", "stops stopped stopping"),
        ("echo", "echos echoes echoed echoing"),
        ("visit", "visits visited visiting visitted visitting"),
    ],
)
def test_regular_inflections(stem, forms):
    assert inflections(stem) == set(forms.split())


def test_later_sources_only_make_a_word_commoner(sources):
    expected = {"happy": 20, "cyber": 60, "ramen": 60, "panko": 80, "appui": 80, "pamhy": 95}
    assert {word: level_of(word, sources) for word in expected} == expected


def test_the_games_own_words_are_added_only_when_short_or_current(sources):
    assert {"cyber", "panko"} <= set(lexicon(5, sources))
    assert "cybers" not in lexicon(6, sources)


@pytest.mark.parametrize(
    ("expected", "words"),
    [
        ("F", "happy cyber ramen emoji"),
        ("S", "abaci bumph noups jenny emojis"),
        ("-", "versa aalst pamhy appui panko"),
    ],
)
def test_a_class_takes_two_sources(sources, expected, words):
    assert {class_of(word, sources) for word in words.split()} == {expected}


def test_a_word_of_the_game_alone_is_confirmed(sources):
    assert is_confirmed("panko", sources)
    assert not is_confirmed("aalst", sources)


def test_everyday_words_take_more_votes_and_lookalikes_are_spared(sources):
    found = offensive_words(sources) & set(sources.scowl.words)
    assert found == {"curse", "curses", "spic", "teste"}


@pytest.mark.parametrize(
    ("pointer", "words"),
    [
        (";u 06718862 n 0000", {"one", "two"}),
        (";u 06718862 n 0201", {"two"}),
        (";u 07075172 n 0000", set()),
    ],
)
def test_wordnet_marks_a_synset_or_one_of_its_words(pointer, words):
    assert offensive_words_of(f"001 18 n 02 One 0 two 0 001 {pointer} | a gloss".split()) == words


def test_the_lists_of_profanities_are_read(tmp_path):
    files = {
        "cuss/index.js": "export const cuss = {\n  darn: 0,\n  'oh heck': 2,\n  heck: 2\n}",
        "naughty-words/en.json": json.dumps(["heck"]),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    assert read_profanity(tmp_path) == Profanity({"darn": 0, "heck": 2}, frozenset({"heck"}))
