"""Calls to the service with plain Python values."""

from collections.abc import Iterator
from typing import Self

from nextprobe import arguments
from nextprobe.access import FileName
from nextprobe.connection import Connection
from nextprobe.endpoint import DEFAULT_ADDRESS, DEFAULT_TIMEOUT
from nextprobe.memory import Memory
from nextprobe.paging import Pager
from nextprobe.remembering import Remembering
from nextprobe.signatures import takes
from nextprobe.statuses import Outcome, outcomes_of
from nextprobe.v1 import solver_pb2 as pb


class Client:
    """A connection to a nextprobe server. A call that fails raises `NextprobeError`.

    `game` is a game's name, or None where `rules` define the game. `rules` has the fields of the
    `Rules` message, and `words` is short for `rules={"words": {"secrets": words}}`. A row is
    `"0012=1,1"` or a pair such as `([0, 0, 1, 2], (1, 1))`. An enum's value is its short name, such
    as `"most-parts"`.

    `timeout` is each call's deadline in seconds, or None for none. `tls` trusts the system's
    authorities, and `tls_ca` those in a PEM file instead. `token` is sent with every call.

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
        timeout: float | None = DEFAULT_TIMEOUT,
        tls: bool = False,
        tls_ca: FileName | None = None,
        token: str | None = None,
        memory: Memory | None = None,
    ) -> None:
        self._connection = Connection(address, timeout=timeout, tls=tls, tls_ca=tls_ca, token=token)
        self._remembering = Remembering(self._connection, memory)

    @takes(arguments.list_games)
    def list_games(self, request: pb.ListGamesRequest) -> pb.ListGamesResponse:
        return self._connection.list_games(request)

    @takes(arguments.compute_feedback)
    def compute_feedback(self, request: pb.ComputeFeedbackRequest) -> pb.ComputeFeedbackResponse:
        return self._connection.compute_feedback(request)

    @takes(arguments.list_candidates)
    def list_candidates(self, request: pb.ListCandidatesRequest) -> pb.ListCandidatesResponse:
        return self._remembering.call(self._connection.list_candidates, request)

    @takes(arguments.iter_candidates)
    def iter_candidates(self, request: pb.ListCandidatesRequest) -> Iterator[pb.Code]:
        exchange = self._remembering.prepare([request])
        pager = Pager(*exchange.requests)
        while pager.advance():
            pager.page = self._connection.list_candidates(pager.request)
            exchange.learn([pager.page])
            yield from pager.page.candidates

    @takes(arguments.suggest_probe)
    def suggest_probe(self, request: pb.SuggestProbeRequest) -> pb.SuggestProbeResponse:
        return self._remembering.call(self._connection.suggest_probe, request)

    @takes(arguments.check_notebook)
    def check_notebook(self, request: pb.CheckNotebookRequest) -> pb.CheckNotebookResponse:
        return self._remembering.call(self._connection.check_notebook, request)

    @takes(arguments.deduce_facts)
    def deduce_facts(self, request: pb.DeduceFactsRequest) -> pb.DeduceFactsResponse:
        return self._remembering.call(self._connection.deduce_facts, request)

    @takes(arguments.review_notebook)
    def review_notebook(self, request: pb.ReviewNotebookRequest) -> pb.ReviewNotebookResponse:
        return self._connection.review_notebook(request)

    @takes(arguments.batch_suggest_probes)
    def batch_suggest_probes(self, request: pb.BatchSuggestProbesRequest) -> list[Outcome]:
        exchange = self._remembering.prepare(request.requests)
        sent = pb.BatchSuggestProbesRequest(requests=exchange.requests)
        outcomes = outcomes_of(self._connection.batch_suggest_probes(sent))
        exchange.learn(outcomes)
        return outcomes

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
