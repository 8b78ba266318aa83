"""Every example in docs/http.md and docs/mcp.md, from the pages' own text."""

import asyncio
import json
import os
import re
import shlex
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from support.certificates import make_certificates
from support.programs import SCRIPTS, started
from support.toolchains import require_program
from support.web import SERVICE, call_tool, send

DOCS = Path(__file__).parents[3] / "docs"
HTTP, MCP = ((DOCS / name).read_text(encoding="utf-8") for name in ("http.md", "mcp.md"))
TOKEN = "sesame"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)


def commands():
    """A command goes on in the indented lines that follow it, and its output comes next."""
    pattern = r"^\$ (.*\n(?:    .*\n)*)((?:[^$].*\n)*)"
    return re.findall(pattern, "".join(blocks(HTTP, "console")), re.MULTILINE)


@contextmanager
def serving(command, folder):
    """Runs a page's command on free ports. Gives a function that puts those in an example."""
    program, *words = shlex.split(re.sub(r"--http-port \d+", "--http-port 0 --port 0", command))
    with started(SCRIPTS / program, *words, cwd=folder) as process:
        log = ""
        while "Serving on" not in log:
            log += process.stderr.readline() or pytest.fail(log)
        grpc, http = re.search(r"Listening on (\S+)\n.* HTTP is at https?://(\S+)", log).groups()
        ports = {"50051": grpc, "8080": http, "8443": http}
        yield lambda text: re.sub(r"127\.0\.0\.1:(\d+)", lambda match: ports[match[1]], text)
        process.terminate()
        calls, log = process.communicate(timeout=30)
    assert process.returncode == 0
    assert [line.split()[2] for line in log.splitlines()] == ["Stopping", "Stopped"]
    assert all("rpc" in json.loads(line) for line in calls.splitlines())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guide")
    make_certificates(folder)
    (folder / "tokens.txt").write_text(TOKEN)
    return folder


@pytest.fixture(scope="module")
def plain(server, folder):
    with serving(blocks(HTTP, "sh")[0], folder) as on_its_ports:
        yield on_its_ports


@pytest.fixture(scope="module")
def secure(server, folder):
    with serving(blocks(HTTP, "sh")[1], folder) as on_its_ports:
        yield on_its_ports


def test_the_pages_have_no_other_examples():
    assert re.findall(r"^```(\w+)", MCP, re.M) == ["json", "json", "python", "text", "text"]
    assert set(re.findall(r"^```(\w+)", HTTP, re.M)) == {"sh", "console"}
    assert (len(blocks(HTTP, "sh")), len(commands())) == (2, HTTP.count("\n$ "))


@pytest.mark.parametrize(("command", "shown"), commands(), ids=lambda text: text.split()[0][:7])
def test_a_command_prints_what_is_shown(request, folder, command, shown):
    require_program(command.split()[0])
    on_its_ports = request.getfixturevalue("secure" if "ca.pem" in command else "plain")
    environment = os.environ | {"TOKEN": TOKEN, "no_proxy": "127.0.0.1"}
    printed = subprocess.check_output(
        on_its_ports(command), shell=True, cwd=folder, env=environment, text=True
    )
    assert re.fullmatch(".*".join(map(re.escape, shown.split("..."))), printed, re.DOTALL), printed


def test_the_program_wins_its_game(plain, capsys):
    exec(plain(blocks(MCP, "python")[0]), {})
    assert re.fullmatch(r"win \[.*=4,0'\]\n", capsys.readouterr().out)


@pytest.mark.parametrize("example", blocks(MCP, "text"), ids=["answer", "error"])
def test_a_tool_says_what_is_shown(address, example):
    name, arguments, shown = re.fullmatch(r"> (\w+) (.*?)\n(.*)\n", example, re.DOTALL).groups()
    assert call_tool(address, name, **json.loads(arguments))["content"][0]["text"] == shown


def test_both_configurations_get_the_advice_of_the_other_fronts(plain, client):
    local, remote = (json.loads(text)["mcpServers"]["nextprobe"] for text in blocks(MCP, "json"))
    rows = ["0012=1,1", "3345=0,1"]

    async def ask(server):
        async with Client(server) as agent:
            arguments = {"game": "mothfolio", "round": 5, "rows": rows, "limit": 3}
            answer = await agent.call_tool("suggest_probe", arguments)
            return answer.structured_content, (await agent.list_tools()).tools

    answer, tools = asyncio.run(ask(StdioServerParameters(**local, env=_with_scripts_on_path())))
    assert asyncio.run(ask(plain(remote["url"]))) == (answer, tools)
    body = json.loads(shlex.split(commands()[0][0])[-1]) | {"limit": 3}
    over_http = send(plain("127.0.0.1:8080"), SERVICE + "SuggestProbe", body).json["suggestions"]
    over_grpc = client.suggest_probe("mothfolio", rows, round=5, limit=3).suggestions
    assert (
        [(each["action"], each["reason"]) for each in answer["suggestions"]]
        == [(each["action"], each["reason"]) for each in over_http]
        == [(each.action, each.reason) for each in over_grpc]
    )
    for tool in tools:
        assert all(f"`{name}`" in MCP for name in [tool.name, *tool.input_schema["properties"]])


def _with_scripts_on_path():
    return os.environ | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
