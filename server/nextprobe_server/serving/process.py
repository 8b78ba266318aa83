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
from nextprobe_server.serving.server import Server
from nextprobe_server.serving.settings import Settings

log = logging.getLogger(__name__)

_SWITCH_SECONDS = 0.0005
"""A cheap call takes the GIL several times, and may wait this long for it each time."""
_POLL_SECONDS = 0.1
_STACK_BYTES = 2 << 20
_M_ARENA_MAX = -8


def serve(
    service: Service, settings: Settings, announce: Callable[[Server], None] | None = None
) -> NoReturn:
    """Serves until SIGINT or SIGTERM, and then drains; a second signal ends the drain.

    Call it on the main thread. It raises OSError if it cannot listen, and otherwise ends the
    process with status 0. An orderly exit would not do: gRPC's shutdown answers CANCELLED to the
    calls that are just arriving, whereas a socket that closes gives UNAVAILABLE, which clients
    retry. Nor can a compiler at work survive the interpreter's shutdown.

    `announce` is called once the server takes calls. It replaces the log of the start and the stop.
    """
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger(__package__).setLevel(logging.WARNING if announce else logging.INFO)
    _tune_for_many_threads()
    # Unlike setting an Event, putting to a SimpleQueue is safe in a signal handler.
    endings: SimpleQueue[signal.Signals | Exception] = SimpleQueue()
    _on_signals(endings.put)
    server = Server(service, settings)

    def warm_up() -> None:
        try:
            server.warm_up()
        except Exception as error:
            endings.put(error)

    warming = Thread(target=warm_up, name="nextprobe-warm-up", daemon=True)
    server.start()
    if announce:
        announce(server)
    warming.start()
    # A signal that reaches another thread does not wake this one, which alone runs its handler.
    while endings.empty():
        time.sleep(_POLL_SECONDS)
    ending = endings.get()
    _on_signals(lambda _: server.hurry())
    if isinstance(ending, Exception):
        server.stop()
        raise ending
    log.info("Stopping on %s", ending.name)
    server.drain()
    log.info("Stopped")
    logging.shutdown()
    os._exit(0)


def _tune_for_many_threads() -> None:
    """Limits glibc to one arena, since it would keep the peak memory of each thread's arena."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    stack_size(_STACK_BYTES)
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _on_signals(handle: Callable[[signal.Signals], None]) -> None:
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda number, _: handle(signal.Signals(number)))
