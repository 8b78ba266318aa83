import socket
from pathlib import Path

import pytest
from google.protobuf import json_format

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli.program import COMMANDS, load_command
from nextprobe_server.service import Service
from nextprobe_solver import Solver
from nextprobe_solver.base import kernel_cache


@pytest.mark.parametrize(
    "line",
    [
        "games",
        "feedback codebreaker RRGB RGRR",
        "suggest mothfolio 0012=1,1 3345=0,1 --limit 3",
        "suggest mastermind 0123=3,1",
        "candidates codebreaker RRGB=1,1 RYOG=0,2 --engine cp-sat",
        "candidates codebreaker RRGX=1,1",
        "check codebreaker-hard BYGPR=0,5 PRBGY=1,0",
        "deduce codebreaker RRGB=1,1",
        "suggest chess",
    ],
)
@pytest.mark.parametrize("form", ["", "--json"])
def test_a_server_and_this_process_print_alike(cli, server, line, form):
    local = cli(f"{line} {form}")
    assert local.out or local.err
    assert cli(f"{line} {form} --server {server.address}") == local


def test_json_is_the_response(cli, client):
    result = cli("suggest mothfolio --round 5 0012=1,1 --json")
    expected = client.suggest_probe("mothfolio", ["0012=1,1"], round=5)
    assert json_format.Parse(result.out, pb.SuggestProbeResponse()) == expected


def test_advice_for_people(cli, client):
    result = cli("suggest mothfolio 0012=1,1 3345=0,1 --limit 2")
    advice = client.suggest_probe("mothfolio", ["0012=1,1", "3345=0,1"], limit=2)
    best = advice.suggestions[0]
    *sentences, _, _, first, second = result.out.splitlines()
    assert sentences == [
        advice.state_message,
        f"Play {best.probe.text} (proven optimal).",
        best.reason,
        f"Action: {best.action}",
    ]
    assert f"{best.expected_score:.2f}" in first.split()
    assert second.startswith(advice.suggestions[1].probe.text)
    assert result.err == f"nextprobe: warning: {advice.warnings[0]}\n"


def test_a_strategy_may_be_written_in_any_case(cli):
    [suggestion] = cli("suggest mastermind --strategy KNUTH --json").json["suggestions"]
    assert (suggestion["probe"]["text"], suggestion["largestPart"]["value"]) == ("0011", 256)


@pytest.mark.parametrize(
    "line",
    [
        "--json candidates --round 1 mothfolio 0012=1,1 0123=0,3",
        "candidates mothfolio --round 1 0012=1,1 --json 0123=0,3",
        "candidates Mothfolio 'Star Star Moon Leaf=1B1W' '0 1 2 3 = 0/3' --round=1 --json",
    ],
)
def test_options_go_anywhere_and_rows_as_people_type_them(cli, line):
    plain = cli("candidates mothfolio 0012=1,1 0123=0,3 --round 1 --json")
    assert plain.json["candidates"]
    assert cli(line) == plain


@pytest.mark.parametrize(
    ("rules", "count"),
    [
        ("--length 4 --alphabet-size 6 0011=1,1", 208),
        ("--length 4 --alphabet RGBYOP --distinct-secret-symbols RRGB=1,1", 84),
        ("--length 2 --alphabet 'red, green, blue' 'red green=0,2'", 1),
        ("--length 1 --alphabet A\u0308O\u0308", 2),
        ("--length 3 --alphabet-size 3 --feedback-kind in-place-only 000=1", 12),
        ("codebreaker --no-distinct-secret-symbols", 1296),
        ("mothfolio --round 3", 625),
    ],
)
def test_flags_define_or_change_a_game(cli, rules, count):
    assert cli(f"candidates {rules} --json").json["candidateCount"]["value"] == count


def test_flags_limit_the_probes(cli):
    game = "mastermind 0011=0,3 --strategy knuth --json"
    assert not cli(f"suggest {game}").json["suggestions"][0]["isCandidate"]
    assert cli(f"suggest {game} --probe-rule consistent").json["suggestions"][0]["isCandidate"]
    assert cli(f"suggest {game} --max-probes 1").json["state"] == "NOTEBOOK_STATE_OUT_OF_PROBES"
    assert "0011 repeats 0" in cli("candidates mastermind 0011=0,3 --distinct-probe-symbols").err


