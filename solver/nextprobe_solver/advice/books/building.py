"""Builds a book. Each part of an opening is a job of its own, which any executor can run."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.books.book import Book
from nextprobe_solver.advice.books.jobs import Journal, Progress, Runner
from nextprobe_solver.advice.books.params import DEFAULT_BOOK_PARAMS, BookParams
from nextprobe_solver.advice.books.reading import score_key_of
from nextprobe_solver.advice.budget import MAX_SECRETS
from nextprobe_solver.advice.params import DEFAULT_PARAMS
from nextprobe_solver.advice.partition import members_by_part
from nextprobe_solver.advice.problem import Problem, make_problem
from nextprobe_solver.advice.search.broadening import Broadening
from nextprobe_solver.advice.search.costs import best_score
from nextprobe_solver.advice.search.kernels.state import FULL_WIDTH, UNBOUNDED
from nextprobe_solver.advice.search.workspace import Workspace
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, PreconditionError
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.model.clues import Row
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.rules import Rules

Subtree = tuple[list[int], list[int], list[list[int]]]
"""These are the parents, packed feedbacks and probes of a tree's nodes."""


class _Job(NamedTuple):
    """The search of one part of an opening, which has `size` candidates."""

    row: Row
    width: int
    size: int


@dataclass(frozen=True)
class Builder:
    """Builds books for one game, and resumes from its journal."""

    rules: Rules
    runner: Runner
    journal: Journal
    progress: Progress
    params: BookParams = DEFAULT_BOOK_PARAMS

    def build(self, width: int, opening: Code | None = None) -> Book:
        """Build a book by trying `width` probes at every position.

        The game must pass `check_buildable`. With no `opening`, that many openings are tried at a
        quarter of the width, and the best few in full.
        """
        openings = [opening] if opening else self._openings_by_heuristic(width)
        if len(openings) > self.params.finalists:
            drafts = self._books_best_first("Trying openings", openings, math.ceil(width / 4))
            openings = [draft.probe(0) for draft in drafts[: self.params.finalists]]
        return self._books_best_first("Searching", openings, width)[0]

    def _openings_by_heuristic(self, count: int) -> list[Code]:
        problem = whole_problem(self.rules, ())
        search = Broadening(Workspace(problem, best_score(problem), Stop()), 0, threads=1)
        return [problem.probe(probe) for probe in search.best(count)]

    def _books_best_first(self, stage: str, openings: list[Code], width: int) -> list[Book]:
        """Build a book for each opening, and rank them."""
        jobs = {opening: self._jobs(opening, width) for opening in openings}
        self._run(stage, [job for each in jobs.values() for job in each])
        books = [self._assemble(opening, each) for opening, each in jobs.items()]
        return sorted(books, key=score_key_of, reverse=True)

    def _jobs(self, opening: Code, width: int) -> list[_Job]:
        pool = whole_problem(self.rules, ()).pool
        jobs = (
            _Job(Row(opening, self.rules.feedback(pool.code(part[0]), opening)), width, len(part))
            for part in members_by_part(self.rules, opening, pool)
        )
        return [job for job in jobs if not job.row.wins and self.rules.max_probes != 1]

    def _run(self, stage: str, jobs: list[_Job]) -> None:
        """Run the unfinished jobs, largest first, so that no core waits long for the last."""
        todo = [job for job in jobs if self.journal.result((self.rules, job)) is None]
        todo.sort(key=lambda job: -job.size)
        total = sum(job.size for job in jobs)
        done = total - sum(job.size for job in todo)
        self.progress(stage, done, total)
        arguments = {job: (self.rules, job.row, job.width, self.params) for job in todo}
        for job, subtree in self.runner.run(_search_part, arguments):
            self.journal.record((self.rules, job), subtree)
            done += job.size
            self.progress(stage, done, total)

    def _assemble(self, opening: Code, jobs: Iterable[_Job]) -> Book:
        """Join the subtrees of an opening's finished jobs into a book."""
        parents = [-1]
        feedbacks = [0]
        probes = [list(opening)]
        for job in jobs:
            own_parents, own_feedbacks, own_probes = self.journal.result((self.rules, job))
            offset = len(parents)
            parents += [0, *(parent + offset for parent in own_parents[1:])]
            feedbacks += [self.rules.pack(job.row.feedback), *own_feedbacks[1:]]
            probes += own_probes
        return Book(self.rules, np.array(parents), np.array(feedbacks), np.array(probes, np.uint8))


def check_buildable(rules: Rules, width: int) -> None:
    """Raise an error that says why, if no book can be built for these rules at this width."""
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


def _search_part(
    rules: Rules, row: Row, width: int, params: BookParams, stop: Stop | None
) -> Subtree:
    """Search the part that a row leaves, at the width and then briefly for a proof."""
    problem = whole_problem(rules, [row])
    search = Broadening(
        Workspace(problem, best_score(problem), stop or Stop()), UNBOUNDED, threads=1
    )
    is_complete = search.run(1, width)
    if not is_complete and search.seek_certain_win(DEFAULT_PARAMS.budget.certain_win_work):
        is_complete = search.run(1, width)
    if not is_complete:
        search.budget = params.proof_work
        is_complete = search.run(1)
    plan = search.plan(search.best(1)[0], is_complete)
    if plan is None or (stop and stop.is_set):
        raise InterruptedError("the build was stopped")
    nodes = plan.nodes
    probes = problem.probes[nodes["probe"]]
    return nodes["parent"].tolist(), nodes["feedback"].tolist(), probes.tolist()


def whole_problem(rules: Rules, rows: Sequence[Row]) -> Problem:
    """Give the problem after these rows, with all its candidates listed."""
    notebook = Notebook(Game(rules), tuple(rows))
    pool = choose_engine(rules, Stop()).candidates(notebook.clues)
    return make_problem(notebook, pool, DEFAULT_PARAMS.budget.max_probes_to_prove, DEFAULT_PARAMS)
