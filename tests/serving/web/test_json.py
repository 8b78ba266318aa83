"""Requests, responses and errors in JSON."""

import json
from random import Random

import pytest
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.json_format import MessageToJson, Parse

from nextprobe import NextprobeError, requests
from nextprobe.rpcs import RPCS
from nextprobe_server.serving.web.json_requests import read_request
from nextprobe_solver import Limits
from support.web import SERVICE, get, send

GAME, ROWS = requests.game("codebreaker"), ["RRGB=1,1", "RYOG=0,2"]
SUGGEST = requests.suggest_probe(GAME, ROWS, limit=3)
REQUESTS = {
    "compute_feedback": requests.compute_feedback(GAME, "RGBY", [0, 0, 1, 2]),
    "list_candidates": requests.list_candidates(requests.game("codebreaker-hard"), page_size=9000),
    "suggest_probe": SUGGEST,
    "check_notebook": requests.check_notebook(GAME, ROWS, secret="RGBY"),
    "deduce_facts": requests.deduce_facts(GAME, ROWS),
    "review_notebook": requests.review_notebook(GAME, ROWS),
    "batch_suggest_probes": requests.batch_suggest_probes(
        [SUGGEST, requests.suggest_probe(GAME, ["RRGB=1,1"] * 300), SUGGEST]
    ),
}
FEEDBACK = '{"game":{"name":"mastermind"},"secret":{"text":"1234"},"probe":{"symbols":[1,1,2,2]}}'


@pytest.mark.parametrize("method", REQUESTS)
def test_each_rpc_answers_as_it_does_over_grpc(address, connection, method):
    expected = getattr(connection, method)(REQUESTS[method])
    reply = send(
        address, SERVICE + method.title().replace("_", ""), MessageToJson(REQUESTS[method])
    )
    assert (reply.status, reply.headers["Content-Type"]) == (200, "application/json")
    assert Parse(reply.body, type(expected)()) == expected


@pytest.mark.parametrize("body", [b"", b" \r\n", b"{}", b"\xef\xbb\xbf"])
def test_an_empty_body_is_an_empty_request(address, body):
    assert send(address, SERVICE + "ListGames", body).json["limits"]["maxRows"] == 256


@pytest.mark.parametrize(
    "body",
    [
        FEEDBACK.encode("utf-8-sig"),
        FEEDBACK.encode("utf-16"),
        FEEDBACK.replace("[1,1,2,2]", '["1",1.0,2e0,"2.0"],"text":null').encode(),
    ],
)
def test_a_body_as_tools_write_it_is_read(address, body):
    reply = send(address, SERVICE + "ComputeFeedback", body)
    assert reply.json == {
        "feedback": {"inPlace": 1, "elsewhere": 1, "text": "1,1", "marks": [], "values": []}
    }


def random_fields(kind, random):
    def value(field):
        if field.message_type:
            return random_fields(field.message_type, random)
        return random.choice(
            {
                FieldDescriptor.TYPE_BOOL: [False, True],
                FieldDescriptor.TYPE_DOUBLE: [0.0, 1e-300, 2.5, float("inf")],
                FieldDescriptor.TYPE_ENUM: [0, 1, 2, 99],
                FieldDescriptor.TYPE_INT32: [0, 7, -(2**31), 2**31 - 1],
                FieldDescriptor.TYPE_STRING: ["", "trade", "käfig", "🟩\0{"],
            }[field.type]
        )

    return {
        field.name: [value(field) for _ in range(3)] if field.is_repeated else value(field)
        for field in kind.fields
        if random.random() < 0.7
    }


@pytest.mark.parametrize("rpc", RPCS.values(), ids=lambda rpc: rpc.name)
def test_whatever_protobuf_writes_is_read_back(rpc):
    random = Random(1)
    for _ in range(40):
        request = rpc.request(**random_fields(rpc.request.DESCRIPTOR, random))
        text = MessageToJson(
            request,
            preserving_proto_field_name=random.random() < 0.5,
            use_integers_for_enums=random.random() < 0.5,
            ensure_ascii=random.random() < 0.5,
        )
        assert read_request(rpc.name, text.encode(), Limits()) == request


