"""Every RPC of the proto can be called through the service, gRPC, HTTP and Connect."""

import inspect
import json

import grpc
import pytest
from google.protobuf.json_format import MessageToJson, Parse

from nextprobe import requests
from nextprobe.rpcs import RPCS, SERVICE
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.service import Service
from serving.web.contract import check_exchange
from support.web import CONNECT_BINARY, send

GAME, ROWS = requests.game("codebreaker"), ["RRGB=1,1", "RYOG=0,2"]
EXAMPLES = {
    "ListGames": pb.ListGamesRequest(),
    "ComputeFeedback": requests.compute_feedback(GAME, "RGBY", "RRGB"),
    "GeneratePuzzles": requests.generate_puzzles(GAME, count=2, seed=1),
    "ReadNotebook": requests.read_notebook(GAME, ROWS, text="My game\n\nBOGP 1,?\nBOGY"),
    "PlayGame": requests.play_game(GAME, ["BOGP", "no"], seed=1, give_up=True),
    "GradeProbes": requests.grade_probes([requests.position(GAME, ROWS, ["BOGP", "no"])]),
    "BatchSuggestProbes": requests.batch_suggest_probes([requests.suggest_probe(GAME, ROWS)]),
}
NOTEBOOK = requests.deduce_facts(GAME, ROWS).notebook


@pytest.mark.parametrize("rpc", RPCS.values(), ids=RPCS)
def test_the_service_grpc_and_http_give_one_answer(web, rpc):
    """An RPC that needs more than a notebook must have its request in `EXAMPLES`."""
    request = EXAMPLES[rpc.name] if rpc.name in EXAMPLES else rpc.request(notebook=NOTEBOOK)
    path = f"/{SERVICE.full_name}/{rpc.name}"
    expected = getattr(Service(), rpc.method)(request=request)
    assert isinstance(expected, rpc.response)
    assert expected.ListFields()
    with grpc.insecure_channel(web.address) as channel:
        data = channel.unary_unary(path)(request.SerializeToString())
    assert rpc.response.FromString(data) == expected
    reply = send(web.http_address, path, MessageToJson(request))
    assert Parse(reply.body, rpc.response()) == expected
    check_exchange(web.http_address, path, json.loads(MessageToJson(request)), reply)
    reply = send(web.http_address, path, request.SerializeToString(), CONNECT_BINARY)
    assert reply.headers["Content-Type"] == "application/proto"
    assert rpc.response.FromString(reply.body) == expected


@pytest.mark.parametrize("rpc", RPCS.values(), ids=RPCS)
def test_a_method_of_the_service_declares_its_request_and_response(rpc):
    signature = inspect.signature(getattr(Service(), rpc.method))
    assert signature.parameters["request"].annotation is rpc.request
    assert signature.return_annotation is rpc.response


def test_incomplete_rows_go_back_over_http_as_they_came(web):
    def read(notebook, text=""):
        body = json.dumps({"notebook": {"game": {"name": "dordle"}, **notebook}, "text": text})
        return json.loads(send(web.http_address, f"/{SERVICE.full_name}/ReadNotebook", body).body)

    rows = read({}, "crane GGGGG/B?BBB\nmoist -/BBBBB\nslate")["rows"]
    rows += read({}, "⬛⬛⬛⬛⬛ 🟨⬛⬛⬛⬛")["rows"]
    assert ["probe" in row for row in rows] == [True, True, True, False]
    assert [len(row["boardFeedbacks"]) for row in rows] == [2, 2, 0, 2]
    assert read({"rows": rows})["rows"] == rows
