import gzip
import re
from functools import cache
from importlib import resources

import pytest

from derive_lexicon.chances import Chances

WORDS = resources.files("nextprobe_seeds") / "words"


@cache
def lines(length):
    return gzip.decompress((WORDS / f"english-{length}.tsv.gz").read_bytes()).decode().splitlines()


@cache
def table(length):
    rows = (line.split("\t") for line in lines(length)[2:])
    return {word: Chances(*map(float, values)) for word, *values, _ in rows}


def class_of(word):
    return next(line[-1] for line in lines(len(word)) if line.startswith(f"{word}\t"))


@pytest.mark.parametrize("length", range(4, 9))
def test_each_file_keeps_the_format(length):
    assert lines(length)[:2] == ["# format 2", "word\tnarrow\twide\taccepted\tclass"]
    assert {line.split("\t")[-1] for line in lines(length)[2:]} == set("FSO-")
    assert [line.split("\t")[0] for line in lines(length)[2:]] == sorted(table(length))
    assert len(table(length)) > 5000
    for word, (narrow, wide, accepted) in table(length).items():
        assert re.fullmatch(f"[a-z]{{{length}}}", word)
        assert 0 < narrow <= 1
        assert 0 < wide <= accepted <= 1


def test_five_letter_chances_sum_to_the_games_sizes():
    sums = [sum(column) for column in zip(*table(5).values(), strict=True)]
    assert sums == pytest.approx([500, 2300, 12300], rel=0.03)


def test_commoner_words_are_likelier_and_rare_ones_stay_possible():
    chances = [table(5)[word].narrow for word in ("house", "lemon", "zebra", "guano", "salet")]
    assert chances == sorted(set(chances), reverse=True)


@pytest.mark.parametrize("word", ["years", "asked", "texas", "henry"])
def test_plurals_past_tenses_and_names_are_unlikely_secrets(word):
    assert 0.001 < table(5)[word].wide < 0.1


@pytest.mark.parametrize(
    ("expected", "words"),
    [
        ("F", "happy tales clamp cyber inbox emoji ramen selfie hashtag"),
        ("F", "slave spade queen pansy spiced tested assessed welfare snatch cocky"),
        ("S", "bumph noups dight"),
        ("-", "pamhy corpn aalst ascii"),
        ("O", "fagot fagots faggot kikes wogs darky whore bitches fucking"),
    ],
)
def test_words_have_the_class_that_a_player_would_give_them(expected, words):
    assert {word: class_of(word) for word in words.split()} == dict.fromkeys(
        words.split(), expected
    )


def test_every_notice_is_shipped_and_indexed():
    named = set(re.findall(r"\S+\.txt", (WORDS / "NOTICE.txt").read_text("utf-8")))
    assert len(named) == 7
    assert named | {"NOTICE.txt"} == {f.name for f in WORDS.iterdir() if f.name.endswith(".txt")}
