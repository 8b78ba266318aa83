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
from dataclasses import replace
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, NoReturn, TypeVar

from nextprobe_server.service import Service
from nextprobe_server.serving import process
from nextprobe_server.serving.child import Child, Order, end_with_parent
from nextprobe_server.serving.ledger import Ledger
from nextprobe_server.serving.listening import address_of, reserve_port
from nextprobe_server.serving.reloading import Reload
from nextprobe_server.serving.server import log_listening, log_serving
from nextprobe_server.serving.settings import Settings
from nextprobe_solver import InputError

log = logging.getLogger(__name__)

_RESTART_SECONDS = 1.0
"""A process is started in one place at most this often, in case each fails at once."""
_PATIENCE_SECONDS = 10.0
"""A child has this long to answer a reload, or to end after the drain, before it is killed."""

_Value = TypeVar("_Value")


class _Handle(NamedTuple):
    process: BaseProcess
    orders: Connection
    started_at: float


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
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="nextprobe-metrics-")))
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
        while (caught := process.next_signal(self._signals)) is None or caught == signal.SIGHUP:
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

    def _start(self, index: int) -> _Handle:
        ledger = self._ledger.of(index)
        child = Child(self._service, self._settings, ledger, joins_late=self._is_serving)
        ours, theirs = multiprocessing.Pipe()
        with theirs:
            context = multiprocessing.get_context("fork")
            forked = context.Process(target=child.run, args=(theirs, os.getpid()))
            forked.start()
        return _Handle(forked, ours, time.monotonic())

    def _replace_the_dead(self) -> None:
        for index in self._clear_the_dead():
            old = self._children[index]
            status = old.process.exitcode or 0
            ending = f"on signal {-status}" if status < 0 else f"with status {status}"
            if status > 0 and not self._is_serving:
                raise OSError(f"process {old.process.pid} ended {ending} before it could serve")
            if time.monotonic() < old.started_at + _RESTART_SECONDS:
                continue
            try:
                self._children[index] = self._start(index)
            except OSError as error:
                log.error("No process could be started in place of %s: %s", old.process.pid, error)
                self._children[index] = old._replace(started_at=time.monotonic())
                continue
            old.orders.close()
            new = self._children[index].process.pid
            log.warning("Process %s ended %s, and %s replaces it", old.process.pid, ending, new)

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
                    child.process.kill()
        reload.report()

    def _drain(self) -> None:
        self._tell(Order.DRAIN)
        end = time.monotonic() + self._settings.drain_seconds + _PATIENCE_SECONDS
        while time.monotonic() < end and len(self._clear_the_dead()) < len(self._children):
            if process.next_signal(self._signals) not in (None, signal.SIGHUP):
                self._tell(Order.HURRY)
                end = min(end, time.monotonic() + _PATIENCE_SECONDS)

    def _clear_the_dead(self) -> list[int]:
        """Frees the capacity that the children which have ended held, and gives their indices."""
        dead = [i for i, child in enumerate(self._children) if not child.process.is_alive()]
        for index in dead:
            self._ledger.of(index).clear()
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
