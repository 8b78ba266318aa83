"""How every suite takes a time, and checks what was timed."""

import multiprocessing
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from nextprobe_solver import Advice, Solver

_MOST_RUNS = 5
_ENOUGH_SECONDS = 5.0

_Result = TypeVar("_Result")


class BenchmarkError(Exception):
    """A run failed or gave a wrong result, so its time means nothing."""


class Timed(NamedTuple, Generic[_Result]):
    seconds: float
    result: _Result


def expect(what: str, found: object, known: object) -> None:
    if found != known:
        raise BenchmarkError(f"{what}: found {found}, expected {known}")


def timed(work: Callable[[], _Result]) -> Timed[_Result]:
    started = time.perf_counter()
    result = work()
    return Timed(time.perf_counter() - started, result)


def median_of(run: Callable[[], Timed[_Result]]) -> Timed[_Result]:
    """The median of five runs, or of fewer once they have taken five seconds. All must agree."""
    runs = [run()]
    while len(runs) < _MOST_RUNS and sum(each.seconds for each in runs) < _ENOUGH_SECONDS:
        runs.append(run())
        if runs[-1].result != runs[0].result:
            raise BenchmarkError("two runs of the same work gave different results")
    return Timed(statistics.median(each.seconds for each in runs), runs[0].result)


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """Keep this thread, and the threads and processes that it starts, to the same few cores."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def time_solver(work: Callable[[Solver], _Result], cores: int = 1) -> Timed[_Result]:
    """Each run has a new solver in a new process, so that no cache holds any of its work."""

    def run() -> Timed[_Result]:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            return process.submit(_time_when_warm, work, cores).result()

    with on_cores(cores):
        return median_of(run)


def _time_when_warm(work: Callable[[Solver], _Result], threads: int) -> Timed[_Result]:
    Solver(threads=threads).warm_up()
    solver = Solver(threads=threads)
    return timed(lambda: work(solver))


def time_program(*command: str | Path, folder: Path | None = None) -> Timed[str]:
    """One run's wall time from start to exit, and its output."""
    seconds, ended = timed(
        lambda: subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    )
    if ended.returncode:
        raise BenchmarkError(
            f"{command[0]} ended with status {ended.returncode}: {ended.stderr[-300:].strip()}"
        )
    return Timed(seconds, ended.stdout)


def total_of(advice: Advice) -> int:
    """The probes that following the advice takes, summed over every candidate."""
    outlook = advice.suggestions[0].outlook
    if outlook is None:
        raise BenchmarkError("the advice does not say how many probes it takes")
    return round(outlook.expected_probes * advice.candidate_count.value)


def proven_total_of(advice: Advice) -> int:
    if not advice.proven_optimal:
        count = advice.candidate_count.value
        raise BenchmarkError(f"the advice for {count:,.0f} candidates is not proven")
    return total_of(advice)
