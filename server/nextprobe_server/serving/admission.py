"""Limits the requests that a server receives, holds and reads, to bound its memory and threads."""

import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from grpc import StatusCode

from nextprobe.errors import NextprobeError, error_for
from nextprobe_server.errors import busy
from nextprobe_server.serving.ledger import Ledger
from nextprobe_server.serving.queues import Caller, while_awaited

MOST_READERS = 96
"""At most this many calls may wait for their turn to be read."""
LARGEST_MESSAGES_HELD = 4
"""The large requests in memory may add up to this many times the largest size allowed."""
_SMALL_BYTES = 4 << 10
"""A request of up to this size is read without waiting for a turn."""
_LARGE_BYTES = 256 << 10
"""A request of more than this size takes turns only with other large ones."""
_RECEIVED_AT_ONCE = 8
"""At most this many requests have a turn to be received."""
_RECEIVE_SECONDS = 2.0
"""A turn to be received expires after this long."""


class Admission:
    def __init__(self, most_bytes: int, ledger: Ledger) -> None:
        self._most_bytes = most_bytes
        self._readers = 0
        self._held: set[Caller] = set()
        self._large_bytes = ledger.tally("large bytes")
        self._lock = threading.Lock()
        self._reading = threading.Lock()
        self._reading_large = threading.Lock()

    @property
    def callers(self) -> set[Caller]:
        with self._lock:
            return set(self._held)

    @contextmanager
    def holding(self, caller: Caller, size: int) -> Iterator[None]:
        """Counts the request as held until the block ends, or refuses it for lack of room."""
        most = self._most_bytes
        large = size if size > _LARGE_BYTES else 0
        if size > most:
            message = f"the request has {size:,} bytes, but the most allowed is {most:,}"
            raise error_for(StatusCode.RESOURCE_EXHAUSTED, message)
        with self._lock:
            if large and not self._large_bytes.try_to_add(large, LARGEST_MESSAGES_HELD * most):
                raise out_of_room()
            self._held.add(caller)
        try:
            yield
        finally:
            with self._lock:
                self._held.remove(caller)
                self._large_bytes.own -= large

    def turn_to_read(self, caller: Caller, size: int) -> AbstractContextManager[None]:
        """Lets one medium and one large request be read at a time, as reading holds the GIL.

        The reading is abandoned if the caller leaves, or its deadline passes.
        """
        return while_awaited(caller) if size <= _SMALL_BYTES else self._in_turn(caller, size)

    @contextmanager
    def _in_turn(self, caller: Caller, size: int) -> Iterator[None]:
        with self._lock:
            if self._readers >= MOST_READERS:
                raise busy("it has too many requests to read", 1)
            self._readers += 1
        try:
            lock = self._reading_large if size > _LARGE_BYTES else self._reading
            with lock, while_awaited(caller):
                yield
        finally:
            with self._lock:
                self._readers -= 1


class ReceiveLimiter:
    """Limits the gRPC messages that arrive at once, as their sizes are unknown until they have.

    A turn expires after a short time, so that slow senders cannot shut others out.
    """

    def __init__(self) -> None:
        self._expiries: dict[object, float] = {}
        self._freed = threading.Condition()

    @contextmanager
    def turn(self) -> Iterator[None]:
        turn = object()
        with self._freed:
            while len(self._expiries) >= _RECEIVED_AT_ONCE:
                oldest, end = next(iter(self._expiries.items()))
                if (left := end - time.monotonic()) > 0:
                    self._freed.wait(left)
                else:
                    del self._expiries[oldest]
            self._expiries[turn] = time.monotonic() + _RECEIVE_SECONDS
        try:
            yield
        finally:
            with self._freed:
                self._expiries.pop(turn, None)
                self._freed.notify()


def out_of_room() -> NextprobeError:
    return busy("it has too many large requests in hand", 3)
