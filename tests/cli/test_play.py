import io
import re
import subprocess
from pathlib import Path

import pytest

from nextprobe_solver.arena import Codebreaker, Mothfolio, RulesReferee
from support.programs import SCRIPTS


@pytest.fixture
def talk(cli, monkeypatch):
    def talk(line, *typed):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed)))
        return cli(line)

    return talk


def secret_of(referee, action):
    return referee.game.text(referee.act(action).secret)


def test_a_person_plays_mothfolio_and_typos_cost_nothing(talk):
    secret = secret_of(Mothfolio(1), {"type": "reveal"})
    typed = ["Star star Moon leaf", "0012", "0015", "next", "", secret, "hint", "NEXT", "reveal"]
    status, out, err = talk("play mothfolio --seed 1", *typed, '{"type":"bank"}', "help")
    assert status == 0
    assert "1/8  0012" in out
    assert "Solved in 2 probes, for 160 points." in out
    assert "Round 2." in out
    assert out.endswith("The game ends in a win, with a score of 160.\n")
    for line, why in zip(err.splitlines(), ["row 1", "'5'", "not legal", "is over"], strict=True):
        assert why in line


def test_a_person_builds_a_draft(talk):
    secret = secret_of(Codebreaker(3), "resign")
    out = talk("play codebreaker --seed 3", "add R G", "clear", f"add {secret}", "submit").out
    assert "Draft: RG__" in out
    assert "score of 100." in out


def test_a_hint_knows_the_rows_and_the_words(talk):
    Path("words.txt").write_text("guess\ncrane\n")
    out = talk("play word-guess --words words.txt --seed 1", "trade", "guess guess", "hint").out
    assert "1/6  GUESS  BBYBB\n1 candidate and 5 probes left.\nPlay CRANE" in out


@pytest.mark.parametrize("typed", [[], ["quit", "hint"]])
@pytest.mark.parametrize(
    ("game", "last"),
    [
        ("mothfolio", "score of 0."),
        ("codebreaker-hard", "score of 0."),
        ("word-guess", "unfinished."),
    ],
)
def test_quit_and_the_end_of_input_leave_cleanly(talk, game, last, typed):
    status, out, err = talk(f"play {game} --seed 1", *typed)
    assert (status, err) == (0, "")
    assert out.endswith(f"{last}\n")


def test_a_watched_run_banks_its_points_and_a_server_plays_it_alike(cli, server):
    line = "play mothfolio --watch --rounds 3 --effort quick"
    *game, last = cli(line).out.splitlines()
    points = [int(text) for text in re.findall(r"for (\d+) points", "\n".join(game))]
    assert len(points) == 3
    assert game[-1] == f"The game ends in a win, with a score of {sum(points)}."
    seed = re.search(r"--seed \d+", last)[0]
    assert cli(f"{line} {seed} --server {server.address}").out.splitlines() == game


def test_the_watched_solver_gets_past_rejected_words(cli):
    games = (cli(f"play word-guess --watch --seed {seed} --effort quick") for seed in range(3, 30))
    status, out, _ = next(game for game in games if "is not in the word list" in game.out)
    rejected = re.findall(r"(\w+) is not in the word list", out)
    assert len(set(rejected)) == len(rejected) > 0
    assert (status, "ends in a win" in out) == (0, True)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("chess", "codebreaker-hard"),
        ("", "or give rules"),
        ("mothfolio --watch --rounds 2 --adversarial", "own rules"),
        ("--length 9 --alphabet-size 9 --adversarial", "has to list the secrets"),
        ("mastermind --secret-constraint 'p1 != p1'", "no secret"),
        ("mothfolio --rounds 2", "--watch"),
        ("codebreaker --watch --rounds 2", "mothfolio"),
        ("word-guess --words missing.txt", "missing.txt"),
    ],
)
def test_bad_options_are_refused_before_the_game(cli, line, why):
    status, out, err = cli(f"play {line}")
    assert (status, out) == (2, "")
    assert why in err


def test_a_person_plays_several_boards_of_any_rules(talk, catalog):
    referee = RulesReferee(catalog.game("mastermind", rules={"boards": 2}), 5)
    first, second = map(referee.game.text, referee.resign().secrets)
    status, out, err = talk("play mastermind --boards 2 --seed 5", first, "12", "hint", second)
    assert (status, len(err.splitlines())) == (0, 1)
    assert f"1/10  {first}  4,0/" in out
    assert out.endswith(f"{second}  -/4,0\nSolved in 2 probes.\nThe game ends in a win.\n")
    assert f"The secrets were {first}, {second}." in talk("play mastermind --boards 2 --seed 5").out


def test_options_change_a_game_that_has_its_own_referee(talk):
    out = talk("play codebreaker --max-probes 1 --adversarial", "RGBY").out
    assert "1/1  RGBY  0 in place, 3 elsewhere\nThe secret was" in out
    assert "out of 0 1 2 3 4," in talk("play mothfolio --round 3").out


def test_a_probe_that_reads_as_a_command_can_be_played(talk):
    Path("words.txt").write_text("hint\n")
    assert "Solved in 1 probe." in talk("play --words words.txt", "guess hint").out


@pytest.mark.parametrize(
    "game",
    [
        "coins --games games",
        "fibble --words words.txt",
        "jotto --words words.txt --adversarial",
        "dordle --words words.txt --adversarial",
        "--length 2 --alphabet-size 3 --max-wrong-rows 1 --adversarial",
        "mini-nerdle --probe-rule reuse-hints",
    ],
)
def test_the_solver_is_watched_at_any_game(cli, games_dir, game):
    Path("words.txt").write_text("least\nslate\nstale\ncrane\nmoist\n")
    status, out, err = cli(f"play {game} --watch --seed 1 --effort quick")
    assert (status, err) == (0, "")
    assert re.search(r"^1(/\d)?  ", out, re.MULTILINE)
    assert out.endswith("The game ends in a win.\n")


def test_stray_bytes_are_a_typo_and_never_an_escape():
    command = [SCRIPTS / "nextprobe", "play", "codebreaker", "--seed", "1"]
    done = subprocess.run(command, input=b"\xff\x1b[2J\nRRRR\r\n", capture_output=True, check=True)
    assert b"1/10  RRRR" in done.stdout
    assert b"unknown symbol" in done.stderr
    assert b"\x1b" not in done.stdout + done.stderr
