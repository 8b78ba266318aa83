"""ReadNotebook gives a game's rules, and rows as they were typed or pasted."""

import pytest

from nextprobe import BadRequestError
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli.notebook_files import NotebookFile
from nextprobe_solver import InputError, Solver

SHARED = "Wordle 900 2/6\n\n⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩\n"


def written(rows):
    return [
        f"{row.probe.text}={'/'.join(each.text for each in row.board_feedbacks or [row.feedback])}"
        for row in rows
    ]


def test_only_a_game_with_stages_has_first_rounds(client):
    games = client.list_games().games
    assert {game.name: game.first_rounds for game in games if game.first_rounds} == {
        "mothfolio": [1, 3, 5]
    }


def test_the_rules_are_those_of_the_round_with_every_field_set(client):
    read = client.read_notebook("mothfolio", round=3, rules={"max_probes": 5})
    assert (read.rules.alphabet_size, read.rules.max_probes, read.rules.boards) == (5, 5, 1)
    assert [symbol.name for symbol in read.symbols] == list("01234")
    assert "Star" in read.symbols[0].aliases
    assert not read.has_words
    plain = client.read_notebook("wordle")
    optional = [field.name for field in pb.Rules.DESCRIPTOR.fields if field.has_presence]
    unset = [name for name in optional if not plain.rules.HasField(name)]
    assert unset == ["words", "custom_feedback"]
    own = client.read_notebook("wordle-peaks").rules
    assert client.read_notebook(pb.Game(rules=own)).rules == own
    assert plain.has_words
    assert client.read_notebook(pb.Game(rules=plain.rules)).rules == plain.rules


def test_the_symbols_of_a_word_file_are_those_that_codes_count(client):
    text = "\n".join(["книга", "жизнь"])
    read = client.read_notebook("wordle", ["книга"], rules={"words": {"text": text}})
    assert "".join(read.symbols[index].name for index in read.rows[0].probe.symbols) == "КНИГА"


@pytest.mark.parametrize(
    ("game", "rows", "text", "expected"),
    [
        ("codebreaker", ["red red green blue=1,?"], "RGBY ?,2", ["RRGB=1,?", "RGBY=?,2"]),
        ("wordle", ["crane=B?BBG"], "", ["CRANE=B?BBG"]),
        ("dordle", ["crane=GGGGG/BBBBB"], "moist - BYBBB", ["CRANE=GGGGG/BBBBB", "MOIST=/BYBBB"]),
        ("jotto", ["least=5,not-won"], "steal 5", ["LEAST=5,not-won", "STEAL=5"]),
        ("mastermind", ["0011=4,0"], "0012=3,0", ["0011=4,0", "0012=3,0"]),
        ("wordle", ["slate"], "crane\nmoist BBBBB", ["SLATE=", "CRANE=", "MOIST=BBBBB"]),
        ("wordle", ["⬛⬛⬛⬛🟩"], SHARED, ["=BBBBG", "=BYBBG", "=GGGGG"]),
        ("dordle", [(None, "BBBBG/GGGGG")], "crane", ["=BBBBG/GGGGG", "CRANE="]),
    ],
)
def test_rows_come_back_typed_and_can_be_sent_again(client, game, rows, text, expected):
    read = client.read_notebook(game, rows, text=text)
    assert written(read.rows) == expected
    assert all(bool(row.probe.symbols) == row.HasField("probe") for row in read.rows)
    assert client.read_notebook(game, read.rows).rows == read.rows


def test_what_is_unknown_has_no_typed_value(client):
    (row,) = client.read_notebook("mastermind", text="0011 1,?").rows
    assert row.feedback == pb.Feedback(in_place=1, text="1,?")
    (row,) = client.read_notebook("wordle", text="crane ?BBBB").rows
    assert row.feedback.marks == [pb.MARK_UNKNOWN] + [pb.MARK_ABSENT] * 4


def test_lone_probes_can_be_reviewed_from_the_secret(client):
    rows = client.read_notebook("mastermind", text="0011\n0123").rows
    review = client.review_notebook("mastermind", rows, secret="0123", effort="quick")
    assert written(review.rows) == ["0011=1,1", "0123=4,0"]


@pytest.mark.parametrize(
    "text",
    [
        "My game\n\n1. crane ⬛🟨⬛⬛🟩  # lucky\n2. moist bbbbb\n",
        "| guess | result |\n|---|---|\n| crane | BYBBG |\n",
        '{"rows": [{"guess": "crane", "feedback": "BYBBG"}]}',
        "crane BYBBG\n\nmoist BYB\n",
        "1. crane BYBBG\n1. moist BBBBB\n",
        '["crane BYBBG", "moist BYB"]',
        "Only a title",
    ],
)
def test_text_is_read_as_a_notebook_file_is(client, catalog, tmp_path, text):
    (path := tmp_path / "rows").write_text(text, encoding="utf-8")
    try:
        expected = NotebookFile(str(path)).rows(catalog.game("wordle"), may_be_alone=True)
    except InputError as error:
        expected = str(error).partition("rows: ")[2]
    try:
        found = written(client.read_notebook("wordle", text=text).rows)
    except BadRequestError as error:
        found = error.message.removeprefix("text: ")
    assert found == expected


def test_titles_ignored_fields_and_doubtful_rows_get_warnings(client):
    read = client.read_notebook("mastermind", ["0011=0,0"], text="My game\n0011=0,0")
    assert read.warnings == [
        "Row 2 repeats the probe of row 1.",
        "Line 1, 'My game', is taken for a title.",
    ]
    read = client.read_notebook("mastermind", text='{"game": "wordle", "rows": []}')
    assert read.warnings == ["Only the rows are read, so the fields ['game'] are ignored."]


@pytest.mark.parametrize(
    ("game", "given", "field"),
    [
        ("mastermind", {"rows": ["0011", "001"], "text": "0011"}, "notebook.rows[1].probe"),
        ("mastermind", {"rows": [pb.Row()]}, "notebook.rows[0].probe"),
        ("mastermind", {"rows": ["0011"], "constraints": ["p9 == 1"]}, "notebook.constraints[0]"),
        ("wordle", {"rejected_words": ["four"]}, "notebook.rejected_words[0]"),
        ("mastermind", {"rows": ["0011"], "text": "0011 0,0\n" * 256}, "text"),
        ("dordle", {"rows": ["crane=GGGGG/BBBBB"], "text": "moist BYBBB/BBBBB"}, "text"),
    ],
)
def test_an_error_names_its_field(client, game, given, field):
    with pytest.raises(BadRequestError) as caught:
        client.read_notebook(game, **given)
    assert caught.value.field == field


def test_the_library_gives_rows_that_a_catalog_takes(catalog):
    game, rows = catalog.game("dordle"), ["crane=GGGGG/BBBBB", "moist=-/BYBBB"]
    reading = Solver(catalog).read_notebook(game, text="\n".join(rows))
    assert catalog.notebook(game, reading.rows) == catalog.notebook(game, rows)
