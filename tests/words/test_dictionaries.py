import gzip
import string
import subprocess
import sys
from importlib import resources

import pytest

from nextprobe_solver.words.dictionaries import GUESSED_WARNING
from support.words import chances_of


def lexicon_rows(length):
    file = resources.files("nextprobe_seeds") / "words" / f"english-{length}.tsv.gz"
    lines = gzip.decompress(file.read_bytes()).decode().splitlines()[2:]
    return {word: list(map(float, chances)) for word, *chances, _ in map(str.split, lines)}


@pytest.mark.parametrize("length", [4, 8])
@pytest.mark.parametrize(("name", "columns"), [("word-guess", (0, 0)), ("wordle", (1, 2))])
def test_a_game_without_secrets_gets_the_lexicon(catalog, name, columns, length):
    game, rows = catalog.game(name, rules={"length": length}), lexicon_rows(length)
    assert game.rules.words.is_guessed
    assert game.warnings == (GUESSED_WARNING,)
    for chances, column in zip(chances_of(game), columns, strict=True):
        assert list(chances.items()) == [(word, rows[word][column]) for word in sorted(rows)]


def test_secrets_take_the_place_of_the_guess(word_game):
    game = word_game("trade")
    assert (game.rules.words.is_guessed, game.dictionary, game.warnings) == (False, None, ())


@pytest.mark.parametrize("name", ["word-guess", "wordle"])
def test_extra_probes_alone_are_accepted_for_certain_and_change_no_weight(catalog, name):
    plain = catalog.game(name)
    game = catalog.game(name, rules={"words": {"extra_probes": ["QZQZQ", "guano", "aaaaa"]}})
    weights, acceptance = chances_of(plain)
    assert chances_of(game) == (weights, acceptance | {"qzqzq": 1, "guano": 1, "aaaaa": 1})


def test_acceptance_is_part_of_a_lists_identity(catalog):
    plain = catalog.game("word-guess").rules.words
    other = catalog.game("word-guess", rules={"words": {"extra_probes": ["guano"]}}).rules.words
    assert plain.probes.tobytes() == other.probes.tobytes()
    assert plain != other


def test_the_rules_on_distinct_symbols_thin_the_lexicon(catalog):
    weights, acceptance = chances_of(catalog.game("wordle"))
    distinct = [word for word in weights if len(set(word)) == 5]
    secrets = chances_of(catalog.game("wordle", rules={"distinct_secret_symbols": True}))
    probes = chances_of(catalog.game("wordle", rules={"distinct_probe_symbols": True}))
    assert secrets == ({word: weights[word] for word in distinct}, acceptance)
    assert probes == (weights, {word: acceptance[word] for word in distinct})


def test_the_alphabet_may_be_given_in_small_letters(catalog):
    game = catalog.game("wordle", rules={"alphabet": list(string.ascii_lowercase)})
    assert game.rules.words == catalog.game("wordle").rules.words


def test_an_unlisted_word_is_queried_and_hard_mode_still_binds_it(catalog):
    game = catalog.game("wordle", rules={"probe_rule": "reuse-hints"})
    notebook = catalog.notebook(game, ["qzqze=BBBBG", "xxxxx=BBBBB"])
    assert notebook.warnings[1:] == (
        "Row 2: XXXXX must keep E in position 5, as row 1 showed. Its feedback still counts.",
        "Row 1: QZQZE is not in the lexicon; check its spelling.",
        "Row 2: XXXXX is not in the lexicon; check its spelling.",
    )


def test_the_lexicon_is_read_only_for_a_guess():
    script = """
from nextprobe import requests
from nextprobe_server.service import Service
from nextprobe_solver import Catalog
from nextprobe_solver.words.dictionaries import read_lexicon

Service().list_games(None)
Service().compute_feedback(requests.compute_feedback(requests.game("wordle"), "wedge", "dodge"))
Catalog().game("wordle", rules={"words": {"secrets": ["trade"]}})
print(read_lexicon.cache_info().misses)
Catalog().game("wordle"), Catalog().game("word-guess")
print(read_lexicon.cache_info().misses)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["0", "1"]
