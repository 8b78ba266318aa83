import json

import pytest

from nextprobe_solver import (
    Catalog,
    FeedbackKind,
    InputError,
    Limits,
    Rules,
    Scoring,
    UnknownGameError,
)
from nextprobe_solver.formats.notation import read_code


def test_the_built_in_games(catalog):
    listed = {
        game.name: (game.rules.secret_count, game.rules.max_probes, game.rules.scoring)
        for game in (catalog.game(each.name, words_optional=True) for each in catalog.games())
        if game.description
    }
    assert listed == {
        "bulls-and-cows": (5040, 0, None),
        "codebreaker": (360, 10, Scoring(10, 10, 2)),
        "codebreaker-hard": (32768, 12, Scoring(20, 20, 4)),
        "dordle": (26**5, 7, None),
        "fibble": (26**5, 9, None),
        "jotto": (26**5, 0, None),
        "mastermind": (1296, 10, None),
        "mini-nerdle": (206, 6, None),
        "mothfolio": (1296, 8, Scoring(100, 10, 0)),
        "nerdle": (17_723, 6, None),
        "octordle": (26**5, 13, None),
        "primel": (8363, 6, None),
        "quordle": (26**5, 9, None),
        "word-guess": (26**5, 6, Scoring(1, 1, 0)),
        "word500": (26**5, 8, None),
        "word500-standard": (26 * 25 * 24 * 23 * 22, 8, None),  # Before its constraint.
        "wordle": (26**5, 6, None),
        "wordle-peaks": (26**5, 6, None),
    }


def test_mothfolio_grows_with_the_round(catalog):
    games = [catalog.game("mothfolio", round) for round in (1, 2, 3, 4, 5, 10**6)]
    assert [game.rules.alphabet_size for game in games] == [4, 4, 5, 5, 6, 6]
    assert not any(game.warnings for game in games)


def test_a_round_that_is_missing_or_idle_gets_a_warning(catalog):
    assert catalog.game("mothfolio", 0) == catalog.game("mothfolio")
    assert "6 symbols" in catalog.game("mothfolio").warnings[0]
    assert catalog.game("mothfolio", rules={"alphabet_size": 5}).warnings == ()
    assert "round 3 changes nothing" in catalog.game("mastermind", 3).warnings[0]


@pytest.mark.parametrize(
    ("name", "probe", "action"),
    [
        ("mothfolio", "0012", '{"type":"guess","symbols":[0,0,1,2]}'),
        ("codebreaker", "rgby", "guess RGBY"),
        ("codebreaker-hard", "opwkk", "guess OPWKK"),
        ("word-guess", "TRADE", '{"type":"guess","word":"trade"}'),
        ("wordle", "trade", "TRADE"),
        ("mastermind", "0 0 1 1", "0011"),
    ],
)
def test_actions(catalog, name, probe, action):
    game = catalog.game(name)
    assert game.action(read_code(game, probe)) == action


def test_a_symbol_stays_text_in_a_json_action(catalog):
    rules = {"length": 2, "alphabet": ['"', "\\"]}
    game = catalog.game("word-guess", rules=rules, words_optional=True)
    assert json.loads(game.action((0, 1)))["word"] == '"\\'


def test_names_and_options_ignore_case_and_underscores(catalog):
    assert catalog.game(" Codebreaker_Hard ").name == "codebreaker-hard"
    game = catalog.game("mastermind", rules={"feedback_kind": "IN_PLACE_ONLY"})
    assert game.rules.feedback_kind is FeedbackKind.IN_PLACE_ONLY


def test_an_unknown_game_lists_the_others(catalog):
    with pytest.raises(UnknownGameError, match=r"^name: there is no game 'chess'; .* mothfolio, "):
        catalog.game("chess")


def test_a_nameless_game_has_plain_defaults(catalog):
    rules = {"length": 3, "alphabet_size": 2, "alphabet": [], "words": {}, "scoring": None}
    assert catalog.game(rules=rules).rules == Rules(3, ("0", "1"))


@pytest.mark.parametrize(
    ("name", "rules", "alphabet"),
    [
        ("codebreaker", {"alphabet_size": 4}, "R G B Y"),
        ("codebreaker", {"alphabet_size": 10}, "R G B Y O P W K 8 9"),
        ("codebreaker", {"alphabet": list("wxyz")}, "w x y z"),
        ("mothfolio", {"alphabet_size": 7}, "0 1 2 3 4 5 6"),
        ("mothfolio", {"alphabet": ["up", "down"], "alphabet_size": 2}, "up down"),
    ],
)
def test_overriding_the_symbols(catalog, name, rules, alphabet):
    assert " ".join(catalog.game(name, 1, rules).rules.alphabet) == alphabet


