"""Runs the jobs of a long build on any executor, and keeps their results on disk."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor, Future
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from nextprobe_solver.advice.books.job_keys import FORMAT, key_of
from nextprobe_solver.base.errors import InputError
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.model.rules import Rules

_Job = TypeVar("_Job")
_WATCH_SECONDS = 1
_TABLE = f"jobs_{FORMAT}"

Progress = Callable[[str, int, int], object]
"""This callback is told the build's stage, how much of it is done, and its whole size."""


class Journal:
    """Keeps finished jobs on disk, so that an interrupted build resumes."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute(f"CREATE TABLE IF NOT EXISTS {_TABLE} (key TEXT PRIMARY KEY, result TEXT)")

    def result(self, job: tuple[Rules, object]) -> Any:
        """Return the job's result, or None if the job is not done."""
        query = f"SELECT result FROM {_TABLE} WHERE key = ?"
        row = self._database.execute(query, [key_of(*job)]).fetchone()
        return json.loads(row[0]) if row else None

    def record(self, job: tuple[Rules, object], result: object) -> None:
        query = f"REPLACE INTO {_TABLE} VALUES (?, ?)"
        self._database.execute(query, [key_of(*job), json.dumps(result)])


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    """Open a journal and lock it, so that two builds cannot share an output."""
    try:
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as database:
            database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            yield Journal(database)
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            problem = "another build is using it; wait for that one, or give another output"
            raise InputError(f"{path}: {problem}") from None
        raise InputError(f"{path}: cannot keep the build's progress there: {error}") from None


@dataclass(frozen=True)
class Runner:
    """Runs jobs on an executor, and cancels those that are left if the run ends early."""

    executor: Executor
    stop: Stop | None = None
    """This ends the jobs early. Give None unless the executor runs them in this process."""
    watch: Callable[[], object] = lambda: None
    """This is called again and again during a run, and may raise an exception to end it."""
    width: Callable[[], int] = lambda: 1
    """This says how many jobs at a time keep the executor busy."""
    lost: tuple[type[Exception], ...] = ()
    """A job fails with one of these if its worker died."""

    def run(
        self, work: Callable[..., Any], jobs: Mapping[_Job, tuple[Any, ...]]
    ) -> Iterator[tuple[_Job, Any]]:
        """Call `work` with each job's arguments and the stop. Yield the results as they come."""
        futures = dict[Future[Any], _Job]()
        finished = SimpleQueue[Future[Any]]()
        try:
            for job, arguments in jobs.items():
                future = self.executor.submit(work, *arguments, self.stop)
                futures[future] = job
                future.add_done_callback(finished.put)
            while futures:
                with suppress(Empty):
                    future = finished.get(timeout=_WATCH_SECONDS)
                    yield futures.pop(future), future.result()
                self.watch()
        finally:
            for future in futures:
                future.cancel()
