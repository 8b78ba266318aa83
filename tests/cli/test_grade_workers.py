"""`nextprobe grade` writes the same file on any workers, even if some are lost."""

import json
import os
import signal
import subprocess
import sys
import time
from functools import partial
from itertools import count
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster

from nextprobe import UnavailableError
from nextprobe_server.cli import grade_dealing, runners
from nextprobe_server.cli.grade_dealing import Workers, answers_in_order
from nextprobe_server.cli.grade_records import Line

PROGRAM = Path(sys.executable).with_name("nextprobe")
ROWS = [[f"{n}{n}11=1,0", f"{n}223=0,2"] for n in (0, 4, 5)]
RECORDS = [
    *({"rows": rows, "probes": ["2415", "?"]} for rows in ROWS),
    {"rows": ["0011=0,0", "2233=0,0", "4455=4,0"]},
    "broken",
]
INPUT = "".join(json.dumps(record) + "\n" for record in RECORDS * 8).encode()


@pytest.fixture
def alone(cli):
    Path("in.jsonl").write_bytes(INPUT)
    return cli("grade in.jsonl --game mastermind --jobs 1").out


def start(*options):
    command = PROGRAM, "grade", "--game", "mastermind", *options
    pipe = subprocess.PIPE
    # A run of the tests in the background ignores Ctrl-C, and its children would inherit that.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, preexec_fn=heed)


def ask(process, data):
    process.stdin.write(data)
    process.stdin.flush()
    return b"".join(process.stdout.readline() for _ in data.splitlines()).decode()


def without_stamps(text):
    return [json.loads(line) | {"line": 0} for line in text.splitlines()]


def test_calls_to_a_server_give_the_same_file(cli, server, alone):
    assert cli(f"grade in.jsonl --game mastermind --jobs 3 --server {server.address}").out == alone


def test_a_killed_process_loses_no_line_and_ctrl_c_leaves_none(alone):
    with start("--jobs", "2") as process:
        assert ask(process, INPUT) == alone
        command = psutil.Process(process.pid)
        command.children()[0].kill()
        assert without_stamps(ask(process, INPUT)) == without_stamps(alone)
        workers = command.children()
        assert len(workers) == 2
        process.send_signal(signal.SIGINT)
        assert process.stderr.read() == b""  # The workers hold this pipe until they end.
        assert process.wait() == -signal.SIGINT


def test_one_line_is_answered_at_once_and_starts_no_worker(alone):
    with start("--jobs", "2") as process:
        assert ask(process, INPUT.splitlines(True)[0]) == alone.splitlines(True)[0]
        assert psutil.Process(process.pid).children() == []


def test_a_killed_dask_worker_loses_no_line(alone):
    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        LocalCluster(n_workers=2, **settings) as cluster,
        start("--scheduler", cluster.scheduler_address) as process,
    ):
        process.stdin.write(INPUT)
        process.stdin.close()
        busy = []
        while not busy and process.poll() is None:
            time.sleep(0.01)
            busy = [each for each in cluster.scheduler.workers.values() if each.processing]
        os.kill(cluster.workers[busy[0].name].pid, signal.SIGKILL)
        assert process.stdout.read().decode() == alone


def die_on_line_20(lines):
    if any(line.number == 20 for line in lines):
        os._exit(9)
    return [line.number for line in lines]


def test_a_deadly_record_ends_the_run_after_the_lines_before_it(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[__name__.count(".")]))
    monkeypatch.setattr(grade_dealing, "_WINDOW_RECORDS", 50)
    numbers = count(1)
    endless = (Line(number, b"{}", 0) for number in numbers)
    workers = Workers(lambda: runners.processes(2), die_on_line_20)
    before = psutil.Process().children()
    answers = answers_in_order(endless, None, workers)
    assert [next(answers)[1] for _ in range(19)] == list(range(1, 20))
    with pytest.raises(UnavailableError, match="3 attempts at line 20"):
        next(answers)
    assert next(numbers) <= 20 + 50
    assert psutil.Process().children() == before
