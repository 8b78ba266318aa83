from itertools import product

import pytest

from nextprobe_solver.formats.notation import read_code
from nextprobe_solver.model.notebook import probe_objection
from support.random_games import fits


@pytest.mark.parametrize(
    ("name", "rows", "count"),
    [
        ("mastermind", "0011=1,1", 208),
        ("codebreaker", "RRGB=1,1", 84),
        ("mastermind", "0011=0,3", 16),
        ("mastermind", "0123=3,1", 0),
        ("mastermind", "0011=0,0 0123=3,0", 0),
    ],
)
def test_candidate_counts(catalog, name, rows, count):
    notebook = catalog.notebook(catalog.game(name), rows.split())
    rules = notebook.rules
    secrets = [code for code in product(range(6), repeat=4) if code in rules.secret_space]
    assert len(secrets) == rules.secret_count
    assert sum(notebook.fits(code) for code in secrets) == count
    assert notebook.warnings == ()


def test_an_absent_copy_keeps_the_true_word(catalog, word_game):
    game = word_game("those geese")
    rows = catalog.notebook(game, ["geese=BBBGG"]).rows
    assert fits(game.rules, read_code(game, "those"), rows)


def test_an_extra_probe_may_be_played_but_is_no_secret(word_game):
    game = word_game("about trade", "guano")
    words = "aaaaa", "about", "guano", "hello", "trade", "zzzzz"
    codes = {word: read_code(game, word) for word in words}
    assert [word for word in words if codes[word] in game.rules.secret_space] == ["about", "trade"]
    legal = [word for word in words if not probe_objection(game, [], codes[word])]
    assert legal == ["about", "guano", "trade"]


@pytest.mark.parametrize(
    ("row", "probe", "objection"),
    [
        ("TARSE=BGBBY", "PAGLE", None),  # no candidate, since E stays last
        ("TARSE=BGBBY", "TARES", None),  # absent letters may return
        ("TARSE=BGBBY", "PLAGE", "PLAGE must keep A in position 2, as row 1 showed"),
        ("TARSE=BGBBY", "MANLY", "MANLY must use E, as row 1 showed"),
        ("GEESE=BYBBG", "PAGLE", "PAGLE must use E 2 times, as row 1 showed"),
        ("GEESE=BYBBG", "ELATE", None),
    ],
)
def test_hard_mode(catalog, row, probe, objection):
    game = catalog.game("wordle", rules={"probe_rule": "reuse-hints"}, words_optional=True)
    rows = catalog.notebook(game, [row]).rows
    assert probe_objection(game, rows, read_code(game, probe)) == objection


def test_a_consistent_probe_agrees_with_every_row(catalog):
    game = catalog.game("mastermind", rules={"probe_rule": "consistent"})
    rows = catalog.notebook(game, ["0000=0,0", "1111=1,0"]).rows
    assert probe_objection(game, rows, (1, 2, 2, 2)) is None
    assert "row 2" in probe_objection(game, rows, (2, 2, 2, 2))


def test_only_the_rule_for_probes_forbids_their_repeats(catalog):
    assert probe_objection(catalog.game("codebreaker"), [], (0, 0, 1, 2)) is None
    assert "repeats 7" in probe_objection(catalog.game("bulls-and-cows"), [], (1, 7, 7, 2))
