"""What open streams and calls in flight do to a stop, and what it does to them."""

import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue

import grpc
import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from grpc import StatusCode
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest, ServerReflectionResponse

from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe.v1.solver_pb2_grpc import SolverServiceStub
from nextprobe_server.service import Service
from nextprobe_server.serving import Server, Settings
from nextprobe_server.serving.reflection import MOST_STREAMS
from support.held import DISTANT, PATIENCE, HeldSolver, eventually, light_server
from support.programs import address_once_serving, started

SERVE = """
from nextprobe_server.cli.program import run
from nextprobe_solver import Solver

Solver.warm_up = lambda *_, **__: None
run(["serve", "--port", "0", "--no-call-log"])
"""


@contextmanager
def reflecting(channel, version="v1"):
    """Yields a function that asks one question on a stream that stays open."""
    questions = SimpleQueue()
    answers = channel.stream_stream(
        f"/grpc.reflection.{version}.ServerReflection/ServerReflectionInfo",
        ServerReflectionRequest.SerializeToString,
        ServerReflectionResponse.FromString,
    )(iter(questions.get, None), timeout=PATIENCE)

    def ask(**question):
        questions.put(ServerReflectionRequest(**question))
        return next(answers)

    try:
        yield ask
    finally:
        questions.put(None)


@pytest.mark.parametrize("version", ["v1", "v1alpha"])
def test_reflection_describes_every_service_that_it_lists_and_its_methods(version):
    with (
        light_server() as server,
        grpc.insecure_channel(server.address) as channel,
        reflecting(channel, version) as ask,
    ):
        names = [each.name for each in ask(list_services="").list_services_response.service]
        assert {"nextprobe.v1.SolverService", "grpc.reflection.v1.ServerReflection"} < set(names)
        for name in names:
            files = ask(file_containing_symbol=name).file_descriptor_response.file_descriptor_proto
            file = FileDescriptorProto.FromString(files[0])
            assert name in [f"{file.package}.{service.name}" for service in file.service]
            (service,) = (each for each in file.service if name.endswith(f".{each.name}"))
            answer = ask(file_containing_symbol=f"{name}.{service.method[0].name}")
            assert answer.file_descriptor_response.file_descriptor_proto == files
        for name in "no.Such", "nextprobe.v1.SolverService.Win", "":
            assert ask(file_containing_symbol=name).HasField("error_response")


def test_open_reflection_streams_block_nothing_and_the_idlest_make_room():
    with (
        light_server() as server,
        grpc.insecure_channel(server.address) as channel,
        ExitStack() as stack,
    ):
        streams = []
        for _ in range(2 * MOST_STREAMS):
            streams.append(stack.enter_context(reflecting(channel)))
            for ask in streams[-1], streams[0]:
                assert ask(list_services="").list_services_response.service
        assert HealthStub(channel).Check(HealthCheckRequest()).status == HealthCheckResponse.SERVING
        assert SolverServiceStub(channel).ListGames(pb.ListGamesRequest()).games
        with pytest.raises(grpc.RpcError):
            streams[1](list_services="")


def test_open_streams_do_not_hold_up_a_stop():
    with (
        ThreadPoolExecutor() as threads,
        light_server(drain_seconds=DISTANT) as server,
        grpc.insecure_channel(server.address) as channel,
        reflecting(channel) as ask,
    ):
        watch = HealthStub(channel).Watch(HealthCheckRequest())
        assert next(watch).status == HealthCheckResponse.SERVING
        ask(list_services="")
        stopping = threads.submit(server.stop)
        assert next(watch).status == HealthCheckResponse.NOT_SERVING
        stopping.result(PATIENCE / 2)
        assert watch.code() == StatusCode.UNAVAILABLE


def test_a_search_that_cannot_stop_in_time_is_unavailable():
    solver, begun = HeldSolver(), []
    solver.suggest_probe = lambda *_, **__: begun.append(1) or solver.released.wait()
    one, other = (
        requests.suggest_probe(requests.game(name)) for name in ("mastermind", "codebreaker")
    )
    with (
        Server(Service(solver), Settings(drain_seconds=0)) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        stub = SolverServiceStub(channel)
        batch = pb.BatchSuggestProbesRequest(requests=[other])
        calls = [stub.SuggestProbe.future(one), stub.BatchSuggestProbes.future(batch)]
        try:
            eventually(lambda: len(begun) == 2)
            server.drain()
            calls.append(stub.SuggestProbe.future(one))
            assert [call.code() for call in calls] == [StatusCode.UNAVAILABLE] * 3
        finally:
            solver.released.set()


def test_on_sigterm_a_call_finishes_or_is_unavailable():
    callers = 16
    all_calling = threading.Barrier(callers + 1, timeout=PATIENCE)

    def call_until_failure(stub):
        stub.ListGames(pb.ListGamesRequest())
        all_calling.wait()
        while (code := stub.ListGames.future(pb.ListGamesRequest()).code()) == StatusCode.OK:
            pass
        return code

    with ThreadPoolExecutor(callers) as threads, started(sys.executable, "-c", SERVE) as process:
        with grpc.insecure_channel(address_once_serving(process)) as channel:
            codes = threads.map(call_until_failure, [SolverServiceStub(channel)] * callers)
            all_calling.wait()
            process.send_signal(signal.SIGTERM)
            assert set(codes) == {StatusCode.UNAVAILABLE}
        assert process.wait(PATIENCE) == 0
