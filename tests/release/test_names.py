"""A program that was written against a release finds every name that the release offered."""

import re
import socket
from importlib.metadata import entry_points
from pathlib import Path

import pytest

from release import surface
from release.commands import run_all
from release.compatibility import breaks

RECORDS = sorted(Path(__file__).with_name("surfaces").glob("*.txt"))


@pytest.fixture(scope="module", params=RECORDS, ids=lambda path: path.stem)
def released(request):
    _, *parts = re.split(r"^\[(\w+)\]$", request.param.read_text(), flags=re.MULTILINE)
    return dict(zip(parts[::2], map(surface.read, parts[1::2]), strict=True))


@pytest.fixture(scope="module")
def web_server():
    with surface.running_server() as server:
        yield server


def assert_kept(released, today):
    assert released
    broken = breaks(released, today)
    assert not broken, "\n".join(broken)


def test_a_release_is_recorded():
    assert RECORDS


def test_the_python_names_are_kept(released, web_server):
    assert_kept(released["python"], surface.python_surface(web_server))


def test_the_commands_and_their_flags_are_kept(released):
    commands = [name.removeprefix("nextprobe") for name in released["commands"]]
    today = surface.command_surface([command.strip() for command in commands])
    assert_kept(released["commands"], today)


def test_the_routes_and_the_metrics_are_kept(released, web_server):
    assert_kept(released["http"], surface.http_surface(web_server))


def test_the_tools_and_their_arguments_are_kept(released, web_server):
    assert_kept(released["tools"], surface.tool_surface(web_server))


def test_a_variable_stands_in_for_each_flag_of_serve(released):
    """The port is taken, so no server starts. A variable that is read gives an earlier error."""
    flags = set(released["commands"]["nextprobe serve"].split()[1:]) - {"-h", "--help"}
    names = sorted("NEXTPROBE_" + flag.strip("-=").replace("-", "_").upper() for flag in flags)
    # With no token, a server refuses to listen beyond loopback.
    faulty = dict.fromkeys(names, "no such value") | {"NEXTPROBE_HOST": "0.0.0.0"}
    faulty["NEXTPROBE_TOKEN"] = "no such value"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        usual = {"NEXTPROBE_PORT": port, "NEXTPROBE_HTTP_PORT": port}
        variables = [usual, *(usual | {name: value} for name, value in faulty.items())]
        plain, *outcomes = run_all([["serve"]] * len(variables), variables)
    assert plain.status == 2
    assert port in plain.err
    for name, outcome in zip(faulty, outcomes, strict=True):
        assert outcome.status == 2, name
        assert outcome.err != plain.err, name


def test_the_forms_that_the_help_leaves_out_are_kept(web_server, tmp_path):
    lines = [
        ["help"],
        ["help", "book", "build"],
        ["--json", "games"],
        ["--games", tmp_path, "games"],
        ["--server", web_server.address, "games"],
    ]
    for line, outcome in zip(lines, run_all(lines), strict=True):
        assert outcome.status == 0, (line, outcome.err)


def test_the_plugin_keeps_its_fixtures():
    (plugin,) = entry_points(group="pytest11", name="nextprobe")
    assert {"nextprobe_solver", "nextprobe_server", "nextprobe_client"} <= set(dir(plugin.load()))
