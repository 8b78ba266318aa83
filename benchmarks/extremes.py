"""Requests at the limits: how soon a server is idle after their stops, and the memory they add.

The server's address space is capped. A call is cancelled, or has a deadline, at a drawn moment. The
times are the server's, from that moment until no thread of its runs. Processor time holds on a busy
machine, and wall time only on an idle one. Memory counts from the size of a new server.
"""

import math
import resource
import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

import grpc

from benchmarks.extreme_requests import Drawer, Shape, draw_shape
from benchmarks.measuring import BenchmarkError
from benchmarks.options import Options
from benchmarks.report import Figure, duration, megabytes
from benchmarks.serving import Server, new_server
from nextprobe.rpcs import RPCS, SERVICE

_CAP_BYTES = 4 * 10**9
_MOST_SECONDS_AFTER = 1.0
_MOST_ADDED_BYTES = 300 * 10**6
_MOMENTS = 0.1, 10.0
"""A stop comes between so many seconds into a call, evenly on a logarithmic scale."""
_PATIENCE_SECONDS = 10.0
"""A server that works for so long after a stop is ended."""
_MOST_KEPT_BYTES = 32 * 10**6
"""A server that has grown by more is replaced, so that a call pays little for those before it."""
_POLL_SECONDS = 0.01
_IDLE_POLLS = 5

_UNSTOPPED_SECONDS = 60.0
_UNSTOPPED = {
    "CheckNotebook": [
        Shape(22, 2, rows=256, false_rows=8),
        Shape(22, 2, "total", rows=8, false_rows=8, max_wrong_rows=1),
    ],
    "DeduceFacts": [Shape(32, 255, rows=2, known_constraints=256)],
    "PlayGame": [Shape(11, 4, rows=8, secret_constraints=256)],
}
"""These requests must also end with no stop."""

_EXPECTED = {
    grpc.StatusCode.OK,
    grpc.StatusCode.CANCELLED,
    grpc.StatusCode.DEADLINE_EXCEEDED,
    grpc.StatusCode.FAILED_PRECONDITION,
}


class Call(NamedTuple):
    name: str
    rpc: str
    data: bytes
    moment: float
    """A deadline counts wall time, and a cancellation the server's processor time."""
    has_deadline: bool


class Cost(NamedTuple):
    call: str
    was_stopped: bool
    cpu_seconds: float
    cpu_seconds_after: float
    seconds_after: float
    added_bytes: int


def run(options: Options) -> Iterator[Figure]:
    failures = []
    for rpc in options.rpcs or RPCS:
        costs = list(_costs(draw_call(rpc, seed) for seed in options.draws))
        yield from _figures(rpc, costs)
        for shape in _UNSTOPPED.get(rpc, ()):
            cost = _unstopped(rpc, shape)
            costs.append(cost)
            result = f"{shape}; {megabytes(cost.added_bytes)} added"
            yield Figure(f"{rpc}: processor time with no stop", duration(cost.cpu_seconds), result)
        failures += [f"{rpc}, {cost.call}" for cost in costs if _is_too_costly(cost)]
    if failures:
        raise BenchmarkError(f"these took too long to stop, or too much memory: {failures}")


def draw_call(rpc: str, seed: int) -> Call:
    rng = Random(f"{rpc} {seed}")
    shape = draw_shape(rng)
    moment = math.exp(rng.uniform(*map(math.log, _MOMENTS)))
    has_deadline = rng.random() < 0.5
    data = Drawer(shape, rng).request(RPCS[rpc].method).SerializeToString()
    stop = "deadline" if has_deadline else "cancelled"
    return Call(f"draw {seed}: {shape}; {stop} at {moment:.2f} s", rpc, data, moment, has_deadline)


def _costs(calls: Iterator[Call]) -> Iterator[Cost]:
    """Measure each call, and start a new server whenever one has left it busy or grown."""
    call = next(calls, None)
    while call:
        with _capped_server() as (server, channel):
            new_bytes = server.resident_bytes("now")
            while call:
                cost = _measure(server, channel, call, new_bytes)
                yield cost
                call = next(calls, None)
                has_grown = server.resident_bytes("now") - new_bytes > _MOST_KEPT_BYTES
                if has_grown or cost.cpu_seconds_after >= _PATIENCE_SECONDS:
                    break


