"""The service's RPCs over a gRPC channel: a request message in, a response message out."""

from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import TYPE_CHECKING, Self, TypeVar

import grpc
from google.protobuf.message import Message

from nextprobe.access import FileName
from nextprobe.endpoint import DEFAULT_ADDRESS, DEFAULT_TIMEOUT, Endpoint
from nextprobe.v1 import solver_pb2 as pb
from nextprobe.v1.solver_pb2_grpc import SolverServiceStub

if TYPE_CHECKING:
    from nextprobe.v1.solver_pb2_grpc import SolverServiceAsyncStub

__all__ = ["AsyncConnection", "Connection"]

_Response = TypeVar("_Response")


class Connection:
    """Sends ready-made requests. Its arguments and its errors are those of a `Client`."""

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        *,
        timeout: float | None = DEFAULT_TIMEOUT,
        tls: bool = False,
        tls_ca: FileName | None = None,
        token: str | None = None,
    ) -> None:
        self._endpoint = Endpoint(address, timeout, tls, tls_ca, token)
        self._channel = self._endpoint.open_channel()
        self._stub = SolverServiceStub(self._channel)

    def list_games(self, request: pb.ListGamesRequest) -> pb.ListGamesResponse:
        return self._call(self._stub.ListGames, request)

    def compute_feedback(self, request: pb.ComputeFeedbackRequest) -> pb.ComputeFeedbackResponse:
        return self._call(self._stub.ComputeFeedback, request)

    def list_candidates(self, request: pb.ListCandidatesRequest) -> pb.ListCandidatesResponse:
        return self._call(self._stub.ListCandidates, request)

    def suggest_probe(self, request: pb.SuggestProbeRequest) -> pb.SuggestProbeResponse:
        return self._call(self._stub.SuggestProbe, request)

    def check_notebook(self, request: pb.CheckNotebookRequest) -> pb.CheckNotebookResponse:
        return self._call(self._stub.CheckNotebook, request)

    def deduce_facts(self, request: pb.DeduceFactsRequest) -> pb.DeduceFactsResponse:
        return self._call(self._stub.DeduceFacts, request)

    def review_notebook(self, request: pb.ReviewNotebookRequest) -> pb.ReviewNotebookResponse:
        return self._call(self._stub.ReviewNotebook, request)

    def batch_suggest_probes(
        self, request: pb.BatchSuggestProbesRequest
    ) -> pb.BatchSuggestProbesResponse:
        return self._call(self._stub.BatchSuggestProbes, request)

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, rpc: Callable[..., _Response], request: Message) -> _Response:
        try:
            return rpc(request, **self._endpoint.call_options)
        except grpc.RpcError as failure:
            error = self._endpoint.error_of(failure)
        # Raised out here, the error holds no reference to the call, which cannot be pickled.
        raise error


class AsyncConnection:
    """A `Connection` for asyncio. It belongs to the event loop of its first call."""

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        *,
        timeout: float | None = DEFAULT_TIMEOUT,
        tls: bool = False,
        tls_ca: FileName | None = None,
        token: str | None = None,
    ) -> None:
        self._endpoint = Endpoint(address, timeout, tls, tls_ca, token)

    async def list_games(self, request: pb.ListGamesRequest) -> pb.ListGamesResponse:
        return await self._call(self._stub.ListGames, request)

    async def compute_feedback(
        self, request: pb.ComputeFeedbackRequest
    ) -> pb.ComputeFeedbackResponse:
        return await self._call(self._stub.ComputeFeedback, request)

    async def list_candidates(self, request: pb.ListCandidatesRequest) -> pb.ListCandidatesResponse:
        return await self._call(self._stub.ListCandidates, request)

    async def suggest_probe(self, request: pb.SuggestProbeRequest) -> pb.SuggestProbeResponse:
        return await self._call(self._stub.SuggestProbe, request)

    async def check_notebook(self, request: pb.CheckNotebookRequest) -> pb.CheckNotebookResponse:
        return await self._call(self._stub.CheckNotebook, request)

    async def deduce_facts(self, request: pb.DeduceFactsRequest) -> pb.DeduceFactsResponse:
        return await self._call(self._stub.DeduceFacts, request)

    async def review_notebook(self, request: pb.ReviewNotebookRequest) -> pb.ReviewNotebookResponse:
        return await self._call(self._stub.ReviewNotebook, request)

    async def batch_suggest_probes(
        self, request: pb.BatchSuggestProbesRequest
    ) -> pb.BatchSuggestProbesResponse:
        return await self._call(self._stub.BatchSuggestProbes, request)

    async def close(self) -> None:
        await self._channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @cached_property
    def _channel(self) -> grpc.aio.Channel:
        """Opened late, as a channel is tied to a loop, and there may be none yet."""
        return self._endpoint.open_async_channel()

    @cached_property
    def _stub(self) -> "SolverServiceAsyncStub":
        return SolverServiceStub(self._channel)

    async def _call(self, rpc: Callable[..., Awaitable[_Response]], request: Message) -> _Response:
        try:
            return await rpc(request, **self._endpoint.call_options)
        except grpc.RpcError as failure:
            error = self._endpoint.error_of(failure)
        raise error
