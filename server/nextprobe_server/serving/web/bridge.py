"""From an event loop to the dispatcher, which blocks."""

import asyncio
import functools
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from nextprobe.errors import NextprobeError, error_for
from nextprobe_server.serving.caller import Caller
from nextprobe_server.serving.dispatcher import SOLVER_SERVICE, Dispatcher
from nextprobe_server.serving.queues import cancelled

_RESPONSES = {rpc.name: GetMessageClass(rpc.output_type) for rpc in SOLVER_SERVICE.methods}
_TINY_BYTES = 4 << 10
LARGE_BYTES = 64 << 10

_Value = TypeVar("_Value")


class Bridge:
    """Large messages are converted one at a time: several at once would only take more memory."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher, self.limits = dispatcher, dispatcher.limits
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
        """`read` makes the request, out of about `size` bytes, and `write` takes the response.

        The call is recorded once, whatever becomes of it. Cancelling it makes the caller leave.
        """
        try:
            return await asyncio.shield(self._answer(rpc, caller, size, read, write))
        except asyncio.CancelledError:
            caller.leave()
            raise

    def close(self) -> None:
        self._threads.shutdown(wait=False)
        self._thread_for_large.shutdown(wait=False)

    async def _answer(
        self,
        rpc: str,
        caller: Caller,
        size: int,
        read: Callable[[], Message],
        write: Callable[[Any], _Value],
    ) -> _Value | NextprobeError:
        request = await self._convert(size, lambda: _serialized(read, caller))
        if isinstance(request, NextprobeError):
            self.monitor.record(rpc, caller, size, error=request)
            return request
        ask = functools.partial(self._dispatcher.answer, rpc, request, caller)
        response = await asyncio.wrap_future(self._threads.submit(_outcome, ask))
        if isinstance(response, NextprobeError):
            return response
        parse = _RESPONSES[rpc].FromString
        return await self._convert(len(response), lambda: write(parse(response)))

    async def _convert(self, size: int, work: Callable[[], _Value]) -> _Value | NextprobeError:
        if size <= _TINY_BYTES:
            return _outcome(work)
        threads = self._thread_for_large if size > LARGE_BYTES else self._threads
        return await asyncio.wrap_future(threads.submit(_outcome, work))


def _serialized(read: Callable[[], Message], caller: Caller) -> bytes:
    if caller.has_left:
        raise cancelled()
    return read().SerializeToString()


def _outcome(work: Callable[[], _Value]) -> _Value | NextprobeError:
    """An error is copied, because its traceback would keep a large request in memory."""
    try:
        return work()
    except NextprobeError as error:
        return error_for(error.code, error.message, error.field, error.retry_after)
