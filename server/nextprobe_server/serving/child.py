"""Runs one of the processes of a server that has several, at its supervisor's orders."""

import ctypes
import logging
import os
import signal
from collections.abc import Callable
from enum import Enum, auto
from multiprocessing.connection import Connection
from threading import Thread
from typing import NoReturn

from nextprobe_server.service import Service
from nextprobe_server.serving import process
from nextprobe_server.serving.ledger import Ledger
from nextprobe_server.serving.monitor import share_counters
from nextprobe_server.serving.reloading import Reload
from nextprobe_server.serving.server import Server
from nextprobe_server.serving.settings import Settings

log = logging.getLogger(__name__)

_PR_SET_PDEATHSIG = 1


class Order(Enum):
    """A supervisor sends one of these, or a `Reload`, which the child answers once it is done."""

    DRAIN = auto()
    HURRY = auto()


def end_with_parent(parent: int) -> None:
    """Has the kernel kill this process when its parent ends, however that happens."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    if os.getppid() != parent:
        os._exit(1)


class Child:
    """A child that joins a serving server listens only once it is warm, so health never wavers."""

    def __init__(
        self, service: Service, settings: Settings, ledger: Ledger, *, joins_late: bool
    ) -> None:
        self._service = service
        self._settings = settings
        self._ledger = ledger
        self._joins_late = joins_late
        self._server: Server | None = None
        self._is_draining = False

    def run(self, orders: Connection, parent: int) -> NoReturn:
        """Serves until it is told to drain. Call it on the main thread of a new process.

        A terminal or a service manager may signal the whole group, so no signal hurries a child.
        """
        end_with_parent(parent)
        process.start_log(logging.WARNING)
        for each in signal.SIGINT, signal.SIGHUP:
            signal.signal(each, signal.SIG_IGN)
        terminations = process.catch(signal.SIGTERM)
        self._ledger.tally("pid").own = os.getpid()
        share_counters(self._ledger)
        _in_background(self._start)
        while True:
            if orders.poll(process.POLL_SECONDS):
                self._obey(orders.recv(), orders)
            if not terminations.empty():
                self._drain()

    def _start(self) -> None:
        if self._joins_late:
            self._service.solver.warm_up()
            self._ledger.tally("warm").own = 1
        self._server = Server(self._service, self._settings, ledger=self._ledger)
        if self._joins_late:
            self._server.report_serving()
        self._server.start()
        if not self._joins_late:
            self._server.warm_up()

    def _obey(self, order: Order | Reload, orders: Connection) -> None:
        if isinstance(order, Reload):
            order.apply(self._settings)
            orders.send(None)
        elif order is Order.DRAIN:
            self._drain()
        elif self._server:
            self._server.hurry()

    def _drain(self) -> None:
        def drain() -> None:
            if self._server:
                self._server.drain()
            process.leave(0)

        if not self._is_draining:
            self._is_draining = True
            _in_background(drain)


def _in_background(work: Callable[[], None]) -> None:
    """Leaves the main thread free for orders. If the work fails, the process ends."""

    def run() -> None:
        try:
            work()
        except Exception:
            log.exception("Process %d failed", os.getpid())
            process.leave(1)

    Thread(target=run, name="nextprobe-child", daemon=True).start()
