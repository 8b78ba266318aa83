"""Calls in the Connect protocol. `test_every_rpc.py` has its binary answers."""

import gzip
from base64 import b64decode

import pytest
from google.rpc.error_details_pb2 import BadRequest, RetryInfo

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.serving import Tokens
from serving.web.contract import check_reply
from support.held import eventually, light_server
from support.web import (
    CONNECT,
    CONNECT_BINARY,
    ENDLESS,
    SERVICE,
    begun,
    get,
    proofs_running,
    reply_on,
    send,
)

CHESS = {"notebook": {"game": {"name": "chess"}}}
LIST, SUGGEST = SERVICE + "ListGames", SERVICE + "SuggestProbe"


def detail_of(reply, kind):
    (detail,) = (
        each for each in reply.json["details"] if each["type"] == kind.DESCRIPTOR.full_name
    )
    assert "=" not in detail["value"]
    return kind.FromString(b64decode(detail["value"] + "=="))


def test_json_gets_the_answer_of_a_plain_call(address):
    reply = send(address, LIST, {}, CONNECT | {"Content-Type": "Application/JSON; charset=utf-8"})
    assert (reply.status, reply.body) == (200, send(address, LIST).body)


def test_an_error_takes_the_form_of_connect_only_with_a_mark_of_it(address):
    plain = send(address, SUGGEST, CHESS, {"Content-Type": "application/json"})
    assert ("details" in plain.json, plain.json["code"]) == (False, "NOT_FOUND")
    binary = pb.SuggestProbeRequest(**CHESS).SerializeToString()
    for body, headers in [
        (CHESS, CONNECT),
        (binary, CONNECT_BINARY),
        (CHESS, {"Content-Type": "application/json", "Connect-Timeout-Ms": "60000"}),
        (binary, {"Content-Type": "application/proto"}),
    ]:
        reply = send(address, SUGGEST, body, headers)
        assert (reply.status, reply.headers["Content-Type"]) == (404, "application/json")
        assert (reply.json["code"], reply.json["message"]) == ("not_found", plain.json["message"])
        assert detail_of(reply, BadRequest).field_violations[0].field == "notebook.game.name"
        assert detail_of(reply, pb.RequestError).phrases[0].text.startswith("there is no game")


@pytest.mark.parametrize(
    ("body", "headers", "status", "code", "named"),
    [
        (b"\xff", CONNECT_BINARY, 400, "invalid_argument", "binary form"),
        (b"{}", {"Connect-Protocol-Version": "2"}, 400, "invalid_argument", "'2' is not 1"),
        (b"{}", {"Connect-Timeout-Ms": "0"}, 504, "deadline_exceeded", "allow more time"),
        (b"{}", {"Connect-Timeout-Ms": "1.5"}, 400, "invalid_argument", "Connect-Timeout-Ms"),
        (b"{}", {"Connect-Timeout-Ms": "1" * 11}, 400, "invalid_argument", "10 digits"),
        (b"{}", {"Origin": "https://site.example"}, 403, "permission_denied", "--allow-origin"),
        (b"{}", {"Content-Type": "application/xml"}, 415, "unimplemented", "application/proto"),
        (b"", {"Content-Length": str(1 << 30)}, 429, "resource_exhausted", "the limit"),
        (
            gzip.compress(b"{}", mtime=0),
            {"Content-Encoding": "gzip"},
            501,
            "unimplemented",
            "identity",
        ),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_refusal_has_the_status_of_the_protocol(address, body, headers, status, code, named):
    reply = send(address, LIST, body, CONNECT | headers)
    assert (reply.status, reply.json["code"]) == (status, code)
    assert named in reply.json["message"]


def test_an_unknown_rpc_or_method_is_unimplemented(address):
    unknown, wrong = send(address, SERVICE + "Win", {}, CONNECT), get(address, LIST, CONNECT)
    assert (unknown.status, wrong.status, wrong.headers["Allow"]) == (501, 405, "POST")
    assert unknown.json["code"] == wrong.json["code"] == "unimplemented"


def test_a_missing_token_is_unauthenticated():
    with light_server(http_port=0, tokens=Tokens(["sesame"])) as server:
        reply = send(server.http_address, LIST, {}, CONNECT)
    assert (reply.status, reply.json["code"]) == (401, "unauthenticated")


@pytest.mark.parametrize(
    "timeouts",
    [
        {"Connect-Timeout-Ms": "10"},
        {"Connect-Timeout-Ms": "10", "Timeout-Seconds": "9999"},
        {"Connect-Timeout-Ms": "9999999999", "Timeout-Seconds": "0.01"},
    ],
    ids=str,
)
def test_the_earlier_deadline_holds(address, timeouts):
    with begun(address, LIST, b"{", CONNECT | timeouts, size=9) as line:
        line.settimeout(30)  # With no deadline, the server would wait a minute for the body.
        reply = reply_on(line)
    assert (reply.status, reply.json["code"]) == (504, "deadline_exceeded")


def test_a_deadline_holds_without_the_version_header(address):
    with begun(address, LIST, b"{", {"Connect-Timeout-Ms": "10"}, size=9) as line:
        line.settimeout(30)
        assert reply_on(line).json["code"] == "deadline_exceeded"


def test_a_busy_server_says_when_to_try_again_and_a_binary_call_stops_when_it_is_closed():
    held = pb.SuggestProbeRequest(notebook={"game": {"name": "mastermind"}}, limit=2, effort=3)
    with light_server(http_port=0, workers=1, queue_size=0) as server:
        address = server.http_address
        with begun(address, SUGGEST, held.SerializeToString(), CONNECT_BINARY):
            eventually(lambda: proofs_running(address))
            reply = send(address, SUGGEST, ENDLESS, CONNECT)
            check_reply(address, SUGGEST, send(address, SUGGEST, ENDLESS))
        eventually(lambda: not proofs_running(address))
    assert (reply.status, reply.json["code"]) == (429, "resource_exhausted")
    assert detail_of(reply, RetryInfo).retry_delay.seconds == int(reply.headers["Retry-After"])
