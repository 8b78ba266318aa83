"""Opens what runs the jobs of a command: threads, processes or a Dask cluster."""

import re
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any

from grpc import StatusCode

from nextprobe import UnavailableError
from nextprobe_server.cli.worker_process import WorkerProcess
from nextprobe_solver import InputError, Stop
from nextprobe_solver.advice.books.jobs import Runner
from nextprobe_solver.base.errors import show
from nextprobe_solver.base.machine import usable_cores

_PATIENCE_SECONDS = 10.0
"""A scheduler has this long to answer, and a cluster may be without workers for as long."""


@contextmanager
def threads(count: int | None) -> Iterator[Runner]:
    stop = Stop()
    width = count or usable_cores()
    with ThreadPoolExecutor(width) as executor:
        try:
            yield Runner(executor, stop, width=lambda: width)
        finally:
            stop.set()


@contextmanager
def processes(count: int) -> Iterator[list[Runner]]:
    """Give a runner for each process, which starts with its first job."""
    with ExitStack() as stack:
        executors = [stack.enter_context(WorkerProcess()) for _ in range(count)]
        yield [Runner(executor, lost=(BrokenExecutor,)) for executor in executors]


@contextmanager
def cluster(address: str, cure: str = "The same command resumes the build") -> Iterator[Runner]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("needs Dask; install the `cluster` extra", "--scheduler") from None

    if not re.fullmatch(r"(?:(?:tcp|tls)://)?[^\s/]+:\d{1,5}/?", address):
        raise InputError(f"{show(address)} is not like tcp://127.0.0.1:8786", "--scheduler")
    try:
        with Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False) as client:
            watch = _Watch(client)
            executor = client.get_executor(pure=False)
            yield Runner(executor, watch=watch, width=watch.width, lost=(KilledWorker,))
    except InputError:
        raise
    except (ValueError, TypeError) as error:
        raise InputError(str(error), "--scheduler") from None
    except (OSError, CancelledError, KilledWorker) as error:
        cause = "its scheduler is gone" if isinstance(error, CancelledError) else error
        problem = f"the cluster at {address} failed: {cause}. {cure}"
        raise UnavailableError(StatusCode.UNAVAILABLE, problem) from None


class _Watch:
    """Dask would wait for ever for a worker, so this ends a run that has had none for a while."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._seen_at = time.monotonic()
        self._threads: int = sum(client.nthreads().values())

    def width(self) -> int:
        """Each thread has a job in hand, to hide the round trip to the scheduler."""
        return 2 * max(self._threads, 1)

    def __call__(self) -> None:
        if self._client.status != "running":
            raise CancelledError
        if (waited := time.monotonic() - self._seen_at) > _PATIENCE_SECONDS / 10:
            self._threads = sum(self._client.nthreads().values())
            if self._threads:
                self._seen_at = time.monotonic()
            elif waited > _PATIENCE_SECONDS:
                raise ConnectionError("it has no worker; start one with `dask worker`")
