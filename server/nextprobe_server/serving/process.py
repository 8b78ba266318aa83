"""Runs a server as a whole process, which logs, handles signals and exits."""

import ctypes
import logging
import os
import platform
import signal
import sys
import time
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread, stack_size
from typing import NoReturn

from nextprobe_server.service import Service
from nextprobe_server.serving.reloading import Reload
from nextprobe_server.serving.server import Server
from nextprobe_server.serving.settings import Settings

log = logging.getLogger(__name__)

_SWITCH_SECONDS = 0.0005
"""A cheap call takes the GIL several times, and may wait this long for it each time."""
POLL_SECONDS = 0.1
_STACK_BYTES = 2 << 20
_M_ARENA_MAX = -8
_STOPS = (signal.SIGINT, signal.SIGTERM)

Signals = SimpleQueue[signal.Signals]


def serve(
    service: Service, settings: Settings, announce: Callable[[Server], None] | None = None
) -> NoReturn:
    """Serves until SIGINT or SIGTERM, and then drains; a second signal ends the drain.

    Call it on the main thread. It raises OSError if it cannot listen, and otherwise ends the
    process with status 0. An orderly exit would not do: gRPC's shutdown answers CANCELLED to the
    calls that are just arriving, whereas a socket that closes gives UNAVAILABLE, which clients
    retry. Nor can a compiler at work survive the interpreter's shutdown.

    SIGHUP reloads the tokens and the certificate. `announce` is for a server that belongs to a
    terminal. It is called once the server takes calls, in place of the log of the start and the
    stop, and SIGHUP then ends the server with its terminal.
    """
    start_log(logging.WARNING if announce else logging.INFO)
    tune_for_many_threads()
    hangups = [signal.SIGHUP] if hasattr(signal, "SIGHUP") and not announce else []
    signals = catch(*_STOPS, *hangups)
    server = Server(service, settings)
    failures: list[Exception] = []

    def warm_up() -> None:
        try:
            server.warm_up()
        except Exception as error:
            failures.append(error)

    server.start()
    if announce:
        announce(server)
    Thread(target=warm_up, name="nextprobe-warm-up", daemon=True).start()
    while (caught := next_signal(signals)) is None or caught in hangups:
        if failures:
            server.stop()
            raise failures[0]
        if caught:
            reload = Reload.read(settings)
            reload.apply(settings)
            reload.report()
    for each in _STOPS:
        signal.signal(each, lambda *_: server.hurry())
    log.info("Stopping on %s", caught.name)
    server.drain()
    log.info("Stopped")
    leave(0)


def start_log(level: int) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger(__package__).setLevel(level)


def tune_for_many_threads() -> None:
    """Limits glibc to one arena, since it would keep the peak memory of each thread's arena."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    stack_size(_STACK_BYTES)
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def catch(*wanted: signal.Signals) -> Signals:
    """Gives a queue that gets these signals. Unlike an Event, it is safe in a signal handler."""
    signals = Signals()
    for each in wanted:
        signal.signal(each, lambda number, _: signals.put(signal.Signals(number)))
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, wanted)  # The program holds SIGHUP until now.
    return signals


def next_signal(
    signals: Signals, pause: Callable[[float], object] = time.sleep
) -> signal.Signals | None:
    """Waits a moment for a signal. One that reaches another thread does not wake the main one."""
    if signals.empty():
        pause(POLL_SECONDS)
    return None if signals.empty() else signals.get()


def leave(status: int) -> NoReturn:
    """Ends the process at once. `serve` says why an orderly exit would not do."""
    logging.shutdown()
    os._exit(status)
