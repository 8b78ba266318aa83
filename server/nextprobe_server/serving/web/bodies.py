"""Receives the bodies of HTTP requests, within one limit on the memory that they all take."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import anyio
from grpc import StatusCode
from starlette.requests import ClientDisconnect, Request

from nextprobe.errors import error_for
from nextprobe_server.errors import cancelled
from nextprobe_server.serving.admission import LARGEST_MESSAGES_HELD, out_of_room
from nextprobe_server.serving.queues import Caller
from nextprobe_server.serving.web.async_dispatcher import LARGE_BYTES

_MOST_SECONDS = 60


@dataclass(eq=False)
class _Body:
    weight: int
    waiting: anyio.CancelScope
    data: bytearray = field(default_factory=bytearray)
    is_whole: bool = False
    is_dropped: bool = False


class Bodies:
    """When the memory runs out, the body that has been arriving for longest is refused.

    A slow client therefore cannot shut others out. A small body is never refused.
    """

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._large: dict[_Body, int] = {}
        """Each large body maps to the bytes that it counts for, and the oldest comes first."""

    @asynccontextmanager
    async def receive(self, request: Request, caller: Caller, weight: int) -> AsyncIterator[bytes]:
        """Yields the body, which counts for `weight` times its size until the block ends."""
        self._check_size(int(request.headers.get("content-length", 0)))
        seconds = min(caller.deadline - time.monotonic(), _MOST_SECONDS)
        body = _Body(weight, anyio.move_on_after(seconds))
        try:
            yield await self._whole(body, request)
        finally:
            body.data.clear()
            self._large.pop(body, None)

    async def _whole(self, body: _Body, request: Request) -> bytes:
        with body.waiting:
            try:
                async for chunk in request.stream():
                    self._add(body, chunk)
            except ClientDisconnect:
                raise cancelled() from None
            body.is_whole = True
        if body.is_dropped:
            raise out_of_room()
        if not body.is_whole:
            message = f"the body did not arrive by the deadline, or within {_MOST_SECONDS} s"
            raise error_for(StatusCode.DEADLINE_EXCEEDED, message)
        data = bytes(body.data)
        body.data.clear()
        return data

    def _add(self, body: _Body, chunk: bytes) -> None:
        self._check_size(len(body.data) + len(chunk))
        body.data += chunk
        if len(body.data) > LARGE_BYTES and not body.is_dropped:
            self._large[body] = body.weight * len(body.data)
            while sum(self._large.values()) > LARGEST_MESSAGES_HELD * self._most_bytes:
                oldest = next(each for each in self._large if not each.is_whole)
                del self._large[oldest]
                oldest.is_dropped = True
                oldest.waiting.cancel()

    def _check_size(self, size: int) -> None:
        if size > self._most_bytes:
            message = f"the body has more than {self._most_bytes:,} bytes, which is the limit"
            raise error_for(StatusCode.RESOURCE_EXHAUSTED, message)
