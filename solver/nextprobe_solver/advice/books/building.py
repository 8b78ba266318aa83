"""Builds a book. Each part of an opening is a job of its own, which any executor can run."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nextprobe_solver.advice.books.book import Book
from nextprobe_solver.advice.books.reading import score_key_of
from nextprobe_solver.advice.broadening import Broadening
from nextprobe_solver.advice.budget import MAX_SECRETS, SECOND
from nextprobe_solver.advice.costs import best_score
from nextprobe_solver.advice.kernels.state import FULL_WIDTH, UNBOUNDED
from nextprobe_solver.advice.problem import Problem, make_problem
from nextprobe_solver.advice.suggestions import members_by_part
from nextprobe_solver.advice.workspace import Workspace
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, PreconditionError
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.model.clues import Row
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.rules import Rules

_FINALISTS = 3
_MAX_PROBES = 1 << 20
_PROOF_WORK = SECOND // 5
"""Each job gets this much more work after its pass at the given width, as a proof may be near."""

Subtree = tuple[list[int], list[int], list[list[int]]]
"""These are the parents, packed feedbacks and probes of a tree's nodes."""

Progress = Callable[[str, int, int], object]
"""This callback is told the build's stage, how many of its secrets are done, and their total."""


class Journal:
    """A journal keeps finished jobs on disk, so that an interrupted build resumes."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute("CREATE TABLE IF NOT EXISTS jobs_1 (key TEXT PRIMARY KEY, result TEXT)")

    def result(self, key: str) -> Any:
        """Return the job's result, or None if the job is not done."""
        row = self._database.execute("SELECT result FROM jobs_1 WHERE key = ?", [key]).fetchone()
        return json.loads(row[0]) if row else None

    def record(self, key: str, result: object) -> None:
        self._database.execute("REPLACE INTO jobs_1 VALUES (?, ?)", [key, json.dumps(result)])


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    """Lock the journal while it is open, so that two builds cannot share an output."""
    try:
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as database:
            database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            yield Journal(database)
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            problem = "another build is using it; wait for that one, or give another output"
            raise InputError(f"{path}: {problem}") from None
        raise InputError(f"{path}: cannot keep the build's progress there: {error}") from None


class _Job(NamedTuple):
    row: Row
    width: int
    size: int


@dataclass(frozen=True)
class Builder:
    """`stop` can end the jobs only on an executor in this process. Give None for any other."""

    rules: Rules
    executor: Executor
    journal: Journal
    progress: Progress
    stop: Stop | None = None

    def build(self, width: int, opening: Code | None = None) -> Book:
        """Try `width` probes at every position, of a game that `check_buildable` accepts.

        With no `opening`, that many are tried at a quarter of the width, and the best few in full.
        """
        openings = [opening] if opening else self._openings_by_heuristic(width)
        if len(openings) > _FINALISTS:
            drafts = self._best_first("Trying openings", openings, -(-width // 4))
            openings = [draft.probe(0) for draft in drafts[:_FINALISTS]]
        return self._best_first("Searching", openings, width)[0]

    def _openings_by_heuristic(self, count: int) -> list[Code]:
        problem = _problem(self.rules, ())
        search = Broadening(Workspace(problem, best_score(problem), Stop()), 0, threads=1)
        return [problem.probe(probe) for probe in search.best(count)]

    def _best_first(self, stage: str, openings: list[Code], width: int) -> list[Book]:
        jobs = {opening: self._jobs(opening, width) for opening in openings}
        self._run(stage, [job for each in jobs.values() for job in each])
        books = [self._assemble(opening, each) for opening, each in jobs.items()]
        return sorted(books, key=score_key_of, reverse=True)

    def _jobs(self, opening: Code, width: int) -> list[_Job]:
        pool = _problem(self.rules, ()).pool
        jobs = (
            _Job(Row(opening, self.rules.feedback(pool.code(part[0]), opening)), width, len(part))
            for part in members_by_part(self.rules, opening, pool)
        )
        return [job for job in jobs if not job.row.wins and self.rules.max_probes != 1]

    def _run(self, stage: str, jobs: list[_Job]) -> None:
        """Run the unfinished jobs, largest first, so that no core waits long for the last."""
        todo = [job for job in jobs if self.journal.result(self._key(job)) is None]
        todo.sort(key=lambda job: -job.size)
        total = sum(job.size for job in jobs)
        done = total - sum(job.size for job in todo)
        self.progress(stage, done, total)
        submit = self.executor.submit
        futures = {submit(_search, self.rules, job.row, job.width, self.stop): job for job in todo}
        try:
            for future in as_completed(futures):
                self.journal.record(self._key(futures[future]), future.result())
                done += futures[future].size
                self.progress(stage, done, total)
        finally:
            for future in futures:
                future.cancel()

    def _key(self, job: _Job) -> str:
        return hashlib.sha256(repr((self.rules, job)).encode()).hexdigest()

    def _assemble(self, opening: Code, jobs: Iterable[_Job]) -> Book:
        parents, feedbacks, probes = [-1], [0], [list(opening)]
        for job in jobs:
            subtree: Subtree = self.journal.result(self._key(job))
            offset = len(parents)
            parents += [0, *(parent + offset for parent in subtree[0][1:])]
            feedbacks += [self.rules.pack(job.row.feedback), *subtree[1][1:]]
            probes += subtree[2]
        return Book(self.rules, np.array(parents), np.array(feedbacks), np.array(probes, np.uint8))


def check_buildable(rules: Rules, width: int) -> None:
    if not 1 <= width < FULL_WIDTH:
        raise InputError(f"{width} is out of range; give 1 to {FULL_WIDTH - 1:,}", "width")
    if rules.secret_count > MAX_SECRETS:
        raise PreconditionError(
            f"a book holds at most {MAX_SECRETS:,} secrets, not {rules.secret_count:,}"
        )
    if rules.lies:
        raise PreconditionError("a book needs true feedback, so the rules may have no lies")
    if rules.boards > 1:
        raise PreconditionError(f"a book is for one board, not {rules.boards}")
    if not rules.secret_count or not rules.are_playable(rules.secret_space.listed()).all():
        raise PreconditionError("a book needs every secret to be a legal probe")


def _search(rules: Rules, row: Row, width: int, stop: Stop | None) -> Subtree:
    problem = _problem(rules, [row])
    search = Broadening(
        Workspace(problem, best_score(problem), stop or Stop()), UNBOUNDED, threads=1
    )
    if not (is_complete := search.run(1, width)):
        search.budget = _PROOF_WORK
        is_complete = search.run(1)
    plan = search.plan(search.best(1)[0], is_complete)
    if plan is None or (stop and stop.is_set):
        raise InterruptedError("the build was stopped")
    nodes = plan.nodes
    probes = problem.probes[nodes["probe"]]
    return nodes["parent"].tolist(), nodes["feedback"].tolist(), probes.tolist()


def _problem(rules: Rules, rows: Sequence[Row]) -> Problem:
    notebook = Notebook(Game(rules), tuple(rows))
    pool = choose_engine(rules, Stop()).candidates(notebook.clues)
    return make_problem(notebook, pool, _MAX_PROBES)
