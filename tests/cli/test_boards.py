import io
import json
import sys
from pathlib import Path

import pytest

WORDS = "about crate curve grate house plate prose salet slate spare those trace trade"
DORDLE = "dordle --words words.txt"
ROWS = "trade=YGGBG/GGGGG crate=BGGGG/-"


@pytest.fixture(autouse=True)
def words(cli):
    Path("words.txt").write_text(WORDS)


def test_bench_plays_every_deal_of_a_small_game(cli):
    report = cli("bench --length 1 --alphabet-size 3 --boards 2 --max-probes 2 --json").json
    # Of nine deals, the first probe wins one. The second wins three: those with no third symbol.
    assert (report["games"], report["isSample"], report["standardError"]) == (9, False, None)
    assert (report["histogram"], report["shareWon"]) == ({"1": 1, "2": 3}, 4 / 9)


@pytest.mark.parametrize("game", ["quordle", "fibble", "fibble --boards 2"])
def test_a_seed_fixes_the_games_of_bench(cli, game):
    first, again = (cli(f"bench {game} --words words.txt --sample 10 --json").json for _ in "12")
    assert first["histogram"] == again["histogram"]
    assert (first["games"], first["isSample"], first["shareWon"]) == (10, True, 1)
    assert first["standardError"] > 0


def test_bench_counts_the_first_row_of_fibble(cli):
    report = cli("bench fibble --words words.txt --max-probes 1 --json").json
    assert (report["games"], report["totalProbes"], report["answers"]) == (2_000, 2_000, 0)
    assert report["shareWon"] == pytest.approx(1 / 13, abs=0.02)


def test_bench_plays_more_boards_than_there_are_secrets(cli):
    report = cli("bench --length 1 --alphabet-size 2 --boards 3 --json").json
    assert (report["games"], report["histogram"]) == (8, {"1": 1, "2": 7})


def test_advice_shows_each_board(cli):
    lines = cli(f"suggest {DORDLE} {ROWS}").out.splitlines()
    assert lines[1:3] == ["Board 1: 1 candidate.", "Board 2: solved."]
    assert lines[3].startswith("Play GRATE")


@pytest.mark.parametrize("command", ["candidates", "deduce"])
def test_a_question_about_one_secret_goes_to_every_open_board(cli, command):
    one = f"{command} {DORDLE} {ROWS} --board 1"
    assert cli(f"{command} {DORDLE} {ROWS}").out == f"Board 1\n{cli(one).out}\nBoard 2 is solved.\n"
    assert cli(f"{command} {DORDLE} {ROWS} --json").json["boards"][0] == cli(f"{one} --json").json
    assert cli(f"{command} {DORDLE} --board 3").status == 2


def test_a_check_names_the_board(cli):
    result = cli("check mastermind --boards 2 0011=1,0/0,0 0012=1,0/3,0")
    assert result.status == 1
    assert "Board 2:" in result.out
    assert cli(f"check {DORDLE} {ROWS} --board 1 --secret grate").status == 0


def test_a_review_shows_the_feedback_of_every_board(cli):
    assert "BGGGG/-" in cli(f"review {DORDLE} {ROWS}").out


@pytest.mark.parametrize(
    "text",
    [
        ROWS.replace(" ", "\n"),
        "1. trade YGGBG GGGGG\n2. crate BGGGG -",
        "guess,marks,marks\ntrade,YGGBG,GGGGG\ncrate,BGGGG,-",
        json.dumps([["trade", ["YGGBG", "GGGGG"]], ["crate", ["BGGGG", None]]]),
        json.dumps(
            ["trade=YGGBG/GGGGG", {"probe": "crate", "boardFeedbacks": [{"text": "BGGGG"}, {}]}]
        ),
    ],
)
def test_a_notebook_file_has_several_boards(cli, text):
    Path("rows").write_text(text)
    assert cli(f"suggest {DORDLE} --notebook rows") == cli(f"suggest {DORDLE} {ROWS}")


def test_assist_takes_the_boards_with_slashes_or_spaces(cli, monkeypatch):
    typed = "trade=YGGBG GGGGG\ncrate=BGGGG/BGGGG\ncrate=BGGGG/-\nGGGGG -\n"
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    result = cli(f"assist {DORDLE}")
    assert "board 2 was solved in row 1" in result.err
    assert "Both boards are solved, in 3 probes." in result.out


def test_assist_asks_for_the_first_row_of_fibble(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("BBBBB\ntrade=YGGBB\n"))
    result = cli("assist fibble --words words.txt")
    assert "the game's own" in result.err
    before, after = result.out.split("1. trade=YGGBB")
    assert "Play " not in before
    assert "Play " in after
