"""The library's front door."""

import contextlib
import importlib
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from nextprobe_solver.advice.books.shelf import Shelf
from nextprobe_solver.advice.budget import Budget, budget_for
from nextprobe_solver.aim import aim_of
from nextprobe_solver.answer_cache import AnswerCache
from nextprobe_solver.answers import (
    Advice,
    Basis,
    CandidatePage,
    Check,
    Count,
    Effort,
    Engine,
    Facts,
    Grade,
    NotebookState,
    Review,
    Status,
    Strategy,
    Suggestion,
)
from nextprobe_solver.candidates import Candidates, find_candidates, page_of
from nextprobe_solver.cores import usable_cores
from nextprobe_solver.facts import deduce
from nextprobe_solver.game.catalog import Catalog
from nextprobe_solver.game.errors import InputError, show
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Code
from nextprobe_solver.messages import state_message
from nextprobe_solver.states import state_of
from nextprobe_solver.stop import Stop
from nextprobe_solver.table.cache import kernel_cache

if TYPE_CHECKING:
    from nextprobe_solver.advice.advisor import Advisor

_CACHE_BYTES = 128 << 20


class Solver:
    """Answers questions about notebooks. One solver may serve many threads.

    `books_dir` holds books besides the built-in ones. `threads` is how many each search may use,
    which changes the speed, never the answer.
    """

    def __init__(
        self,
        catalog: Catalog | None = None,
        *,
        books_dir: Path | None = None,
        threads: int | None = None,
    ) -> None:
        self.catalog = catalog or Catalog()
        self._shelf = Shelf(self.catalog, books_dir)
        self._threads = threads or usable_cores()
        self._cache = AnswerCache(_CACHE_BYTES)

    def list_candidates(
        self,
        notebook: Notebook,
        *,
        page_size: int = 100,
        after: Code | None = None,
        engine: Engine | None = None,
        stop: Stop | None = None,
    ) -> CandidatePage:
        """The candidates in order, from the one that follows `after`."""
        if page_size < 1:
            raise InputError(f"{show(page_size)} is not a page size; give 1 or more", "page_size")
        stop = stop or Stop()
        found, status = self._survey(notebook, engine, stop)
        size = min(page_size, self.catalog.limits.max_page_size)
        codes, has_more = page_of(notebook, found, after, size, stop)
        if has_more and not len(codes) and not stop.is_set:
            # The same request would get no further, so a client must not be told to ask again.
            status, has_more = _unfinished(status), False
        elif has_more and len(codes) < size:
            short = "The budget ran out before the page was full."
            status = replace(status, warnings=(*status.warnings, short), cut_short=stop.is_set)
        listed, count = tuple(map(tuple, codes.tolist())), found.count(notebook)
        if listed and after is None and not has_more:
            count = Count(len(listed))
            status = replace(status, message=state_message(notebook, status.state, count, stop))
        return CandidatePage(status, listed, count, has_more, found.engine)

    def suggest_probe(
        self,
        notebook: Notebook,
        *,
        strategy: Strategy = Strategy.BEST_SCORE,
        effort: Effort = Effort.NORMAL,
        limit: int = 1,
        engine: Engine | None = None,
        stop: Stop | None = None,
    ) -> Advice:
        """Up to `limit` probes, best first."""
        self.catalog.limits.check_suggestions(limit)
        budget = budget_for(notebook, Effort(effort), self.catalog.limits)
        return self._advice(notebook, Strategy(strategy), budget, limit, engine, stop or Stop())

    def check_notebook(
        self, notebook: Notebook, *, secret: Code | None = None, stop: Stop | None = None
    ) -> Check:
        """Whether the rows can all be right, of `secret` if one is given, and if not, why."""
        from nextprobe_solver.explain.checking import check

        stop = stop or Stop()
        found, status = self._survey(notebook, None, stop, names_conflict=False)
        return check(notebook, found, status, secret, stop)

    def deduce_facts(self, notebook: Notebook, *, stop: Stop | None = None) -> Facts:
        """What each position can still hold, and how often each symbol can occur."""
        stop = stop or Stop()
        return deduce(notebook, *self._survey(notebook, None, stop), stop)

    def review_notebook(
        self, notebook: Notebook, *, effort: Effort = Effort.NORMAL, stop: Stop | None = None
    ) -> Review:
        """Each row's regret and luck."""
        from nextprobe_solver.review import Reviewer

        stop = stop or Stop()
        survey, grade = partial(self._survey, engine=None, stop=stop), partial(self._grade, stop)
        return Reviewer(survey, grade, Effort(effort), self.catalog.limits, stop).review(notebook)

    def warm_up(self) -> None:
        """Compile the kernels, or load them from disk, so that no question has to wait for it."""
        catalog = Catalog()
        for game, rows in [
            (catalog.game("codebreaker"), ["RRGB=1,1"]),
            (catalog.game("word-guess"), ["trade=BYBBG"]),
            (catalog.game(rules={"length": 7, "alphabet_size": 9}), []),
        ]:
            notebook = catalog.notebook(game, rows)
            budget = budget_for(notebook, Effort.QUICK, catalog.limits)
            for strategy in (Strategy.BEST_SCORE, Strategy.KNUTH):
                self._advise(notebook, strategy, budget, 1, None, Stop())
        # Loading CP-SAT takes a good part of a second, and no stop can shorten it.
        importlib.import_module("nextprobe_solver.cpsat.listing")
        with contextlib.suppress(OSError):
            (kernel_cache() / "complete").touch()

    @staticmethod
    def kernels_are_cached() -> bool:
        """Whether `warm_up` has compiled the kernels on this machine before."""
        return (kernel_cache() / "complete").exists()

    def _survey(
        self, notebook: Notebook, engine: Engine | None, stop: Stop, *, names_conflict: bool = True
    ) -> tuple[Candidates, Status]:
        def compute() -> tuple[Candidates, NotebookState]:
            found = find_candidates(notebook, engine and Engine(engine), stop)
            return found, state_of(notebook, found, stop)

        cached = partial(self._cache.get, notebook)
        found, state = cached(engine, stop, compute, lambda survey: 3 * survey[0].codes.nbytes)
        describe = partial(state_message, notebook, state, found.count(notebook), stop)
        if state is not NotebookState.CONTRADICTORY:
            message = describe()
        else:
            message = cached("conflict", stop, describe, len) if names_conflict else ""
        warnings = notebook.warnings
        if state is NotebookState.CONTRADICTORY and notebook.game.round_hint:
            warnings += (notebook.game.round_hint,)
        is_unfinished = not found.is_complete or state is NotebookState.UNDECIDED
        return found, Status(state, message, warnings, is_unfinished and stop.is_set)

    def _advice(
        self,
        notebook: Notebook,
        strategy: Strategy,
        budget: Budget,
        limit: int,
        engine: Engine | None,
        stop: Stop,
    ) -> Advice:
        question = strategy, budget, limit, engine
        advise = partial(self._advise, notebook, *question, stop)
        return self._cache.get(notebook, question, stop, advise, lambda _: 1_000 * (1 + limit))

    def _advise(
        self,
        notebook: Notebook,
        strategy: Strategy,
        budget: Budget,
        limit: int,
        engine: Engine | None,
        stop: Stop,
    ) -> Advice:
        found, status = self._survey(notebook, engine, stop)
        suggestions: list[Suggestion] = []
        if advisor := self._advisor(notebook, found, status, budget, stop):
            suggestions, warnings = advisor.suggest(strategy, limit)
            status = replace(status, warnings=(*status.warnings, *warnings), cut_short=stop.is_set)
        outlook = suggestions[0].outlook if suggestions else None
        is_proven = outlook is not None and outlook.basis is Basis.OPTIMAL
        return Advice(status, tuple(suggestions), found.count(notebook), is_proven, found.engine)

    def _grade(
        self, stop: Stop, notebook: Notebook, probe: Code, budget: Budget, onward: Budget
    ) -> Grade | None:
        def compute() -> Grade | None:
            from nextprobe_solver.advice.grading import grade

            best = self._advice(notebook, Strategy.BEST_SCORE, budget, 1, None, stop).suggestions
            advisor = self._advisor(notebook, *self._survey(notebook, None, stop), onward, stop)
            return grade(advisor, best[0], probe) if best and advisor else None

        return self._cache.get(notebook, (probe, budget, onward), stop, compute, lambda _: 1_000)

    def _advisor(
        self, notebook: Notebook, found: Candidates, status: Status, budget: Budget, stop: Stop
    ) -> "Advisor | None":
        if not (aim := aim_of(notebook, found, status.state, stop)):
            return None
        from nextprobe_solver.advice.advisor import Advisor

        book = self._shelf.book_for(notebook.rules)
        return Advisor(notebook, aim, book, budget, self._threads, stop)


def _unfinished(status: Status) -> Status:
    message = "The budget ran out before the next candidate was found or shown not to exist."
    warnings = *status.warnings, "The list ends here, though more candidates may follow."
    return replace(status, state=NotebookState.UNDECIDED, message=message, warnings=warnings)
