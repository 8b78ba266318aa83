"""Proves that a book is optimal, or finds a better one, by raising a lower bound up to its cost.

An opening costs the sum of its parts. Each round sets a target, and asks the parts of every opening
that is still under it to prove their share of the rest. So a run that ends early has still proven a
bound, and a part that cannot prove its share yields its best strategy instead.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.books.book import Book
from nextprobe_solver.advice.books.building import Subtree, whole_problem
from nextprobe_solver.advice.books.jobs import Journal, Progress, Runner
from nextprobe_solver.advice.books.params import DEFAULT_BOOK_PARAMS, BookParams
from nextprobe_solver.advice.books.reading import endings_of
from nextprobe_solver.advice.params import SearchParams
from nextprobe_solver.advice.search.broadening import Broadening, Worker
from nextprobe_solver.advice.search.costs import best_score
from nextprobe_solver.advice.search.kernels.play_out import SEARCHED
from nextprobe_solver.advice.search.kernels.solve import try_probes
from nextprobe_solver.advice.search.kernels.state import FULL_WIDTH, UNBOUNDED, Search
from nextprobe_solver.advice.search.workspace import Workspace, play_out, root_of
from nextprobe_solver.base.errors import PreconditionError
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.feedback.kernels import feedbacks_to
from nextprobe_solver.model.rules import Rules

_BY_PARTS = "proving by parts"
"""Under this key the journal keeps whether a proof's jobs are parts, and not whole openings."""


class _Part(NamedTuple):
    opening: int
    feedback: int | None
    """None stands for all the parts of the opening together."""


@dataclass
class _Known:
    """What is known of a part. Its cost includes the opening's own."""

    weight: int
    bound: int
    subtree: Subtree | None = None
    """This is the best strategy, from the opening on, once the bound is the exact cost."""


class Prover:
    """Proves a book optimal, or betters it.

    `book` and `least_mean` are true at any moment, even if `run` ends with an exception.
    """

    def __init__(
        self, book: Book, journal: Journal, params: BookParams = DEFAULT_BOOK_PARAMS
    ) -> None:
        self.book = book
        self._rules = book.rules
        self._journal = journal
        self._params = params
        workspace = _workspace_for(book.rules)
        self._workspace = workspace
        self._cost = workspace.costs.of(endings_of(book, workspace.problem.pool))
        root = Broadening(workspace, 0, threads=1)
        openings = root.distinct_probes(self._cost)
        self._branching = root.branching
        # A better book leaves fewer openings, but a proof goes on with the jobs that it began.
        if not has_begun_proof(journal, book.rules):
            are_few = len(openings) <= params.max_openings_by_parts
            journal.record((book.rules, _BY_PARTS), are_few)
        search = _new_search(book.rules, self._branching)
        by_parts = journal.result((book.rules, _BY_PARTS))
        self.jobs_done = 0
        self._parts = {each: dict(self._first_bounds(search, each, by_parts)) for each in openings}
        for opening in openings:
            self._keep_if_better(opening)

    @property
    def is_proven(self) -> bool:
        return self._lower_bound == self._cost

    @property
    def least_mean(self) -> Fraction:
        """A lower bound on the mean probes of any strategy that wins every game."""
        costs = self._workspace.costs
        return Fraction(self._lower_bound, costs.step * int(costs.weights.sum()))

    @property
    def must_lose(self) -> bool:
        """Whether every strategy loses some game. Most of `least_mean` is then for the losses."""
        return 0 < self._rules.max_probes < self.least_mean

    def run(self, runner: Runner, progress: Progress) -> None:
        """Raise the lower bound in rounds, until it meets the book's cost."""
        while gap := self._cost - self._lower_bound:
            is_last = gap * self._params.last_gap_divisor < self._cost
            rise = gap if is_last else _divide_up(gap, self._params.gap_divisor)
            target = self._lower_bound + rise
            stage = f"Proving more than {float(self.least_mean):.4f} probes a secret"
            if self.must_lose:
                stage = f"Closing the last {gap / self._cost:.2%} of the book's cost"
            while limits := self._limits(min(target, self._cost)):
                total = sum(self._known(part).weight for part in limits)
                done = 0
                jobs = {
                    part: (self._rules, self._branching, part, limit, self._params)
                    for part, limit in limits.items()
                }
                for part, (bound, subtree) in runner.run(_raise_bound, jobs):
                    self._journal.record((self._rules, part), [bound, subtree])
                    known = self._known(part)
                    self.jobs_done += 1
                    known.bound = bound
                    known.subtree = subtree
                    done += known.weight
                    self._keep_if_better(part.opening)
                    progress(stage, done, total)

    @property
    def _lower_bound(self) -> int:
        return min([self._cost, *map(self._bound, self._parts)])

    def _known(self, part: _Part) -> _Known:
        return self._parts[part.opening][part]

    def _bound(self, opening: int) -> int:
        return sum(known.bound for known in self._parts[opening].values())

    def _limits(self, target: int) -> dict[_Part, int]:
        """Share what each opening lacks among its open parts, and list the heaviest first."""
        limits = dict[_Part, int]()
        for opening, parts in self._parts.items():
            if (lack := target - self._bound(opening)) > 0:
                unsolved = {part: known for part, known in parts.items() if not known.subtree}
                weight = sum(known.weight for known in unsolved.values())
                for part, known in unsolved.items():
                    limits[part] = known.bound + _divide_up(lack * known.weight, weight)
        return dict(sorted(limits.items(), key=lambda item: -self._known(item[0]).weight))

    def _first_bounds(
        self, search: Search, opening: int, by_parts: bool
    ) -> Iterator[tuple[_Part, _Known]]:
        """Yield the parts of an opening, with the bounds of their sizes or those of the journal."""
        costs = self._workspace.costs
        problem = self._workspace.problem
        try_probes(search, np.array([opening]), np.zeros(len(problem.probes), np.int64), 0)
        parts = search.stack.parts[1, : root_of(search)["parts"]]
        whole = int(costs.weights.sum())
        sums = [(None, whole, int(parts["bound"].sum()))]
        if by_parts:
            sums = parts[["feedback", "weight", "bound"]].tolist()
            found = whole - int(parts["weight"].sum())
            alone: Subtree = [-1], [0], [list(problem.probe(opening))]
            yield _Part(opening, self._rules.packing.win), _Known(found, found * costs.step, alone)
        for feedback, weight, bound in sums:
            part = _Part(opening, feedback)
            saved = self._journal.result((self._rules, part))
            yield part, _Known(weight, *saved or [bound + costs.step * weight])

    def _keep_if_better(self, opening: int) -> None:
        """Make the opening's strategy the book, if all its parts are solved and it costs less."""
        subtrees = [known.subtree for known in self._parts[opening].values()]
        if self._bound(opening) >= self._cost or not all(subtrees):
            return
        parents = [-1]
        feedbacks = [0]
        probes = [list(self._workspace.problem.probe(opening))]
        for own_parents, own_feedbacks, own_probes in filter(None, subtrees):
            offset = len(parents) - 1
            parents += [parent + offset if parent else 0 for parent in own_parents[1:]]
            feedbacks += own_feedbacks[1:]
            probes += own_probes[1:]
        self.book = Book(
            self._rules, np.array(parents), np.array(feedbacks), np.array(probes, np.uint8)
        )
        self._cost = self._bound(opening)


