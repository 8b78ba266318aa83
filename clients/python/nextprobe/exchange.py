"""Requests that go out with what a memory holds, and what their answers add to it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Generic, NamedTuple, Protocol, TypeVar

from nextprobe.errors import NextprobeError
from nextprobe.memory import Memory
from nextprobe.spelling import game_key, word_of, word_played
from nextprobe.v1 import solver_pb2 as pb


class _Question(Protocol):
    @property
    def notebook(self) -> pb.Notebook: ...


class Answer(Protocol):
    @property
    def state(self) -> int: ...


Request = TypeVar("Request", bound=_Question)

_Words = dict[str, bool]
"""Whether each is in the dictionary."""


class _Lesson(NamedTuple):
    dictionary: tuple[str, int]
    played: _Words
    given: _Words


def guessed_length(lengths: Mapping[str, int], game: pb.Game) -> int | None:
    """The length of the game's words, or None unless its dictionary is guessed."""
    if game.rules.words.secrets or not (own := lengths.get(game_key(game.name))):
        return None
    return game.rules.length or own


class Exchange(Generic[Request]):
    """`lengths` are those of the games that guess their dictionary. Send `requests`, then `learn`.

    The requests that were given are left as they are.
    """

    def __init__(
        self, requests: Iterable[Request], memory: Memory | None, lengths: Mapping[str, int]
    ) -> None:
        self.requests = list(requests)
        self._memory = memory
        self._recalled: dict[tuple[str, int], _Words] = {}
        self._lessons: dict[int, _Lesson] = {}
        for index, request in enumerate(self.requests):
            if memory and (length := guessed_length(lengths, request.notebook.game)):
                self._lessons[index] = lesson = _lesson(request.notebook, length)
                self.requests[index] = _with_words(request, self._recall(memory, lesson), lesson)

    @property
    def has_news(self) -> bool:
        return bool(self._lessons)

    def learn(self, answers: Iterable[Answer | NextprobeError]) -> None:
        """Nothing is learnt from a request that failed, nor from a second set of answers."""
        news: dict[tuple[str, int], _Words] = defaultdict(dict)
        for index, answer in enumerate(answers):
            lesson = self._lessons.pop(index, None)
            if lesson and not isinstance(answer, NextprobeError):
                # Rows that contradict each other hold a typo, which must not be kept for good.
                if answer.state != pb.NOTEBOOK_STATE_CONTRADICTORY:
                    news[lesson.dictionary] |= lesson.played
                news[lesson.dictionary] |= lesson.given
        for (game, length), words in news.items():
            if self._memory and not words.items() <= self._recalled[game, length].items():
                rejected, known = _apart(words)
                self._memory.learn(game, rejected_words=rejected, known_words=known)

    def _recall(self, memory: Memory, lesson: _Lesson) -> _Words:
        if lesson.dictionary not in self._recalled:
            rejected, known = memory.recall(*lesson.dictionary)
            words = dict.fromkeys(rejected, False) | dict.fromkeys(known, True)
            self._recalled[lesson.dictionary] = words
        return self._recalled[lesson.dictionary]


def _lesson(notebook: pb.Notebook, length: int) -> _Lesson:
    probes = (word_played(row.probe) for row in notebook.rows)
    played = {word: True for word in probes if len(word) == length}
    given = dict.fromkeys(map(word_of, notebook.known_words), True)
    given |= dict.fromkeys(map(word_of, notebook.rejected_words), False)
    return _Lesson((game_key(notebook.game.name), length), played, given)


def _with_words(request: Request, recalled: _Words, lesson: _Lesson) -> Request:
    # The rows' words are sent at once, so that the next page's request is the same notebook.
    # The caller's own words stay first and as typed, so that an error's index is the caller's.
    sent, seen = deepcopy(request), recalled | lesson.played
    rejected, known = _apart({word: seen[word] for word in seen if word not in lesson.given})
    sent.notebook.rejected_words.extend(rejected)
    sent.notebook.known_words.extend(known)
    return sent


def _apart(words: _Words) -> tuple[list[str], list[str]]:
    return [word for word in words if not words[word]], [word for word in words if words[word]]
