"""Shares answers and values between requests, within a bound on memory."""

import threading
from collections import Counter
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from nextprobe_solver.base.stop import Stop
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.rules import WordList

_Answer = TypeVar("_Answer")

_LARGEST_SHARE = 1 / 4
"""One answer may take this share of the cache. A larger one would push out too many others."""

_BYTES_PER_VALUE = 1_500


class _Key:
    """The cache hashes a key many times, so the hash is worked out once."""

    def __init__(self, *values: Hashable) -> None:
        self._values = values
        self._hash = hash(values)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Key) and self._values == other._values


class _Entry(NamedTuple):
    answer: Any
    size: int
    words: WordList | None
    """Its key keeps this list alive."""


class AnswerCache:
    """Keeps the most recently used answers. A word list counts once, however many share it."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._entries: LRUCache[Hashable, _Entry] = LRUCache(2 * max_bytes, lambda e: e.size)
        self._holders = Counter[int]()
        """So many entries keep each list alive. Equal lists may be apart, so this goes by id."""
        self._list_bytes = 0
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
        key = _key_for(notebook, question)
        if entry := self.look_up(key):
            stored: _Answer = entry.answer
            return stored
        answer = compute()
        if not stop.is_set:
            size = bytes_of(answer) + _bytes_of(notebook)
            self.store(key, _Entry(answer, size, notebook.rules.words))
        return answer

    def shelf(self, notebook: Notebook, question: Hashable, stop: Stop) -> "Shelf":
        return Shelf(self, notebook, question, stop)

    def look_up(self, key: Hashable) -> _Entry | None:
        with self._lock:
            return self._entries.get(key)

    def store(self, key: Hashable, entry: _Entry) -> None:
        """Keep an entry, unless it is too large, and drop the oldest ones to make room."""
        list_bytes = _bytes_of_list(entry.words)
        if entry.size + list_bytes > self._max_bytes * _LARGEST_SHARE:
            return
        with self._lock:
            if key in self._entries:
                return
            self._entries[key] = entry
            self._holders[id(entry.words)] += 1
            if self._holders[id(entry.words)] == 1:
                self._list_bytes += list_bytes
            while self._entries.currsize + self._list_bytes > self._max_bytes:
                self._release(self._entries.popitem()[1].words)

    def _release(self, words: WordList | None) -> None:
        self._holders[id(words)] -= 1
        if not self._holders[id(words)]:
            del self._holders[id(words)]
            self._list_bytes -= _bytes_of_list(words)


class Shelf:
    """The part of a cache for small values that belong to one question about one notebook."""

    def __init__(
        self, cache: AnswerCache, notebook: Notebook, question: Hashable, stop: Stop
    ) -> None:
        self._cache = cache
        self._key = _key_for(notebook, question)
        self._size = _BYTES_PER_VALUE + _bytes_of(notebook)
        self._words = notebook.rules.words
        self._stop = stop

    def get(self, key: Hashable) -> Any:
        entry = self._cache.look_up((self._key, key))
        return entry.answer if entry else None

    def put(self, key: Hashable, value: object) -> None:
        """Keep a value, unless a stop may have cut it short."""
        if not self._stop.is_set:
            self._cache.store((self._key, key), _Entry(value, self._size, self._words))


def _key_for(notebook: Notebook, question: Hashable) -> _Key:
    # Equal constraints may be typed differently, and an answer's message quotes them.
    # Rejecting a string that the lexicon lacks leaves a notebook equal, but not its advice.
    rejected = b"" if notebook.rejected is None else notebook.rejected.tobytes()
    return _Key(notebook, question, _constraint_texts(notebook), rejected)


def _constraint_texts(notebook: Notebook) -> tuple[str, ...]:
    rules = notebook.rules
    constraints = *notebook.constraints, *rules.secret_constraints, *rules.probe_constraints
    return tuple(each.text for each in constraints)


def _bytes_of(notebook: Notebook) -> int:
    """Estimate, from above, the memory that a key keeps alive, apart from its word list."""
    rules = notebook.rules
    rows = (1 + len(notebook.boards)) * len(notebook.rows) * (500 + 16 * rules.length)
    texts = 300 * (len(notebook.warnings) + sum(map(len, _constraint_texts(notebook))))
    rejected = 0 if notebook.rejected is None else 2 * notebook.rejected.nbytes
    names = 100 * rules.alphabet_size + 4 * sum(map(len, rules.alphabet))
    lists = {board.possible_secrets for board in (notebook, *notebook.boards)}
    possible = sum(each.codes.nbytes for each in lists if each)
    return 2_000 + names + rows + texts + rejected + possible


def _bytes_of_list(words: WordList | None) -> int:
    return words.probes.nbytes + words.secrets.nbytes + 32 * len(words.probes) if words else 0
