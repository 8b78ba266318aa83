"""Bad requests, through a real socket."""

import math

import grpc
import pytest
from google.rpc.error_details_pb2 import BadRequest
from grpc import StatusCode
from grpc_status import rpc_status

from nextprobe import NextprobeError
from nextprobe.v1 import solver_pb2 as pb
from nextprobe.v1.solver_pb2_grpc import SolverServiceStub
from nextprobe_server.service import Service

PROBE = {"text": "0011"}
ROW = {"probe": PROBE, "feedback": {"text": "1,1"}}
MARKS = {"feedback_kind": pb.FEEDBACK_KIND_MARKS}
IN_PLACE_ONLY = {"feedback_kind": pb.FEEDBACK_KIND_IN_PLACE_ONLY}


def suggest(rows=(), name="mastermind", round=0, rules=None, **fields):
    game = {"name": name, "round": round, "rules": rules}
    return pb.SuggestProbeRequest(notebook={"game": game, "rows": rows}, **fields)


def with_probe(**probe):
    return suggest([ROW, ROW | {"probe": probe}])


def with_feedback(rules=None, **feedback):
    return suggest([{"probe": PROBE, "feedback": feedback}], rules=rules)


def with_words(name="word-guess", **words):
    return pb.SuggestProbeRequest(notebook={"game": {"name": name}, **words})


def refusal(call, request):
    with pytest.raises(NextprobeError) as raised:
        call(request)
    return raised.value


RULES = "notebook.game.rules"
FEEDBACK = "notebook.rows[0].feedback"
MALFORMED = [
    (pb.SuggestProbeRequest(), "notebook.game.name", "mothfolio"),
    (suggest(round=-1), "notebook.game.round", "-1"),
    (suggest(rules={"length": 0}), f"{RULES}.length", "from 1 to 32"),
    (suggest(rules={"length": 33}), f"{RULES}.length", "33"),
    (suggest(rules={"alphabet_size": 256}), f"{RULES}.alphabet_size", "256"),
    (suggest(rules={"alphabet": ["a", "A"]}), f"{RULES}.alphabet[1]", "'A'"),
    (suggest(rules={"feedback_kind": 9}), f"{RULES}.feedback_kind", "9 is none of FEEDBACK_KIND"),
    (suggest(rules={"probe_rule": -1}), f"{RULES}.probe_rule", "-1 is none of PROBE_RULE_ANY (1)"),
    (
        suggest(rules={"scoring": {"last_probe_points": -1}}),
        f"{RULES}.scoring.last_probe_points",
        "-1",
    ),
    (suggest(name="word-guess", rules={"length": 9}), f"{RULES}.words.secrets", "give the words"),
    (with_words(rejected_words=["trade", "toe"]), "notebook.rejected_words[1]", "'toe' has 3"),
    (with_words(known_words=["tr4de"]), "notebook.known_words[0]", "'4'"),
    (
        with_words(rejected_words=["trade"], known_words=["TRADE"]),
        "notebook.known_words[0]",
        "both",
    ),
    (with_words(known_words=["trade"] * 200_001), "notebook", "200,000"),
    (with_words("mastermind", known_words=["0011"]), "notebook.known_words", "no words"),
    (
        suggest(name="wordle", rules={"words": {"secrets": ["trade", "toe"]}}),
        f"{RULES}.words.secrets[1]",
        "'toe'",
    ),
    (
        suggest(name="wordle", rules={"words": {"secrets": ["trade"], "weights": [math.nan]}}),
        f"{RULES}.words.weights[0]",
        "nan",
    ),
    (suggest([ROW] * 257, rules={"max_probes": 0}), "notebook.rows", "256"),
    (suggest([ROW] * 11), "notebook.rows[10]", "start a new notebook"),
    (suggest([ROW | {"feedback": {"text": "4,0"}}, ROW]), "notebook.rows[1]", "start a new"),
    (with_probe(), "notebook.rows[1].probe", "(row 2): missing"),
    (with_probe(text="001"), "notebook.rows[1].probe", "'001'"),
    (with_probe(symbols=[0, 0, 1, 6]), "notebook.rows[1].probe", "6 is not"),
    (with_probe(symbols=[0, 0, 1, -1]), "notebook.rows[1].probe", "-1 is not"),
    (with_probe(symbols=[0] * 100_000), "notebook.rows[1].probe", "100,000"),
    (with_probe(text="0011", symbols=[0, 0, 1, 2]), "notebook.rows[1].probe", "differs"),
    (with_feedback(), FEEDBACK, "missing"),
    (with_feedback(in_place=1), FEEDBACK, "two counts"),
    (with_feedback(elsewhere=1), f"{FEEDBACK}.in_place", "missing"),
    (with_feedback(IN_PLACE_ONLY, elsewhere=1), f"{FEEDBACK}.in_place", "missing"),
    (with_feedback(IN_PLACE_ONLY, in_place=1, elsewhere=0), FEEDBACK, "one count"),
    (with_feedback(in_place=-1, elsewhere=0), FEEDBACK, "-1"),
    (with_feedback(in_place=0, elsewhere=0, text="1,2"), FEEDBACK, "differs"),
    (with_feedback(text="2B"), FEEDBACK, "2,0 or 0,2"),
    (with_feedback(marks=[1, 1, 1, 1]), FEEDBACK, "no marks"),
    (with_feedback(MARKS, in_place=1, elsewhere=1), FEEDBACK, "4 marks"),
    (with_feedback(MARKS, marks=[1, 1, 1]), FEEDBACK, "3 marks"),
    (with_feedback(MARKS, marks=[1] * 5), f"{FEEDBACK}.marks", "5 marks"),
    (with_feedback(MARKS, marks=[1, 1, 0, 1]), f"{FEEDBACK}.marks[2]", "0 is none of MARK_CORRECT"),
    (with_feedback(MARKS, marks=[1, 1, 1, 7]), f"{FEEDBACK}.marks[3]", "7 is none of"),
    (suggest(strategy=99), "strategy", "99 is none of STRATEGY_BEST_SCORE (1), STRATEGY_"),
    (suggest(engine=4), "engine", "4 is none of ENGINE_CP_SAT (1), ENGINE_TABLE (2)"),
    (suggest(limit=-1), "limit", "-1"),
    (suggest(limit=101), "limit", "100"),
]


