"""Records every call in the Prometheus metrics, and as a line of JSON in the call log."""

import json
import os
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cache, partial
from typing import NamedTuple

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, values
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from nextprobe import NextprobeError, __version__
from nextprobe_server.serving.ledger import Ledger
from nextprobe_server.serving.queues import Caller, Queues

_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 240)
_MOST_UNWRITTEN = 20_000
_ATOMIC_BYTES = 4096
"""Linux puts no other process's bytes within a write of up to this many, even to a pipe."""
_LONGEST_FIELD = 256
"""A field's path is cut to this many characters, so that any line fits in one such write."""
_PAUSE_SECONDS = 0.02
"""The log's writer waits this long between writes."""
_LAST_WRITE_SECONDS = 1.0
"""Closing the log waits at most this long for its last write."""


class Entry(NamedTuple):
    time: float
    front: str
    peer: str
    rpc: str
    code: str
    seconds: float
    request_bytes: int
    cached: bool
    field: str


class CallLog:
    """Writes entries in a background thread, and drops them when the reader falls behind.

    It writes to a bare descriptor, because a blocked `sys.stdout` or logging handler would hold up
    the exit. `logging.handlers.QueueHandler` would also format each line in the caller's thread.
    """

    def __init__(self, descriptor: int, dropped: Counter) -> None:
        self._dropped = dropped
        self._descriptor = descriptor
        self._unwritten: deque[Entry] = deque()
        self._closed = threading.Event()
        self._writer = threading.Thread(target=self._write, name="nextprobe-log", daemon=True)
        self._writer.start()

    def add(self, entry: Entry) -> None:
        if len(self._unwritten) < _MOST_UNWRITTEN:
            self._unwritten.append(entry)
        else:
            self._dropped.inc()

    def close(self) -> None:
        self._closed.set()
        self._writer.join(_LAST_WRITE_SECONDS)

    def _write(self) -> None:
        is_last = False
        while not is_last:
            is_last = self._closed.wait(_PAUSE_SECONDS)
            lines = [_line(self._unwritten.popleft()) for _ in range(len(self._unwritten))]
            data = "".join(lines).encode()
            written = 0
            try:
                while written < len(data):
                    end = data.rfind(b"\n", written, written + _ATOMIC_BYTES) + 1
                    written += os.write(self._descriptor, data[written:end])
            except OSError:
                self._dropped.inc(data.count(b"\n", written))


def _line(entry: Entry) -> str:
    """Formats an entry as ASCII JSON, so that no text can start a line or control a terminal."""
    time = datetime.fromtimestamp(entry.time, UTC).isoformat(timespec="milliseconds")
    return json.dumps(entry._asdict() | {"time": time, "seconds": round(entry.seconds, 6)}) + "\n"


def share_counters(ledger: Ledger) -> None:
    """Makes this process keep its counters in files, in prometheus-client's multiprocess mode.

    The files are named by its index, so a process that replaces it counts on from where it ended.
    """
    if ledger.metrics_folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(ledger.metrics_folder)
        values.ValueClass = values.MultiProcessValue(lambda: ledger.index)


class Monitor(Collector):
    """`registry` holds the metrics. `call_log` is the file descriptor to log to, if any."""

    def __init__(self, queues: Queues, call_log: int | None, ledger: Ledger) -> None:
        self._queues = queues
        self._ledger = ledger
        self.registry = CollectorRegistry()
        self.registry.register(self)
        registry: CollectorRegistry | None = self.registry
        if ledger.metrics_folder:
            MultiProcessCollector(registry, str(ledger.metrics_folder))
            registry = None  # The files hold this process's counters too.
        dropped = Counter(
            "nextprobe_log_lines_dropped",
            "Lines that the call log could not write",
            registry=registry,
        )
        self._log = None if call_log is None else CallLog(call_log, dropped)
        labels = ("front", "rpc", "code")
        calls = Counter("nextprobe_calls", "Calls that have ended", labels, registry=registry)
        seconds = Histogram(
            "nextprobe_call_seconds",
            "Time from a call's arrival to its end",
            ["rpc"],
            registry=registry,
            buckets=_BUCKETS,
        )
        self._cached = Counter(
            "nextprobe_cached_calls", "Calls answered from the cache", registry=registry
        )
        self._calls = cache(calls.labels)
        self._seconds = cache(seconds.labels)

    def record(
        self,
        rpc: str,
        caller: Caller,
        size: int = 0,
        *,
        cached: bool = False,
        error: NextprobeError | None = None,
    ) -> None:
        """Records a call that has ended. `rpc` becomes a label, so it is never a client's text."""
        seconds = time.monotonic() - caller.arrived_at
        code, field = (error.code.name, error.field) if error else ("OK", "")
        self._calls(caller.front, rpc, code).inc()
        self._seconds(rpc).observe(seconds)
        if cached:
            self._cached.inc()
        if self._log:
            call = time.time(), caller.front, caller.peer, rpc
            self._log.add(Entry(*call, code, seconds, size, cached, field[:_LONGEST_FIELD]))

    def collect(self) -> Iterator[Metric]:
        build = GaugeMetricFamily("nextprobe_build_info", "The release", labels=["version"])
        build.add_metric([__version__], 1)
        yield build
        running = GaugeMetricFamily("nextprobe_searches_running", "By queue", labels=["queue"])
        waiting = GaugeMetricFamily("nextprobe_searches_waiting", "By queue", labels=["queue"])
        for load, queue in self._queues.by_load.items():
            running.add_metric([load], queue.running.total)
            waiting.add_metric([load], queue.waiting.total)
        yield from (running, waiting)
        if self._ledger.is_shared:
            yield from _of_each_process(self._ledger)
        else:
            yield from ProcessCollector(registry=None).collect()

    def close(self) -> None:
        if self._log:
            self._log.close()


def _of_each_process(ledger: Ledger) -> Iterable[Metric]:
    """Gives the usual `process_*` metrics, with each process's number as a label."""
    families: dict[str, Metric] = {}
    for number, pid in enumerate(ledger.tally("pid").parts, 1):
        for found in ProcessCollector(pid=partial(int, pid), registry=None).collect():
            empty = Metric(found.name, found.documentation, found.type)
            family = families.setdefault(found.name, empty)
            for sample in found.samples:
                family.add_sample(sample.name, {"process": str(number)}, sample.value)
    return families.values()
