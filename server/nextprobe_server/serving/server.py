"""The life of a server: listening, warming up, health and draining."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Protocol, Self

from nextprobe_server.service import Service
from nextprobe_server.serving.dispatcher import Dispatcher
from nextprobe_server.serving.grpc_front import GrpcFront
from nextprobe_server.serving.settings import Settings

log = logging.getLogger(__name__)

_LAST_SECONDS = 2.0
"""For the best answers so far to reach their callers, once the drain is over."""
_POLL_SECONDS = 0.02


class Front(Protocol):
    address: str

    def start(self) -> None: ...

    def report(self, *, is_serving: bool) -> None: ...

    def stop(self, grace: float) -> threading.Event:
        """Refuse new calls, and cancel any left after `grace` seconds. The event marks the end.

        A later call may shorten the grace.
        """


class Server:
    """A server, bound at once: gRPC to `address`, and HTTP to `http_address` if it was asked for.

    As a context manager it starts, warms up and, at the end, stops. Raises OSError if it cannot
    listen.
    """

    def __init__(self, service: Service | None = None, settings: Settings | None = None) -> None:
        self._service, self._settings = service or Service(), settings or Settings()
        self._dispatcher = Dispatcher(self._service, self._settings)
        self._is_stopping, self._is_hurried = False, False
        self._lock = threading.Lock()
        self._fronts: list[Front] = []
        self.http_address: str | None = None
        try:
            # gRPC comes last, as it cannot free a port that it has not yet served on.
            if self._settings.http_port is not None:
                self.http_address = self._add(self._http_front(self._settings.http_port))
            self.address = self._add(GrpcFront(self._dispatcher, self._settings))
        except BaseException:
            self.stop()
            raise

    def start(self) -> None:
        """Take calls. Until `warm_up` returns, health is NOT_SERVING and calls may be slow."""
        for front in self._fronts:
            front.start()
        log.info("Listening on %s", self.address)
        if self.http_address:
            url = f"{'https' if self._settings.certificate else 'http'}://{self.http_address}"
            log.info("HTTP is at %s and MCP at %s/mcp", url, url)

    def warm_up(self) -> None:
        log.info("Waiting for the kernels; a first start compiles them, which can take a minute")
        started = time.monotonic()
        self._service.solver.warm_up()
        with self._lock:
            if self._is_stopping:
                return
            for front in self._fronts:
                front.report(is_serving=True)
        log.info("Serving on %s, ready after %.1f s", self.address, time.monotonic() - started)

    def stop(self) -> None:
        """Drain: turn health to NOT_SERVING, and let the calls in flight finish.

        Until they have, the fronts stay open, so that a proxy can see the health. A call that
        outlasts the drain gets its best answer so far.
        """
        with self._lock:
            self._is_stopping = True
            for front in self._fronts:
                front.report(is_serving=False)
        end, earlier = time.monotonic() + self._settings.drain_seconds, self._dispatcher.callers
        self._wait(lambda: not earlier & self._dispatcher.callers, end)
        grace = max(end - time.monotonic(), 0) + _LAST_SECONDS
        closings = [front.stop(grace) for front in self._fronts]
        self._wait(lambda: all(closed.is_set() for closed in closings), end)
        for caller in self._dispatcher.callers:
            caller.hurry()
        for stopped in [front.stop(_LAST_SECONDS) for front in self._fronts]:
            stopped.wait()
        self._dispatcher.close()

    def hurry(self) -> None:
        """End the drain now. Safe to call from a signal handler."""
        self._is_hurried = True

    def __enter__(self) -> Self:
        self.start()
        try:
            self.warm_up()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _add(self, front: Front) -> str:
        self._fronts.append(front)
        return front.address

    def _http_front(self, port: int) -> Front:
        from nextprobe_server.serving.web import HttpFront

        return HttpFront(self._dispatcher, self._settings, port)

    def _wait(self, is_done: Callable[[], bool], end: float) -> None:
        while not (is_done() or self._is_hurried) and time.monotonic() < end:
            time.sleep(_POLL_SECONDS)
