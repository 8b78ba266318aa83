"""The life of a gRPC server: listening, warming up, health and a clean stop."""

import logging
import os
import signal
import socket
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Self

import grpc
from grpc_health.v1 import health
from grpc_health.v1.health_pb2 import HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import add_HealthServicer_to_server
from grpc_reflection.v1alpha import reflection

from nextprobe_server.grpc_front import SOLVER_SERVICE, solver_handler
from nextprobe_server.service import Service
from nextprobe_solver import Solver
from nextprobe_solver.game.catalog import Catalog

log = logging.getLogger(__name__)

_THREADS = 16
_GRACE_SECONDS = 2.0


class Server:
    """A gRPC server, bound at once to `address`. Port 0 takes any free port.

    As a context manager it starts, warms up and, at the end, stops. Raises OSError if it cannot
    listen.
    """

    def __init__(self, service: Service, host: str = "127.0.0.1", port: int = 0) -> None:
        self._service = service
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="nextprobe-call")
        self._grpc = grpc.server(
            self._threads,
            handlers=[solver_handler(service)],
            options=[
                ("grpc.max_receive_message_length", service.limits.max_message_bytes),
                ("grpc.so_reuseport", 0),  # Or a second server would share the port in silence.
            ],
        )
        self._health = health.HealthServicer()
        self._report(is_serving=False)
        add_HealthServicer_to_server(self._health, self._grpc)
        names = [SOLVER_SERVICE.full_name, health.SERVICE_NAME, reflection.SERVICE_NAME]
        reflection.enable_server_reflection(names, self._grpc)
        self.address = _bind(self._grpc, host, port)

    def start(self) -> None:
        """Take calls. Until `warm_up` returns, health is NOT_SERVING and calls may be slow."""
        self._grpc.start()
        log.info("Listening on %s", self.address)

    def warm_up(self) -> None:
        log.info("Waiting for the kernels; a first start compiles them, which can take a minute")
        started = time.monotonic()
        self._service.warm_up()
        self._report(is_serving=True)
        log.info("Serving on %s, ready after %.1f s", self.address, time.monotonic() - started)

    def stop(self, grace: float = _GRACE_SECONDS) -> None:
        """Refuse new calls, and cancel those that have not finished within `grace` seconds."""
        self._health.enter_graceful_shutdown()
        self._grpc.stop(grace).wait()
        self._threads.shutdown(wait=False)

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

    def _report(self, *, is_serving: bool) -> None:
        status = HealthCheckResponse.SERVING if is_serving else HealthCheckResponse.NOT_SERVING
        for name in (health.OVERALL_HEALTH, SOLVER_SERVICE.full_name):
            self._health.set(name, status)


def serve(
    host: str = "127.0.0.1",
    port: int = 50051,
    games_dir: Path | None = None,
    books_dir: Path | None = None,
) -> None:
    """Serve until SIGINT or SIGTERM. Call it on the main thread, as the last thing a program does.

    Raises OSError if it cannot listen, and InputError for a faulty game or book. A signal
    during warm-up ends the process with status 0 instead of returning: a compiler at work can
    neither be interrupted nor survive the interpreter's shutdown.
    """
    logging.basicConfig(format="%(asctime)s %(message)s")  # Unless the program has its own set-up.
    log.setLevel(logging.INFO)
    endings: SimpleQueue[signal.Signals | Exception] = SimpleQueue()
    with _signals_into(endings):
        server = Server(Service(Solver(Catalog(games_dir), books_dir=books_dir)), host, port)

        def warm_up() -> None:
            try:
                server.warm_up()
            except Exception as error:
                endings.put(error)

        warming = Thread(target=warm_up, name="nextprobe-warm-up", daemon=True)
        server.start()
        warming.start()
        ending = endings.get()
        if isinstance(ending, Exception):
            server.stop()
            raise ending
        log.info("Stopping on %s", ending.name)
        server.stop()
        log.info("Stopped")
        if warming.is_alive():
            sys.stdout.flush()
            logging.shutdown()
            os._exit(0)


@contextmanager
def _signals_into(queue: SimpleQueue[signal.Signals | Exception]) -> Iterator[None]:
    """Unlike setting an Event, putting to a SimpleQueue is safe in a signal handler."""
    previous = {
        each: signal.signal(each, lambda number, _: queue.put(signal.Signals(number)))
        for each in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for each, handler in previous.items():
            signal.signal(each, handler)


def _bind(server: grpc.Server, host: str, port: int) -> str:
    """Listen on one address of the host, IPv4 for choice, and return it as HOST:PORT.

    gRPC does not say why it could not bind, so a plain socket tries first.
    """
    try:
        found = socket.getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)
        family, ip = min((family, str(address[0])) for family, *_, address in found)
        socket.create_server((ip, port), family=family).close()
        name = f"[{ip}]" if family == socket.AF_INET6 else ip
        return f"{name}:{server.add_insecure_port(f'{name}:{port}')}"
    except (OSError, OverflowError, RuntimeError, UnicodeError) as error:
        raise OSError(f"cannot listen on {host}:{port}: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    match error:
        case socket.gaierror() | UnicodeError():
            return "no such host"
        case OverflowError():
            return "a port is a number from 0 to 65535"
        case OSError(errno=int(number)):
            return os.strerror(number).lower()
    return str(error)
