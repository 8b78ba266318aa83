"""The blocking client and the asyncio client call the service with plain Python values."""

from collections.abc import AsyncIterator, Iterator
from typing import Any, Self

from grpc import StatusCode

from nextprobe import requests
from nextprobe.connection import AsyncConnection, Connection
from nextprobe.endpoint import DEFAULT_ADDRESS, DEFAULT_TIMEOUT, FileName
from nextprobe.errors import DeadlineError, UndecidedError
from nextprobe.memory import Memory
from nextprobe.remembering import AsyncRemembering, Remembering
from nextprobe.rpc_methods import AsyncClientMethods, ClientMethods
from nextprobe.rpcs import RPCS
from nextprobe.shared_games import with_requests
from nextprobe.signatures import takes
from nextprobe.statuses import Outcome, outcomes_of
from nextprobe.v1 import solver_pb2 as pb

_USES_MEMORY = {"ListCandidates", "SuggestProbe", "CheckNotebook", "DeduceFacts"}


class Client(ClientMethods):
    """A client has a method for each RPC of a server. A call that fails raises `NextprobeError`.

    `game` is a game's name, or None where `rules` define the game. `rules` has the fields of the
    `Rules` message, and `words` is short for `rules={"words": {"secrets": words}}`. A row is
    `"0012=1,1"` or a pair such as `([0, 0, 1, 2], (1, 1))`. An enum's value is its short name, such
    as `"most-parts"`. `constraints` say what else is known of the secret, as in `["p1 != 0"]`,
    and `possible_secrets` that it is one of those codes.

    `timeout` is each call's deadline in seconds, or None for none. `tls` trusts the system's
    authorities, and `tls_ca` those in a PEM file instead. `token` is sent with every call. It goes
    to another machine only over TLS, unless `tls` is False. With `wait_when_busy`, a call that
    finds the server busy is sent again, until its deadline.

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
        tls: bool | None = None,
        tls_ca: FileName | None = None,
        token: str | None = None,
        memory: Memory | None = None,
        wait_when_busy: bool = False,
    ) -> None:
        self._connection = Connection(
            address,
            timeout=timeout,
            tls=tls,
            tls_ca=tls_ca,
            token=token,
            wait_when_busy=wait_when_busy,
        )
        self._remembering = Remembering(self._connection, memory)

    @takes(requests.iter_candidates)
    def iter_candidates(self, request: pb.ListCandidatesRequest) -> Iterator[pb.Code]:
        exchange = self._remembering.prepare([request])
        tokens = set[str]()
        (request,) = exchange.requests
        while True:
            page = self._connection.list_candidates(request)
            exchange.learn([page])
            yield from page.candidates
            if not _advance(request, page, tokens):
                return

    @takes(requests.batch_for_game)
    def batch_suggest_probes(self, request: pb.BatchSuggestProbesRequest) -> list[Outcome]:
        exchange = self._remembering.prepare(request.requests, request.game)
        sent = with_requests(request, exchange.requests)
        outcomes = outcomes_of(self._connection.batch_suggest_probes(sent))
        exchange.learn(outcomes)
        return outcomes

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, rpc: str, request: Any) -> Any:
        send = getattr(self._connection, RPCS[rpc].method)
        return self._remembering.call(send, request) if rpc in _USES_MEMORY else send(request)


class AsyncClient(AsyncClientMethods):
    """This is a `Client` whose methods are awaited. It belongs to the event loop of its first call.

    Cancelling a task cancels its call, and so the server's search.

        async with AsyncClient() as client:
            advice = await client.suggest_probe("mothfolio", ["0012=1,1"], round=5)
    """

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        *,
        timeout: float | None = DEFAULT_TIMEOUT,
        tls: bool | None = None,
        tls_ca: FileName | None = None,
        token: str | None = None,
        memory: Memory | None = None,
        wait_when_busy: bool = False,
    ) -> None:
        self._connection = AsyncConnection(
            address,
            timeout=timeout,
            tls=tls,
            tls_ca=tls_ca,
            token=token,
            wait_when_busy=wait_when_busy,
        )
        self._remembering = AsyncRemembering(self._connection, memory)

    @takes(requests.iter_candidates)
    async def iter_candidates(self, request: pb.ListCandidatesRequest) -> AsyncIterator[pb.Code]:
        exchange = await self._remembering.prepare([request])
        tokens = set[str]()
        (request,) = exchange.requests
        while True:
            page = await self._connection.list_candidates(request)
            await exchange.learn_in_thread([page])
            for candidate in page.candidates:
                yield candidate
            if not _advance(request, page, tokens):
                return

    @takes(requests.batch_for_game)
    async def batch_suggest_probes(self, request: pb.BatchSuggestProbesRequest) -> list[Outcome]:
        exchange = await self._remembering.prepare(request.requests, request.game)
        sent = with_requests(request, exchange.requests)
        outcomes = outcomes_of(await self._connection.batch_suggest_probes(sent))
        await exchange.learn_in_thread(outcomes)
        return outcomes

    async def close(self) -> None:
        await self._connection.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _call(self, rpc: str, request: Any) -> Any:
        send = getattr(self._connection, RPCS[rpc].method)
        if rpc not in _USES_MEMORY:
            return await send(request)
        exchange = await self._remembering.prepare([request])
        response = await send(*exchange.requests)
        await exchange.learn_in_thread([response])
        return response


def _advance(
    request: pb.ListCandidatesRequest, page: pb.ListCandidatesResponse, tokens: set[str]
) -> bool:
    """Point `request` at the page after `page`, and return whether there is one.

    An empty page does not end the list. It is an error if the search gave up, or if the next token
    is among the earlier `tokens`, since the same pages would then repeat for ever.
    """
    token = page.next_page_token
    gave_up = page.state == pb.NOTEBOOK_STATE_UNDECIDED and not page.candidates
    if token in tokens if token else gave_up:
        problem = "before it found another candidate, or a proof that there is none"
        if page.cut_short:
            message = f"the deadline ended the search {problem}; allow more time"
            raise DeadlineError(StatusCode.DEADLINE_EXCEEDED, message)
        raise UndecidedError(StatusCode.ABORTED, f"the search spent its budget {problem}")
    request.page_token = token
    tokens.add(token)
    return bool(token)
