"""Listening, health, the log, disconnects and the drain."""

import json
import os
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from nextprobe_server.serving import Server, Settings
from support.held import PATIENCE, HeldClock, eventually
from support.web import (
    ENDLESS,
    ENDLESS_ARGUMENTS,
    MCP_HEADERS,
    SERVICE,
    begun,
    call_tool,
    connect,
    get,
    metric,
    proofs_running,
    reply_on,
    running,
    send,
    tool_call,
)

ENDLESS_CALLS = {
    "http": (SERVICE + "SuggestProbe", ENDLESS),
    "mcp": ("/mcp", tool_call("suggest_probe", ENDLESS_ARGUMENTS)),
}
WITHOUT_THE_EXTRA = """
import sys
import threading
sys.modules.update(dict.fromkeys(["mcp", "starlette", "uvicorn", "anyio", "h11"]))
from nextprobe_server.cli.program import run
from nextprobe_server.serving import Server

Server()
print(run(["feedback", "mastermind", "1234", "1122"]), run(["mcp"]), end=" ")
print(run(["serve", "--port", "0", "--http-port", "0"]), run(["web", "--port", "0"]))
"""


def port_of(address):
    return int(address.rpartition(":")[2])


@pytest.mark.parametrize(("taken", "free"), [("http_port", "port"), ("port", "http_port")])
def test_a_taken_port_is_named_and_leaves_the_other_free(address, taken, free):
    with socket.create_server(("127.0.0.1", 0)) as trial:
        ports = {taken: port_of(address), free: trial.getsockname()[1]}
    with pytest.raises(OSError, match=f"^cannot listen on {address}: address already in use$"):
        Server(settings=Settings(**ports))
    socket.create_server(("127.0.0.1", ports[free])).close()


def test_without_the_extra_only_the_web_fronts_are_refused():
    done = subprocess.run([sys.executable, "-c", WITHOUT_THE_EXTRA], capture_output=True, text=True)
    assert done.stdout == "1,1\n0 2 2 2\n"
    assert ["pip install '.[web]'" in line for line in done.stderr.splitlines()] == [True] * 3


def test_each_call_has_one_line_of_log_with_none_of_its_text(tmp_path):
    log = os.open(tmp_path / "log", os.O_WRONLY | os.O_CREAT)
    with running(call_log=log) as server:
        address = server.http_address
        get(address, "/health")
        send(address, SERVICE + "ListGames", b"", {"X-Forwarded-For": "SECRET"})
        send(address, SERVICE + "ListGames", {"SECRET": 1})
        send(address, SERVICE + "DeduceFacts", {"notebook": {"game": {"name": "SECRET"}}})
        send(address, SERVICE + "DeduceFacts", b"", {"Origin": "SECRET"})
        send(address, "/SECRET")
        call_tool(address, "list_games")
        call_tool(address, "list_games", SECRET=1)
        call_tool(address, "deduce_facts", game="SECRET")
        send(address, "/mcp", tool_call("SECRET", {}), MCP_HEADERS)
        send(address, "/mcp", b"SECRET", MCP_HEADERS)
        with begun(address, SERVICE + "CheckNotebook", b"SECRET", size=99):
            pass
        eventually(lambda: metric(address, "nextprobe_calls_total", code="CANCELLED"))
    os.close(log)
    text = (tmp_path / "log").read_text()
    lines = list(map(json.loads, text.splitlines()))
    assert [f"{line['front']} {line['rpc']} {line['code']}" for line in lines] == [
        "http ListGames OK",
        "http ListGames INVALID_ARGUMENT",
        "http DeduceFacts NOT_FOUND",
        "http DeduceFacts PERMISSION_DENIED",
        "http other NOT_FOUND",
        "mcp ListGames OK",
        "mcp ListGames INVALID_ARGUMENT",
        "mcp DeduceFacts NOT_FOUND",
        "mcp other NOT_FOUND",
        "mcp other INVALID_ARGUMENT",
        "http CheckNotebook CANCELLED",
    ]
    assert all(line["peer"].startswith("ipv4:127.0.0.1:") for line in lines)
    assert "SECRET" not in text


@pytest.mark.parametrize("pause", [False, True])
def test_broken_http_is_refused_with_no_traceback(address, pause):
    with connect(address) as line:
        head = b"POST /health HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
        if pause:
            line.sendall(head)
            assert reply_on(line).status == 200
        line.sendall(b"no chunk\r\n" if pause else head + b"no chunk\r\n")
        assert line.recv(12) == (b"" if pause else b"HTTP/1.1 400")
    assert get(address, "/health").status == 200


@pytest.mark.parametrize("front", ENDLESS_CALLS)
def test_a_disconnect_stops_the_search(address, front):
    def cancelled():
        return metric(address, "nextprobe_calls_total", front=front, code="CANCELLED")

    before = cancelled()
    with begun(address, *ENDLESS_CALLS[front]):
        eventually(lambda: proofs_running(address))
    eventually(lambda: not proofs_running(address) and cancelled() == before + 1)


@pytest.mark.parametrize("front", ENDLESS_CALLS)
def test_a_drain_fails_health_answers_the_calls_in_flight_and_frees_the_port(front, monkeypatch):
    HeldClock(monkeypatch)
    monkeypatch.setattr("nextprobe_server.serving.server._LAST_SECONDS", PATIENCE)
    with running(drain_seconds=60) as server, ThreadPoolExecutor() as threads:
        address = server.http_address
        assert get(address, "/health").status == 503
        server.warm_up()
        assert get(address, "/health").status == 200
        with begun(address, *ENDLESS_CALLS[front]) as line, connect(address) as idle:
            eventually(lambda: proofs_running(address))
            stopping = threads.submit(server.stop)
            eventually(lambda: get(address, "/health").status == 503)
            server.hurry()
            reply = reply_on(line)
            stopping.result()
            assert idle.recv(1) == b""
    assert reply.status == 200
    assert {"http": b'"cutShort":true', "mcp": b'"cut_short":true'}[front] in reply.body
    socket.create_server(("127.0.0.1", port_of(address))).close()


def test_a_client_that_never_finishes_its_body_does_not_hold_up_the_stop(monkeypatch):
    monkeypatch.setattr("nextprobe_server.serving.server._LAST_SECONDS", 0.2)
    with (
        running(drain_seconds=0.2) as server,
        begun(server.http_address, "/mcp", b"{", size=9) as line,
    ):
        get(server.http_address, "/health")
        server.stop()
        assert line.recv(1) == b""


def test_a_body_that_is_still_arriving_has_the_whole_drain(monkeypatch):
    monkeypatch.setattr("nextprobe_server.serving.server._LAST_SECONDS", 0)
    with (
        running() as server,
        begun(server.http_address, SERVICE + "ListGames", b"{", size=2) as line,
    ):
        get(server.http_address, "/health")
        stopping = threading.Thread(target=server.stop)
        stopping.start()
        stopping.join(0.5)
        line.sendall(b"}")
        assert reply_on(line).status == 200
        stopping.join()
