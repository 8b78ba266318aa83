"""What an operator sees of the calls: metrics, and a line of log for each."""

import time
from collections.abc import Iterator
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from nextprobe import NextprobeError
from nextprobe_server.serving.call_log import CallLog, Entry
from nextprobe_server.serving.caller import Caller
from nextprobe_server.serving.queues import Queues

_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 240)


class Monitor(Collector):
    """`registry` holds the metrics. `call_log` is the file descriptor to log to, if any."""

    def __init__(self, queues: Queues, call_log: int | None) -> None:
        self._queues, self._log = queues, None if call_log is None else CallLog(call_log)
        self.registry = registry = CollectorRegistry()
        registry.register(self)
        ProcessCollector(registry=registry)
        labels = ("front", "rpc", "code")
        calls = Counter("nextprobe_calls", "Calls that have ended", labels, registry=registry)
        seconds = Histogram(
            "nextprobe_call_seconds",
            "Time from a call's arrival to its end",
            ["rpc"],
            registry=registry,
            buckets=_BUCKETS,
        )
        self._known = Counter(
            "nextprobe_cached_calls", "Calls answered from the cache", registry=registry
        )
        self._calls, self._seconds = cache(calls.labels), cache(seconds.labels)

    def record(
        self,
        rpc: str,
        caller: Caller,
        request_bytes: int = 0,
        *,
        was_known: bool = False,
        error: NextprobeError | None = None,
    ) -> None:
        """`rpc` becomes a label, so it must be one of a fixed few, and never a client's text."""
        seconds = time.monotonic() - caller.arrived_at
        code, field = (error.code.name, error.field) if error else ("OK", "")
        self._calls(caller.front, rpc, code).inc()
        self._seconds(rpc).observe(seconds)
        if was_known:
            self._known.inc()
        if self._log:
            front, peer, now = caller.front, caller.peer, time.time()
            self._log.add(
                Entry(now, front, peer, rpc, code, seconds, request_bytes, was_known, field)
            )

    def collect(self) -> Iterator[Metric]:
        running = GaugeMetricFamily("nextprobe_searches_running", "By queue", labels=["queue"])
        waiting = GaugeMetricFamily("nextprobe_searches_waiting", "By queue", labels=["queue"])
        for load, queue in self._queues.by_load.items():
            running.add_metric([load], queue.running)
            waiting.add_metric([load], len(queue.waiting))
        yield from (running, waiting)
        dropped = self._log.dropped if self._log else 0
        yield CounterMetricFamily(
            "nextprobe_log_lines_dropped", "Lines that the call log could not write", dropped
        )

    def close(self) -> None:
        if self._log:
            self._log.close()
