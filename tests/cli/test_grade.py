import json
from pathlib import Path

import pytest

from nextprobe_server.service import Service
from nextprobe_server.serving import Server

ROWS = ["0011=1,0", "0223=0,2"]
RECORD = {"game": "mastermind", "rows": ROWS, "probes": ["2415"]}


def save(*records):
    lines = (each if isinstance(each, bytes) else json.dumps(each).encode() for each in records)
    Path("in.jsonl").write_bytes(b"\n".join(lines))


def lines_of(result):
    return [json.loads(line) for line in result.out.splitlines()]


def test_a_record_may_take_any_form_of_a_notebook(cli, server):
    rows = [{"probe": {"text": row[:4]}, "feedback": {"text": row[5:]}} for row in ROWS]
    forms = [
        b"\xef\xbb\xbf" + json.dumps(RECORD).encode() + b"\r",
        b"  \r",
        {"rows": [["0011", [1, 0]], "0223 0 2"], "probes": [[2, 4, 1, 5]], "model": {"a": 1}},
        {"Game": "Mastermind", "Rows": ROWS, "Probes": [2415], "rejectedWords": None},
        {"notebook": {"game": {"name": "mastermind"}, "rows": rows}, "probes": [{"text": "2415"}]},
        RECORD | {"game": "mothfolio", "round": 5, "rules": {"maxProbes": 12}},
    ]
    save(*forms)
    for where in "", f"--server {server.address}":
        result = cli(f"grade in.jsonl --game mastermind {where}")
        assert (result.status, result.err) == (0, "")
        assert [line["line"] for line in lines_of(result)] == [1, 3, 4, 5, 6]
        assert {line["grades"][0]["reward"] for line in lines_of(result)} == {0.8125}


def test_whatever_a_model_wrote_is_graded(cli):
    save(
        RECORD
        | {"probes": [None, 3.5, {"a": 1}, [], [1, "x"], [2**40] * 4, True, "\ud800", "3412"]}
    )
    (line,) = lines_of(cli("grade in.jsonl"))
    assert [grade["reward"] for grade in line["grades"]] == [0] * 8 + [1]


def test_a_broken_record_gets_an_error_on_its_own_line(cli, monkeypatch):
    monkeypatch.setattr("nextprobe_server.cli.grade_records._LONGEST_LINE", 5_000)
    broken = {
        "not JSON": b'{"game": ',
        "not UTF-8": b'{"game": "\xff"}',
        "not an object": [1, 2],
        "nests too deeply": b"[" * 4_000,
        "longer than the limit": b"1" * 12_000,
        "rows: missing": {"game": "mastermind", "row": ROWS, "probes": []},
        "not a list of replies": RECORD | {"replies": "[2415]"},
        "not a list": RECORD | {"probes": "2415"},
        "twice": RECORD | {"Rows": []},
        "chess": RECORD | {"game": "chess"},
        "row 1": RECORD | {"rows": ["0011=x"], "id": "a\nb"},
        "no best probe": RECORD | {"rows": ["0011=4,0"]},
        "mapping": RECORD | {"rules": 3},
    }
    save(*broken.values(), RECORD | {"id": 7})
    result = cli("grade in.jsonl --jobs 1")
    *errors, last = lines_of(result)
    for cause, line in zip(broken, errors, strict=True):
        assert cause in line["error"]["message"]
    assert (errors[10]["id"], last["id"], last["line"], len(last["grades"])) == ("a\nb", 7, 14, 1)
    assert (result.status, "13 records of 14" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("value", "indent", "cause"),
    [([RECORD] * 2, 2, "a JSON array"), ([RECORD], None, "a JSON array"), (RECORD, 1, "indented")],
)
def test_one_json_document_gets_one_message(cli, value, indent, cause):
    save(b"\xef\xbb\xbf", json.dumps(value, indent=indent).encode())
    status, out, err = cli("grade in.jsonl")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert f"the input is {cause}" in err


def test_a_run_that_was_cut_anywhere_resumes_to_the_same_file(cli):
    save(RECORD, b"", b"broken", RECORD | {"probes": ["3412"]})
    out = Path("out.jsonl")
    assert cli("grade in.jsonl --output out.jsonl --resume").status == 2
    whole = out.read_bytes()
    ends = [index + 1 for index, byte in enumerate(whole) if byte == ord("\n")]
    for size in 0, 3, 40, *ends, *(end - 1 for end in ends):
        out.write_bytes(whole[:size])
        assert cli("grade in.jsonl --output out.jsonl --resume").status == 2
        assert out.read_bytes() == whole


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("in.jsonl --output out.jsonl", "add --resume"),
        ("in.jsonl --output out.jsonl --resume --effort quick", "with these options"),
        ("other.jsonl --output out.jsonl --resume", "not graded from this input"),
        ("in.jsonl --output other.jsonl --resume", "not graded from this input"),
        ("in.jsonl --output in.jsonl --resume", "not graded from this input"),
        ("in.jsonl --resume", "needs --output"),
        ("none.jsonl --output out.jsonl --resume", "cannot be read"),
    ],
)
def test_no_file_is_lost_to_a_mistake(cli, line, cause):
    save(RECORD)
    Path("other.jsonl").write_text(json.dumps(RECORD | {"probes": []}))
    assert cli("grade in.jsonl --output out.jsonl").status == 0
    before = {file: file.read_bytes() for file in Path().iterdir()}
    result = cli(f"grade {line}")
    assert (result.status, cause in result.err) == (2, True)
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


def test_a_server_that_is_down_ends_the_run_and_is_not_recorded(cli):
    with Server(Service()) as closed:
        address = closed.address
    save(RECORD)
    assert cli(f"grade in.jsonl --output out.jsonl --server {address}").status == 3
    assert Path("out.jsonl").read_bytes() == b""
