"""Who waits for an answer, and for how long."""

import math
import threading
import time
from collections.abc import Callable

# A search stops this share of the time before a deadline, up to the most, so its answer arrives.
_MARGIN_SHARE = 0.2
_MOST_MARGIN_SECONDS = 0.5


class Caller:
    """One call. `seconds` is the time to its deadline, if it has one.

    Times are those of `time.monotonic`. Any thread may call `leave`, `hurry` and `wake`.
    """

    def __init__(self, front: str, peer: str = "", seconds: float | None = None) -> None:
        self.front, self.peer = front, peer
        self.arrived_at = time.monotonic()
        self.deadline = self.hurry_at = math.inf
        if seconds is not None and seconds < threading.TIMEOUT_MAX:
            self.deadline = self.arrived_at + seconds
            self.hurry_at = self.deadline - min(seconds * _MARGIN_SHARE, _MOST_MARGIN_SECONDS)
        self.has_left = False
        self._changed = threading.Condition()

    @property
    def is_hurried(self) -> bool:
        """Whether it is time for the best answer so far."""
        return time.monotonic() >= self.hurry_at

    def leave(self) -> None:
        """Nobody wants the answer any more."""
        self.has_left = True
        self.wake()

    def hurry(self) -> None:
        """Bring the deadline forward to a moment from now."""
        self.hurry_at = min(self.hurry_at, time.monotonic())
        self.deadline = min(self.deadline, self.hurry_at + 2 * _MOST_MARGIN_SECONDS)
        self.wake()

    def wake(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def wait(self, is_done: Callable[[], bool], until: Callable[[], float]) -> None:
        """Return when the work is done, the caller has left, or the time has come."""
        with self._changed:
            while not (is_done() or self.has_left) and (left := until() - time.monotonic()) > 0:
                self._changed.wait(min(left, threading.TIMEOUT_MAX))
