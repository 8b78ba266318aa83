"""`serve --processes`: what holds of one process holds of them all together."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import grpc
import pytest
from grpc import StatusCode
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from nextprobe import Client, NextprobeError, __version__, requests
from nextprobe.v1.solver_pb2_grpc import SolverServiceStub
from nextprobe_server.cli.program import run
from nextprobe_server.serving import Server, Settings, monitor
from nextprobe_server.serving.admission import LARGEST_MESSAGES_HELD, Admission
from nextprobe_server.serving.ledger import Ledger
from nextprobe_server.serving.listening import reserve_port
from nextprobe_server.serving.metrics_folder import metrics_folder
from nextprobe_server.serving.queues import Caller
from support.held import DISTANT, PATIENCE, eventually
from support.operated import has_ended, held_search, operated, peers_of
from support.web import SERVICE, connect, get, metric, proofs_running, send

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="--processes needs Linux")

TWO = ("--processes", "2")
# The first process to warm up is quick, and any other waits while the file `hold` exists.
SLOW_SIBLING = """
import os, tempfile
from support.held import eventually
def warm_up(self):
    try:
        os.mkdir(tempfile.gettempdir() + "/first")
    except FileExistsError:
        eventually(lambda: not os.path.exists(tempfile.gettempdir() + "/hold"))
HeldSolver.warm_up = warm_up
"""
# A process dies as it warms up while the file `broken` exists, and the delays are a hundredth.
CRASHING = """
import os, signal, tempfile
from nextprobe_server.serving import supervisor
supervisor._RESTART_SECONDS = 0.01
def warm_up(self):
    if os.path.exists(tempfile.gettempdir() + "/broken"):
        signal.raise_signal(signal.SIGKILL)
