"""MCP itself over HTTP: bad messages, sessions, deadlines and cancelling."""

import asyncio
import select

import pytest
from mcp import MCPError

from support.held import DISTANT, HeldClock, eventually
from support.mcp_client import with_client
from support.web import (
    ENDLESS_ARGUMENTS,
    MCP_HEADERS,
    begun,
    get,
    proofs_running,
    reply_on,
    send,
    tool_call,
)


def test_an_unknown_tool_gets_the_names_of_the_tools(address):
    async def call(client):
        with pytest.raises(MCPError, match="there is no tool 'solve'; the tools are list_games, "):
            await client.call_tool("solve")

    with_client(address, call)


@pytest.mark.parametrize("version", ["2025-06-18", "2026-07-28", "x"])
def test_a_malformed_message_gets_a_json_rpc_error(address, version):
    headers = MCP_HEADERS | {"MCP-Protocol-Version": version}
    for body in [
        b"",
        b"[]",
        b"\xff",
        b"[" * 20_000,
        b'{"jsonrpc":"2.0","id":"\\ud800","method":"ping"}',
        {"jsonrpc": "2.0", "id": 1, "method": "subscriptions/listen"},
        {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": []}},
        tool_call(1, []),
        tool_call("suggest_probe", {"game": "\ud800"}),
    ]:
        reply = send(address, "/mcp", body, headers | {"Accept": "*/*"})
        assert reply.status < 500
        assert reply.json["error"]["code"] in (-32700, -32600, -32601, -32602), body


def test_there_is_no_session_and_no_stream(address):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    body = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}
    reply = send(address, "/mcp/", body, MCP_HEADERS)
    assert reply.json["result"]["serverInfo"]["name"] == "nextprobe"
    assert "Mcp-Session-Id" not in reply.headers
    assert get(address, "/mcp").status == 405


def test_a_deadline_gets_the_best_answer_so_far(address, monkeypatch):
    clock, headers = HeldClock(monkeypatch), MCP_HEADERS | {"Timeout-Seconds": str(DISTANT)}
    start, body = clock.monotonic(), tool_call("suggest_probe", ENDLESS_ARGUMENTS)
    with begun(address, "/mcp", body, headers) as line:
        eventually(lambda: proofs_running(address))
        clock.run_until(lambda: select.select([line], [], [], 0)[0])
        answer = reply_on(line).json
    assert clock.monotonic() - start == pytest.approx(DISTANT, abs=1)
    assert answer["result"]["structuredContent"]["cut_short"]
    assert "its best so far.\nPlay " in answer["result"]["content"][0]["text"]


def test_cancelling_a_call_stops_its_search(address):
    async def cancel(client):
        call = asyncio.create_task(client.call_tool("suggest_probe", ENDLESS_ARGUMENTS))
        await asyncio.to_thread(eventually, lambda: proofs_running(address))
        call.cancel()
        await asyncio.to_thread(eventually, lambda: not proofs_running(address))
        assert not (await client.call_tool("list_games")).is_error

    with_client(address, cancel)
