"""Takes a serialized request from any front, and answers it from the cache or through a queue."""

import hashlib
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from cachetools import LRUCache
from google.protobuf.message import DecodeError, Message
from grpc import StatusCode

from nextprobe.errors import NextprobeError, error_for
from nextprobe.rpcs import RPCS
from nextprobe_server.batches import BATCHES, read_shared_game
from nextprobe_server.errors import busy, stopping, too_late
from nextprobe_server.jobs import Job
from nextprobe_server.service import JOB_READERS, Service
from nextprobe_server.serving.admission import MOST_READERS, Admission
from nextprobe_server.serving.ledger import Ledger
from nextprobe_server.serving.monitor import Monitor
from nextprobe_server.serving.queues import Caller, Queues
from nextprobe_server.serving.settings import Settings

log = logging.getLogger(__name__)

_CACHE_BYTES = 64 << 20
"""The cached responses take at most this much."""
_BYTES_PER_ENTRY = 400
"""An entry of the cache is counted as this much besides its response."""
_SPARE_THREADS = 32

_Reader = Callable[[Any], Job[Message]]


class Dispatcher:
    """Answers and records the calls of every front. Any thread may call it."""

    def __init__(self, service: Service, settings: Settings, ledger: Ledger | None = None) -> None:
        self.ledger = ledger or Ledger()
        self.limits = service.limits
        self.queues = Queues(settings.workers, settings.queue_size, self.ledger)
        self.monitor = Monitor(self.queues, settings.call_log, self.ledger)
        self._service = service
        self._responses: LRUCache[bytes, bytes] = LRUCache(
            _CACHE_BYTES, lambda response: len(response) + _BYTES_PER_ENTRY
        )
        self._admission = Admission(self.limits.max_message_bytes, self.ledger)
        self._lock = threading.Lock()

    @property
    def threads_needed(self) -> int:
        """A front needs a thread for each call that may wait, and some for those that do not."""
        return self.queues.places + MOST_READERS + _SPARE_THREADS

    @property
    def callers(self) -> set[Caller]:
        """These calls are in progress, apart from any that the cache answers."""
        return self._admission.callers

    def answer(self, rpc: str, data: bytes, caller: Caller) -> bytes:
        """Blocks until it can return the serialized response, or raises NextprobeError."""
        key = _key(rpc, data)
        response = self._cached(key)
        cached = response is not None
        try:
            if response is None:
                with _hiding_faults(), self._admission.holding(caller, len(data)):
                    response = self._compute(rpc, data, key, caller)
        except NextprobeError as error:
            self.monitor.record(rpc, caller, len(data), error=error)
            raise
        self.monitor.record(rpc, caller, len(data), cached=cached)
        return response

    def close(self) -> None:
        self.queues.close()
        for caller in self.callers:
            caller.hurry()
            caller.leave()
        self.monitor.close()

    def _cached(self, key: bytes) -> bytes | None:
        with self._lock:
            return self._responses.get(key)

    def _compute(self, rpc: str, data: bytes, key: bytes, caller: Caller) -> bytes:
        if (batch := BATCHES.get(rpc)) is None:
            read = partial(JOB_READERS[RPCS[rpc].method], self._service)
            return self._run_job(rpc, read, data, key, caller)
        solver = self._service.solver
        with self._admission.turn_to_read(caller, len(data)):
            request = _decode(batch.request, data)
            shared = read_shared_game(solver.catalog, request, batch.field)
            game_key = _key("Game", shared.message.SerializeToString()) if shared else b""

        def read_item(item: Message) -> Job[Message]:
            return batch.read_item(solver, item, shared)

        answer_item = partial(self._answer_item, batch.item_rpc, read_item, game_key, caller)
        return batch.answer(request, self.limits, answer_item).SerializeToString()

    def _run_job(self, rpc: str, read: _Reader, data: bytes, key: bytes, caller: Caller) -> bytes:
        with self._admission.turn_to_read(caller, len(data)):
            job = read(_decode(RPCS[rpc].request, data))
        if job.load is None:
            response = job.run().SerializeToString()
        else:
            response = self.queues.answer(job, job.load, key, caller)
        if not caller.is_hurried and len(response) < _CACHE_BYTES // 16:
            with self._lock:
                self._responses[key] = response
        return response

    def _answer_item(
        self, rpc: str, read: _Reader, game_key: bytes, caller: Caller, data: bytes
    ) -> Any:
        """Answers one request of a batch. Near the deadline, it gives only cached answers."""
        key = _key(rpc, data) + game_key
        if (response := self._cached(key)) is None:
            if caller.is_hurried or caller.has_left:
                raise stopping() if caller.is_dismissed else too_late()
            response = self._run_job(rpc, read, data, key, caller)
        return RPCS[rpc].response.FromString(response)


def _key(rpc: str, data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=32).digest() + rpc.encode()


@contextmanager
def _hiding_faults() -> Iterator[None]:
    """Logs an unexpected exception, and raises an error that tells the client nothing of it."""
    try:
        yield
    except NextprobeError:
        raise
    except MemoryError:
        raise busy("it is short of memory", 10) from None
    except Exception:
        log.exception("A call failed through a fault of the server's")
        raise error_for(StatusCode.INTERNAL, "the server is at fault; its log says how") from None


def _decode(kind: type[Message], data: bytes) -> Any:
    """Parses a request. If gRPC did this, it would report bad bytes as INTERNAL."""
    try:
        return kind.FromString(data)
    except DecodeError:
        name = kind.DESCRIPTOR.full_name
        message = f"the request is not a {name} in protobuf's binary form, with its text in UTF-8"
        raise error_for(StatusCode.INVALID_ARGUMENT, message) from None