@contextmanager
def _capped_server() -> Iterator[tuple[Server, grpc.Channel]]:
    unlimited = [("grpc.max_receive_message_length", -1)]
    with new_server() as server, grpc.insecure_channel(server.address, unlimited) as channel:
        resource.prlimit(server.pid, resource.RLIMIT_AS, (_CAP_BYTES, _CAP_BYTES))
        grpc.channel_ready_future(channel).result(_PATIENCE_SECONDS)
        yield server, channel


def _measure(server: Server, channel: grpc.Channel, call: Call, new_bytes: int) -> Cost:
    server.reset_peak()
    started = server.cpu_seconds()
    was_stopped = _call_until_stop(server, channel, call)
    stopped = server.cpu_seconds()
    seconds_after = _wait_until_idle(server)
    ended = server.cpu_seconds()
    added = server.resident_bytes("peak") - new_bytes
    return Cost(call.name, was_stopped, ended - started, ended - stopped, seconds_after, added)


def _unstopped(rpc: str, shape: Shape) -> Cost:
    data = Drawer(shape, Random(0)).request(RPCS[rpc].method).SerializeToString()
    [cost] = _costs(iter([Call(str(shape), rpc, data, _UNSTOPPED_SECONDS, has_deadline=False)]))
    if cost.was_stopped:
        raise BenchmarkError(f"{rpc}, {shape}: no answer in {_UNSTOPPED_SECONDS:.0f} s")
    return cost


def _call_until_stop(server: Server, channel: grpc.Channel, call: Call) -> bool:
    """Return when the call has ended or is cancelled, and say whether it was still unanswered."""
    method: grpc.UnaryUnaryMultiCallable[bytes, bytes]
    method = channel.unary_unary(f"/{SERVICE.full_name}/{call.rpc}")
    cancel_at = math.inf if call.has_deadline else server.cpu_seconds() + call.moment
    future = method.future(call.data, timeout=call.moment if call.has_deadline else None)
    while not future.done() and server.cpu_seconds() < cancel_at:
        time.sleep(_POLL_SECONDS)
    future.cancel()
    details = future.details() or ""
    if future.code() not in _EXPECTED and "deadline" not in details:
        raise BenchmarkError(f"{call.rpc}, {call.name}: {future.code().name}: {details}")
    return future.code() is not grpc.StatusCode.OK


def _wait_until_idle(server: Server) -> float:
    """Give the wall time until the server was last seen to work."""
    started = last_busy = time.monotonic()
    give_up_at = server.cpu_seconds() + _PATIENCE_SECONDS
    idle_polls = 0
    while idle_polls < _IDLE_POLLS and (before := server.cpu_seconds()) < give_up_at:
        time.sleep(_POLL_SECONDS)
        idle_polls += 1
        if server.is_runnable() or server.cpu_seconds() - before > _POLL_SECONDS / 10:
            idle_polls = 0
            last_busy = time.monotonic()
    return last_busy - started


def _is_too_costly(cost: Cost) -> bool:
    return cost.cpu_seconds_after > _MOST_SECONDS_AFTER or cost.added_bytes > _MOST_ADDED_BYTES


def _figures(rpc: str, costs: list[Cost]) -> Iterator[Figure]:
    slowest = max(costs, key=lambda cost: cost.cpu_seconds_after)
    wall = duration(max(cost.seconds_after for cost in costs))
    unanswered = sum(cost.was_stopped for cost in costs)
    yield Figure(
        f"{rpc}: most processor time from a stop to idle",
        duration(slowest.cpu_seconds_after),
        f"{slowest.call}. Most wall time: {wall}. {unanswered} of {len(costs)} got no answer.",
    )
    largest = max(costs, key=lambda cost: cost.added_bytes)
    yield Figure(f"{rpc}: most memory added", megabytes(largest.added_bytes), largest.call)
