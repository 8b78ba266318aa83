"""Opens what runs the jobs of a build: threads of this process, or a Dask cluster."""

import re
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from grpc import StatusCode

from nextprobe import UnavailableError
from nextprobe_solver import InputError, Stop
from nextprobe_solver.advice.books.jobs import Runner
from nextprobe_solver.base.errors import show
from nextprobe_solver.base.machine import usable_cores

_PATIENCE_SECONDS = 10.0
"""A scheduler has this long to answer, and a cluster may be without workers for as long."""


@contextmanager
def threads(count: int | None) -> Iterator[Runner]:
    stop = Stop()
    with ThreadPoolExecutor(count or usable_cores()) as executor:
        try:
            yield Runner(executor, stop)
        finally:
            stop.set()


@contextmanager
def cluster(address: str) -> Iterator[Runner]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("needs Dask; install the `cluster` extra", "--scheduler") from None

    if not re.fullmatch(r"(?:(?:tcp|tls)://)?[^\s/]+:\d{1,5}/?", address):
        raise InputError(f"{show(address)} is not like tcp://127.0.0.1:8786", "--scheduler")
    try:
        with Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False) as client:
            yield Runner(client.get_executor(pure=False), watch=_Watch(client))
    except InputError:
        raise
    except (ValueError, TypeError) as error:
        raise InputError(str(error), "--scheduler") from None
    except (OSError, CancelledError, KilledWorker) as error:
        cause = "its scheduler is gone" if isinstance(error, CancelledError) else error
        problem = f"the cluster at {address} failed: {cause}. The same command resumes the build"
        raise UnavailableError(StatusCode.UNAVAILABLE, problem) from None


class _Watch:
    """Dask would wait for ever for a worker, so this ends a build that has had none for a while."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._seen_at = time.monotonic()

    def __call__(self) -> None:
        if self._client.status != "running":
            raise CancelledError
        if (waited := time.monotonic() - self._seen_at) > _PATIENCE_SECONDS / 10:
            if self._client.nthreads():
                self._seen_at = time.monotonic()
            elif waited > _PATIENCE_SECONDS:
                raise ConnectionError("it has no worker; start one with `dask worker`")
