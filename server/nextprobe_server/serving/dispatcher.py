"""The one door from every front to the service."""

import hashlib
import logging
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from cachetools import LRUCache
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from grpc import StatusCode

from nextprobe.errors import NextprobeError, error_for
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.batches import answer_batch
from nextprobe_server.jobs import Job
from nextprobe_server.service import Service
from nextprobe_server.serving.caller import Caller
from nextprobe_server.serving.intake import MOST_READERS, Intake, PackedBatch, decode
from nextprobe_server.serving.monitor import Monitor
from nextprobe_server.serving.queues import Queues, busy, too_late
from nextprobe_server.serving.settings import Settings

log = logging.getLogger(__name__)

SOLVER_SERVICE = pb.DESCRIPTOR.services_by_name["SolverService"]

_REQUESTS = {rpc.name: GetMessageClass(rpc.input_type) for rpc in SOLVER_SERVICE.methods}
_METHODS = {name: re.sub(r"\B(?=[A-Z])", "_", name).lower() for name in _REQUESTS}
_CACHE_BYTES, _BYTES_PER_ENTRY = 64 << 20, 400
_SPARE_THREADS = 32


class Dispatcher:
    """Answers from its cache or through its queues, and records every call. Safe in any thread."""

    def __init__(self, service: Service, settings: Settings) -> None:
        self.limits = service.limits
        self.queues = Queues(settings.workers, settings.queue_size)
        self.monitor = Monitor(self.queues, settings.call_log)
        self._jobs = service.jobs
        self._responses: LRUCache[bytes, bytes] = LRUCache(
            _CACHE_BYTES, lambda response: len(response) + _BYTES_PER_ENTRY
        )
        self._intake = Intake(self.limits.max_message_bytes)
        self._lock = threading.Lock()

    @property
    def threads_needed(self) -> int:
        """By a front. A call that waits holds one, and some must be left for those that do not."""
        return self.queues.places + MOST_READERS + _SPARE_THREADS

    @property
    def callers(self) -> set[Caller]:
        """Those who wait for an answer that was not known."""
        return self._intake.callers

    def answer(self, rpc: str, data: bytes, caller: Caller) -> bytes:
        """From a serialized request to its serialized response, or to a NextprobeError.

        It blocks until then, or until the caller leaves.
        """
        key = _key(rpc, data)
        response = self._known(key)
        was_known = response is not None
        try:
            if response is None:
                with _as_errors_of_the_service(), self._intake.holding(caller, len(data)):
                    response = self._find(rpc, data, key, caller)
        except NextprobeError as error:
            self.monitor.record(rpc, caller, len(data), error=error)
            raise
        self.monitor.record(rpc, caller, len(data), was_known=was_known)
        return response

    def close(self) -> None:
        for caller in self.callers:
            caller.leave()
        self.queues.close()
        self.monitor.close()

    def _known(self, key: bytes) -> bytes | None:
        with self._lock:
            return self._responses.get(key)

    def _find(self, rpc: str, data: bytes, key: bytes, caller: Caller) -> bytes:
        if rpc == "BatchSuggestProbes":
            with self._intake.turn_to_read(caller, len(data)):
                requests = decode(PackedBatch, data).requests
            suggest = partial(self._suggest, caller)
            return answer_batch(requests, self.limits, suggest).SerializeToString()
        with self._intake.turn_to_read(caller, len(data)):
            job: Job[Message] = getattr(self._jobs, _METHODS[rpc])(decode(_REQUESTS[rpc], data))
        if job.load is None:
            response = job.run().SerializeToString()
        else:
            response = self.queues.answer(job, job.load, key, caller)
        if not caller.is_hurried and len(response) < _CACHE_BYTES // 16:
            with self._lock:
                self._responses[key] = response
        return response

    def _suggest(self, caller: Caller, data: bytes) -> pb.SuggestProbeResponse:
        """Near a batch's deadline, there is time only for the answers that are known."""
        key = _key("SuggestProbe", data)
        if (response := self._known(key)) is None:
            if caller.is_hurried or caller.has_left:
                raise too_late()
            response = self._find("SuggestProbe", data, key, caller)
        return pb.SuggestProbeResponse.FromString(response)


def _key(rpc: str, data: bytes) -> bytes:
    return hashlib.sha256(data).digest() + rpc.encode()


@contextmanager
def _as_errors_of_the_service() -> Iterator[None]:
    try:
        yield
    except NextprobeError:
        raise
    except MemoryError:
        raise busy("it is short of memory", 10) from None
    except Exception:
        log.exception("A call failed through a fault of the server's")
        raise error_for(StatusCode.INTERNAL, "the server is at fault; its log says how") from None
