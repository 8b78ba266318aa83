"""Custom feedback as users state it, and its rows as they write them."""

import pytest

from nextprobe_solver import Catalog, Feedback, InputError, Solver
from support.varied_games import CATALOG

WHENS = "probe == secret", "secret > probe", ""
COUNTS = {"counts": [{"name": "high", "when": "probe > secret"}, {"name": "low", "when": WHENS[1]}]}


def marks(*names):
    return {"marks": [{"name": n, "when": w} for n, w in zip(names, WHENS, strict=True)]}


def count(when):
    return {"counts": [{"name": "n", "when": when}]}


def game_of(custom, **rules):
    return CATALOG.game(rules={"length": 3, "alphabet_size": 4, "custom_feedback": custom} | rules)


@pytest.mark.parametrize(
    ("custom", "row", "values"),
    [
        (marks(*"GUD"), "123=UGD", (1, 0, 2)),
        (marks(*"GUD"), "123 u g d", (1, 0, 2)),
        (marks(*"GUD"), "123: U,?,D", (1, -1, 2)),
        (marks(*"GUD"), ("123", [1, 0, 2]), (1, 0, 2)),
        (marks(*"GUD"), ("123", "1 0 2"), (1, 0, 2)),
        (marks(*"GUD"), ("123", ["U", "G", "D"]), (1, 0, 2)),
        (
            marks(*"GUD"),
            '{"probe": "123", "feedback": {"values": [1, -1, 2], "text": "U?D"}}',
            (1, -1, 2),
        ),
        (marks("ok", "warm", "warmer"), "123=warmer ok warm", (2, 0, 1)),
        (marks("ok", "warm", "warmer"), "123=warmerokwarm", (2, 0, 1)),
        (marks(*"=><"), "123==><", (0, 1, 2)),
        (marks(*"=><"), "123=>=<", (1, 0, 2)),
        (marks(*"0+-"), "123=-+0", (2, 1, 0)),
        (marks(*"210"), ("123", [1, 2, 0]), (1, 0, 2)),
        (marks(*"210"), ("123", Feedback(values=(1, 2, 0))), (1, 2, 0)),
        (marks(*"WON"), "123=WON", (0, 1, 2)),
        (marks(*"NOT"), "123=NOT,not-won", (0, 1, 2)),
        (marks("🟩", "⬆️", "⬇️"), "123 ⬆🟩⬇️", (1, 0, 2)),
        (COUNTS, "123=2,1", (2, 1)),
        (COUNTS, "123 ?,1", (-1, 1)),
        (COUNTS, "123: 1 low and 2 high", (2, 1)),
        (COUNTS, {"guess": "123", "low": 1, "high": 2}, (2, 1)),
    ],
)
def test_a_row_is_read_and_what_is_written_reads_back(custom, row, values):
    game = game_of(custom)
    [(probe, feedback)] = CATALOG.notebook(game, [row]).rows
    assert (probe, feedback.values) == ((1, 2, 3), values)
    assert CATALOG.notebook(game, [f"123={feedback}"]).rows == ((probe, feedback),)


def test_a_table_may_have_a_column_for_each_count():
    reading = Solver().read_notebook(game_of(COUNTS), text="guess,low,high\n123,1,2\n")
    assert [feedback.values for _, feedback in reading.rows] == [(2, 1)]


def test_a_header_of_counts_in_another_order_is_no_title():
    with pytest.raises(InputError, match=r"line 2: .* does not follow its header"):
        Solver().read_notebook(game_of(COUNTS), text="low,high\n123,1,2\n")
    reading = Solver().read_notebook(game_of(COUNTS), text="high,low\n123,1,2\n")
    assert [feedback.values for _, feedback in reading.rows] == [(1, 2)]


@pytest.mark.parametrize(
    ("game", "rows"),
    [
        (CATALOG.game("wordle-peaks"), [("MANGO", "UUDUD"), ("BUDDY", "UDUUD")]),
        (game_of(marks(*"0+-")), [("123", "---"), ("012", "+-+")]),
        (game_of(marks(*"=><")), [("123", "===")]),
    ],
    ids=["letters", "signs", "equals"],
)
def test_marks_below_a_probe_are_neither_a_probe_nor_a_rule(game, rows):
    reading = Solver().read_notebook(game, text="\n".join(map("\n".join, rows)))
    assert [(game.text(probe), str(feedback)) for probe, feedback in reading.rows] == rows


@pytest.mark.parametrize(
    ("custom", "feedback", "problem"),
    [
        (marks(*"GUD"), "GYB", "3 marks, each G, U or D"),
        (marks(*"GUD"), "210", "3 marks, each G, U or D"),
        (marks(*"GUD"), "GU", "has 2 marks, but the game's length is 3"),
        (marks(*"GUD"), [0, 1, 3], "from 0 to 2"),
        (marks(*"GUD"), "GGG,not-won", "always a win"),
        (COUNTS, "1", "2 counts, high, then low"),
        (COUNTS, "1 black, 2 white", "2 counts, high, then low"),
        (COUNTS, Feedback(1, 2), "give only values or text"),
    ],
)
def test_other_feedback_is_refused(custom, feedback, problem):
    with pytest.raises(InputError, match=problem):
        CATALOG.notebook(game_of(custom), [("123", feedback)])