@pytest.mark.parametrize(("request_", "field", "words"), MALFORMED, ids=[c[1] for c in MALFORMED])
def test_a_malformed_request_names_its_field(connection, request_, field, words):
    error = refusal(connection.suggest_probe, request_)
    assert (error.code, error.field) == (StatusCode.INVALID_ARGUMENT, field)
    assert error.message.startswith(field)
    assert words in error.message


def test_the_other_rpcs_name_their_own_fields(connection):
    game = {"name": "mastermind"}
    for field, request in {
        "game.name": pb.ComputeFeedbackRequest(),
        "secret": pb.ComputeFeedbackRequest(game=game, probe=PROBE),
        "probe": pb.ComputeFeedbackRequest(game=game, secret=PROBE, probe={"text": "0019"}),
    }.items():
        assert refusal(connection.compute_feedback, request).field == field
    for field in "page_size", "engine":
        request = pb.ListCandidatesRequest(notebook={"game": game}, **{field: -1})
        assert refusal(connection.list_candidates, request).field == field


def test_an_unknown_game_is_not_found(connection):
    error = refusal(connection.suggest_probe, suggest(name="chess"))
    assert (error.code, error.field) == (StatusCode.NOT_FOUND, "notebook.game.name")
    assert "'chess'" in error.message
    assert "mothfolio" in error.message


def test_forcing_the_table_on_a_huge_game_is_a_failed_precondition(connection):
    request = suggest(rules={"length": 20, "alphabet_size": 20}, engine=pb.ENGINE_TABLE)
    error = refusal(connection.suggest_probe, request)
    assert (error.code, error.field) == (StatusCode.FAILED_PRECONDITION, "engine")


def test_the_service_in_process_raises_what_the_server_sends(connection):
    request = with_probe(text="001")
    remote = refusal(connection.suggest_probe, request)
    assert refusal(Service().suggest_probe, request).args == remote.args


def test_the_details_hold_a_bad_request(server):
    with grpc.insecure_channel(server.address) as channel, pytest.raises(grpc.RpcError) as raised:
        SolverServiceStub(channel).SuggestProbe(suggest(strategy=99))
    details = BadRequest()
    assert rpc_status.from_call(raised.value).details[0].Unpack(details)
    (violation,) = details.field_violations
    assert (violation.field, violation.description) == ("strategy", raised.value.details())


@pytest.mark.parametrize("text", ["🟩" * 2000, "\x1b[2J\n" * 400, "x" * 2**20], ids=len)
def test_a_long_or_unprintable_value_is_echoed_short_and_plain(connection, text):
    alphabet = [chr(0x1F400 + symbol) * 32 for symbol in range(255)]
    request = suggest([ROW | {"probe": {"text": text}}], rules={"alphabet": alphabet})
    error = refusal(connection.suggest_probe, request)
    assert error.code is StatusCode.INVALID_ARGUMENT
    assert error.message.isprintable()
    assert len(error.message) < 1000


@pytest.mark.parametrize(
    "data", [b"\xff\xff\xff", suggest(name="abc").SerializeToString().replace(b"abc", b"a\xffc")]
)
def test_bytes_that_are_no_request_are_an_invalid_argument(server, data):
    with grpc.insecure_channel(server.address) as channel, pytest.raises(grpc.RpcError) as raised:
        channel.unary_unary("/nextprobe.v1.SolverService/SuggestProbe")(data)
    assert raised.value.code() is StatusCode.INVALID_ARGUMENT
    assert "SuggestProbeRequest" in raised.value.details()


@pytest.mark.parametrize(
    ("size", "code"),
    [(2**24 - 100, StatusCode.INVALID_ARGUMENT), (2**24, StatusCode.RESOURCE_EXHAUSTED)],
)
def test_a_request_is_read_up_to_16_mib(connection, size, code):
    assert refusal(connection.suggest_probe, with_probe(text="0" * size)).code is code