def test_aliases_follow_only_the_symbols_that_stay(catalog):
    assert dict(catalog.game("codebreaker", rules={"alphabet_size": 8}).aliases)["black"] == 7
    renamed = catalog.game("codebreaker", rules={"alphabet": ["R", "B", "W", "Y"]})
    assert renamed.aliases == (("red", 0), ("yellow", 3))


def test_false_and_zero_override_too(catalog):
    changes = {"length": 7, "distinct_secret_symbols": False, "max_probes": 0}
    game = catalog.game("codebreaker", rules=changes)
    assert game.rules == Rules(7, tuple("RGBYOP"))
    assert "nothing is scored" in game.warnings[0]


def test_scoring_is_replaced_whole(catalog):
    def scoring(**points):
        return catalog.game("codebreaker", rules={"scoring": points}).rules.scoring

    assert scoring(loss_points_per_in_place=10**6) == Scoring(0, 0, 10**6)
    assert scoring() is None


def test_only_the_probes_may_have_to_be_distinct(catalog):
    rules = catalog.game("mastermind", rules={"distinct_probe_symbols": True}).rules
    assert (rules.distinct_probe_symbols, rules.secret_count) == (True, 1296)


@pytest.mark.parametrize(
    ("name", "rules", "field", "message"),
    [
        ("", {}, "name", "name one of bulls-and-cows"),
        ("", {"alphabet_size": 6}, "rules.length", "missing"),
        ("", {"length": 4}, "rules.alphabet_size", "missing"),
        ("wordle", {"length": 3}, "rules.words.secrets", "4 to 8 letters, not 3; give the words"),
        ("wordle", {"length": 9}, "rules.words.secrets", "4 to 8 letters, not 9; give the words"),
        ("wordle", {"alphabet_size": 27}, "rules.words.secrets", "A to Z, not another; give"),
        ("wordle", {"alphabet": ["a", "b"]}, "rules.words.secrets", "A to Z, not another; give"),
        ("wordle", {"words": {"extra_probes": ["toe"]}}, "rules.words.extra_probes[0]", "3 let"),
        ("wordle", {"words": {"extra_probes": ["niños"]}}, "rules.words.extra_probes[0]", "'ñ'"),
        ("mastermind", {"words": {"extra_probes": ["0011"]}}, "rules.words.secrets", "missing"),
        ("wordle", {"words": {"secrets": "about"}}, "rules.words.secrets", "not a list"),
        ("mastermind", {"length": 0}, "rules.length", "0 is not a whole number from 1 to 32"),
        ("mastermind", {"length": 33}, "rules.length", "from 1 to 32"),
        ("mastermind", {"length": "4"}, "rules.length", "'4' is not a whole number"),
        ("mastermind", {"alphabet_size": 256}, "rules.alphabet_size", "from 1 to 255"),
        (
            "mastermind",
            {"alphabet": ["a"], "alphabet_size": 2},
            "rules.alphabet_size",
            "which is 1",
        ),
        ("mastermind", {"alphabet": ["a"] * 256}, "rules.alphabet", "the limit is 255"),
        ("mastermind", {"alphabet": ["Ä", "a\u0308"]}, "rules.alphabet[1]", "repeats 'Ä'"),
        ("mastermind", {"alphabet": ["a b"]}, "rules.alphabet[0]", "no space"),
        ("mastermind", {"alphabet": ["\x1b[0m"]}, "rules.alphabet[0]", "visible"),
        ("mastermind", {"max_probes": -1}, "rules.max_probes", "from 0 to 10,000"),
        ("mastermind", {"feedback_kind": "pegs"}, "rules.feedback_kind", "counts, in-place-only"),
        ("mastermind", {"probe_rule": "reuse-hints"}, "rules.probe_rule", "needs marks"),
        ("mastermind", {"distinct_probe_symbols": 1}, "rules.distinct_probe_symbols", "true or"),
        ("mastermind", {"lenght": 4}, "rules", "'lenght' is not a field; the fields are length"),
        ("codebreaker", {"length": 7}, "rules.distinct_secret_symbols", "alphabet_size is 6"),
        (
            "mothfolio",
            {"scoring": {"last_probe_points": -1}},
            "rules.scoring.last_probe_points",
            "from 0 to 1,000,000",
        ),
    ],
)
def test_bad_rules(catalog, name, rules, field, message):
    with pytest.raises(InputError, match=message) as caught:
        catalog.game(name, rules=rules)
    assert caught.value.field == field


def test_a_negative_round(catalog):
    with pytest.raises(InputError, match=r"^round: -1 is not a whole number from 1"):
        catalog.game("mothfolio", -1)


def test_limits_bind_built_in_games_when_they_are_asked_for():
    catalog = Catalog(limits=Limits(max_length=4))
    assert catalog.game("codebreaker").rules.length == 4
    with pytest.raises(InputError, match=r"rules\.length: 5 is not .* 1 to 4"):
        catalog.game("codebreaker-hard")
