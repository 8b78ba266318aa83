"""The client for asyncio."""

from collections.abc import AsyncIterator
from typing import Self

from nextprobe import arguments
from nextprobe.access import FileName
from nextprobe.connection import AsyncConnection
from nextprobe.endpoint import DEFAULT_ADDRESS, DEFAULT_TIMEOUT
from nextprobe.memory import Memory
from nextprobe.paging import Pager
from nextprobe.remembering import AsyncRemembering
from nextprobe.signatures import takes
from nextprobe.statuses import Outcome, outcomes_of
from nextprobe.v1 import solver_pb2 as pb


class AsyncClient:
    """A `Client` whose methods are awaited. It belongs to the event loop of its first call.

    Cancelling a task cancels its call, and so the server's search.

        async with AsyncClient() as client:
            advice = await client.suggest_probe("mothfolio", ["0012=1,1"], round=5)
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
        self._connection = AsyncConnection(
            address, timeout=timeout, tls=tls, tls_ca=tls_ca, token=token
        )
        self._remembering = AsyncRemembering(self._connection, memory)

    @takes(arguments.list_games)
    async def list_games(self, request: pb.ListGamesRequest) -> pb.ListGamesResponse:
        return await self._connection.list_games(request)

    @takes(arguments.compute_feedback)
    async def compute_feedback(
        self, request: pb.ComputeFeedbackRequest
    ) -> pb.ComputeFeedbackResponse:
        return await self._connection.compute_feedback(request)

    @takes(arguments.list_candidates)
    async def list_candidates(self, request: pb.ListCandidatesRequest) -> pb.ListCandidatesResponse:
        return await self._remembering.call(self._connection.list_candidates, request)

    @takes(arguments.iter_candidates)
    async def iter_candidates(self, request: pb.ListCandidatesRequest) -> AsyncIterator[pb.Code]:
        exchange = await self._remembering.prepare([request])
        pager = Pager(*exchange.requests)
        while pager.advance():
            pager.page = await self._connection.list_candidates(pager.request)
            await self._remembering.learn(exchange, [pager.page])
            for candidate in pager.page.candidates:
                yield candidate

    @takes(arguments.suggest_probe)
    async def suggest_probe(self, request: pb.SuggestProbeRequest) -> pb.SuggestProbeResponse:
        return await self._remembering.call(self._connection.suggest_probe, request)

    @takes(arguments.check_notebook)
    async def check_notebook(self, request: pb.CheckNotebookRequest) -> pb.CheckNotebookResponse:
        return await self._remembering.call(self._connection.check_notebook, request)

    @takes(arguments.deduce_facts)
    async def deduce_facts(self, request: pb.DeduceFactsRequest) -> pb.DeduceFactsResponse:
        return await self._remembering.call(self._connection.deduce_facts, request)

    @takes(arguments.review_notebook)
    async def review_notebook(self, request: pb.ReviewNotebookRequest) -> pb.ReviewNotebookResponse:
        return await self._connection.review_notebook(request)

    @takes(arguments.batch_suggest_probes)
    async def batch_suggest_probes(self, request: pb.BatchSuggestProbesRequest) -> list[Outcome]:
        exchange = await self._remembering.prepare(request.requests)
        sent = pb.BatchSuggestProbesRequest(requests=exchange.requests)
        outcomes = outcomes_of(await self._connection.batch_suggest_probes(sent))
        await self._remembering.learn(exchange, outcomes)
        return outcomes

    async def close(self) -> None:
        await self._connection.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
