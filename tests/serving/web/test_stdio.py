"""`nextprobe mcp` as a process."""

import json
import subprocess
import sys

from support.programs import started
from support.web import ENDLESS_ARGUMENTS, tool_call

MCP = """
import sys, time
from nextprobe_server.cli.program import run
from nextprobe_solver import Solver

def warm_up(self):
    print("stray", flush=True)
    time.sleep({seconds})

def suggest_probe(self, notebook, *, stop, **options):
    print("searching", file=sys.stderr, flush=True)
    while not stop.is_set:
        time.sleep(0.01)
    print("stopped", file=sys.stderr, flush=True)

Solver.warm_up, Solver.suggest_probe = warm_up, suggest_probe
sys.exit(run(["mcp", *sys.argv[1:]]))
"""
HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "test", "version": "1"},
}


def mcp(*options, warm_up_seconds):
    script = MCP.format(seconds=warm_up_seconds)
    return started(sys.executable, "-c", script, *options, stdin=subprocess.PIPE)


def tell(process, **message):
    print(json.dumps({"jsonrpc": "2.0"} | message), file=process.stdin, flush=True)


def ask(process, **message):
    tell(process, **{"id": 1} | message)
    return json.loads(process.stdout.readline())["result"]


def greet(process):
    assert "suggest_probe" in ask(process, method="initialize", params=HELLO)["instructions"]
    tell(process, method="notifications/initialized")
    assert process.stderr.readline() == "stray\n"


def test_it_answers_and_ends_during_the_warm_up_with_its_own_games_and_limits(tmp_path):
    game = 'format = 1\ndescription = "Tiny."\n[rules]\nlength = 2\nalphabet_size = 3\n'
    (tmp_path / "tiny.toml").write_text(game)
    with mcp("--games", tmp_path, "--max-rows", "1", warm_up_seconds=600) as process:
        greet(process)
        print("not JSON", '{"id": 5, "method": 5}', sep="\n", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["error"]["code"] == -32600
        assert len(ask(process, method="tools/list")["tools"]) == 9
        games = ask(process, **tool_call("list_games", {}))
        rows = ask(process, **tool_call("deduce_facts", {"game": "tiny", "rows": ["00=0,0"] * 2}))
        assert process.communicate(timeout=30) == ("", "")
    assert process.returncode == 0
    assert "tiny: Tiny. Length 2; symbols 0 1 2; feedback counts." in games["content"][0]["text"]
    assert rows["content"][0]["text"] == "rows: there are 2; the limit is 1"


def test_a_search_is_stopped_by_cancelling_it_and_by_closing_the_input():
    with mcp(warm_up_seconds=0) as process:
        greet(process)
        tell(process, **tool_call("suggest_probe", ENDLESS_ARGUMENTS))
        assert process.stderr.readline() == "searching\n"
        tell(process, method="notifications/cancelled", params={"requestId": 1})
        assert process.stderr.readline() == "stopped\n"
        tell(process, **tool_call("suggest_probe", ENDLESS_ARGUMENTS) | {"id": 2})
        assert process.stderr.readline() == "searching\n"
        _, log = process.communicate(timeout=30)
    assert (process.returncode, log) == (0, "stopped\n")


def test_a_host_that_goes_away_gets_no_traceback():
    with mcp(warm_up_seconds=0) as process:
        greet(process)
        process.stdout.close()
        process.stdin.write('{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n' * 50)
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)
