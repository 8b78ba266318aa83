"""The OpenAPI document. `test_every_rpc.py` also checks a call of each RPC against it."""

import pytest
from jsonschema import ValidationError
from openapi_spec_validator import OpenAPIV31SpecValidator

from nextprobe.rpcs import RPCS
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.serving import Tokens
from serving.web.contract import check_exchange, check_reply, check_value, document_of
from support.held import light_server
from support.web import SERVICE, get, send


def test_it_is_valid_and_has_every_rpc_message_and_enum(address):
    document = document_of(address)
    OpenAPIV31SpecValidator(document).validate()
    assert list(document["paths"]) == [SERVICE + rpc for rpc in RPCS]
    names = {*pb.DESCRIPTOR.message_types_by_name, *pb.DESCRIPTOR.enum_types_by_name}
    assert set(document["components"]["schemas"]) == names


def test_its_path_may_end_in_a_slash_and_takes_only_get(address):
    assert get(address, "/openapi.json/").json == document_of(address)
    reply = send(address, "/openapi.json")
    assert (reply.status, reply.headers["Allow"]) == (405, "GET")
    assert "/openapi.json" in get(address, "/swagger.json").json["message"]


def test_the_comments_of_the_proto_are_its_descriptions(address):
    document = document_of(address)
    schemas = document["components"]["schemas"]
    fields = [field for each in schemas.values() for field in each.get("properties", {}).values()]
    operations = [path["post"] for path in document["paths"].values()]
    assert all(each["description"] for each in [*schemas.values(), *fields, *operations])
    assert schemas["Row"]["properties"]["probe"]["description"] == "What was played."
    assert "- `MARK_CORRECT`: The secret has this symbol here.\n" in schemas["Mark"]["description"]
    assert document["info"]["description"].startswith("A solver for deduction games")


@pytest.mark.parametrize(
    ("rpc", "body"),
    [
        ("SuggestProbe", {"notebook": {"game": {"name": "mastermind"}}, "includeParts": True}),
        ("BatchSuggestProbes", {"requests": [{"notebook": {"game": {"name": "chess"}}}]}),
        (
            "CheckNotebook",
            {
                "notebook": {
                    "game": {"name": "mastermind"},
                    "rows": [{"text": "0012=1,1"}, {"text": "0012=2,0"}],
                }
            },
        ),
        ("ListCandidates", {"notebook": {"game": {"rules": {"length": 2, "alphabetSize": 2}}}}),
    ],
    ids=["parts", "failed item", "conflict", "rules"],
)
def test_rarer_answers_fit_it(address, rpc, body):
    reply = send(address, SERVICE + rpc, body)
    assert reply.status == 200
    check_exchange(address, SERVICE + rpc, body, reply)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SuggestProbeRequest", {"notebook": {"game": {"title": "mastermind"}}}),
        ("SuggestProbeRequest", {"effort": "prove"}),
        ("SuggestProbeRequest", {"limit": 1.5}),
        ("ComputeFeedbackResponse", {"feedback": {"pegs": 1}}),
        ("ListGamesResponse", {}),
    ],
    ids=str,
)
def test_an_unknown_or_missing_field_or_a_wrong_value_does_not_fit(address, name, value):
    with pytest.raises(ValidationError):
        check_value(address, {"$ref": f"#/components/schemas/{name}"}, value)


def test_errors_fit_it(address):
    path = SERVICE + "DeduceFacts"
    timeout = document_of(address)["components"]["parameters"]["Timeout"]["name"]
    with light_server(http_port=0, tokens=Tokens(["sesame"])) as guarded:
        assert get(guarded.http_address, "/openapi.json").json == document_of(address)
        no_token = send(guarded.http_address, path)
    replies = [
        send(address, path, {"notebook": 1}),
        no_token,
        send(address, path, b"", {"Origin": "https://site.example"}),
        send(address, path, {"notebook": {"game": {"name": "chess"}}}),
        send(address, path, b"", {"Content-Length": str(1 << 30)}),
        send(address, path, b"{", {"Content-Length": "9", timeout: "0.01"}),
    ]
    assert [reply.status for reply in replies] == [400, 401, 403, 404, 413, 504]
    for reply in replies:
        check_reply(address, path, reply)