def rules(text):
    return '{"notebook":{"game":{"rules":{' + text + "}}}}"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "\n{notebook: 1}",
            "expecting property name enclosed in double quotes at line 2, column 2",
        ),
        ('{"limit": 1} x', "extra data at line 1, column 14"),
        (b"\x1f\x8b\x08\xff", "it is not UTF-8 text"),
        (b'{"notebook": "\xed\xa0\x80"}', "it is not UTF-8 text"),
        ("[" * 20_000, "it is nested too deeply"),
        ('{"limit": ' + "9" * 5000 + "}", "a number has too many digits"),
        ("[]", "a list is not an object; the fields of SuggestProbeRequest are notebook, strategy"),
        ("null", "null is not an object"),
        ('{"notebook": []}', "notebook: a list is not an object"),
        ('{"notebook": {"row": []}}', "notebook: 'row' is not a field; the fields of Notebook are"),
        ('{"' + "x" * 10**6 + '": 1}', "xxx' is not a field"),
        ('{"\\ud800\\u001b": 1}', r"'\ud800\x1b' is not a field"),
        ('{"limit": 1, "limit": 2}', "limit: given twice"),
        (rules('"maxProbes": 1, "max_probes": 1'), "notebook.game.rules.max_probes: given twice"),
        ('{"limit": NaN}', "limit: nan is not a whole number"),
        ('{"limit": 1e999}', "limit: inf is not a whole number"),
        ('{"limit": 1.5}', "limit: 1.5 is not a whole number"),
        ('{"limit": true}', "limit: true is not a whole number"),
        ('{"limit": 2147483648}', "limit: 2147483648 is not a whole number of at most 32 bits"),
        ('{"limit": ' + "9" * 4000 + "}", "limit: a huge number is not"),
        ('{"effort": "fast"}', "'fast' is not one of EFFORT_QUICK, EFFORT_NORMAL, EFFORT_PROVE"),
        ('{"effort": "\\ud800"}', "is not one of EFFORT_QUICK"),
        ('{"effort": 9}', "effort: 9 is none of EFFORT_QUICK (1)"),
        ('{"notebook": {"rows": {}}}', "notebook.rows: an object is not a list"),
        ('{"notebook": {"rows": [{}, null]}}', "notebook.rows[1] (row 2): null is not a row"),
        ('{"notebook": {"rows": [{"probe": {"text": 12}}]}}', "text (row 1): 12 is not a string"),
        ('{"notebook": {"rows": [{"probe": {"symbols": [1, true]}}]}}', "symbols[1] (row 1): true"),
        ('{"notebook": {"rows": [{"probe": {"symbols": [4294967296]}}]}}', "at most 32 bits"),
        ('{"notebook": {"knownWords": ["a", "\\udc00"]}}', r"known_words[1]: '\udc00' is not Unic"),
        (rules('"distinctProbeSymbols": "true"'), "'true' is not true or false, without quotes"),
        (rules('"words": {"secrets": ["a"], "weights": ["NaN"]}'), "nan is not a finite"),
        (rules('"words": {"weights": [1' + "0" * 400 + "]}"), "weights[0]: a huge number is not"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_body_gets_a_short_message_that_names_its_fault(address, body, message):
    reply = send(address, SERVICE + "SuggestProbe", body)
    assert (reply.status, reply.json["code"]) == (400, "INVALID_ARGUMENT")
    assert list(reply.json)[:2] == ["code", "message"]
    assert message in reply.json["message"]
    assert len(reply.json["message"]) < 250


def test_any_value_in_any_place_is_read_or_refused():
    random, kind = Random(2), RPCS["SuggestProbe"].request.DESCRIPTOR
    odd = [None, True, -1, 2**64, 10**400, 0.5, float("nan"), "", "\ud800", "1e9999", [], [[]], {}]

    def spoiled(value):
        if random.random() < 0.05:
            return random.choice(odd)
        if isinstance(value, dict):
            return {key: spoiled(item) for key, item in value.items()}
        return list(map(spoiled, value)) if isinstance(value, list) else value

    refused = 0
    for _ in range(1000):
        body = json.dumps(spoiled(random_fields(kind, random))).encode()
        try:
            read_request("SuggestProbe", body, Limits()).SerializeToString()
        except NextprobeError:
            refused += 1
    assert 100 < refused < 900


@pytest.mark.parametrize(
    ("game", "engine", "status"),
    [("chess", None, 404), (None, "table", 400), ("mothfolio", None, 400)],
)
def test_an_error_of_the_service_is_the_one_that_grpc_gives(
    address, connection, game, engine, status
):
    rules = None if game else {"length": 20, "alphabet_size": 20}
    rows = ["001=1,1"] if game else []
    request = requests.list_candidates(requests.game(game, rules=rules), rows, engine=engine)
    with pytest.raises(NextprobeError) as raised:
        connection.list_candidates(request)
    reply = send(address, SERVICE + "ListCandidates", MessageToJson(request))
    assert reply.status == status
    error = raised.value
    assert reply.json == {
        "code": error.code.name,
        "message": error.message,
        "field": error.field,
        "phrases": [{"text": phrase.text} for phrase in error.phrases],
    }


@pytest.mark.parametrize("path", ["/", "*", SERVICE + "suggestProbe", "/%ff%0a" + "x" * 5000])
def test_an_unknown_path_gets_the_paths_that_there_are(address, path):
    reply = send(address, path)
    assert (reply.status, reply.json["code"]) == (404, "NOT_FOUND")
    assert "ListGames, ComputeFeedback" in reply.json["message"]
    assert len(reply.body) < 500


def test_a_wrong_method_gets_the_right_one(address):
    for reply, allowed in [
        (get(address, SERVICE + "ListGames"), "POST"),
        (send(address, "/metrics"), "GET"),
    ]:
        assert (reply.status, reply.headers["Allow"]) == (405, allowed)
        assert reply.json["code"] == "UNIMPLEMENTED"


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "2s", ""])
def test_a_timeout_must_be_a_positive_number(address, seconds):
    reply = send(address, SERVICE + "ListGames", b"", {"Timeout-Seconds": seconds})
    assert reply.status == 400
    assert reply.json["message"].startswith("Timeout-Seconds: ")