HeldSolver.warm_up = warm_up
"""


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    words = *TWO, "--workers", "1", "--queue-size", "2", "--no-call-log"
    with operated(tmp_path_factory.mktemp("pair"), *words) as server:
        server.wait_for("Serving on")
        yield server


@pytest.fixture
def pair(shared):
    """An idle server of two processes, with one worker and three places for proofs."""
    eventually(lambda: not proofs_running(shared.http_address))
    return shared


@pytest.fixture
def channels(pair):
    """A channel to each process."""
    with ExitStack() as stack:
        yield [stack.enter_context(pair.channel_to(child)) for child in pair.children]


def health(channel):
    return HealthStub(channel).Check(HealthCheckRequest()).status == HealthCheckResponse.SERVING


def proofs(server):
    """Counts those that run, and those that wait."""
    waiting = metric(server.http_address, "nextprobe_searches_waiting", queue="proof")
    return proofs_running(server.http_address), waiting


def calls_of(server, rpc):
    return metric(server.http_address, "nextprobe_calls_total", rpc=rpc)


def test_each_process_takes_http_and_the_metrics_are_of_them_all(pair, channels):
    before = calls_of(pair, "ListGames")
    for channel in channels:
        SolverServiceStub(channel).ListGames(requests.list_games())
    for _ in range(20):
        assert send(pair.http_address, SERVICE + "ListGames").status == 200
    assert {calls_of(pair, "ListGames") for _ in range(10)} == {before + 22}
    assert metric(pair.http_address, "nextprobe_build_info", version=__version__) == 1
    for number in "12":
        assert metric(pair.http_address, "process_resident_memory_bytes", process=number) > 0
    with ExitStack() as stack:
        ours = {stack.enter_context(connect(pair.http_address)).getsockname() for _ in range(40)}
        eventually(lambda: all(peers_of(child) & ours for child in pair.children))


def test_the_clients_of_one_program_spread_over_the_processes(pair):
    earlier = {child: peers_of(child) for child in pair.children}
    with ExitStack() as stack:
        for _ in range(30):
            stack.enter_context(Client(pair.address)).list_games()
        assert all(peers_of(child) - peers for child, peers in earlier.items())


def test_workers_and_places_are_counted_over_both_and_turns_go_by_arrival(pair, channels):
    one, other = channels
    calls = []
    for channel in one, other, one:
        calls.append(held_search(channel, len(calls)))
        eventually(lambda: proofs(pair) == (1, len(calls) - 1))
    for channel in channels:
        assert held_search(channel, 9).code() == StatusCode.RESOURCE_EXHAUSTED
    calls[0].cancel()
    eventually(lambda: proofs(pair) == (1, 1))
    # Had the freed worker stayed with its process, this would end the search that runs.
    calls[2].cancel()
    eventually(lambda: proofs(pair) == (1, 0))
    other.close()
    eventually(lambda: proofs(pair) == (0, 0))


def test_large_requests_share_their_room_over_the_processes():
    size = 1 << 20
    ledger = Ledger(2)
    one, other = (Admission(size, ledger.of(index)) for index in range(2))
    with ExitStack() as stack:
        for _ in range(LARGEST_MESSAGES_HELD):
            stack.enter_context(one.holding(Caller("test"), size))
        with pytest.raises(NextprobeError, match="too many large requests"):
            stack.enter_context(other.holding(Caller("test"), size))
    with other.holding(Caller("test"), size):
        assert ledger.tally("large bytes").total == size


def test_a_second_server_is_refused_either_port(pair):
    for address in pair.address, pair.http_address:
        port = int(address.rpartition(":")[2])
        with pytest.raises(OSError, match="already in use"):
            Server(settings=Settings(port=port))
        with pytest.raises(OSError, match="already in use"), reserve_port(Settings(), port):
            pass


def test_a_port_stays_reserved_while_no_process_listens():
    with reserve_port(Settings(), 0) as holder:
        address = holder.getsockname()
        with pytest.raises(OSError, match="already in use"), reserve_port(Settings(), address[1]):
            pass
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(address)


def test_a_killed_process_loses_no_call_and_is_replaced(pair):
    callers = 4
    before = calls_of(pair, "ComputeFeedback")
    all_calling = threading.Barrier(callers + 1, timeout=PATIENCE)
    is_replaced = threading.Event()

    def keep_calling(client):
        client.compute_feedback("wordle", "wedge", "dodge")
        all_calling.wait()
        answers = []
        while not (answers and is_replaced.is_set()):
            answers.append(client.compute_feedback("wordle", "wedge", "dodge").feedback.text)
        return answers

    earlier = {child: peers_of(child) for child in pair.children}
    with ThreadPoolExecutor(callers) as threads, Client(pair.address) as client:
        client.list_games()
        (victim,) = (child for child in earlier if peers_of(child) - earlier[child])
        with pair.channel_to(victim) as channel:
            held = held_search(channel, 0)
            eventually(lambda: proofs(pair) == (1, 0))
            results = threads.map(keep_calling, [client] * callers)
            try:
                all_calling.wait()
                victim.kill()
                new = int(pair.wait_for(rf"Process {victim.pid} ended on signal 9, and (\d+)")[1])
            finally:
                is_replaced.set()
            assert held.code() == StatusCode.UNAVAILABLE
        answers = [answer for each in results for answer in each]
    assert set(answers) == {"BBGGG"}
    (replacement,) = (child for child in pair.children if child.pid == new)
    eventually(lambda: sum(each.status == "LISTEN" for each in replacement.net_connections()) == 2)
    with pair.channel_to(replacement) as channel:
        assert health(channel)
    assert proofs(pair) == (0, 0)
    assert calls_of(pair, "ComputeFeedback") >= before + callers + len(answers)


def test_health_waits_for_all_and_a_stop_drains_all_and_leaves_nothing(tmp_path):
    (tmp_path / "hold").touch()
    words = *TWO, "--drain-seconds", str(DISTANT)
    with (
        operated(tmp_path, *words, prelude=SLOW_SIBLING, start_new_session=True) as server,
        ExitStack() as stack,
    ):
        children = server.children
        channels = [stack.enter_context(server.channel_to(child)) for child in children]
        assert not any(map(health, channels))
        assert get(server.http_address, "/health").status == 503
        (tmp_path / "hold").unlink()
        server.wait_for("Serving on")
        assert all(map(health, channels))

        calls = [held_search(channel, 0) for channel in channels]
        eventually(lambda: proofs(server) == (2, 0))
        os.killpg(server.process.pid, signal.SIGTERM)  # This is what a service manager does.
        server.wait_for("Stopping on SIGTERM")
        eventually(lambda: not any(map(health, channels)))
        assert not any(call.done() for call in calls)
        server.process.terminate()
        assert all(call.result().cut_short for call in calls)
        log, _ = server.process.communicate(timeout=PATIENCE)
    assert server.process.returncode == 0
    assert [json.loads(line)["rpc"] for line in log.splitlines()] == ["SuggestProbe"] * 2
    assert all(map(has_ended, children))
    assert not list(tmp_path.glob("nextprobe-*"))


def test_replacements_that_crash_come_ever_later_and_the_server_ends_if_none_serves(tmp_path):
    broken = tmp_path / "broken"
    failure = r"ended on signal 9 before it could serve; the next starts in (\S+) s"
    with operated(tmp_path, *TWO, prelude=CRASHING) as server:
        server.wait_for("Serving on")
        victim, survivor = server.children
        broken.touch()
        victim.kill()
        delays = [server.wait_for(failure)[1] for _ in range(4)]
        assert delays == ["0.01", "0.02", "0.04", "0.08"]
        assert get(server.http_address, "/health").status == 200
        survivor.kill()
        server.wait_for(r"error: process \d+ ended on signal 9 before it could serve")
        assert server.process.wait(PATIENCE) == 2
    assert not list(tmp_path.glob("nextprobe-*"))


def test_a_start_removes_the_counters_of_a_killed_server_and_of_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    just_made = tmp_path / "nextprobe-metrics-new"
    just_made.mkdir()
    with metrics_folder() as in_use:
        (in_use / "counter_0.db").touch()
        shutil.copytree(in_use, tmp_path / "nextprobe-metrics-killed")
        with metrics_folder() as newest:
            assert set(tmp_path.iterdir()) == {just_made, in_use, newest}
    assert list(tmp_path.iterdir()) == [just_made]


def test_no_process_outlives_a_parent_that_is_killed(pair):
    """This comes last among the tests that share the server."""
    children = pair.children
    pair.process.kill()
    eventually(lambda: all(map(has_ended, children)))
    with pytest.raises(grpc.RpcError), grpc.insecure_channel(pair.address) as channel:
        health(channel)


def test_logs_that_share_a_pipe_keep_their_lines_whole():
    lines = 2_000
    entry = monitor.Entry(0, "grpc", "", "ListGames", "OK", 0, 0, False, "")
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as reader:
        logs = [monitor.CallLog(reader.stdin.fileno(), None) for _ in range(3)]
        for number in range(lines):
            for index, log in enumerate(logs):
                log.add(entry._replace(peer=str(index), request_bytes=number))
        found = [json.loads(reader.stdout.readline()) for _ in range(len(logs) * lines)]
        for log in logs:
            log.close()
    assert len({(line["peer"], line["request_bytes"]) for line in found}) == len(found)


def test_another_platform_is_refused_plainly(monkeypatch, capsys):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert run(["serve", "--port", "0", *TWO]) == 2
    assert "--processes needs Linux" in capsys.readouterr().err
