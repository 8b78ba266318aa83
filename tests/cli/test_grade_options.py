"""How a record of `nextprobe grade` meets the options, and fields that are not ours."""

import json
from pathlib import Path

import pytest

RECORD = {"game": "mastermind", "rows": ["0011=1,0", "0223=0,2"], "probes": ["2415"]}


def graded(cli, record, options=""):
    Path("in.jsonl").write_text(record if isinstance(record, str) else json.dumps(record))
    line = json.loads(cli(f"grade in.jsonl {options}").out, parse_constant=pytest.fail)
    del line["digest"]
    return line


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ("--words words.txt", {"words": {"secrets": ["2415", "3412"]}}),
        ("--scoring 0,0,50", {"scoring": {"lastProbePoints": 1}, "maxProbes": 3}),
        ("--false-marks 1", {"lies": {"marksPerRow": 0}}),
        ("--alphabet-size 8", {"alphabet": list("012345")}),
    ],
)
def test_a_records_own_rule_replaces_the_option_whole(cli, options, rules):
    Path("words.txt").write_text("2415\n")
    record = RECORD | {"rules": rules, "probes": ["2415", "3412", "5555"]}
    alone = graded(cli, record)
    assert alone["grades"]
    assert graded(cli, record, options) == alone


def test_other_fields_fail_nothing(cli):
    others = {"metaData": 1, "meta_data": {"Id": 1, "id": 2}, "max_probes": None}
    line = graded(cli, RECORD | others)
    assert line["grades"][0]["reward"] == 0.8125
    assert not line.get("warnings")


@pytest.mark.parametrize(
    ("stray", "name"),
    [
        ({"max_probes": 3}, "max_probes"),
        ({"maxProbes": 3}, "maxProbes"),
        ({"game": {"name": "mastermind", "max_probes": 3}}, "max_probes"),
    ],
)
def test_a_stray_rule_is_its_records_error(cli, stray, name):
    line = graded(cli, RECORD | stray)
    assert "grades" not in line
    assert line["error"]["field"] == name
    assert "put it under 'rules'" in line["error"]["message"]


def test_the_output_is_json_whatever_the_id(cli):
    line = graded(cli, json.dumps(RECORD | {"probes": [""]})[:-1] + ', "id": [1e999]}')
    assert line["id"] == [None]
    assert line["grades"][0]["problem"] == "the probe is empty"