def test_feedback_with_or_without_a_name(cli):
    assert cli("feedback wordle wedge dodge") == (0, "BBGGG\n", "")
    assert cli("feedback 1234 --length 4 --alphabet-size 6 1122") == (0, "1,1\n", "")


def test_word_files(cli):
    Path("secrets.txt").write_bytes(b"\xef\xbb\xbfthose\r\n\r\nTHESE\r\n")
    Path("extra.json").write_text('["geese", "guano"]')
    game = "word-guess --words secrets.txt --extra-probes extra.json"
    assert cli(f"candidates {game} geese=BBBGG").out.splitlines()[1:] == ["THOSE"]
    unlisted = cli(f"suggest {game} geese=GBBBB")
    assert (unlisted.status, unlisted.out.splitlines()[1]) == (0, "Play GUANO.")
    assert cli(f"candidates {game} geese=GBBBB").status == 1


def test_a_word_of_the_wrong_length_is_named_with_its_line(cli):
    Path("words.txt").write_text("those\nfour\nfive\n")
    result = cli("suggest wordle --words words.txt")
    assert result.status == 0
    assert "2 words whose length is not 5: 'four' on line 2, 'five' on line 3" in result.err


def test_an_operators_game_is_listed_as_plain_text_and_played(cli, games_dir):
    last = cli("games --games games").out.splitlines()[-1]
    assert last.split() == ["coins", "2x2", "1", "any", "[red]Two[/red]", ":coin:"]
    assert cli("candidates coins HT=0,2 --games games").out.splitlines()[1:] == ["TH"]


def test_a_list_says_where_it_was_cut(cli):
    result = cli("candidates mastermind")
    assert (result.status, len(result.out.splitlines())) == (0, 1 + 100)
    assert "the first 100" in result.err


def test_long_lists_join_their_pages(cli):
    game = "--length 5 --alphabet-size 7"
    every = cli(f"candidates {game} --all")
    codes = every.out.splitlines()[1:]
    assert (codes, len(codes), every.err) == (sorted(set(codes)), 7**5, "")
    merged = cli(f"candidates {game} --limit 10001 --json").json
    assert [code["text"] for code in merged["candidates"]] == codes[:10001]
    assert merged["nextPageToken"]


@pytest.mark.parametrize("command", ["suggest", "candidates", "check", "deduce"])
@pytest.mark.parametrize(
    ("rows", "status"),
    [("0123=2,2", 0), ("0123=4,0", 0), ("0123=2,2 --max-probes 1", 0), ("0123=3,1", 1)],
)
def test_the_exit_status_follows_the_state(cli, command, rows, status):
    assert cli(f"{command} mastermind {rows}").status == status


@pytest.mark.parametrize(("command", "status"), [("suggest", 0), ("candidates --all", 4)])
def test_a_budget_that_finds_no_candidate_leaves_only_a_probe(cli, set_params, command, status):
    set_params(engines={"budget": 0})
    result = cli(f"{command} mastermind 0123=1,1 --engine cp-sat")
    assert (result.status, "The budget ran out" in result.out) == (status, True)


def test_a_server_that_cannot_be_reached(cli):
    with socket.socket() as bound_but_deaf:
        bound_but_deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{bound_but_deaf.getsockname()[1]}"
        result = cli(f"games --server {address}")
    assert result.status == 3
    assert f"cannot reach a nextprobe server at {address}" in result.err


