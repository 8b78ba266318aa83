"""How soon a server whose address space is capped refuses requests that pass a limit."""

import resource
from collections.abc import Iterator
from functools import partial

import grpc

from benchmarks import oversized
from benchmarks.measuring import BenchmarkError, median_of, timed
from benchmarks.options import Options
from benchmarks.oversized import Case
from benchmarks.report import Figure, duration, megabytes
from benchmarks.serving import new_server
from nextprobe.v1 import solver_pb2 as pb

_CAP_BYTES = 2 * 10**9
_GROUPS = {
    "just past a limit": oversized.just_past,
    "past a limit beside 200,000 words": oversized.beside_many_words,
    "16 MB of text in one field": oversized.long_texts,
    "16 MB of numbers in one list": oversized.long_lists,
    "8 million empty items": oversized.empty_items,
}
_TOO_LARGE = "larger than max"


def run(options: Options) -> Iterator[Figure]:
    with new_server() as server, grpc.insecure_channel(server.address) as channel:
        # The cap counts all that the server took while it started, too.
        resource.prlimit(server.pid, resource.RLIMIT_AS, (_CAP_BYTES, _CAP_BYTES))
        for group, cases in _GROUPS.items():
            times = {case.name: _seconds(channel, case) for case in cases()}
            worst = max(times, key=times.__getitem__)
            peak = megabytes(server.resident_bytes("peak"))
            result = f"the slowest of {len(times)}: {worst}; {peak} at the peak so far"
            yield Figure(f"Refuse {group}, in 2 GB", duration(times[worst]), result)


def _seconds(channel: grpc.Channel, case: Case) -> float:
    return median_of(lambda: timed(partial(_expect_refusal, channel, case))).seconds


def _expect_refusal(channel: grpc.Channel, case: Case) -> None:
    for message in _refusals(channel, case):
        if not (case.field in message.partition(":")[0] if case.field else _TOO_LARGE in message):
            raise BenchmarkError(f"{case.name}: it was refused for another reason: {message}")


def _refusals(channel: grpc.Channel, case: Case) -> list[str]:
    """The call's message, or that of each request in a batch."""
    call: grpc.UnaryUnaryMultiCallable[bytes, bytes]
    call = channel.unary_unary(f"/nextprobe.v1.SolverService/{case.rpc}")
    try:
        response = call(case.data)
    except grpc.RpcError as error:
        return [error.details() or ""]
    if case.rpc != "BatchSuggestProbes":
        raise BenchmarkError(f"{case.name}: it was answered")
    return [r.error.message for r in pb.BatchSuggestProbesResponse.FromString(response).results]
