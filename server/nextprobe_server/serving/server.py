"""Starts a server's fronts, warms up its solver, and drains its calls when it stops."""

import logging
import math
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from nextprobe_server.service import Service
from nextprobe_server.serving.dispatcher import Dispatcher
from nextprobe_server.serving.grpc_front import GrpcFront
from nextprobe_server.serving.ledger import Ledger
from nextprobe_server.serving.settings import Settings

if TYPE_CHECKING:
    from nextprobe_server.serving.web import HttpFront

log = logging.getLogger(__name__)

_LAST_SECONDS = 2.0
"""After the drain, the best answers so far have this long to reach their callers."""
_POLL_SECONDS = 0.02


class Server:
    """A server binds gRPC to `address` when it is made, and HTTP to `http_address` if asked.

    As a context manager it starts, warms up and, at the end, stops. It raises OSError if it cannot
    listen. With a shared `ledger`, it is one of several processes behind the same ports.
    """

    def __init__(
        self,
        service: Service | None = None,
        settings: Settings | None = None,
        *,
        ledger: Ledger | None = None,
    ) -> None:
        self._service = service or Service()
        self._settings = settings or Settings()
        self._dispatcher = Dispatcher(self._service, self._settings, ledger)
        self._ledger = self._dispatcher.ledger
        self._is_stopping = False
        self._is_hurried = False
        self._lock = threading.Lock()
        self._fronts: list[GrpcFront | HttpFront] = []
        self._grpc: GrpcFront | None = None
        self.http_address: str | None = None
        try:
            # gRPC comes last, as it cannot free a port that it has not yet served on.
            if self._settings.http_port is not None:
                from nextprobe_server.serving import web

                self._fronts.append(web.HttpFront(self._dispatcher, self._settings))
                self.http_address = self._fronts[-1].address
            self._grpc = GrpcFront(self._dispatcher, self._settings)
            self._fronts.append(self._grpc)
            self.address = self._grpc.address
        except BaseException:
            self.stop()
            raise

    def start(self) -> None:
        """Takes calls. Until `warm_up` says so, health is NOT_SERVING and calls may be slow."""
        for front in self._fronts:
            front.start()
        self._ledger.tally("listening").own = 1
        log_listening(self._settings, self.address, self.http_address)

    def warm_up(self) -> None:
        """Where there is compiling to do, health does not wait for the kernels of rarer games."""
        log.info("Waiting for the kernels; a first start compiles them")
        solver = self._service.solver
        started = time.monotonic()
        if solver.kernels_are_cached():
            solver.warm_up()
            self._serve_with_the_others(started)
        else:
            solver.warm_up_search()
            self._serve_with_the_others(started)
            solver.warm_up()
            log.info("All the kernels are ready after %.1f s", time.monotonic() - started)

    def _serve_with_the_others(self, started: float) -> None:
        """Waits until every process is warm, since any of them may get the next connection."""
        warm = self._ledger.tally("warm")
        warm.own = 1
        self._wait(lambda: self._is_stopping or warm.total == self._ledger.processes, math.inf)
        if self.report_serving():
            log_serving(self.address, started)

    def report_serving(self) -> bool:
        """Turns health to SERVING unless the server is stopping, and says whether it did."""
        with self._lock:
            if self._is_stopping:
                return False
            for front in self._fronts:
                front.report(is_serving=True)
        self._ledger.tally("serving").own = 1
        return True

    def stop(self) -> None:
        """Drains the server, and frees its ports."""
        self.drain()
        if self._grpc:
            self._grpc.close()

    def drain(self) -> None:
        """Turns health to NOT_SERVING, and lets the calls in flight finish.

        Until they have, the fronts stay open, so that a proxy can see the health. A call that
        outlasts the drain gets its best answer so far, or else UNAVAILABLE. The gRPC port is left
        open, and refuses any further search with UNAVAILABLE.
        """
        with self._lock:
            self._is_stopping = True
            for front in self._fronts:
                front.report(is_serving=False)
        end = time.monotonic() + self._settings.drain_seconds
        earlier = self._dispatcher.callers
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
        """Ends the drain now. A signal handler may call it."""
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

    def _wait(self, is_done: Callable[[], bool], end: float) -> None:
        while not (is_done() or self._is_hurried) and time.monotonic() < end:
            time.sleep(_POLL_SECONDS)


def log_listening(settings: Settings, address: str, http_address: str | None) -> None:
    log.info("Listening on %s", address)
    if http_address:
        url = f"{'https' if settings.certificate else 'http'}://{http_address}"
        log.info("HTTP is at %s and MCP at %s/mcp", url, url)


def log_serving(address: str, started: float) -> None:
    log.info("Serving on %s, ready after %.1f s", address, time.monotonic() - started)
