from itertools import repeat

import pytest

from nextprobe_solver import Feedback, InputError


def test_every_form_of_a_row_gives_one_hashable_notebook(catalog):
    forms = "0012=1,1", ("0012", "1 1"), [[0, 0, 1, 2], (1, 1)], ((0, 0, 1, 2), Feedback(1, 1))
    (notebook,) = {catalog.notebook(catalog.game("mothfolio", 5), [row]) for row in forms}
    assert (notebook.probes_left, notebook.is_won, notebook.warnings) == (7, False, ())


def test_only_a_possible_win_ends_the_game(catalog):
    game = catalog.game("mastermind")
    assert catalog.notebook(game, ["0123=4,0"]).is_won
    assert not catalog.notebook(game, ["0123=4,1"]).is_won
    assert len(catalog.notebook(game, ["0123=4,1", "0000=0,0"]).rows) == 2


@pytest.mark.parametrize(
    ("rows", "field", "message"),
    [
        (["0012=1,1", "001=1,1"], "rows[1].probe", r"\(row 2\): '001' has 3 symbols"),
        (["0012="], "rows[0].feedback", "is empty"),
        (["0012"], "rows[0]", "PROBE=FEEDBACK"),
        ([("0012", "1", "1")], "rows[0]", "pair"),
        (["0012=4,0", "0012=4,0"], "rows[1]", "row 1 won .* start a new notebook"),
        (["0012=1,1"] * 9, "rows[8]", "after 8 probes; start a new notebook"),
        (repeat("0012=1,1"), "rows", "more than 256 rows"),
        ("0012=1,1", "rows", "not a list"),
    ],
)
def test_malformed_rows(catalog, rows, field, message):
    with pytest.raises(InputError, match=message) as caught:
        catalog.notebook(catalog.game("mothfolio"), rows)
    assert caught.value.field == field


def test_rows_may_reach_both_limits(catalog):
    assert catalog.notebook(catalog.game("mothfolio"), ["0012=1,1"] * 8).probes_left == 0
    assert len(catalog.notebook(catalog.game("bulls-and-cows"), ["0123=1,1"] * 256).rows) == 256


def test_warnings_of_the_game_come_before_those_of_repeated_rows(catalog):
    notebook = catalog.notebook(catalog.game("mothfolio"), ["0012=1,1", "0012=1,1", "0012=0,0"])
    assert notebook.warnings == (
        "No round was given, so the rules from round 5 on apply, with 6 symbols.",
        "Row 2 repeats the probe of row 1.",
        "Row 3 repeats the probe of row 1, with other feedback.",
    )


def test_a_row_that_breaks_the_rules_is_still_evidence(catalog, word_game):
    game = word_game("tarse manly", probe_rule="reuse-hints")
    notebook = catalog.notebook(game, ["tarse=BGBBY", "manly=BGBBB", "cadet=GGGGG"])
    assert notebook.is_won
    assert notebook.warnings == (
        "Row 2: MANLY must use E, as row 1 showed. Its feedback still counts.",
        "Row 3: CADET is not in the word list. Its feedback still counts.",
    )


def test_a_lenient_notebook_keeps_rows_after_the_end_but_no_malformed_one(catalog):
    game = catalog.game("mothfolio")
    assert len(catalog.notebook(game, ["0012=4,0"] * 9, lenient=True).rows) == 9
    with pytest.raises(InputError, match="3 symbols"):
        catalog.notebook(game, ["001=1,1"], lenient=True)
