"""This module adds a memory's words to requests, and stores the words that the calls reveal."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from typing import Generic, NamedTuple, Protocol, TypeVar

from nextprobe.connection import AsyncConnection
from nextprobe.errors import BadRequestError, NextprobeError
from nextprobe.memory import Memory
from nextprobe.shared_games import game_of
from nextprobe.spelling import game_key, word_of
from nextprobe.v1 import solver_pb2 as pb


class _HasNotebook(Protocol):
    @property
    def notebook(self) -> pb.Notebook: ...


class _HasState(Protocol):
    @property
    def state(self) -> int: ...


class _Service(Protocol):
    def list_games(self, request: pb.ListGamesRequest) -> pb.ListGamesResponse: ...

    def read_notebook(self, request: pb.ReadNotebookRequest) -> pb.ReadNotebookResponse: ...


_Request = TypeVar("_Request", bound=_HasNotebook)
_Response = TypeVar("_Response", bound=_HasState)

_Words = dict[str, bool]
"""This maps a word to whether it is in the game's dictionary."""


class _NotebookWords(NamedTuple):
    """A notebook reveals words of one dictionary: those played, and those that the caller gave.

    Of the played words, `trusted` has those whose rows are whole and may not be wrong.
    """

    dictionary: tuple[str, int]
    played: _Words
    trusted: _Words
    given: _Words


class Exchange(Generic[_Request]):
    """An exchange holds `requests` with the remembered words added. Send them, then call `learn`.

    `games` maps each game whose dictionary is guessed to its rules. Only requests about those
    games gain words, and they are copied first. `readings` has the service's reading of a
    request's rows, by its index. Rows that the service refused have none, and it is left to the
    request itself to fail on them. `shared` is the game of their batch, if they are in one.
    """

    def __init__(
        self,
        requests: Iterable[_Request],
        memory: Memory | None,
        games: Mapping[str, pb.Rules],
        readings: Mapping[int, pb.ReadNotebookResponse],
        shared: pb.Game | None = None,
    ) -> None:
        self.requests = list(requests)
        self._memory = memory
        self._recalled: dict[tuple[str, int], _Words] = {}
        self._pending: dict[int, _NotebookWords] = {}
        for index, request in enumerate(self.requests):
            game = game_of(request.notebook, shared)
            if memory and (length := _guessed_length(games, game)):
                reading = readings.get(index, pb.ReadNotebookResponse())
                words = _words_in(request, (game_key(game.name), length), reading)
                self._pending[index] = words
                recalled = self._recall(memory, words.dictionary)
                self.requests[index] = _with_words(request, recalled, words)

    def learn(self, responses: Iterable[_HasState | NextprobeError]) -> None:
        """Store the words of each request that succeeded. A second call stores nothing."""
        learnt: dict[tuple[str, int], _Words] = defaultdict(dict)
        for index, response in enumerate(responses):
            seen = self._pending.pop(index, None)
            if seen and not isinstance(response, NextprobeError):
                # Rows that contradict each other may hold a mistyped word, so they are not stored.
                if response.state != pb.NOTEBOOK_STATE_CONTRADICTORY:
                    learnt[seen.dictionary] |= seen.trusted
                learnt[seen.dictionary] |= seen.given
        for (game, length), words in learnt.items():
            if self._memory and not words.items() <= self._recalled[game, length].items():
                rejected, known = _rejected_and_known(words)
                self._memory.learn(game, rejected_words=rejected, known_words=known)

    async def learn_in_thread(self, responses: Iterable[_HasState | NextprobeError]) -> None:
        """Run `learn` in a thread, because another process may have locked the memory's file."""
        if self._pending:
            await asyncio.to_thread(self.learn, responses)

    def _recall(self, memory: Memory, dictionary: tuple[str, int]) -> _Words:
        if dictionary not in self._recalled:
            rejected, known = memory.recall(*dictionary)
            self._recalled[dictionary] = dict.fromkeys(rejected, False) | dict.fromkeys(known, True)
        return self._recalled[dictionary]


