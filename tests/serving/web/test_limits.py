"""Requests that are too large, too many or too slow."""

import json
import select
from contextlib import ExitStack

import pytest

from nextprobe_server.serving.web.json_requests import read_request
from nextprobe_solver import Limits
from support.held import eventually
from support.web import (
    ENDLESS,
    ENDLESS_ARGUMENTS,
    MCP_HEADERS,
    SERVICE,
    begun,
    call_tool,
    get,
    metric,
    proofs_running,
    reply_on,
    running,
    send,
    tool_call,
)

MOST = 200_000
ROW = {"probe": {"text": "0123"}, "feedback": {"text": "1,1"}}
EMPTY_ROWS = b'{"notebook":{"rows":[' + b"{}," * 5_000_000 + b"{}]}}"


@pytest.fixture(scope="module")
def small(server):
    with running(Limits(max_message_bytes=MOST), workers=1, queue_size=0) as server:
        yield server.http_address


def notebook(rows=0, words=()):
    game = {"name": "wordle", "rules": {"words": {"secrets": words}}} if words else None
    return {"notebook": {"game": game or {"name": "bulls-and-cows"}, "rows": [ROW] * rows}}


@pytest.mark.parametrize(
    ("rpc", "body", "message"),
    [
        ("ListCandidates", notebook(257), "notebook.rows: there are more than 256 rows"),
        ("ListCandidates", notebook(9000), "notebook.rows: there are more than 256 rows"),
        ("ListCandidates", notebook(0, ["trade"] * 200_001), "there are 200,001 words"),
        ("BatchSuggestProbes", {"requests": [{}] * 1001}, "requests: there are 1,001, but"),
        ("SuggestProbe", EMPTY_ROWS, "too many values; a request holds at most 256 rows"),
        ("SuggestProbe", b"[" + b"0," * 10**6 + b"0]", "too many values"),
        ("BatchSuggestProbes", b'{"requests":[%s]}' % EMPTY_ROWS, "and a batch 1,000 requests"),
    ],
    ids=range(7),
)
def test_input_past_a_limit_is_refused(address, rpc, body, message):
    reply = send(address, SERVICE + rpc, body)
    assert reply.status == 400
    assert message in reply.json["message"]


def test_input_at_every_limit_at_once_is_read():
    words, code = ["a"] * 200_000, {"text": "{" * 32, "symbols": [0] * 32}
    row = {"probe": code, "feedback": {"inPlace": 32, "marks": [1] * 32, "text": "[G" + ",G" * 31}}
    game = {"rules": {"words": {"secrets": words, "weights": [1] * len(words)}}}
    body = {"notebook": {"game": game, "rows": [row] * 256, "rejectedWords": words}}
    read = read_request("SuggestProbe", json.dumps(body).encode(), Limits()).notebook
    assert (len(read.rows), len(read.rejected_words)) == (256, 200_000)


def test_mcp_has_the_same_limits(address):
    for arguments, message in [
        ({"rows": ["0123=1,1"] * 257}, "rows: there are 257; the limit is 256"),
        (
            {"words": ["trade"] * 200_000, "extra_probes": ["prose"]},
            "words: there are 200,001 with extra_probes; the limit is 200,000",
        ),
    ]:
        answer = call_tool(address, "list_candidates", game="wordle", **arguments)
        assert answer["structuredContent"] == {"code": "INVALID_ARGUMENT", "message": message}
    assert "too many values" in send(address, "/mcp", EMPTY_ROWS).json["error"]["message"]


@pytest.mark.parametrize("path", [SERVICE + "ListGames", "/mcp"])
def test_too_large_a_body_is_refused_before_it_is_sent_or_while_it_streams(small, path):
    with begun(small, path, b"", size=MOST + 1) as line:
        announced = reply_on(line)
    streamed = send(small, path, iter([b" " * MOST, b" "]))
    for reply in announced, streamed:
        assert (reply.status, reply.headers["Retry-After"]) == (413, None)
        assert b"more than 200,000 bytes" in reply.body


def test_a_body_of_the_largest_size_is_taken(small):
    assert send(small, SERVICE + "ListGames", iter([b" " * MOST])).status == 200
    body = json.dumps(tool_call("list_games", {})).ljust(MOST)
    assert "result" in send(small, "/mcp", body, MCP_HEADERS).json


def test_slow_senders_lose_their_room_to_a_prompt_one(small):
    path = SERVICE + "ListGames"
    with ExitStack() as stack:
        slow = [
            stack.enter_context(begun(small, path, b" " * (MOST - 1), size=MOST)) for _ in range(5)
        ]
        (first,), _, _ = select.select(slow, [], [], 30)
        reply = reply_on(first)
        assert (reply.status, reply.headers["Retry-After"]) == (429, "3")
        assert send(small, path, b" " * MOST).status == 200
        slow.remove(first)
        for line in slow:
            line.sendall(b" ")
        assert sorted(reply_on(line).status for line in slow) == [200, 200, 200, 429]


def test_bodies_that_have_arrived_keep_their_room_until_their_calls_end(small):
    body = json.dumps(tool_call("suggest_probe", ENDLESS_ARGUMENTS)).ljust(MOST).encode()
    with begun(small, "/mcp", body):
        eventually(lambda: proofs_running(small))
        assert send(small, SERVICE + "ListGames", b" " * MOST).status == 429
        assert send(small, SERVICE + "ListGames").status == 200
    eventually(lambda: send(small, SERVICE + "ListGames", b" " * MOST).status == 200)
    eventually(lambda: not proofs_running(small))


def test_a_body_that_misses_its_deadline_is_refused(small):
    headers = {"Content-Length": "9", "Timeout-Seconds": "0.05"}
    reply = send(small, SERVICE + "ListGames", b"{", headers)
    assert (reply.status, reply.json["code"]) == (504, "DEADLINE_EXCEEDED")


def test_a_full_queue_says_when_to_try_again(small):
    with begun(small, SERVICE + "SuggestProbe", ENDLESS):
        eventually(lambda: proofs_running(small))
        reply = send(small, SERVICE + "SuggestProbe", ENDLESS | {"limit": 2})
        answer = call_tool(small, "suggest_probe", **ENDLESS_ARGUMENTS, limit=2)
    assert (reply.status, reply.headers["Retry-After"]) == (429, "10")
    assert reply.json["code"] == "RESOURCE_EXHAUSTED"
    assert (answer["isError"], answer["structuredContent"]) == (True, reply.json)
    eventually(lambda: not proofs_running(small))


def test_a_long_queue_leaves_threads_for_cheap_calls():
    with running(workers=1, queue_size=70) as server, ExitStack() as stack:
        address = server.http_address
        for limit in range(1, 72):
            stack.enter_context(
                begun(address, SERVICE + "SuggestProbe", ENDLESS | {"limit": limit})
            )
        eventually(lambda: metric(address, "nextprobe_searches_waiting") == 70)
        assert send(address, SERVICE + "ListCandidates", notebook(1)).status == 200
        assert get(address, "/health").json == {"status": "NOT_SERVING"}
