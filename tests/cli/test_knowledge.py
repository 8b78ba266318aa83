"""Constraints, unknown feedback and wrong rows on the command line."""

import json
from pathlib import Path

import pytest

CONFLICT = "mastermind 0011=0,0 0012=3,0"
SMALL = "--length 3 --alphabet-size 4"


def texts(result):
    return [code["text"] for code in result.json["candidates"]]


@pytest.mark.parametrize("name", ["suggest", "candidates", "check", "deduce", "review", "assist"])
def test_every_command_with_a_notebook_reads_constraints(cli, name):
    result = cli(f"{name} mastermind --where 'p1 != 0' --where 'p9 == 1'")
    assert result.status == 2
    assert "(constraint 2): at character 1" in result.err


def test_constraints_of_the_notebook_and_of_the_rules_all_hold(cli):
    line = f"candidates {SMALL} --where 'sum == 3' --where 'p3 < 2' --secret-constraint 'p1 > 1'"
    assert texts(cli(f"{line} --json")) == ["201", "210", "300"]
    assert "Play 3" in cli(f"suggest {SMALL} --probe-constraint 'p1 == 3'").out


def test_a_check_marks_the_constraints_in_conflict(cli):
    result = cli("check mastermind 0011=0,0 --where 'p2 > 1' --where 'p1 == 0'")
    assert result.status == 1
    assert [line.split() for line in result.out.splitlines()[-2:]] == [
        ["1", "p2", ">", "1"],
        ["2", "p1", "==", "0", "yes"],
    ]
    assert cli("check mastermind --where 'p1 > 9'").out.endswith("p1 > 9  yes\n")


@pytest.mark.parametrize("name", ["suggest", "candidates", "check", "deduce"])
def test_a_contradiction_offers_the_option_that_gets_past_it(cli, name):
    assert "give --max-wrong-rows 1." in cli(f"{name} {CONFLICT}").out
    assert cli(f"{name} {CONFLICT} --max-wrong-rows 1").status == 0


@pytest.mark.parametrize(
    ("game", "row", "text"),
    [
        *(
            ("mastermind", "0012=1,?", text)
            for text in [
                "0012=1,?",
                "1. 0012 1 ?",
                "guess,black,white\n0012,1,?",
                '[["0012", 1, "?"]]',
                '[["0012", [1, "?"]]]',
                '[{"guess": "0012", "black": 1, "white": "?"}]',
                '[{"probe": "0012", "feedback": {"inPlace": 1, "text": "1,?"}}]',
            ]
        ),
        (
            "mastermind",
            "0012=?,2",
            '[{"probe": "0012", "feedback": {"elsewhere": 2, "text": "?,2"}}]',
        ),
        *(
            ("wordle", "trade=BY?BG", text)
            for text in [
                "trade BY?BG",
                "word,marks\ntrade,BY?BG",
                '[["trade", [0, 1, "?", 0, 2]]]',
                '[{"probe": "trade", "feedback": {"marks": [3, 2, 4, 3, 1]}}]',
                '[["trade", ["absent", "present", "MARK_UNKNOWN", "absent", "correct"]]]',
            ]
        ),
    ],
)
def test_every_form_of_a_file_takes_unknown_feedback(cli, game, row, text):
    Path("rows").write_text(text)
    expected = cli(f"candidates {game} {row} --json")
    assert expected.status == 0
    assert cli(f"candidates {game} --notebook rows --json") == expected


def test_a_file_has_constraints_and_lies_and_options_add_to_them(cli):
    row = {"guess": "0012", "feedback": "4,0", "won": False}
    rules = {"lies": {"maxWrongRows": 1}, "secretConstraints": ["p4 == 2"]}
    notebook = {"game": "mastermind", "rules": rules, "rows": [row], "constraints": ["sum == 3"]}
    Path("a.json").write_text(json.dumps(notebook))
    assert texts(cli("candidates --notebook a.json --where 'p1 == 0' --json")) == ["0102"]
    assert (
        cli("candidates --notebook a.json --max-wrong-rows 0 --json")
        .json["state"]
        .endswith("SOLVED")
    )


@pytest.mark.parametrize("constraints", ["p1 == 0", [1]])
def test_a_file_whose_constraints_are_no_list_of_text_is_refused(cli, constraints):
    Path("a.json").write_text(json.dumps({"game": "mastermind", "constraints": constraints}))
    result = cli("candidates --notebook a.json")
    assert (result.status, "a.json: constraints" in result.err) == (2, True)


def test_the_games_are_listed_with_their_constraints_and_lies(cli, games_dir):
    (games_dir / "fibs.toml").write_text(
        'format = 1\n[rules]\nlength = 2\nalphabet_size = 3\nsecret_constraints = ["p1 != 0"]\n'
        'probe_constraints = ["p2 != 0"]\nlies = { max_wrong_rows = 1 }\n'
    )
    told = "The secret meets: p1 != 0. Up to 1 row may have false feedback. A probe must meet: p2"
    assert told in cli(f"games --games {games_dir}").out


@pytest.mark.parametrize(("sample", "games"), [("", 16), ("--sample 5", 5)])
def test_bench_plays_only_the_allowed_secrets(cli, sample, games):
    report = cli(f"bench {SMALL} --secret-constraint 'p1 == 2' {sample} --json").json
    assert (report["games"], sum(report["histogram"].values())) == (games, games)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("bench mastermind --secret-constraint 'p1 > 9'", "allow no secret"),
        (
            "bench --length 9 --alphabet-size 10 --secret-constraint 'sum == 0' --sample 2",
            "too few",
        ),
        ("vectors mastermind --probe-constraint 'p1 > 9'", "error: rules.probe_constraints"),
    ],
)
def test_what_cannot_be_drawn_or_played_is_refused(cli, line, why):
    result = cli(line)
    assert (result.status, why in result.err) == (2, True), result


def test_vectors_say_that_they_hold_no_lie(cli):
    assert "true feedback" in cli("vectors mastermind --max-wrong-rows 1").err
