"""Arbitrary requests to every RPC, through a real socket."""

import math
import random
import re

import grpc
import pytest
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass
from grpc import StatusCode

from arbitrary.messages import (
    RPCS,
    half_wild_request,
    small_notebook,
    spoil,
    valid_request,
    wild_request,
)
from arbitrary.texts import assert_plain, mutated
from nextprobe.statuses import error_of_call
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.service import Service
from nextprobe_server.serving import Server
from nextprobe_solver import Catalog, Limits, Solver
from nextprobe_solver.model.notebook import probe_objection
from support.params import params_with
from support.random_games import fits, naive_candidates
from support.seeds import TIMES

REFUSALS = StatusCode.INVALID_ARGUMENT, StatusCode.NOT_FOUND, StatusCode.FAILED_PRECONDITION
WITH_FIELDS = [rpc for rpc in RPCS if RPCS[rpc].input_type.fields]
ITEMS = {"BatchSuggestProbes": pb.SuggestProbeRequest, "GradeProbes": pb.Position}
"""These RPCs give each item an outcome of its own."""
UNDECODABLE = "protobuf's binary form"
PATIENCE = 120
"""Only a search that has no bound lasts until this deadline, and that fails its test."""


@pytest.fixture(scope="module")
def call():
    """A wild request may be valid, and ask for a proof or a puzzle, so little is spent on one."""

    def call(rpc, data):
        method = channel.unary_unary(f"/nextprobe.v1.SolverService/{rpc}")
        return GetMessageClass(RPCS[rpc].output_type).FromString(method(data, PATIENCE))

    solver = Solver(
        Catalog(limits=Limits(max_proof_work=1)), params=params_with(steps={"work": 100_000})
    )
    with (
        Server(Service(solver)) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        yield call


def outcomes(call, rpc, data):
    """The fields at fault, and None for an answer, after checking what must hold of any request."""
    try:
        response = call(rpc, data)
    except grpc.RpcError as failure:
        error = error_of_call(failure)
        found = {field_at_fault(RPCS[rpc].input_type, error.code, error)}
    else:
        assert_sane(response)
        item = ITEMS.get(rpc)
        found = {outcome_of(item, each) for each in response.results} if item else {None}
    assert (UNDECODABLE in found) != decodes(rpc, data)
    return found


def outcome_of(item, result):
    if not result.HasField("error"):
        return None
    code = next(code for code in StatusCode if code.value[0] == result.error.code)
    return field_at_fault(item.DESCRIPTOR, code, result.error)


def decodes(rpc, data):
    try:
        GetMessageClass(RPCS[rpc].input_type).FromString(data)
    except DecodeError:
        return False
    return True


def field_at_fault(descriptor, code, error):
    assert code in REFUSALS, error.message
    assert_plain(error.message)
    if UNDECODABLE in error.message:
        assert code is StatusCode.INVALID_ARGUMENT
        return UNDECODABLE
    assert error.message.startswith(error.field)
    field = re.sub(r"\[\d+\]", "", error.field)
    for name in field.split("."):
        descriptor = descriptor.fields_by_name[name].message_type
    return field


def assert_sane(value):
    if isinstance(value, Message):
        for field, inner in value.ListFields():
            assert field.name != "cut_short"
            if field.full_name == "nextprobe.v1.Notebook.game":
                continue  # A puzzle repeats its request's game, with any spaces around its names.
            for part in inner if field.is_repeated else [inner]:
                assert_sane(part)
    elif isinstance(value, str):
        assert value.isprintable()
    elif not isinstance(value, bytes):
        assert math.isfinite(value)


@pytest.mark.parametrize("rpc", WITH_FIELDS)
def test_a_wild_request_is_answered_or_refused_plainly(call, rpc):
    rng, found = random.Random(rpc), set()
    for _ in range(50 * TIMES):
        found |= outcomes(call, rpc, wild_request(rng, rpc).SerializeToString())
    for _ in range(15 * TIMES):
        found |= outcomes(call, rpc, half_wild_request(rng, rpc).SerializeToString())
    assert None in found
    assert len(found) > 8


@pytest.mark.parametrize("rpc", WITH_FIELDS)
def test_a_request_with_one_wild_field_is_answered_or_refused_plainly(call, rpc):
    rng, found = random.Random(rpc), set()
    for _ in range(50 * TIMES):
        request = valid_request(rng, rpc, small_notebook(rng))
        spoil(rng, request)
        found |= outcomes(call, rpc, request.SerializeToString())
    assert None in found
    assert len(found) > 8


@pytest.mark.parametrize("rpc", RPCS)
def test_damaged_bytes_are_answered_or_refused_plainly(call, rpc):
    rng, found = random.Random(rpc), set()
    for _ in range(10):
        data = valid_request(rng, rpc, small_notebook(rng)).SerializeToString()
        for _ in range(10):
            found |= outcomes(call, rpc, mutated(rng, data))
    assert {None, UNDECODABLE} <= found


@pytest.mark.parametrize("seed", range(25 * TIMES))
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
    truth = rules.feedback(symbols(request.secret), symbols(request.probe))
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

    *own, pasted = ask("ReadNotebook")[1].rows
    assert [symbols(row.probe) for row in own] == [row.probe for row in rows]
    assert symbols(pasted.probe) == (0,) * rules.length

    play = ask("PlayGame")[1]
    for row in play.notebook.rows:
        truth = rules.feedback(symbols(*play.secrets), symbols(row.probe))
        assert row.feedback.text == str(truth).removesuffix(",won")
