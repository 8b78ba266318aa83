"""A memory carries what a player has learnt of a game's dictionary from one game to the next."""

import os
import reprlib
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from nextprobe.errors import BadRequestError, bad_argument
from nextprobe.memory_file import Contents, MemoryFile
from nextprobe.spelling import game_key, word_of


class Recollection(NamedTuple):
    """These are the remembered words of one game, sorted and in lower case."""

    rejected_words: tuple[str, ...]
    known_words: tuple[str, ...]


class Memory:
    """A memory holds the words that each game has refused or accepted. A `Client` adds to it.

    With a `path` they are kept in that file, which threads and processes may share. A file that is
    damaged, or cannot be read or written, raises `BadRequestError` and is left as it is.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self._file = None if path is None else MemoryFile(Path(path))
        self._contents: Contents = {}
        self._lock = threading.Lock()
        if self._file:
            self._file.read()  # A damaged file is refused before any call.

    def recall(self, game: str, length: int = 5) -> Recollection:
        """Return the words of that length that the game has refused or accepted."""
        with self._lock:
            contents = self._file.read() if self._file else self._contents
            seen = sorted(contents.get((game_key(game), length), {}).items())
        return Recollection(
            tuple(word for word, is_known in seen if not is_known),
            tuple(word for word, is_known in seen if is_known),
        )

    def learn(
        self, game: str, *, rejected_words: Iterable[str] = (), known_words: Iterable[str] = ()
    ) -> None:
        """Record words as refused or accepted, replacing any earlier record of the same words."""
        if not (name := game_key(game)):
            raise _refusal("game", game, "is not a game's name")
        rejected = _read_words(rejected_words, "rejected_words")
        known = _read_words(known_words, "known_words")
        if both := rejected & known:
            raise _refusal("known_words", min(both), "is among the rejected words too")

        def update(contents: Contents) -> None:
            for word in rejected | known:
                contents.setdefault((name, len(word)), {})[word] = word in known

        with self._lock:
            if self._file:
                self._file.change(update)
            else:
                update(self._contents)


def _read_words(words: Iterable[str], field: str) -> set[str]:
    if isinstance(words, str) or not isinstance(words, Iterable):
        raise _refusal(field, words, "is not a list of words")
    read = set()
    for word in words:
        if not word_of(word):
            raise _refusal(field, word, "is not a word of the letters A to Z")
        read.add(word_of(word))
    return read


def _refusal(field: str, value: object, problem: str) -> BadRequestError:
    return bad_argument(field, f"{reprlib.repr(value)} {problem}")