def has_begun_proof(journal: Journal, rules: Rules) -> bool:
    return journal.result((rules, _BY_PARTS)) is not None


def check_provable(rules: Rules) -> None:
    """Raise PreconditionError, with the reason, if no book for these rules can be proven."""
    problem = whole_problem(rules, ())
    costs = best_score(problem)
    if not problem.has_every_probe:
        raise PreconditionError("a proof has to try every probe, and these are too many to list")
    if costs.is_rounded:
        raise PreconditionError("a proof needs weights in exact ratios, such as whole numbers")
    if not costs.is_faithful:
        raise PreconditionError("a proof needs a scoring in which no loss earns more than a win")


@lru_cache(maxsize=1)
def _workspace_for(rules: Rules) -> Workspace:
    problem = whole_problem(rules, ())
    return Workspace(problem, best_score(problem), Stop())


def _new_search(rules: Rules, branching: int) -> Search:
    search = _workspace_for(rules).new_search()
    root_of(search)["branching"] = branching
    search.control["width"] = FULL_WIDTH
    return search


def _raise_bound(
    rules: Rules, branching: int, part: _Part, limit: int, params: BookParams, stop: Stop | None
) -> tuple[int, Subtree | None]:
    """Prove that the part costs `limit` or more, or else give its cost and its best strategy."""
    problem = _workspace_for(rules).problem
    stop = stop or Stop()
    search = _new_search(rules, branching)._replace(stop=stop.flag)
    if part.feedback is not None:
        feedbacks = feedbacks_to(rules.packing, problem.probe(part.opening), problem.pool.codes)
        members = search.stack.members[0]
        root = root_of(search)
        own = members[feedbacks[members] == part.feedback]
        members[: len(own)] = own
        root["size"] = len(own)
        root["weight"] = search.stack.secrets["weight"][own].sum()
    worker = Worker(search, SearchParams(max_memo_slots=params.memo_slots))
    worker.todo = np.array([part.opening])
    costs = worker.advance(np.full(len(problem.probes), UNBOUNDED), lambda _: limit, UNBOUNDED // 2)
    cost = int(costs[part.opening])
    plan = play_out(worker.search, part.opening, SEARCHED) if cost < limit else None
    if stop.is_set:
        raise InterruptedError("the proof was stopped")
    if worker.control["cuts"] or (cost < limit and not plan):
        raise PreconditionError("the game is too deep for a proof")
    if not plan:
        return limit, None
    probes = problem.probes[plan.nodes["probe"]]
    return cost, (plan.nodes["parent"].tolist(), plan.nodes["feedback"].tolist(), probes.tolist())


def _divide_up(dividend: int, divisor: int) -> int:
    """Divide and round up, exactly, since a cost may be too large for a float."""
    return -(-dividend // divisor)
