"""`nextprobe model`, and the ways to give possible secrets."""

import base64
import json
from pathlib import Path

import pytest
from google.protobuf import text_format
from ortools.sat.cp_model_pb2 import CpModelProto

FILES = {
    "lines": "0123\n0145\n",
    "as a spreadsheet saves it": '\ufeff"0123"\r\n\r\n0,1,4,5\r\n',
    "with comments": "# solved\n 0 1 2 3 \n[0, 1, 4, 5]",
    "a JSON list": '["0123", [0, 1, 4, 5]]',
    "a response": '{"candidates": [{"text": "0123"}, {"symbols": [0, 1, 4, 5]}], "engine": 2}',
}


def listed(result):
    return [code["text"] for code in result.json["candidates"]]


def test_every_form_of_the_model_is_the_same(cli):
    line = "model --length 2 --alphabet É,Ø,Ü ÉØ=1,0"
    for name in "model.pb", "model.pb.txt":
        assert cli(f"{line} --output {name}") == (0, "", "")
    model = CpModelProto.FromString(Path("model.pb").read_bytes())
    response = cli(f"{line} --json").json
    assert CpModelProto.FromString(base64.b64decode(response["model"])) == model
    printed = cli(line).out
    assert printed == Path("model.pb.txt").read_text(encoding="utf-8")
    assert text_format.Parse(printed, CpModelProto()) == model
    assert f"# position_variables: {response['positionVariables']}" in printed
    assert 'name: "row 1: ÉØ=1,0"' in printed


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_a_file_of_possible_secrets_is_read_as_it_is_saved(cli, text):
    Path("codes").write_bytes(text.encode())
    result = cli("candidates mastermind --possible-secrets codes --possible 5555,0000 --json")
    assert listed(result) == ["0000", "0123", "0145", "5555"]


@pytest.mark.parametrize("game", ["mastermind 0011=1,1", "wordle trade=BYBBG"])
def test_what_candidates_prints_can_come_back(cli, game):
    Path("codes").write_text(cli(f"candidates {game} --all").out)
    back = cli(f"candidates {game.split()[0]} --possible-secrets codes --all --json")
    assert listed(back) == listed(cli(f"candidates {game} --all --json"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--possible-secrets bad", "bad: line 2: '012' has 3 symbols"),
        ("--possible-secrets empty", "empty: has no code"),
        ("--possible-secrets missing", "missing: cannot be read"),
        ("--possible ,", "names no code"),
        ("--output missing/model.pb", "missing/model.pb: cannot be written"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cli, options, message):
    Path("bad").write_text("0123\n012\n")
    Path("empty").write_text("\n")
    result = cli(f"model mastermind {options}")
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_a_notebook_file_a_record_and_a_tree_take_them(cli):
    record = {"game": "mastermind", "rows": [], "possibleSecrets": ["0123", {"text": "0145"}]}
    Path("notebook.json").write_text(json.dumps(record))
    assert listed(cli("candidates --notebook notebook.json --json")) == ["0123", "0145"]
    assert "0145" in cli("tree --notebook notebook.json").out
    records = [record, record | {"possibleSecrets": []}]
    lines = (json.dumps(each | {"probes": ["0123"]}) for each in records)
    Path("records.jsonl").write_text("\n".join(lines))
    graded = map(json.loads, cli("grade records.jsonl").out.splitlines())
    assert [each["grades"][0]["reward"] == 1 for each in graded] == [True, False]