MANY = [{"name": f"n{n}x", "when": f"probe == {n}"} for n in range(33)]
LONG = [
    {"name": f"n{n}x", "when": "+".join(["probe*secret*position"] * 20) + ">9"} for n in range(3)
]


@pytest.mark.parametrize(
    ("custom", "rules", "field", "problem"),
    [
        (count("probe >"), {}, ".counts[0].when", "character 8.*a value such as probe"),
        (count("probe - secret"), {}, ".counts[0].when", "such as probe < secret"),
        (count("p1 == 1"), {}, ".counts[0].when", "'p1' is unknown; expected probe, secret"),
        (count("count(1) > 0"), {}, ".counts[0].when", "one of abs, min, max"),
        (count("__import__('os') == 1"), {}, ".counts[0].when", "takes no brackets"),
        (count(""), {}, ".counts[0].when", "missing"),
        ({"counts": [{"when": "probe > 1"}]}, {}, ".counts[0].name", "missing"),
        ({"marks": [{"name": "A"}, {"name": "B"}]}, {}, ".marks[0].when", "only the last"),
        ({"marks": [{"name": "A"}]}, {}, ".marks", "at least two"),
        ({"marks": marks(*"GUD")["marks"][:2]}, {}, ".marks[1].when", "no mark fits the probe's 1"),
        (marks(*"GUu"), {}, ".marks[2].name", "two ways"),
        (marks("A", "B", "AB"), {}, ".marks", "'AB' could be read two ways, as AB or as A B"),
        (marks("G", "won", "D"), {}, ".marks[1].name", "two ways"),
        (marks("G", "?", "D"), {}, ".marks[1].name", "not a name"),
        (marks("G", "U,", "D"), {}, ".marks[1].name", "not a name"),
        (marks(*"GUD") | COUNTS, {}, "", "not both"),
        ({"marks": MANY}, {}, ".marks", "too many outcomes"),
        ({"counts": MANY[:11]}, {"length": 32}, ".counts", "too many outcomes"),
        ({"counts": LONG}, {"length": 32, "alphabet_size": 255}, ".counts", "too long"),
        (COUNTS, {"feedback_kind": "marks"}, "", "feedback_kind is marks"),
        (None, {"feedback_kind": "custom"}, "", "missing; as feedback_kind is custom"),
    ],
)
def test_feedback_that_cannot_be_used_is_refused_with_its_field(custom, rules, field, problem):
    with pytest.raises(InputError, match=problem) as caught:
        game_of(custom, **rules)
    assert caught.value.field == f"rules.custom_feedback{field}"


@pytest.mark.parametrize(
    ("custom", "rules", "fields"),
    [
        (marks(*"GUD"), {"probe_rule": "reuse-hints"}, "probe_rule.*feedback_kind"),
        (COUNTS, {"lies": {"marks_per_row": 1}}, "marks_per_row.*feedback_kind"),
        (marks(*"G+-"), {"boards": 2, "length": 1}, "boards.*custom_feedback"),
        (
            count("probe > secret"),
            {"max_probes": 3, "scoring": {"loss_points_per_in_place": 1}},
            "loss_points_per_in_place.*feedback_kind",
        ),
    ],
)
def test_a_combination_that_cannot_work_names_both_fields(custom, rules, fields):
    with pytest.raises(InputError, match=fields):
        game_of(custom, **rules)


def test_either_kind_of_feedback_overrides_the_other():
    plain = CATALOG.game("wordle-peaks", rules={"feedback_kind": "marks"}, words_optional=True)
    assert plain.rules == CATALOG.game("wordle", words_optional=True).rules
    assert (
        CATALOG.game("mastermind", rules={"custom_feedback": COUNTS}).rules.feedback_kind
        == "custom"
    )


def test_a_game_file_may_use_aliases_and_change_its_alphabet_by_round(tmp_path):
    (tmp_path / "hot.toml").write_text(
        'format = 1\n[rules]\nlength = 2\nalphabet = ["B", "R", "G"]\n'
        '[[rules.custom_feedback.counts]]\nname = "hot"\nwhen = "secret == red and probe != B"\n'
        '[aliases]\nR = ["red"]\n[[stages]]\nlast_round = 1\nrules = { alphabet_size = 2 }\n'
    )
    for round in 1, 2:
        rules = Catalog(tmp_path).game("hot", round).rules
        assert rules.feedback((1, 1), (0, 1)).values == (1,)
        assert rules.custom_feedback.counts[0].when == "secret == 1 and probe != 0"
