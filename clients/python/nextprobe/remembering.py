"""Calls that send a memory with their notebook, and add to it what the notebook shows."""

from collections.abc import Callable
from copy import deepcopy
from functools import cached_property
from typing import Protocol, TypeVar

from nextprobe.memory import Memory
from nextprobe.spelling import game_key, word_of, word_played
from nextprobe.v1 import solver_pb2 as pb

_Request = TypeVar(
    "_Request",
    pb.ListCandidatesRequest,
    pb.SuggestProbeRequest,
    pb.CheckNotebookRequest,
    pb.DeduceFactsRequest,
    pb.ReviewNotebookRequest,
)


class _Answer(Protocol):
    @property
    def state(self) -> int: ...


_Response = TypeVar("_Response", bound=_Answer)


class _Lister(Protocol):
    def list_games(self, request: pb.ListGamesRequest) -> pb.ListGamesResponse: ...


class Remembering:
    """`service` is the one that the calls go to, which knows whose dictionary is guessed."""

    def __init__(self, service: _Lister, memory: Memory | None) -> None:
        self._service = service
        self._memory = memory

    def call(self, rpc: Callable[[_Request], _Response], request: _Request) -> _Response:
        """Nothing is learnt from a call that fails. The request is left as it is."""
        notebook = request.notebook
        if self._memory is None or not (length := self.guessed_length(notebook.game)):
            return rpc(request)
        played = (word_played(row.probe) for row in notebook.rows)
        news = {word: True for word in played if len(word) == length}
        given = dict.fromkeys(map(word_of, notebook.known_words), True)
        given |= dict.fromkeys(map(word_of, notebook.rejected_words), False)
        rejected, known = self._memory.recall(notebook.game.name, length)
        recalled = dict.fromkeys(rejected, False) | dict.fromkeys(known, True)

        # The rows' words are sent at once, so that the next page's request is the same notebook.
        # The caller's own words stay first and as typed, so that an error's index is the caller's.
        sent = deepcopy(request)
        added = {word: seen for word, seen in (recalled | news).items() if word not in given}
        sent.notebook.rejected_words.extend(word for word in added if not added[word])
        sent.notebook.known_words.extend(word for word in added if added[word])
        response = rpc(sent)

        # Rows that contradict each other hold a typo, which must not be remembered for good.
        news = given if response.state == pb.NOTEBOOK_STATE_CONTRADICTORY else news | given
        if not news.items() <= recalled.items():
            self._memory.learn(
                notebook.game.name,
                rejected_words=[word for word in news if not news[word]],
                known_words=[word for word in news if news[word]],
            )
        return response

    def guessed_length(self, game: pb.Game) -> int | None:
        """The length of the game's words, or None unless its dictionary is guessed."""
        if game.rules.words.secrets or not (own := self._lengths.get(game_key(game.name))):
            return None
        return game.rules.length or own

    @cached_property
    def _lengths(self) -> dict[str, int]:
        games = self._service.list_games(pb.ListGamesRequest()).games
        return {game.name: game.rules.length for game in games if game.guesses_dictionary}