def test_a_port_that_is_taken(cli, server):
    result = cli(f"serve --port {server.address.rpartition(':')[2]}")
    assert result.status == 2
    assert f"cannot listen on {server.address}" in result.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "COMMAND"),
        ("sugest", "'sugest'"),
        ("suggest", "mothfolio"),
        ("suggest chess", "'chess'"),
        ("suggest mastermind 0123", "PROBE=FEEDBACK"),
        ("suggest mastermind 0012 1,1", "PROBE=FEEDBACK, and quote"),
        ("check mastermind 0012=1 1", "'1' is not a row"),
        ("deduce codebreaker R G B Y=1,1", "quote one that has spaces"),
        ("feedback codebreaker RRGB", "PROBE is missing"),
        ("suggest mastermind --max-probes 99999999999", "from 0 to 10,000"),
        ("suggest mastermind --length 99999999999", "from 1 to 32"),
        ("suggest mastermind --limit 99999999999", "from 1 to 100"),
        ("suggest mastermind --scoring 99999999999,1", "from 0 to 1,000,000"),
        ("check mastermind --secret 012", "secret: '012'"),
        ("check mastermind --notebook missing.txt", "missing.txt"),
        ("suggest mastermind 0123=1,1 012=1,1", "row 2"),
        ("suggest mastermind 0123=2B", "'2B'"),
        ("suggest mastermind --limit 0", "--limit"),
        ("suggest mastermind --limit 101", "101"),
        ("suggest mastermind --round 99999999999", "99999999999"),
        ("suggest mastermind --strategy luck", "most-parts"),
        ("suggest mastermind --strat knuth", "--strat"),
        ("suggest mastermind --scoring 10", "LAST,SPARE"),
        ("suggest mastermind --alphabet ,", "--alphabet"),
        ("suggest --length 33 --alphabet-size 2", "32"),
        ("suggest --length 20 --alphabet-size 20 --engine table", "table"),
        ("suggest wordle --length 9", "--words"),
        ("suggest wordle --words missing.txt", "missing.txt"),
        ("candidates mastermind --all --limit 5", "--all"),
        ("feedback mastermind", "PROBE"),
        ("games --games missing", "missing"),
        ("games --server 50051", "HOST:PORT"),
        ("games --server 127.0.0.1:0 --games .", "--server"),
        ("serve --port -1", "--port"),
        ("bench chess", "'chess'"),
        ("bench bulls-and-cows --opening 0011", "--opening"),
        ("bench --length 32 --alphabet-size 64", "--sample"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(cli, line, cause):
    result = cli(line)
    [message] = result.err.splitlines()
    assert (result.status, result.out) == (2, "")
    assert cause in message


@pytest.mark.parametrize("text", ["\x1b[2J", "\udcff", "x" * 100_000])
@pytest.mark.parametrize(
    "place",
    [
        "{}",
        "suggest {}",
        "suggest wordle --{}",
        "suggest wordle --words {}",
        "check wordle {}",
        "check wordle --notebook {}",
    ],
)
def test_echoed_input_is_short_and_plain(cli, place, text):
    result = cli(place.format(text))
    assert result.status == 2
    assert result.err.rstrip("\n").isprintable()
    assert len(result.err) < 1000


def test_text_in_a_response_stays_text(cli, monkeypatch):
    response = pb.SuggestProbeResponse(state_message="\x1b[2J", warnings=["\x07"])
    monkeypatch.setattr(Service, "suggest_probe", lambda *_: response)
    result = cli("suggest mastermind")
    assert (result.out, result.err) == ("\\x1b[2J\n", "nextprobe: warning: \\x07\n")


def test_compiling_is_announced_once_and_a_cache_that_keeps_nothing_fails_compile(cli, monkeypatch):
    done = cli("compile")
    assert (done.status, done.err) == (0, "")
    assert str(kernel_cache.folder()) in done.out

    def warm_up(_):
        for name in "one", "other":
            kernel_cache.announce_compiling()
            kernel_cache.write(name, b"")

    monkeypatch.setenv("NUMBA_CACHE_DIR", "/dev/null")
    monkeypatch.setattr(kernel_cache, "_said", set())
    monkeypatch.setattr(Solver, "warm_up", warm_up)
    failed = cli("compile")
    kinds = [line.split()[1] for line in failed.err.splitlines()]
    assert (failed.status, kinds) == (2, ["compiling", "warning:", "error:"])


@pytest.mark.parametrize("command", COMMANDS)
def test_help(cli, command):
    summary = load_command(command).help.splitlines()[0]
    assert summary in cli("--help").out
    assert summary in cli(f"{command} --help").out
    assert (cli("help"), cli(f"help {command}")) == (cli("--help"), cli(f"{command} --help"))


@pytest.mark.parametrize(("chance", "shown"), [(1, "100%"), (1 - 1e-12, "99.9%")])
def test_only_a_certain_win_is_shown_as_certain(cli, monkeypatch, chance, shown):
    response = pb.SuggestProbeResponse(suggestions=[{"win_chance": chance}])
    monkeypatch.setattr(Service, "suggest_probe", lambda *_: response)
    assert cli("suggest mastermind").out.split()[-1] == shown
