"""A server under load on loopback: known positions, batches, a queue of proofs, and cancelling.

The empty call is a health check of the same server, which is about the least that gRPC can do.
"""

import itertools
import multiprocessing
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, cast

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from benchmarks import positions
from benchmarks.measuring import BenchmarkError, expect, timed
from benchmarks.options import Options
from benchmarks.report import Figure, duration, megabytes
from benchmarks.serving import Server, new_server
from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe.v1.solver_pb2_grpc import SolverServiceStub

_CALLS = 2_000
"""Each client makes this many calls in a round."""
_CLIENTS = 4
_ROUNDS = 3
_PROOFS = 24
"""This many proofs load the server while cheap calls are timed."""
_DEADLINE = 60.0

_Call = Callable[[], Any]


def run(options: Options) -> Iterator[Figure]:
    with new_server() as server, grpc.insecure_channel(server.address) as channel:
        stub = SolverServiceStub(channel)
        known = positions.mothfolio_moves(1_000)
        answers = [stub.SuggestProbe(request) for request in known]
        yield _known_position(channel)
        yield _throughput(server.address)
        yield _batch(stub, known, answers)
        yield from _beside_proofs(server, channel)
        yield from _after_leaving(server, stub)


def _calls(channel: grpc.Channel) -> dict[str, _Call]:
    suggest = SolverServiceStub(channel).SuggestProbe
    check = cast(Any, HealthStub(channel)).Check
    return {
        "empty": partial(check, HealthCheckRequest(), timeout=_DEADLINE),
        "known": partial(suggest, positions.mothfolio_moves(1)[0], timeout=_DEADLINE),
    }


def _medians(calls: dict[str, _Call], count: int) -> dict[str, float]:
    """The calls take turns, so that each meets the same noise."""
    times = [[timed(call).seconds for call in calls.values()] for _ in range(count)]
    return dict(zip(calls, map(statistics.median, zip(*times, strict=True)), strict=True))


def _known_position(channel: grpc.Channel) -> Figure:
    empty, known = _medians(_calls(channel), _CALLS).values()
    result = f"{known / empty:.2f} times the empty call's {duration(empty)}"
    return Figure("A known position: median", duration(known), result)


def _throughput(address: str) -> Figure:
    rates: dict[str, list[float]] = {"empty": [], "known": []}
    with ProcessPoolExecutor(_CLIENTS, multiprocessing.get_context("spawn")) as clients:
        for name in list(rates) * (_ROUNDS + 1):
            spans = list(clients.map(_keep_calling, [address] * _CLIENTS, [name] * _CLIENTS))
            seconds = max(end for _, end in spans) - min(start for start, _ in spans)
            rates[name].append(_CLIENTS * _CALLS / seconds)
    empty, known = (statistics.median(each[1:]) for each in rates.values())
    result = f"{known / empty:.0%} of the empty call's {empty:,.0f}"
    return Figure(f"Known positions a second, {_CLIENTS} clients", f"{known:,.0f}", result)


def _keep_calling(address: str, name: str) -> tuple[float, float]:
    with grpc.insecure_channel(address) as channel:
        call = _calls(channel)[name]
        call()
        start = time.monotonic()
        for _ in range(_CALLS):
            call()
        return start, time.monotonic()


def _batch(
    stub: SolverServiceStub,
    known: list[pb.SuggestProbeRequest],
    answers: list[pb.SuggestProbeResponse],
) -> Figure:
    whole = partial(stub.BatchSuggestProbes, pb.BatchSuggestProbesRequest(requests=known))
    expect("a batch's answers", [result.response for result in whole().results], answers)
    calls: dict[str, _Call] = {
        "batch": whole,
        "singly": lambda: [stub.SuggestProbe(each) for each in known],
    }
    batch, singly = (len(known) / seconds for seconds in _medians(calls, 5).values())
    result = f"{batch / singly:.1f} times the {singly:,.0f} of single calls"
    return Figure(
        f"Known positions a second, in batches of {len(known):,}", f"{batch:,.0f}", result
    )


def _proof(number: int) -> pb.SuggestProbeRequest:
    """Each is another request, and none ends before the server's ceiling."""
    game = requests.game("codebreaker-hard", rules={"max_probes": 12 + number})
    return requests.suggest_probe(game, effort="prove")


def _beside_proofs(server: Server, channel: grpc.Channel) -> Iterator[Figure]:
    stub = SolverServiceStub(channel)
    count = 300
    unknown = iter(positions.mothfolio_moves(2 * count, skipped=1_000))
    cheap: dict[str, _Call] = _calls(channel) | {
        "feedback": lambda: server.client.compute_feedback("wordle", "wedge", "dodge"),
        "new position": lambda: stub.SuggestProbe(next(unknown)),
    }
    idle = _medians(cheap, count)
    proofs = [stub.SuggestProbe.future(_proof(number)) for number in range(_PROOFS)]
    time.sleep(2)
    busy = _medians(cheap, count)
    expect("health", cheap["empty"]().status, HealthCheckResponse.SERVING)
    if not all(proof.cancel() for proof in proofs):
        raise BenchmarkError("a proof ended before the cheap calls had")
    result = ", ".join(f"{name} {busy[name] / idle[name]:.1f}" for name in cheap)
    slowest = max(busy[name] / idle[name] for name in cheap)
    work = f"Cheap calls beside {_PROOFS} proofs: times their idle median"
    yield Figure(work, f"at most {slowest:.1f}", result)
    yield Figure("Peak memory by then", megabytes(server.resident_bytes("peak")))


def _after_leaving(server: Server, stub: SolverServiceStub) -> Iterator[Figure]:
    large = requests.game(None, rules={"length": 32, "alphabet_size": 16})
    rows = [([(i * n // 3 + n) % 16 for i in range(32)], (2, 14)) for n in range(1, 25)]
    heavy = [
        _proof(0),
        requests.suggest_probe(large, rows),
        requests.suggest_probe(large, rows[:9]),
    ]
    for how in "cancelled", "expired":
        delays = []
        for request, seconds in itertools.product(heavy, (0.1, 0.3, 0.9)):
            time.sleep(0.2)
            call = stub.SuggestProbe.future(request, timeout=seconds if how == "expired" else None)
            time.sleep(seconds)
            call.cancel()
            delays.append(_time_until_idle(server))
        yield Figure(f"Use of the processor after a call is {how}: worst", duration(max(delays)))


def _time_until_idle(server: Server) -> float:
    """To the end of the last 5 ms, within half a second, in which it ran for over 2 ms.

    An idle server's timers take a little over 1 ms now and then.
    """
    start = time.monotonic()
    last = 0.0
    used = server.cpu_seconds()
    while time.monotonic() - start < last + 0.5:
        time.sleep(0.005)
        before = used
        used = server.cpu_seconds()
        last = time.monotonic() - start if used - before > 0.002 else last
    return last
