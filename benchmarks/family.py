"""The games of the wider family, each played by `nextprobe bench` in a process of its own.

Our processor time is that of the whole process. doddle's leaves out its start and its table of
feedback, and it plays fewer games, since it takes seconds for each.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.measuring import BenchmarkError, time_program
from benchmarks.options import Options
from benchmarks.report import Figure, megabytes, race
from benchmarks.words import LISTS

LISTED = "mini-nerdle", "nerdle", "primel"
DEALT = "dordle", "quordle", "octordle", "fibble"

_DEALS = 2_000
_DODDLE_DEALS = 20
"""Doddle plays only this many deals."""
_IN_DODDLE = """
import random, sys, time
from doddle import Doddle

player, answers, rng = Doddle(lazy_eval=False), open(sys.argv[1]).read().split(), random.Random(0)
player(rng.sample(answers, 4))
started = time.process_time()
for _ in range(int(sys.argv[2])):
    player(rng.sample(answers, 4))
print((time.process_time() - started) / int(sys.argv[2]))
"""


class _Played(NamedTuple):
    report: dict[str, Any]
    seconds: float
    peak_bytes: int


def run(options: Options) -> Iterator[Figure]:
    if options.word_lists is None:
        raise BenchmarkError("it needs --word-lists")
    _, answers, guesses = (options.word_lists / name for name in LISTS)
    dealt = "--words", answers, "--extra-probes", guesses, "--sample", str(_DEALS)
    for game in options.games or (*LISTED, *DEALT):
        report, seconds, peak = _bench(game, *(dealt if game in DEALT else ()))
        theirs = None
        if game == "quordle" and options.doddle:
            command = options.doddle, "-c", _IN_DODDLE, answers, str(_DODDLE_DEALS)
            theirs = float(time_program(*command).result.split()[-1])
        error = f" ± {report['standardError']:.3f}" if report["isSample"] else ""
        result = (
            f"{report['games']:,} games, total {report['totalProbes']:,}, mean "
            f"{report['meanProbes']:.4f}{error}, {report['gamesLost']} lost; {megabytes(peak)}"
        )
        work = f"A game of `{game}`, processor time"
        yield race(work, seconds / report["games"], "doddle", theirs, result)


def _bench(game: str, *arguments: str | Path) -> _Played:
    command = Path(sys.executable).with_name("nextprobe"), "bench", game, *arguments, "--json"
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise BenchmarkError(f"`nextprobe bench {game}` failed")
    return _Played(json.loads(output), usage.ru_utime + usage.ru_stime, usage.ru_maxrss << 10)
