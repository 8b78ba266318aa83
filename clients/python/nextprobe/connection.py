"""A connection sends request messages over a gRPC channel and returns the response messages."""

import asyncio
import threading
import time
from contextlib import suppress
from functools import cached_property
from typing import Any, Self

import grpc
from google.protobuf.message import Message

from nextprobe.endpoint import Endpoint
from nextprobe.rpc_methods import AsyncConnectionMethods, ConnectionMethods
from nextprobe.v1.solver_pb2_grpc import SolverServiceStub
from nextprobe.waiting import Attempts, closed_while_waiting

__all__ = ["AsyncConnection", "Connection"]

_POLL_SECONDS = 0.1


class Connection(Endpoint, ConnectionMethods):
    """A connection has a method for each RPC, which takes that RPC's request message.

    Its arguments and errors are those of a `Client`, except that it has no memory.
    """

    def close(self) -> None:
        self._closed.set()
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _set_up(self) -> None:
        self._channel: grpc.Channel = self._open_channel(grpc)
        self._stub = SolverServiceStub(self._channel)
        self._closed = threading.Event()

    def _call(self, rpc: str, request: Message) -> Any:
        attempts = Attempts(request, self._timeout, self._waits)
        while (pause := attempts.pause_after(self._attempt(rpc, attempts))) is not None:
            self._wait(pause)
        return attempts.result()

    def _attempt(self, rpc: str, attempts: Attempts) -> Any:
        """An error is returned. Raised here, it would hold the call, which cannot be pickled."""
        send = getattr(self._stub, rpc)
        try:
            return send(attempts.request, timeout=attempts.timeout, metadata=self._metadata)
        except grpc.RpcError as failure:
            return self._error_of(failure)

    def _wait(self, seconds: float) -> None:
        """Wait in short steps, since on Windows Ctrl-C cannot interrupt a wait for an event."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if self._closed.wait(min(left, _POLL_SECONDS)):
                raise closed_while_waiting()


class AsyncConnection(Endpoint, AsyncConnectionMethods):
    """This is a `Connection` for asyncio. It belongs to the event loop of its first call."""

    async def close(self) -> None:
        self._closed.set()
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

    def _set_up(self) -> None:
        self._closed = asyncio.Event()

    async def _call(self, rpc: str, request: Message) -> Any:
        attempts = Attempts(request, self._timeout, self._waits)
        while (pause := attempts.pause_after(await self._attempt(rpc, attempts))) is not None:
            await self._wait(pause)
        return attempts.result()

    async def _attempt(self, rpc: str, attempts: Attempts) -> Any:
        send = getattr(self._stub, rpc)
        try:
            return await send(attempts.request, timeout=attempts.timeout, metadata=self._metadata)
        except grpc.RpcError as failure:
            return self._error_of(failure)

    async def _wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._closed.wait()
        if self._closed.is_set():
            raise closed_while_waiting()
