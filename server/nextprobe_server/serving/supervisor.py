"""Runs a server as several processes behind the same ports, and replaces any that ends.

The children are forked, so that even a late one has the games and books that were checked at the
start. The supervisor itself therefore keeps no thread, and never starts gRPC.
"""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import NoReturn, TypeVar

from nextprobe_server.service import Service
from nextprobe_server.serving import process
from nextprobe_server.serving.child import Child, Order, end_with_parent
from nextprobe_server.serving.ledger import Ledger
from nextprobe_server.serving.listening import address_of, reserve_port
from nextprobe_server.serving.metrics_folder import metrics_folder
from nextprobe_server.serving.reloading import Reload
from nextprobe_server.serving.server import log_listening, log_serving
from nextprobe_server.serving.settings import Settings
from nextprobe_solver import InputError

log = logging.getLogger(__name__)

_RESTART_SECONDS = 1.0
"""A process is started in one place at most this often."""
_MOST_DELAY = 60
"""Each that ends before it serves doubles the next one's delay, up to this many times that."""
_MOST_FAILURES = 3
"""After so many of those in a row, a server with no process that serves gives up."""
_PATIENCE_SECONDS = 10.0
"""A child has this long to answer a reload, or to end after the drain, before it is killed."""

_Value = TypeVar("_Value")


@dataclass
class _Handle:
    """`failures` counts the processes in a row that have ended in this place before they served."""

    process: BaseProcess
    orders: Connection
    next_start: float
    failures: int
    is_alive: bool = True

    @property
    def ending(self) -> str:
        status = self.process.exitcode or 0
        how = f"on signal {-status}" if status < 0 else f"with status {status}"
        return f"{self.process.pid} ended {how}"


