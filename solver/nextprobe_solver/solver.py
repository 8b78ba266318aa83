"""The library's front door."""

import contextlib
import importlib
import logging
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from nextprobe_solver.advice.books.shelf import Shelf
from nextprobe_solver.advice.budget import Budget, budget_for
from nextprobe_solver.advice.choice import Choice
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
from nextprobe_solver.game.legality import fits, is_secret, may_advise
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Code
from nextprobe_solver.messages import state_message
from nextprobe_solver.states import state_of
from nextprobe_solver.stop import Stop
from nextprobe_solver.table.cache import kernel_cache

if TYPE_CHECKING:
    from nextprobe_solver.advice.advisor import Advisor

log = logging.getLogger(__name__)

_CACHE_BYTES = 128 << 20
_SEARCHES = Strategy.BEST_SCORE, Strategy.FEWEST_WORST_CASE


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
        codes, has_more, lister = page_of(notebook, found, after, size, stop)
        if has_more and not len(codes) and not stop.is_set:
            # The same request would get no further, so a client must not be told to ask again.
            status, has_more = _unfinished(status), False
        elif has_more and len(codes) < size:
            short = f"{stop.cause} before the page was full."
            status = replace(status, warnings=(*status.warnings, short), cut_short=stop.is_set)
        listed, count = tuple(map(tuple, codes.tolist())), found.count(notebook)
        if listed and after is None and not has_more:
            count = Count(len(listed))
            status = replace(status, message=state_message(notebook, status.state, count, stop))
        return CandidatePage(status, listed, count, has_more, lister)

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
        return self._advice(notebook, Strategy(strategy), budget, limit, engine, stop or Stop())[0]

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
    ) -> tuple[Advice, list[Choice]]:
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
    ) -> tuple[Advice, list[Choice]]:
        """Every probe that is suggested or graded as best leaves through here."""
        found, status = self._survey(notebook, engine, stop)
        choices, suggestions, warnings = list[Choice](), list[Suggestion](), list[str]()
        if advisor := self._advisor(notebook, found, status, budget, stop):
            choices, warnings = advisor.choose(strategy, limit)
            suggestions = _legal_only(notebook, advisor.describe(choices, strategy))
            status = replace(status, cut_short=stop.is_set)
        if not suggestions and _needs_a_probe(notebook, status.state, stop):
            suggestions = _legal_only(notebook, _any_suggestion(notebook, found))
            if not suggestions:
                warnings.append("No probe was found that the rules allow and no row has played.")
        elif (
            suggestions
            and strategy not in _SEARCHES
            and notebook.probes_left == 1
            and not suggestions[0].is_candidate
        ):
            warnings.append("This is the last probe, and the rule prefers one that cannot win.")
        status = replace(status, warnings=(*status.warnings, *warnings))
        choices = [c for c in choices if any(c.probe == each.probe for each in suggestions)]
        outlook = suggestions[0].outlook if suggestions else None
        is_proven = outlook is not None and outlook.basis is Basis.OPTIMAL
        return Advice(
            status, tuple(suggestions), found.count(notebook), is_proven, found.engine
        ), choices

    def _grade(
        self, stop: Stop, notebook: Notebook, probe: Code | None, budget: Budget, onward: Budget
    ) -> Grade | None:
        """With no probe, grade the best one."""

        def compute() -> Grade | None:
            from nextprobe_solver.advice.grading import grade

            best = self._advice(notebook, Strategy.BEST_SCORE, budget, 1, None, stop)[1]
            advisor = self._advisor(notebook, *self._survey(notebook, None, stop), onward, stop)
            return grade(advisor, best[0], probe or best[0].probe) if best and advisor else None

        return self._cache.get(notebook, (probe, budget, onward), stop, compute, lambda _: 1_000)

    def _advisor(
        self, notebook: Notebook, found: Candidates, status: Status, budget: Budget, stop: Stop
    ) -> "Advisor | None":
        if not (aim := aim_of(notebook, found, status.state, stop)):
            return None
        from nextprobe_solver.advice.advisor import Advisor

        book = self._shelf.book_for(notebook.rules)
        return Advisor(notebook, aim, book, budget, self._threads, stop)


def _legal_only(notebook: Notebook, suggestions: list[Suggestion]) -> list[Suggestion]:
    """No path should make an illegal probe, so one that gets here is logged as our fault."""
    legal = [each for each in suggestions if may_advise(notebook, each.probe)]
    if len(legal) < len(suggestions):
        log.error("An illegal probe was chosen and then dropped; please report this fault")
    return legal


def _needs_a_probe(notebook: Notebook, state: NotebookState, stop: Stop) -> bool:
    """A last probe is not thrown away on a guess where asking again could find a candidate."""
    least = 2 if stop.is_set and state is NotebookState.UNDECIDED else 1
    has_probes = notebook.probes_left is None or notebook.probes_left >= least
    return state in (NotebookState.OPEN, NotebookState.UNDECIDED) and has_probes


def _any_suggestion(notebook: Notebook, found: Candidates) -> list[Suggestion]:
    from nextprobe_solver.advice.last_probe import some_probes

    rules, near = notebook.rules, found.codes if found.nearest is None else found.nearest
    reason = "It is legal, but no candidate was found by which to judge it."
    probes = map(tuple, some_probes(notebook, near)[:1].tolist())
    return [
        Suggestion(
            p, is_secret(rules, p) and fits(rules, notebook.rows, p), None, None, None, reason
        )
        for p in probes
    ]


def _unfinished(status: Status) -> Status:
    message = "The budget ran out before the next candidate was found or shown not to exist."
    warnings = *status.warnings, "The list ends here, though more candidates may follow."
    return replace(status, state=NotebookState.UNDECIDED, message=message, warnings=warnings)
