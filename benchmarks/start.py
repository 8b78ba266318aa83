"""The first answers on a machine, from an empty cache, beside the same commands once it is warm.

The times are processor times of the whole command, so other load on the machine matters little.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial

from benchmarks.measuring import BenchmarkError, Timed, expect, median_of
from benchmarks.options import Options
from benchmarks.report import Figure, duration, race

_MAIN = "import sys; from nextprobe_server.cli import main; sys.exit(main())"
_OPENING = "suggest", "mothfolio", "--round", "5", "--json"
_OFF_THE_BOOK = (*_OPENING, "0011=0,1")


def run(options: Options) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as cache:
        opening = _time(cache, *_OPENING)
        later = _time(cache, *_OFF_THE_BOOK)
        warm_opening = median_of(partial(_time, cache, *_OPENING))
        warm = median_of(partial(_time, cache, *_OFF_THE_BOOK))
        rest = _time(cache, "compile")
    expect(
        "the answers once warm", (warm_opening.result, warm.result), (opening.result, later.result)
    )
    mean = json.loads(opening.result)["suggestions"][0]["expectedProbes"]
    expect("the opening's total", round(mean * 6**4), 5_625)
    first = "Mothfolio's opening, empty cache"
    both = "That, and a position off the book"
    total = opening.seconds + later.seconds
    yield _against(first, opening.seconds, "the same, warm", warm_opening.seconds)
    yield _against(both, total, "that position, warm", warm.seconds)
    yield _against(both, total, "the opening, warm", warm_opening.seconds)
    yield Figure("`nextprobe compile` after those", duration(rest.seconds))


def _against(work: str, cold: float, warm_work: str, warm: float) -> Figure:
    return race(work, cold, warm_work, warm, f"{cold / warm:.1f} times as long")


def _time(cache: str, *words: str) -> Timed[str]:
    env = os.environ | {"NUMBA_CACHE_DIR": cache}
    before = _seconds_of_children()
    command = [sys.executable, "-c", _MAIN, *words]
    ended = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    if ended.returncode:
        raise BenchmarkError(f"{words[0]} failed: {ended.stderr[-300:].strip()}")
    return Timed(_seconds_of_children() - before, ended.stdout)


def _seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
