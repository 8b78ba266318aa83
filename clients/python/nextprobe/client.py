"""Calls to the service with plain Python values."""

from collections.abc import Iterable
from typing import Self

from nextprobe import requests
from nextprobe.connection import DEFAULT_ADDRESS, Connection
from nextprobe.memory import Memory
from nextprobe.remembering import Remembering
from nextprobe.requests import CodeLike, RowLike, RulesLike
from nextprobe.v1 import solver_pb2 as pb


class Client:
    """A connection to a nextprobe server. A call that fails raises `NextprobeError`.

    `game` is a game's name, or None where `rules` define the game. `rules` has the fields of the
    `Rules` message, and `words` is short for `rules={"words": {"secrets": words}}`. A row is
    `"0012=1,1"` or a pair such as `([0, 0, 1, 2], (1, 1))`. An enum's value is its short name, such
    as `"most-parts"`. `timeout` is each call's deadline in seconds.

    `rejected_words` were refused by a word game, and `known_words` were seen to be in its
    dictionary. Where that is guessed, a `memory` keeps both, and the probes that were played, and
    is sent with every later notebook of the game.

        with Client() as client:
            advice = client.suggest_probe("mothfolio", ["0012=1,1"], round=5)
            print(advice.suggestions[0].action)
    """

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        *,
        timeout: float | None = None,
        memory: Memory | None = None,
    ) -> None:
        self._connection = Connection(address, timeout=timeout)
        self._remembering = Remembering(self._connection, memory)

    def list_games(self) -> pb.ListGamesResponse:
        """The games that the server knows by name, and its limits."""
        return self._connection.list_games(pb.ListGamesRequest())

    def compute_feedback(
        self,
        game: str | None,
        secret: CodeLike,
        probe: CodeLike,
        *,
        round: int | None = None,
        rules: RulesLike | None = None,
        words: Iterable[str] | None = None,
    ) -> pb.ComputeFeedbackResponse:
        """What the game answers to `probe` when it hides `secret`."""
        request = requests.compute_feedback(
            requests.game(game, round=round, rules=rules, words=words), secret, probe
        )
        return self._connection.compute_feedback(request)

    def list_candidates(
        self,
        game: str | None,
        rows: Iterable[RowLike] = (),
        *,
        round: int | None = None,
        rules: RulesLike | None = None,
        words: Iterable[str] | None = None,
        rejected_words: Iterable[str] | None = None,
        known_words: Iterable[str] | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
        engine: str | None = None,
    ) -> pb.ListCandidatesResponse:
        """One page of the secrets that agree with every row."""
        request = requests.list_candidates(
            requests.game(game, round=round, rules=rules, words=words),
            rows,
            rejected_words=rejected_words,
            known_words=known_words,
            page_size=page_size,
            page_token=page_token,
            engine=engine,
        )
        return self._remembering.call(self._connection.list_candidates, request)

    def suggest_probe(
        self,
        game: str | None,
        rows: Iterable[RowLike] = (),
        *,
        round: int | None = None,
        rules: RulesLike | None = None,
        words: Iterable[str] | None = None,
        rejected_words: Iterable[str] | None = None,
        known_words: Iterable[str] | None = None,
        strategy: str | None = None,
        effort: str | None = None,
        limit: int | None = None,
        engine: str | None = None,
    ) -> pb.SuggestProbeResponse:
        """The `limit` best probes to play after `rows`."""
        request = requests.suggest_probe(
            requests.game(game, round=round, rules=rules, words=words),
            rows,
            rejected_words=rejected_words,
            known_words=known_words,
            strategy=strategy,
            effort=effort,
            limit=limit,
            engine=engine,
        )
        return self._remembering.call(self._connection.suggest_probe, request)

    def check_notebook(
        self,
        game: str | None,
        rows: Iterable[RowLike] = (),
        *,
        round: int | None = None,
        rules: RulesLike | None = None,
        words: Iterable[str] | None = None,
        rejected_words: Iterable[str] | None = None,
        known_words: Iterable[str] | None = None,
        secret: CodeLike | None = None,
    ) -> pb.CheckNotebookResponse:
        """Whether the rows can all be right, for `secret` if it is given, and which cannot."""
        request = requests.check_notebook(
            requests.game(game, round=round, rules=rules, words=words),
            rows,
            rejected_words=rejected_words,
            known_words=known_words,
            secret=secret,
        )
        return self._remembering.call(self._connection.check_notebook, request)

    def deduce_facts(
        self,
        game: str | None,
        rows: Iterable[RowLike] = (),
        *,
        round: int | None = None,
        rules: RulesLike | None = None,
        words: Iterable[str] | None = None,
        rejected_words: Iterable[str] | None = None,
        known_words: Iterable[str] | None = None,
    ) -> pb.DeduceFactsResponse:
        """What each position can still hold, and how often each symbol can occur."""
        request = requests.deduce_facts(
            requests.game(game, round=round, rules=rules, words=words),
            rows,
            rejected_words=rejected_words,
            known_words=known_words,
        )
        return self._remembering.call(self._connection.deduce_facts, request)

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
