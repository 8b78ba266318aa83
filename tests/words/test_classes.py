import string

import numpy as np
import pytest

from nextprobe_solver.arena.drawing import with_familiar_secrets
from nextprobe_solver.base.codes import in_order
from nextprobe_solver.words.offensive import are_offensive

CLASSES = "standard", "familiar", "plausible", "offensive"


def codes_of(game, words):
    alphabet = [name.lower() for name in game.rules.alphabet]
    return np.array([[alphabet.index(letter) for letter in word] for word in words], np.uint8)


def classes_of(game, word):
    classes, codes = game.rules.words.classes, codes_of(game, [word])
    return {name for name in CLASSES if getattr(classes, f"are_{name}")(codes)[0]}


def as_sets(game):
    return [set(map(bytes, array)) for array in game.rules.words.classes.arrays]


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("happy", {"standard", "familiar", "plausible"}),
        ("cyber", {"standard", "familiar", "plausible"}),
        ("ramen", {"standard", "familiar", "plausible"}),
        ("tales", {"standard", "familiar"}),
        ("bumph", {"standard"}),
        ("pamhy", set()),
        ("qzqzq", set()),
        ("fagot", {"offensive"}),
    ],
)
def test_the_classes_of_a_word(catalog, word, expected):
    assert classes_of(catalog.game("wordle"), word) == expected


@pytest.mark.parametrize("length", range(4, 9))
def test_the_classes_nest_and_only_the_plausible_depend_on_the_dictionary(catalog, length):
    wide, narrow = (catalog.game(n, rules={"length": length}) for n in ("wordle", "word-guess"))
    standard, familiar, plausible, offensive = as_sets(wide)
    fewer = as_sets(narrow)[2]
    assert familiar | plausible | fewer < standard
    assert not standard & offensive
    assert as_sets(narrow) == [standard, familiar, fewer, offensive]
    assert 500 < len(fewer) < len(plausible)
    for array in wide.rules.words.classes.arrays:
        assert not array.flags.writeable
        assert array.tobytes() == in_order(array).tobytes()


def test_about_three_thousand_words_are_plausible(catalog):
    assert len(catalog.game("wordle").rules.words.classes.plausible) == pytest.approx(3000, rel=0.1)


def test_a_known_list_has_no_classes(catalog, word_game):
    game = catalog.notebook(word_game("trade"), [], known_words=["crane"]).game
    assert game.rules.words.classes is None


@pytest.mark.parametrize(("name", "more"), [("wordle", set()), ("word-guess", {"plausible"})])
def test_known_and_rejected_words_change_class(catalog, name, more):
    known = ["qzqzq", "pamhy", "fagot"]
    game = catalog.notebook(
        catalog.game(name), [], known_words=known, rejected_words=["happy"]
    ).game
    assert classes_of(game, "qzqzq") == classes_of(game, "pamhy") == {"standard", "familiar"} | more
    assert classes_of(game, "fagot") == {"standard", "familiar", "offensive"}
    assert classes_of(game, "happy") == set()


@pytest.mark.parametrize("name", ["wordle", "word-guess"])
def test_an_extra_probe_is_familiar_but_no_more_plausible(catalog, name):
    game = catalog.game(name, rules={"words": {"extra_probes": ["qzqzq"]}})
    assert classes_of(game, "qzqzq") == {"standard", "familiar"}


def test_a_word_that_constraints_rule_out_as_a_secret_is_not_plausible(catalog):
    game = catalog.game("wordle", rules={"secret_constraints": ["p1 == H"]})
    for each in game, with_familiar_secrets(game):
        assert classes_of(each, "happy") == {"standard", "familiar", "plausible"}
        assert classes_of(each, "clamp") == {"standard", "familiar"}


def test_an_offensive_word_is_a_candidate_and_a_legal_probe(catalog):
    rules = (game := catalog.game("wordle")).rules
    codes = rules.words.classes.offensive
    assert rules.secret_space.allows(codes).all()
    assert rules.probe_space.allows(codes).all()
    assert catalog.notebook(game, ["fagot=BBBBB"]).warnings == game.warnings


@pytest.mark.parametrize("alphabet", [string.ascii_uppercase, "ÑTOGAFYPH", "togafyph"])
def test_offensive_words_are_found_in_a_known_list_by_their_spelling(catalog, alphabet):
    words = ["happy", "fagot"]
    game = catalog.game("wordle", rules={"alphabet": list(alphabet), "words": {"secrets": words}})
    assert are_offensive(game.rules, codes_of(game, words)).tolist() == [False, True]


@pytest.mark.parametrize("name", ["mastermind", "nerdle"])
def test_other_codes_are_never_offensive(catalog, name):
    rules = catalog.game(name).rules
    assert not are_offensive(rules, rules.secret_space.listed()).any()
