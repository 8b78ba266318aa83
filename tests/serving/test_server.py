"""Listening, health, reflection and signals."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import grpc
import pytest
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message_factory import GetMessageClass
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from nextprobe import Client
from nextprobe_server.service import Service
from nextprobe_server.serving import Server, Settings
from nextprobe_solver import Solver

SERVICE = "nextprobe.v1.SolverService"

SERVE = """
import sys, time
from nextprobe_server.cli.program import run
from nextprobe_solver import Solver

Solver.warm_up = Solver.warm_up_search = lambda self: {warm_up}
run(["serve", "--port", "0", "--games", sys.argv[1], "--no-call-log"])
"""


def health(address):
    with grpc.insecure_channel(address) as channel:
        check = HealthStub(channel).Check
        return {check(HealthCheckRequest(service=name)).status for name in ("", SERVICE)}


@contextmanager
def serving(games_dir, warm_up):
    """A process that runs `serve`, with the expression `warm_up` in place of the kernels."""
    command = [sys.executable, "-c", SERVE.format(warm_up=warm_up), games_dir]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def await_log(process, pattern):
    return next(match for line in process.stderr if (match := re.search(pattern, line)))


def test_health_is_serving_only_after_the_warm_up(server):
    fresh = Server(Service())
    fresh.start()
    try:
        assert health(fresh.address) == {HealthCheckResponse.NOT_SERVING}
        fresh.warm_up()
        assert health(fresh.address) == {HealthCheckResponse.SERVING}
    finally:
        fresh.stop()


def test_a_first_start_is_healthy_once_it_can_search(server, monkeypatch):
    fresh, seen = Server(Service()), []
    monkeypatch.setattr(Solver, "kernels_are_cached", staticmethod(lambda: False))
    for step in "warm_up_search", "warm_up":
        monkeypatch.setattr(Solver, step, lambda _: seen.append(health(fresh.address)))
    fresh.start()
    try:
        fresh.warm_up()
    finally:
        fresh.stop()
    assert seen == [{HealthCheckResponse.NOT_SERVING}, {HealthCheckResponse.SERVING}]


def test_reflection_alone_is_enough_to_make_a_call(server):
    with grpc.insecure_channel(server.address) as channel:
        database = ProtoReflectionDescriptorDatabase(channel)
        assert {SERVICE, "grpc.health.v1.Health"} <= set(database.get_services())
        rpc = DescriptorPool(database).FindServiceByName(SERVICE).methods_by_name["ComputeFeedback"]
        request = GetMessageClass(rpc.input_type)(
            game={"name": "mastermind"}, secret={"text": "1234"}, probe={"text": "1122"}
        )
        data = channel.unary_unary(f"/{SERVICE}/{rpc.name}")(request.SerializeToString())
    assert GetMessageClass(rpc.output_type).FromString(data).feedback.text == "1,1"


def test_the_default_host_is_loopback(server):
    assert re.fullmatch(r"127\.0\.0\.1:[1-9]\d*", server.address)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_port_that_another_server_holds_is_refused(server, host):
    port = int(server.address.rpartition(":")[2])
    with pytest.raises(OSError, match=f"^cannot listen on {host}:{port}: address already in use$"):
        Server(Service(), Settings(host, port))


@pytest.mark.parametrize("port", [-1, 65536])
def test_a_port_out_of_range_is_refused(port):
    with pytest.raises(OSError, match="0 to 65535"):
        Server(Service(), Settings(port=port))


def test_a_stopped_server_frees_its_port(server):
    with Server(Service()) as first, Client(first.address) as client:
        client.list_games()
    port = int(first.address.rpartition(":")[2])
    with Server(Service(), Settings(port=port)) as second:
        assert second.address == first.address


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_serve_offers_the_operators_games_and_ends_on_a_signal(tmp_path, number):
    game = 'format = 1\ndescription = "Tiny."\n[rules]\nlength = 2\nalphabet_size = 3\n'
    (tmp_path / "tiny.toml").write_text(game)
    with serving(tmp_path, "None") as process:
        with Client(await_log(process, r"Serving on ([\d.:]+)")[1]) as client:
            assert "tiny" in [game.name for game in client.list_games().games]
        process.send_signal(number)
        output, log = process.communicate(timeout=30)
    assert (process.returncode, output) == (0, "")
    assert "Traceback" not in log


def test_a_signal_does_not_wait_for_the_warm_up(tmp_path):
    with serving(tmp_path, "time.sleep(600)") as process:
        address = await_log(process, r"Listening on (\S+)")[1]
        await_log(process, "Waiting for the kernels")
        assert health(address) == {HealthCheckResponse.NOT_SERVING}
        process.send_signal(signal.SIGINT)
        _, log = process.communicate(timeout=30)
    assert process.returncode == 0
    assert log.endswith("Stopped\n")


def test_a_failed_warm_up_ends_serve(tmp_path):
    with serving(tmp_path, "1 / 0") as process:
        _, log = process.communicate(timeout=30)
    assert process.returncode == 1
    assert "ZeroDivisionError" in log


def test_importing_the_server_loads_neither_engine():
    script = "import sys, nextprobe_server.serving; print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "nextprobe_server.service" in modules
    assert not modules & {"numba", "ortools"}
