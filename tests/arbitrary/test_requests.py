"""Arbitrary requests to every RPC, through a real socket."""

import math
import random
import re

import grpc
import pytest
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from grpc import StatusCode

from arbitrary.messages import RPCS, small_notebook, spoil, valid_request, wild_request
from arbitrary.texts import assert_plain, mutated
from nextprobe.statuses import error_of_call
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_solver import compute_feedback
from nextprobe_solver.game.legality import probe_objection
from support.random_games import fits, naive_candidates

REFUSALS = StatusCode.INVALID_ARGUMENT, StatusCode.NOT_FOUND, StatusCode.FAILED_PRECONDITION
WITH_FIELDS = [rpc for rpc in RPCS if RPCS[rpc].input_type.fields]
SOON = 0.2
"""A wild request may be valid, and ask for a proof."""


@pytest.fixture(scope="module")
def call(server):
    def call(rpc, data, timeout=None):
        method = channel.unary_unary(f"/nextprobe.v1.SolverService/{rpc}")
        return GetMessageClass(RPCS[rpc].output_type).FromString(method(data, timeout))

    with grpc.insecure_channel(server.address) as channel:
        yield call


def outcome(call, rpc, data):
    """The field at fault, or None, after checking what must hold of any request."""
    try:
        response = call(rpc, data, SOON)
    except grpc.RpcError as failure:
        error = error_of_call(failure)
    else:
        assert_sane(response)
        for result in response.results if rpc == "BatchSuggestProbes" else ():
            if result.HasField("error"):
                code = next(code for code in StatusCode if code.value[0] == result.error.code)
                assert_refusal("SuggestProbe", code, result.error)
        return None
    assert_refusal(rpc, error.code, error)
    return re.sub(r"\[\d+\]", "", error.field)


def assert_refusal(rpc, code, error):
    if code is StatusCode.DEADLINE_EXCEEDED:
        return
    if "protobuf's binary form" in error.message:
        assert code is StatusCode.INVALID_ARGUMENT
        return
    assert code in REFUSALS, error.message
    assert_plain(error.message)
    assert error.message.startswith(error.field)
    descriptor = RPCS[rpc].input_type
    for name in re.sub(r"\[\d+\]", "", error.field).split("."):
        descriptor = descriptor.fields_by_name[name].message_type


def assert_sane(value):
    if isinstance(value, Message):
        for field, inner in value.ListFields():
            for part in inner if field.is_repeated else [inner]:
                assert_sane(part)
    elif isinstance(value, str):
        assert value.isprintable()
    else:
        assert math.isfinite(value)


@pytest.mark.parametrize("rpc", WITH_FIELDS)
def test_a_wild_request_is_answered_or_refused_plainly(call, rpc):
    rng = random.Random(rpc)
    for _ in range(100):
        outcome(call, rpc, wild_request(rng, rpc).SerializeToString())


@pytest.mark.parametrize("rpc", WITH_FIELDS)
def test_a_request_with_one_wild_field_is_answered_or_refused_plainly(call, rpc):
    rng, outcomes = random.Random(rpc), set()
    for _ in range(100):
        request = valid_request(rng, rpc, small_notebook(rng))
        spoil(rng, request)
        outcomes.add(outcome(call, rpc, request.SerializeToString()))
    assert None in outcomes
    assert len(outcomes) > 8 or rpc == "BatchSuggestProbes"


@pytest.mark.parametrize("rpc", RPCS)
def test_damaged_bytes_are_answered_or_refused_plainly(call, rpc):
    rng = random.Random(rpc)
    for _ in range(10):
        data = valid_request(rng, rpc, small_notebook(rng)).SerializeToString()
        for _ in range(10):
            outcome(call, rpc, mutated(rng, data))


@pytest.mark.parametrize("seed", range(40))
def test_a_valid_request_gets_the_naive_answer(call, seed):
    rng = random.Random(seed)
    notebook = small_notebook(rng)
    rules, rows = notebook.rules, notebook.rows
    candidates = naive_candidates(rules, rows)

    def ask(rpc):
        request = valid_request(rng, rpc, notebook)
        response = call(rpc, request.SerializeToString())
        assert_sane(response)
        return request, response

    def symbols(code):
        return tuple(code.symbols or map(int, code.text))

    request, response = ask("ComputeFeedback")
    truth = compute_feedback(rules.feedback_kind, symbols(request.secret), symbols(request.probe))
    assert response.feedback.text == str(truth)

    assert list(map(symbols, ask("ListCandidates")[1].candidates)) == candidates

    batch = [result.response for result in ask("BatchSuggestProbes")[1].results]
    for advice in ask("SuggestProbe")[1], *batch:
        assert advice.candidate_count.value == len(candidates)
        assert advice.suggestions or advice.state != pb.NOTEBOOK_STATE_OPEN
        for suggestion in advice.suggestions:
            probe = symbols(suggestion.probe)
            assert suggestion.is_candidate == (probe in candidates)
            assert probe not in dict(rows)
            assert probe_objection(notebook.game, rows, probe) is None

    request, check = ask("CheckNotebook")
    if candidates:
        assert symbols(check.witness) in candidates
    if request.HasField("secret"):
        assert (not check.mismatches) == fits(rules, symbols(request.secret), rows)

    if candidates:
        possible = [{p.symbol for p in each.possible} for each in ask("DeduceFacts")[1].positions]
        assert possible == [set(column) for column in zip(*candidates, strict=True)]

    counts = [row.candidates_after.value for row in ask("ReviewNotebook")[1].rows]
    assert counts == [len(naive_candidates(rules, rows[: n + 1])) for n in range(len(rows))]