class Remembering:
    """This applies a memory to calls to `service`, which lists the games and reads the rows."""

    def __init__(self, service: _Service, memory: Memory | None) -> None:
        self._service = service
        self._memory = memory

    def call(self, rpc: Callable[[_Request], _Response], request: _Request) -> _Response:
        """Send a request with the remembered words, and store its own words if it succeeds."""
        exchange = self.prepare([request])
        response = rpc(*exchange.requests)
        exchange.learn([response])
        return response

    def prepare(
        self, requests: Sequence[_Request], shared: pb.Game | None = None
    ) -> Exchange[_Request]:
        if self._memory is None:
            return Exchange(requests, None, {}, {})
        readings = {}
        for index, request in _requests_to_read(requests, self._games, shared):
            with suppress(BadRequestError):
                readings[index] = self._service.read_notebook(request)
        return Exchange(requests, self._memory, self._games, readings, shared)

    def guessed_length(self, game: pb.Game) -> int | None:
        """Return the length of the game's words if its dictionary is guessed, and None if not."""
        return _guessed_length(self._games, game)

    @cached_property
    def _games(self) -> dict[str, pb.Rules]:
        return _guessed_games(self._service.list_games(pb.ListGamesRequest()))


class AsyncRemembering:
    """This prepares exchanges for asyncio, reading the memory in a thread so as not to block."""

    def __init__(self, service: AsyncConnection, memory: Memory | None) -> None:
        self._service = service
        self._memory = memory
        self._games: dict[str, pb.Rules] | None = None

    async def prepare(
        self, requests: Sequence[_Request], shared: pb.Game | None = None
    ) -> Exchange[_Request]:
        if self._memory is None:
            return Exchange(requests, None, {}, {})
        if self._games is None:
            self._games = _guessed_games(await self._service.list_games(pb.ListGamesRequest()))
        readings = {}
        for index, request in _requests_to_read(requests, self._games, shared):
            with suppress(BadRequestError):
                readings[index] = await self._service.read_notebook(request)
        return await asyncio.to_thread(
            Exchange, requests, self._memory, self._games, readings, shared
        )


def _guessed_games(listing: pb.ListGamesResponse) -> dict[str, pb.Rules]:
    return {game.name: game.rules for game in listing.games if game.guesses_dictionary}


def _guessed_length(games: Mapping[str, pb.Rules], game: pb.Game) -> int | None:
    words = game.rules.words
    if words.secrets or words.text or not (own := games.get(game_key(game.name))):
        return None
    return game.rules.length or own.length


def _requests_to_read(
    requests: Sequence[_HasNotebook], games: Mapping[str, pb.Rules], shared: pb.Game | None
) -> Iterator[tuple[int, pb.ReadNotebookRequest]]:
    """Ask how the rows are read, for each request whose probes a memory may learn."""
    for index, request in enumerate(requests):
        notebook = request.notebook
        game = game_of(notebook, shared)
        if notebook.rows and _guessed_length(games, game):
            rows = pb.Notebook(game=game, rows=notebook.rows)
            yield index, pb.ReadNotebookRequest(notebook=rows)


def _words_in(
    request: _HasNotebook, dictionary: tuple[str, int], reading: pb.ReadNotebookResponse
) -> _NotebookWords:
    notebook = request.notebook
    rules = reading.rules
    # A mistyped word shows itself by a contradiction, which a lie or an unknown mark could hide.
    may_lie = rules.lies.max_wrong_rows or rules.lies.marks_per_row
    # An answer about one board of several would not show a contradiction on another.
    is_one_of_several = getattr(request, "board", 0) and rules.boards > 1
    played: _Words = {}
    trusted: _Words = {}
    for row in reading.rows:
        if word := word_of(row.probe.text):
            played[word] = True
            if not (may_lie or is_one_of_several or _is_partial(row)):
                trusted[word] = True
    given = dict.fromkeys(map(word_of, notebook.known_words), True)
    given |= dict.fromkeys(map(word_of, notebook.rejected_words), False)
    return _NotebookWords(dictionary, played, trusted, given)


def _is_partial(row: pb.Row) -> bool:
    """Say whether a row of a response has a count or a mark that is not known."""
    return any("?" in feedback.text for feedback in (row.feedback, *row.board_feedbacks))


def _with_words(request: _Request, recalled: _Words, own: _NotebookWords) -> _Request:
    # The played words are added before they are stored, so every page has the same notebook.
    # The caller's words stay first and unchanged, so an index in an error matches their list.
    sent = deepcopy(request)
    seen = recalled | own.played
    rejected, known = _rejected_and_known({w: seen[w] for w in seen if w not in own.given})
    sent.notebook.rejected_words.extend(rejected)
    sent.notebook.known_words.extend(known)
    return sent


def _rejected_and_known(words: _Words) -> tuple[list[str], list[str]]:
    return [word for word in words if not words[word]], [word for word in words if words[word]]
