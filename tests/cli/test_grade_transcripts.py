"""Records of `nextprobe grade` with replies, or with rows alone."""

import json
from pathlib import Path

import pytest

from nextprobe_server import conversion

ROWS = ["0011=1,0", "0223=0,2", "2415=4,0"]


def graded(cli, records, options="--game mastermind"):
    Path("in.jsonl").write_text("\n".join(map(json.dumps, records)))
    return [json.loads(line) for line in cli(f"grade in.jsonl --jobs 1 {options}").out.splitlines()]


def test_replies_are_graded_after_probes(cli):
    replies = ["I try [3412].", None, {"a": 1}]
    record = {"rows": ROWS[:2], "replies": replies}
    alone, both = graded(cli, [record, record | {"probes": ["2415"]}])
    assert [grade["reward"] for grade in alone["grades"]] == [1, 0, 0]
    assert [grade["reward"] for grade in both["grades"]] == [0.8125, 1, 0, 0]


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ("--game mastermind", ROWS),
        ("--game mastermind --probe-rule consistent", ["0011=1,0", "0011=1,0", "2415=4,0"]),
        ("--game jotto --words words.txt", ["least=5,not won", "steal=5,won"]),
    ],
)
def test_each_row_is_graded_as_the_probe_after_those_before(cli, server, options, rows):
    Path("words.txt").write_text("least\nsteal\nslate\nmoist\n")
    turns = [{"rows": rows[:n], "probes": [row.split("=")[0]]} for n, row in enumerate(rows)]
    for where in "", f"--server {server.address}":
        whole, *each = graded(cli, [{"rows": rows}, *turns], f"{options} {where}")
        assert whole["grades"] == [
            turn["grades"][0] | {"bestProbe": turn["bestProbe"]} for turn in each
        ]


def test_a_row_that_cannot_be_graded_has_a_problem(cli):
    won, contradicted, empty, broken = graded(
        cli,
        [
            {"rows": [*ROWS, "0000=0,0", "1111=1,0"]},
            {"rows": ["0011=1,0", "0011=2,0", "0123=1,1"]},
            {"rows": []},
            {"rows": ["0011=x"]},
        ],
    )
    assert [bool(grade["problem"]) for grade in won["grades"]] == [False] * 3 + [True] * 2
    assert [bool(grade["problem"]) for grade in contradicted["grades"]] == [False, False, True]
    assert (won["grades"][4]["probe"]["text"], won["grades"][4]["reward"]) == ("1111", 0)
    assert empty["grades"] == []
    assert "row 1" in broken["error"]["message"]


def test_a_transcript_shows_how_its_rows_were_read(cli):
    rows = ["Game 1\n0011 - one is right and well placed", "0223 - two are right but misplaced"]
    [line] = graded(cli, [{"rows": rows}])
    assert line["warnings"] == [
        "Row 1, 0011, is read as 1 in place and 0 elsewhere.",
        "Row 2, 0223, is read as 0 in place and 2 elsewhere.",
        "Line 1, 'Game 1', is taken for a title.",
    ]


@pytest.mark.parametrize("name", ["", "--game wordle"])
def test_the_word_list_is_not_read_for_each_record(cli, monkeypatch, name):
    words = [a + b + c + "ed" for a in "bcdfgh" for b in "aeiou" for c in "klmnprst"]
    Path("words.txt").write_text("\n".join(words))
    reads = []

    def to_game(catalog, message, real=conversion.to_game, **options):
        reads.append(message.rules.HasField("words"))
        return real(catalog, message, **options)

    monkeypatch.setattr(conversion, "to_game", to_game)
    records = [{"rows": ["baked=GGBGG", "bated=GGGGG"]}, {"rows": [], "probes": ["baked"]}]
    counts = []
    for copies in 1, 10:
        reads.clear()
        options = f"{name} --words words.txt --feedback-kind marks --effort quick"
        lines = graded(cli, records * copies, options)
        assert all(line["grades"][0]["legal"] and not line["warnings"] for line in lines)
        counts.append(sum(reads))
    assert 0 < counts[0] == counts[1]
