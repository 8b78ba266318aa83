"""A connection sends request messages over a gRPC channel and returns the response messages."""

from functools import cached_property
from typing import Any, Self

import grpc
from google.protobuf.message import Message

from nextprobe.endpoint import Endpoint
from nextprobe.rpc_methods import AsyncConnectionMethods, ConnectionMethods
from nextprobe.v1.solver_pb2_grpc import SolverServiceStub

__all__ = ["AsyncConnection", "Connection"]


class Connection(Endpoint, ConnectionMethods):
    """A connection has a method for each RPC, which takes that RPC's request message.

    Its arguments and errors are those of a `Client`, except that it has no memory.
    """

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _set_up(self) -> None:
        self._channel: grpc.Channel = self._open_channel(grpc)
        self._stub = SolverServiceStub(self._channel)

    def _call(self, rpc: str, request: Message) -> Any:
        try:
            return getattr(self._stub, rpc)(request, **self._call_options)
        except grpc.RpcError as failure:
            error = self._error_of(failure)
        # An error raised inside `except` would refer to the failed call, which cannot be pickled.
        raise error


class AsyncConnection(Endpoint, AsyncConnectionMethods):
    """This is a `Connection` for asyncio. It belongs to the event loop of its first call."""

    async def close(self) -> None:
        await self._channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @cached_property
    def _channel(self) -> grpc.aio.Channel:
        """The channel opens at first use, because the constructor may run before any loop does."""
        channel: grpc.aio.Channel = self._open_channel(grpc.aio)
        return channel

    @cached_property
    def _stub(self) -> object:
        return SolverServiceStub(self._channel)

    async def _call(self, rpc: str, request: Message) -> Any:
        try:
            return await getattr(self._stub, rpc)(request, **self._call_options)
        except grpc.RpcError as failure:
            error = self._error_of(failure)
        raise error
