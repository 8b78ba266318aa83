"""Receiving the bodies of requests, within one bound on the memory that they all take."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import anyio
from grpc import StatusCode
from starlette.requests import ClientDisconnect, Request

from nextprobe.errors import NextprobeError, error_for
from nextprobe_server.serving.caller import Caller
from nextprobe_server.serving.intake import MESSAGES_IN_HAND, out_of_room
from nextprobe_server.serving.queues import cancelled
from nextprobe_server.serving.web.bridge import LARGE_BYTES

_MOST_SECONDS = 60


@dataclass(eq=False)
class _Body:
    weight: int
    waiting: anyio.CancelScope
    data: bytearray = field(default_factory=bytearray)
    is_whole: bool = False
    is_dropped: bool = False


class Bodies:
    """When the room runs out, the body that has been arriving for longest is refused.

    So a slow client cannot keep the room from others. A small body is never refused.
    """

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._large: dict[_Body, int] = {}
        """Oldest first, with the room that each takes."""

    @asynccontextmanager
    async def receive(self, request: Request, caller: Caller, weight: int) -> AsyncIterator[bytes]:
        """The body takes `weight` times its size of the room, until the block ends."""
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
            raise _too_slow()
        data = bytes(body.data)
        body.data.clear()
        return data

    def _add(self, body: _Body, chunk: bytes) -> None:
        self._check_size(len(body.data) + len(chunk))
        body.data += chunk
        if len(body.data) > LARGE_BYTES and not body.is_dropped:
            self._large[body] = body.weight * len(body.data)
            while sum(self._large.values()) > MESSAGES_IN_HAND * self._most_bytes:
                self._drop(next(each for each in self._large if not each.is_whole))

    def _drop(self, body: _Body) -> None:
        del self._large[body]
        body.is_dropped = True
        body.waiting.cancel()

    def _check_size(self, size: int) -> None:
        if size > self._most_bytes:
            message = f"the body has more than {self._most_bytes:,} bytes, which is the limit"
            raise error_for(StatusCode.RESOURCE_EXHAUSTED, message)


def _too_slow() -> NextprobeError:
    message = f"the body did not arrive by the deadline, or within {_MOST_SECONDS} s"
    return error_for(StatusCode.DEADLINE_EXCEEDED, message)