def serve(service: Service, read_settings: Callable[[], Settings], processes: int) -> NoReturn:
    """Does what `process.serve` does, with so many processes. `read_settings` must be picklable."""
    if sys.platform != "linux":
        raise InputError(
            "--processes needs Linux, which alone spreads a port's connections over processes; "
            "run several servers behind a proxy instead"
        )
    process.start_log(logging.INFO)
    process.tune_for_many_threads()
    settings = _apart(read_settings)
    signals = process.catch(signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    with ExitStack() as stack:
        http_address = None
        folder = None
        if settings.http_port is not None:
            import_module("nextprobe_server.serving.web")  # It says if the extra is missing.
            reserved = stack.enter_context(reserve_port(settings, settings.http_port))
            http_address = address_of(reserved)
            settings = replace(settings, http_port=reserved.getsockname()[1])
            folder = stack.enter_context(metrics_folder())
        reserved = stack.enter_context(reserve_port(settings, settings.port))
        settings = replace(settings, port=reserved.getsockname()[1])
        gc.freeze()  # The children share these pages for as long as no collection writes to them.
        supervisor = _Supervisor(service, settings, Ledger(processes, folder), signals)
        stack.callback(supervisor.kill)
        supervisor.run(address_of(reserved), http_address)
    log.info("Stopped")
    process.leave(0)


class _Supervisor:
    def __init__(
        self, service: Service, settings: Settings, ledger: Ledger, signals: process.Signals
    ) -> None:
        self._service = service
        self._settings = settings
        self._ledger = ledger
        self._signals = signals
        self._is_serving = False
        self._children: list[_Handle] = []

    def run(self, address: str, http_address: str | None) -> None:
        """Starts the children, and returns once a signal has come and they have drained."""
        started = time.monotonic()
        count = self._ledger.processes
        self._children.extend(map(self._start, range(count)))
        is_listening = False
        while (caught := self._next_signal()) is None or caught == signal.SIGHUP:
            if caught:
                self._reload()
            self._replace_the_dead()
            if not is_listening and self._ledger.tally("listening").total == count:
                is_listening = True
                log_listening(self._settings, address, http_address)
                log.info("Waiting for the kernels in processes %s", self._pids())
            is_ready = is_listening and self._ledger.tally("serving").total == count
            if is_ready and not self._is_serving:
                self._is_serving = True
                log_serving(address, started)
        log.info("Stopping on %s", caught.name)
        self._drain()

    def kill(self) -> None:
        for child in self._children:
            child.process.kill()
            child.process.join()

    def _pids(self) -> str:
        return ", ".join(str(child.process.pid) for child in self._children)

    def _next_signal(self) -> signal.Signals | None:
        """Wakes as soon as a child dies, so that its callers' retries find its places free."""
        sentinels = [child.process.sentinel for child in self._children if child.is_alive]
        return process.next_signal(self._signals, partial(wait, sentinels))

    def _start(self, index: int, failures: int = 0) -> _Handle:
        ledger = self._ledger.of(index)
        child = Child(self._service, self._settings, ledger, joins_late=self._is_serving)
        ours, theirs = multiprocessing.Pipe()
        with theirs:
            context = multiprocessing.get_context("fork")
            forked = context.Process(target=child.run, args=(theirs, os.getpid()))
            forked.start()
        return _Handle(forked, ours, time.monotonic() + _RESTART_SECONDS, failures)

    def _replace_the_dead(self) -> None:
        for child in self._clear_the_dead():
            if child.failures:
                self._delay_or_give_up(child)
        for index, old in enumerate(self._children):
            if old.is_alive or time.monotonic() < old.next_start:
                continue
            try:
                new = self._start(index, old.failures)
            except OSError as error:
                log.error("No process could be started in place of %s: %s", old.process.pid, error)
                old.next_start = time.monotonic() + _RESTART_SECONDS
                continue
            self._children[index] = new
            old.orders.close()
            log.warning("Process %s, and %s replaces it", old.ending, new.process.pid)

    def _delay_or_give_up(self, child: _Handle) -> None:
        """Keeps a fault that every new process meets from using up a core, or going unnoticed."""
        cannot_start = not self._is_serving and (child.process.exitcode or 0) > 0
        none_serves = not self._ledger.tally("serving").total
        if cannot_start or (none_serves and child.failures >= _MOST_FAILURES):
            raise OSError(f"process {child.ending} before it could serve")
        delay = min(2 ** (child.failures - 1), _MOST_DELAY) * _RESTART_SECONDS
        child.next_start = time.monotonic() + delay
        log.error("Process %s before it could serve; the next starts in %g s", child.ending, delay)

    def _reload(self) -> None:
        """Reads the files once for all the children, and reports when each has taken them."""
        try:
            reload = _apart(partial(Reload.read, self._settings))
        except (BrokenExecutor, OSError) as error:
            reload = Reload(faults=[f"The old tokens and certificate stay in force: {error}"])
        reload.apply(self._settings)
        self._tell(reload)
        for child in self._children:
            with suppress(EOFError, OSError):
                if child.orders.poll(_PATIENCE_SECONDS):
                    child.orders.recv()
                else:
                    log.error("Process %s has not reloaded, so it is killed", child.process.pid)
                    child.process.kill()
        reload.report()

    def _drain(self) -> None:
        self._tell(Order.DRAIN)
        end = time.monotonic() + self._settings.drain_seconds + _PATIENCE_SECONDS
        while time.monotonic() < end and any(child.is_alive for child in self._children):
            if self._next_signal() not in (None, signal.SIGHUP):
                self._tell(Order.HURRY)
                end = min(end, time.monotonic() + _PATIENCE_SECONDS)
            self._clear_the_dead()
        for child in self._children:
            if child.is_alive:
                log.error("Process %s has not drained, so it is killed", child.process.pid)

    def _clear_the_dead(self) -> list[_Handle]:
        """Gives the children that have ended since the last call, and frees what they held."""
        dead = []
        for index, child in enumerate(self._children):
            if child.is_alive and not child.process.is_alive():
                ledger = self._ledger.of(index)
                child.is_alive = False
                child.failures = 0 if ledger.tally("serving").own else child.failures + 1
                ledger.clear()
                dead.append(child)
        return dead

    def _tell(self, order: Order | Reload) -> None:
        for child in self._children:
            with suppress(OSError):
                child.orders.send(order)


def _apart(work: Callable[[], _Value]) -> _Value:
    """Does the work in a process of its own, because the check of a certificate starts gRPC."""
    context = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(1, context, end_with_parent, (os.getpid(),)) as pool:
        return pool.submit(work).result()
