"""This module decides whether, when and what to send again after a server has said it is busy."""

import math
import time
from random import SystemRandom
from typing import Any

from grpc import StatusCode

from nextprobe.errors import NextprobeError, error_for
from nextprobe.shared_games import with_requests
from nextprobe.statuses import result_of_error
from nextprobe.v1 import solver_pb2 as pb

_JITTER = 0.5
"""A pause is longer than the server's hint by up to this share, so that callers spread out."""
_SHORTEST_PAUSE = 0.05
_LONGEST_PAUSE = 3_600.0
"""A server's hint of how many seconds to wait is followed only up to this."""
_LEAST_TIME = 0.1
"""An attempt is made only if it would have this many seconds before the deadline."""
_STEP = 0.95
"""gRPC sends an earlier timeout again if it is up to 3% longer, so a step must be wider."""

_random = SystemRandom()  # It is not the caller's seeded generator, nor shared by forked processes.


class Attempts:
    """The attempts at one call share one deadline. The connection does the sending and waiting.

    `request` is what to send next. Of a batch, that is the requests that came back busy.
    """

    def __init__(self, request: Any, timeout: float | None, waits: bool) -> None:
        self.request = request
        self._waits = waits
        self._deadline = math.inf if timeout is None else time.monotonic() + timeout
        self._whole = timeout
        self._outcome: Any = None
        self._batch: pb.BatchSuggestProbesResponse | None = None
        self._busy: list[pb.SuggestProbeResult] = []

    @property
    def timeout(self) -> float | None:
        """A retry's time is rounded down to a step, and to the three digits that gRPC sends.

        The server would otherwise be told of more time than is left, and stop its search too late.
        """
        if self._whole is None or self._deadline == math.inf:
            return None
        left = self._deadline - time.monotonic()
        if self._outcome is None or left <= 0:
            return left
        step = self._whole * _STEP ** math.ceil(math.log(left / self._whole, _STEP))
        return step - step % 10.0 ** (math.floor(math.log10(step)) - 2)

    def pause_after(self, outcome: Any) -> float | None:
        """Take a response or an error, and return the seconds to wait, or None to stop."""
        self._outcome = outcome
        hint = None
        if self._waits and isinstance(outcome, NextprobeError):
            hint = outcome.retry_after
        elif self._waits and isinstance(outcome, pb.BatchSuggestProbesResponse):
            hint = self._keep_answers(outcome)
        if hint is None:
            return None
        least = min(max(_SHORTEST_PAUSE, hint), _LONGEST_PAUSE)
        most = min(least * (1 + _JITTER), self._deadline - time.monotonic() - _LEAST_TIME)
        return _random.uniform(least, most) if least <= most else None

    def result(self) -> Any:
        """Return the response or raise the error. A batch keeps the answers that it has got."""
        if not isinstance(error := self._outcome, NextprobeError):
            return error if self._batch is None else self._batch
        if self._batch is None:
            raise error
        failure = result_of_error(error)
        for result in self._busy:
            result.error.CopyFrom(failure)
        return self._batch

    def _keep_answers(self, batch: pb.BatchSuggestProbesResponse) -> float | None:
        """Put a batch's results in their places, and return the longest hint of any busy one."""
        if self._batch is None:
            self._batch = batch
            self._busy = list(batch.results)
        else:
            for earlier, result in zip(self._busy, batch.results, strict=False):
                earlier.CopyFrom(result)
        pairs = zip(self.request.requests, self._busy, strict=False)
        busy = [pair for pair in pairs if pair[1].error.HasField("retry_after")]
        self.request = with_requests(self.request, [request for request, _ in busy])
        self._busy = [result for _, result in busy]
        return max((result.error.retry_after for result in self._busy), default=None)


def closed_while_waiting() -> NextprobeError:
    return error_for(StatusCode.CANCELLED, "the client was closed while it waited for the server")
