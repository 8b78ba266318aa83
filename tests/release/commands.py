"""Runs command lines through the program's entry point.

They share one child process, as the program is slow to load and changes its process's signals.
"""

import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import NamedTuple
from unittest import mock


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def run_all(lines, variables=None):
    """Each line is a list of words, and `variables` has the environment variables of each."""
    calls = zip(lines, variables or [{}] * len(lines), strict=True)
    clean = {name: value for name, value in os.environ.items() if not name.startswith("NEXTPROBE_")}
    child = subprocess.run(
        [sys.executable, "-P", __file__],
        input=json.dumps(list(calls), default=str),
        env=clean | {"COLUMNS": "500", "NO_COLOR": "1"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert child.returncode == 0, child.stderr
    return [Outcome(*outcome) for outcome in json.loads(child.stdout)]


def _run(words, variables):
    from nextprobe_server.cli import main

    sys.argv, out, err = ["nextprobe", *words], StringIO(), StringIO()
    with mock.patch.dict(os.environ, variables), redirect_stdout(out), redirect_stderr(err):
        try:
            status = main()
        except SystemExit as end:
            status = end.code
    return Outcome(status or 0, out.getvalue(), err.getvalue())


if __name__ == "__main__":
    print(json.dumps([_run(*call) for call in json.load(sys.stdin)]))
