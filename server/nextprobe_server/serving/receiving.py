"""A bound on the gRPC messages that arrive at once, whose sizes are not known until they have."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_AT_ONCE = 8
_PATIENCE_SECONDS = 2.0
"""After this long a message no longer counts, so that slow senders cannot shut others out."""


class Receiving:
    def __init__(self) -> None:
        self._ends: dict[object, float] = {}
        """When each turn lapses, earliest first."""
        self._freed = threading.Condition()

    @contextmanager
    def turn(self) -> Iterator[None]:
        turn = object()
        with self._freed:
            while len(self._ends) >= _AT_ONCE:
                oldest, end = next(iter(self._ends.items()))
                if (left := end - time.monotonic()) > 0:
                    self._freed.wait(left)
                else:
                    del self._ends[oldest]
            self._ends[turn] = time.monotonic() + _PATIENCE_SECONDS
        try:
            yield
        finally:
            with self._freed:
                self._ends.pop(turn, None)
                self._freed.notify()
