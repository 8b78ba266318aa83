"""`grade --resume` goes on only with all that the finished lines were graded from."""

import json
import shutil
from pathlib import Path

import pytest

from nextprobe_server.service import Service
from nextprobe_server.serving import Server
from nextprobe_solver import Catalog, Solver

RELEASED = Path(__file__).with_name("released_grades")
"""The release wrote `grades.jsonl` here, with `--games games` and OPTIONS."""
OPTIONS = "--game coins --words words.txt --extra-probes extra.txt --max-wrong-rows 0"
OUT = Path("out.jsonl")


@pytest.fixture
def grade(cli, tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    return lambda options: cli(f"grade positions.jsonl --output {OUT} --resume {options}")


def append(name, text):
    Path(name).write_text(Path(name).read_text() + text)


def assert_refused(grade, options):
    before = OUT.read_bytes()
    result = grade(options)
    assert result.status == 2
    assert "game, words or books have changed" in result.err
    assert OUT.read_bytes() == before


@pytest.mark.parametrize(
    ("options", "file", "added"),
    [
        ("--game coins", "games/coins.toml", "max_probes = 2\n"),
        ("--game mastermind", "games/coins.toml", "max_probes = 2\n"),  # A record names coins.
        ("--game Coins", "games/coins.toml", 'words = { secrets = ["HT", "TH"] }\n'),
        ("--game coins", "games/coins.toml", '[aliases]\nH = ["heads"]\n'),
        (OPTIONS, "words.txt", "TH\n"),
        (OPTIONS, "extra.txt", "TT\n"),
    ],
)
def test_a_changed_input_is_refused(grade, options, file, added):
    grade(f"--games games {options}")
    append(file, added)
    assert_refused(grade, f"--games games {options}")


def test_another_book_is_refused(cli, grade):
    options = "--games games --game coins --books books"
    Path("books").mkdir()
    grade(options)
    assert cli("book build coins --games games --output books/coins.book").status == 0
    assert_refused(grade, options)


def test_a_servers_game_counts_as_its_file_does(grade):
    grade("--games games --game coins")
    with Server(Service(Solver(Catalog(Path("games"))))) as server:
        assert "1 record of 3" in grade(f"--server {server.address} --game coins").err
    append("games/coins.toml", 'words = { secrets = ["HT", "TH"] }\n')
    with Server(Service(Solver(Catalog(Path("games"))))) as server:
        assert_refused(grade, f"--server {server.address} --game coins")


def test_a_comment_a_description_or_another_game_changes_nothing(grade):
    grade("--games games --game coins")
    whole = OUT.read_bytes()
    OUT.write_bytes(whole[:-30])
    text = Path("games/coins.toml").read_text()
    Path("games/other.toml").write_text(text)
    Path("games/coins.toml").write_text(text.replace("Two coins", "Coins") + "# A comment.\n")
    grade("--games games --game coins")
    assert OUT.read_bytes() == whole


@pytest.mark.parametrize("cut", [0, 30])
def test_a_file_of_the_release_resumes(grade, cut):
    released = Path("grades.jsonl").read_bytes()
    OUT.write_bytes(released[: len(released) - cut])
    assert_refused(grade, "--games games --game coins")
    for _ in range(2):
        assert "1 record of 3" in grade(f"--games games {OPTIONS}").err
    lines = OUT.read_bytes().splitlines()
    assert lines[:2] == released.splitlines()[:2]
    assert [json.loads(line)["line"] for line in lines] == [1, 2, 3]
    assert json.loads(lines[2])["grades"][0]["reward"] == 1
