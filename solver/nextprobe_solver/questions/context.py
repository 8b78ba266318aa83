"""What the answer to one question may draw on: the solver's cache, books, limits and threads."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from cachetools import LRUCache

from nextprobe_solver.advice.books.files import BookIndex
from nextprobe_solver.advice.budget import Budget, budget_for
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.engines.protocol import CandidateEngine
from nextprobe_solver.model.answers import Effort, Engine
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.questions.params import Params

_Answer = TypeVar("_Answer")

_LARGEST_SHARE = 1 / 4
"""One answer may take this share of the cache. A larger one would push out too many others."""


class _Key:
    """The cache hashes a key many times, so the hash is worked out once."""

    def __init__(self, *values: Hashable) -> None:
        self._values, self._hash = values, hash(values)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Key) and self._values == other._values


class AnswerCache:
    """Whole answers are shared between requests, within a bound on memory."""

    def __init__(self, max_bytes: int) -> None:
        self._entries: LRUCache[Hashable, tuple[Any, int]] = LRUCache(max_bytes, lambda e: e[1])
        self._lock = threading.Lock()

    def get(
        self,
        notebook: Notebook,
        question: Hashable,
        stop: Stop,
        compute: Callable[[], _Answer],
        bytes_of: Callable[[_Answer], int],
    ) -> _Answer:
        """Give the stored answer, or a new one, which is kept unless it may have been cut short."""
        # Equal constraints may be typed differently, and an answer's message quotes them.
        # Rejecting a string that the lexicon lacks leaves a notebook equal, but not its advice.
        rejected = b"" if notebook.rejected is None else notebook.rejected.tobytes()
        key = _Key(notebook, question, _constraint_texts(notebook), rejected)
        with self._lock:
            entry = self._entries.get(key)
        if entry:
            stored: _Answer = entry[0]
            return stored
        answer = compute()
        size = bytes_of(answer) + _bytes_of(notebook)
        if not stop.is_set and size <= self._entries.maxsize * _LARGEST_SHARE:
            with self._lock:
                self._entries[key] = (answer, size)
        return answer


@dataclass(frozen=True)
class Context:
    cache: AnswerCache
    books: BookIndex
    limits: Limits
    threads: int
    stop: Stop
    params: Params

    def budget_for(self, notebook: Notebook, effort: Effort) -> Budget:
        return budget_for(notebook, effort, self.limits, self.params.advice.budget)

    def engine(
        self,
        rules: Rules,
        forced: Engine | None = None,
        budget: float | None = None,
        *,
        for_witnesses: bool = False,
    ) -> CandidateEngine:
        """Choose an engine as `choose_engine` does, with this question's stop and thresholds."""
        params = self.params.engines
        return choose_engine(
            rules, self.stop, forced, budget, for_witnesses=for_witnesses, params=params
        )


def _constraint_texts(notebook: Notebook) -> tuple[str, ...]:
    rules = notebook.rules
    constraints = *notebook.constraints, *rules.secret_constraints, *rules.probe_constraints
    return tuple(each.text for each in constraints)


def _bytes_of(notebook: Notebook) -> int:
    """Estimate, from above, the memory that a key keeps alive."""
    rules, words = notebook.rules, notebook.rules.words
    rows = len(notebook.rows) * (500 + 16 * rules.length) + 300 * len(notebook.warnings)
    rows += sum(300 * len(text) for text in _constraint_texts(notebook))
    word_list = words.probes.nbytes + words.secrets.nbytes + 16 * len(words.probes) if words else 0
    rejected = 0 if notebook.rejected is None else 2 * notebook.rejected.nbytes
    names = sum(100 + 4 * len(name) for name in rules.alphabet)
    rows += len(notebook.boards) * len(notebook.rows) * (500 + 16 * rules.length)
    return 2_000 + names + rows + word_list + rejected
