"""Possible secrets through the fronts that read JSON."""

import json

from nextprobe.rpcs import RPCS
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.serving.web.json_requests import read_request
from nextprobe_server.serving.web.tool_arguments import to_request
from nextprobe_solver import Limits

LIMITS = Limits()


def test_a_tool_takes_them_as_text_and_an_empty_list_for_none(connection):
    def count(possible):
        given = {"game": "mastermind", "possible_secrets": possible}
        request = to_request(RPCS["SuggestProbe"], given, LIMITS)
        return connection.suggest_probe(request).candidate_count.value

    assert (count(["0123", "0 1 4 5"]), count([])) == (2, 1296)


def test_a_body_may_hold_more_of_them_than_it_may_other_objects():
    possible = [{"symbols": [0, 1]}] * 26_000 + ["01"]
    body = json.dumps({"notebook": {"possibleSecrets": possible}}).encode()
    codes = read_request("DeduceFacts", body, LIMITS).notebook.possible_secrets
    assert (len(codes), codes[-1]) == (26_001, pb.Code(text="01"))
