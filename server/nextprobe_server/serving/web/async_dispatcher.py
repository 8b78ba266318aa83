"""Lets an event loop call the dispatcher, which blocks, by running it in threads."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from functools import partial
from typing import Any, TypeVar

from google.protobuf.message import Message

from nextprobe.errors import NextprobeError
from nextprobe.rpcs import RPCS
from nextprobe_server.errors import cancelled
from nextprobe_server.serving.dispatcher import Dispatcher
from nextprobe_server.serving.queues import Caller

_TINY_BYTES = 4 << 10
LARGE_BYTES = 64 << 10

_Value = TypeVar("_Value")


class AsyncDispatcher:
    """Converts large messages one at a time, as several at once would only take more memory."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self.limits = dispatcher.limits
        self.monitor = dispatcher.monitor
        threads = dispatcher.threads_needed
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="nextprobe-web")
        self._thread_for_large = ThreadPoolExecutor(1, thread_name_prefix="nextprobe-web-large")

    async def answer(
        self,
        rpc: str,
        caller: Caller,
        size: int,
        read: Callable[[], Message],
        write: Callable[[Any], _Value],
    ) -> _Value | NextprobeError:
        """Builds a request with `read`, from about `size` bytes, and gives `write` the response.

        An error is recorded and then returned. Cancelling the task makes the caller leave.
        """

        def serialize() -> bytes:
            if caller.has_left:
                raise cancelled()
            return read().SerializeToString()

        async def call() -> _Value | NextprobeError:
            request = await self._convert(size, serialize)
            if isinstance(request, NextprobeError):
                self.monitor.record(rpc, caller, size, error=request)
                return request
            response = await self._ask(rpc, caller, request)
            if isinstance(response, NextprobeError):
                return response
            parse = RPCS[rpc].response.FromString
            return await self._convert(len(response), lambda: write(parse(response)))

        return await _leaving_if_cancelled(caller, call())

    async def answer_serialized(
        self, rpc: str, caller: Caller, request: bytes
    ) -> bytes | NextprobeError:
        """This is `answer` for a request and a response in protobuf's binary form."""
        return await _leaving_if_cancelled(caller, self._ask(rpc, caller, request))

    def close(self) -> None:
        self._threads.shutdown(wait=False)
        self._thread_for_large.shutdown(wait=False)

    async def _ask(self, rpc: str, caller: Caller, request: bytes) -> bytes | NextprobeError:
        ask = partial(self._dispatcher.answer, rpc, request, caller)
        return await asyncio.wrap_future(self._threads.submit(_outcome, ask))

    async def _convert(self, size: int, work: Callable[[], _Value]) -> _Value | NextprobeError:
        if size <= _TINY_BYTES:
            return _outcome(work)
        threads = self._thread_for_large if size > LARGE_BYTES else self._threads
        return await asyncio.wrap_future(threads.submit(_outcome, work))


async def _leaving_if_cancelled(caller: Caller, call: Awaitable[_Value]) -> _Value:
    try:
        return await asyncio.shield(call)
    except asyncio.CancelledError:
        caller.leave()
        raise


def _outcome(work: Callable[[], _Value]) -> _Value | NextprobeError:
    """Returns the result or a copy of the error, whose traceback would keep a request in memory."""
    try:
        return work()
    except NextprobeError as error:
        return copy(error)
