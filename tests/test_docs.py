"""The examples in the docs, run from the pages' own text.

The pages on HTTP, MCP, the test kit and the other languages' clients have tests of their own.
"""

import inspect
import io
import json
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pytest

from nextprobe import Client
from nextprobe_server.cli.program import COMMANDS, run
from nextprobe_server.serving import Server, process
from nextprobe_server.serving.monitor import Entry

ROOT = Path(__file__).parents[1]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("clients/*/README.md")]
}
TESTED_ELSEWHERE = r"docs/(http|mcp|testing)|clients/(go|java|typescript)"
OURS = sorted(name for name in PAGES if not re.match(TESTED_ELSEWHERE, name))
SET_UP = (
    "make ",
    "pip ",
    "npm ",
    "sudo ",
    "hf ",
    "dask ",
    "python ",
    ".venv/bin/python -m benchmarks",
)
"""Commands that install, download or measure. CI itself runs those that a user needs."""
WORDS = "about crate curve grate house plate prose salet slate spare those trace trade"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


def pages_with(language):
    return [page for page in OURS if blocks(page, language)]


@pytest.fixture
def local(server, tmp_path, monkeypatch):
    """The files that the examples name, and a function that points an example at our server."""
    monkeypatch.chdir(tmp_path)
    for name in "my-list.txt", "answers.txt", "guesses.txt":
        Path(name).write_text(WORDS)
    Path("positions.jsonl").write_text("\n".join(blocks("docs/training.md", "json")))
    for name in "games", "books":
        Path(name).mkdir()
    monkeypatch.setattr(sys, "stdin", io.StringIO("quit\n" * 10))
    monkeypatch.setattr(process, "serve", serve_for_a_moment)
    return lambda text: text.replace("127.0.0.1:50051", server.address)


def serve_for_a_moment(service, settings, announce=None):
    free = replace(settings, port=0, http_port=settings.http_port and 0, call_log=None)
    with Server(service, free) as server, Client(server.address) as client:
        assert client.list_games().games
    raise SystemExit(0)


def run_line(line):
    program, *words = shlex.split(line.partition(" > ")[0], comments=True)
    assert program in ("nextprobe", ".venv/bin/nextprobe")
    try:
        return run(words)
    except SystemExit as ending:
        return ending.code


@pytest.mark.parametrize("page", pages_with("python"))
def test_the_programs_print_what_is_stated(page, local):
    """Each `print` runs and shows something. A comment after it states all that it shows."""
    printed = defaultdict(list)

    def record(*values):
        printed[inspect.currentframe().f_back.f_lineno].append(" ".join(map(str, values)))

    names = {"print": record}
    for block in blocks(page, "python"):
        assert not re.search(r"Client\((?!\")", block), "give the address, so that it is replaced"
        printed.clear()
        exec(local(block), names)
        for number, line in enumerate(block.splitlines(), 1):
            if line.lstrip().startswith("print("):
                shown = "\n".join(printed[number])
                _, is_stated, stated = line.partition("  # ")
                assert shown.strip("[]{}() \n"), line
                assert not is_stated or shown == stated, line


@pytest.mark.parametrize("page", pages_with("console"))
def test_a_command_prints_what_is_shown(page, local, capsys):
    for block in blocks(page, "console"):
        line, shown = block.removeprefix("$ ").split("\n", 1)
        run_line(local(line))
        assert capsys.readouterr().out.split() == shown.split()


@pytest.mark.parametrize("page", pages_with("sh"))
def test_the_commands_succeed(page, local, request):
    for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines():
        if "--scheduler" in line:
            line = re.sub(r"tcp://\S+", request.getfixturevalue("scheduler"), line)
        assert line.startswith(SET_UP) or run_line(local(line)) == 0, line


@pytest.fixture
def scheduler():
    from distributed import LocalCluster

    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as c:
        yield c.scheduler_address


def test_the_notebook_file_is_read_as_the_rows_that_it_shows(local, capsys):
    def candidates(words):
        assert run(["candidates", *words.split(), "--json"]) == 0
        return capsys.readouterr()

    Path("notebook").write_text(blocks("docs/games.md", "json")[0])
    meaning = "mothfolio --round 5 0012=1,2 3345=0,1 1203=1,2"
    assert candidates("--notebook notebook") == candidates(meaning)


def test_the_line_of_log_has_the_real_fields():
    assert tuple(json.loads(*blocks("docs/operations.md", "json"))) == Entry._fields


def test_every_command_and_option_is_in_the_docs(capsys):
    docs = "".join(PAGES.values())
    for name in COMMANDS:
        assert f"`{name}" in PAGES["docs/cli.md"]
        with pytest.raises(SystemExit):
            run([*name.split(), "--help"])
        flags = re.findall(r"^  --([\w-]+)", capsys.readouterr().out, re.MULTILINE)
        assert flags or name == "compile", name
        for flag in flags:
            assert re.search(rf"--{flag}(?![\w-])|`{flag.replace('-', '_')}`", docs), (name, flag)


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", PAGES[page]):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]


def test_the_reference_is_that_of_the_proto():
    fresh = subprocess.check_output([sys.executable, ROOT / "proto/reference.py"], text=True)
    assert fresh == PAGES["docs/reference.md"], "run: make stubs"
