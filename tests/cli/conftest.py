import json
import shlex
from functools import partial
from typing import NamedTuple

import pytest

from nextprobe_server.cli import backend
from nextprobe_server.cli.program import run
from nextprobe_solver import Solver
from support.params import params_with


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(server, capsys, tmp_path, monkeypatch):
    """Runs a command line in this process and an empty folder. `server` compiles the kernels."""
    monkeypatch.chdir(tmp_path)

    def cli(line):
        try:
            status = run(shlex.split(line))
        except SystemExit as exit:
            status = exit.code
        return Result(status, *capsys.readouterr())

    return cli


@pytest.fixture
def set_params(monkeypatch):
    """Gives the command line's own solver other thresholds, as `params_with` takes them."""

    def set_params(**changes):
        monkeypatch.setattr(backend, "Solver", partial(Solver, params=params_with(**changes)))

    return set_params


@pytest.fixture
def games_dir(tmp_path):
    """Holds the game `coins`, whose secrets are HH, HT, TH and TT."""
    directory = tmp_path / "games"
    directory.mkdir()
    (directory / "coins.toml").write_text(
        'format = 1\ndescription = "[red]Two[/red] :coin:"\n'
        '[rules]\nlength = 2\nalphabet = ["H", "T"]\n'
    )
    return directory
