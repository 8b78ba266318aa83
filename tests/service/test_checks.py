"""Checks and deductions, through a real socket."""

from itertools import product

import grpc
import pytest

from nextprobe import Client, Memory, NextprobeError, requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_solver import FeedbackKind, compute_feedback

RPCS = ["check_notebook", "deduce_facts", "list_candidates", "suggest_probe"]


def repairs(check):
    return {each.row: [feedback.text for feedback in each.feedbacks] for each in check.repairs}


def test_no_solutions_comes_with_the_rows_and_their_repairs(client):
    check = client.check_notebook("codebreaker-hard", ["BYGPR=0,5", "PRBGY=1,0"])
    assert (check.verdict, check.state) == (pb.VERDICT_INVALID, pb.NOTEBOOK_STATE_CONTRADICTORY)
    assert check.conflict_rows == [1, 2]
    assert repairs(check) == {1: ["0,1", "1,0"], 2: ["0,5", "1,4", "2,3", "3,2", "5,0"]}
    assert not check.HasField("witness")


def test_a_repair_goes_into_the_next_request(client):
    (repair,) = client.check_notebook("mastermind", ["0123=3,1"]).repairs
    checks = [client.check_notebook("mastermind", [("0123", each)]) for each in repair.feedbacks]
    assert [check.verdict for check in checks] == [pb.VERDICT_VALID] * 14


@pytest.mark.parametrize("rpc", RPCS)
def test_every_rpc_names_a_conflict_without_its_innocent_row(client, rpc):
    response = getattr(client, rpc)("mastermind", ["0011=0,0", "2345=1,1", "0123=3,0"])
    assert response.state_message.startswith("Rows 1 and 3 ")
    assert getattr(response, "conflict_rows", [1, 3]) == [1, 3]


@pytest.mark.parametrize("probe", ["0000", "0001", "0011", "0012", "0123"])
def test_impossible_feedback_conflicts_alone(client, probe):
    check = client.check_notebook("mastermind", ["5555=0,0", f"{probe}=3,1"])
    assert (check.state, check.conflict_rows) == (pb.NOTEBOOK_STATE_CONTRADICTORY, [2])


@pytest.mark.parametrize(("row", "unique"), [("0011=0,4", True), ("0011=0,3", False)])
def test_a_valid_notebook_has_a_witness(client, row, unique):
    check = client.check_notebook("mastermind", [row])
    assert (check.verdict, check.HasField("unique")) == (pb.VERDICT_VALID, True)
    assert check.unique == unique
    assert check.witness in client.list_candidates("mastermind", [row]).candidates


@pytest.mark.parametrize(
    ("game", "secret", "row", "expected", "fault"),
    [
        ("mastermind", "1234", "1122=1,3", "1,1", pb.FAULT_DUPLICATES_OVERCOUNTED),
        ("wordle", "WEDGE", "DODGE=YBGGG", "BBGGG", pb.FAULT_PRESENT_BEFORE_CORRECT),
        ("wordle", "ELDER", "ERROR=GYYBG", "GBBBG", pb.FAULT_DUPLICATES_OVERCOUNTED),
        ("codebreaker", "RGBY", "RBGO=2,1", "1,2", pb.FAULT_COUNTS_SWAPPED),
        ("codebreaker", "RGBY", "RBGO=1,3", "1,2", pb.FAULT_ELSEWHERE_INCLUDES_IN_PLACE),
    ],
)
def test_a_secret_shows_the_mismatch_and_the_fault(client, game, secret, row, expected, fault):
    check = client.check_notebook(game, [row], secret=secret)
    assert check.verdict == pb.VERDICT_INVALID
    assert [(each.row, each.expected.text) for each in check.mismatches] == [(1, expected)]
    assert fault in check.suspected_faults


@pytest.mark.parametrize("secret", ["012", "", [0, 1, 2, 6]])
def test_a_malformed_secret_is_refused(client, secret):
    with pytest.raises(NextprobeError) as refusal:
        client.check_notebook("mastermind", secret=secret)
    assert (refusal.value.code, refusal.value.field) == (grpc.StatusCode.INVALID_ARGUMENT, "secret")


@pytest.mark.parametrize(
    ("rows", "rules"),
    [(["0123=4,0", "0011=1,1"], {}), (["0123=1,1", "0011=1,1"], {"max_probes": 1})],
)
def test_only_a_check_takes_a_row_after_the_end(client, rows, rules):
    check = client.check_notebook("mastermind", rows, rules=rules)
    assert (check.verdict, check.conflict_rows) == (pb.VERDICT_INVALID, [])
    assert "Row 2" in check.state_message
    with pytest.raises(NextprobeError, match="start a new notebook"):
        client.deduce_facts("mastermind", rows, rules=rules)


def test_facts_are_those_of_the_candidates(client):
    facts = client.deduce_facts(None, ["RRG=1,1"], rules={"length": 3, "alphabet": list("RGB")})
    codes = [
        code
        for code in product(range(3), repeat=3)
        if str(compute_feedback(FeedbackKind.COUNTS, code, (0, 0, 1))) == "1,1"
    ]
    assert facts.candidate_count == pb.Count(value=len(codes), precision=pb.PRECISION_EXACT)
    assert [position.position for position in facts.positions] == [1, 2, 3]
    for position, held in zip(facts.positions, zip(*codes, strict=True), strict=True):
        chances = {(each.symbol, each.name): each.chance for each in position.possible}
        assert chances == pytest.approx({(s, "RGB"[s]): held.count(s) / len(codes) for s in held})
    copies = [[code.count(symbol) for code in codes] for symbol in range(3)]
    assert list(facts.symbols) == [
        pb.SymbolFacts(symbol=symbol, name="RGB"[symbol], min_count=min(n), max_count=max(n))
        for symbol, n in enumerate(copies)
    ]


def test_a_memory_goes_with_checks_and_deductions(server, tmp_path):
    memory = Memory(tmp_path / "memory.json")
    memory.learn("wordle", known_words=["qzqzq"])
    with Client(server.address, memory=memory) as client:
        assert client.check_notebook("wordle", ["qzqza=GGGGB"]).witness.text == "QZQZQ"
        assert client.deduce_facts("wordle", ["qzqza=GGGGB"]).positions[4].possible[0].name == "Q"


def test_a_rejected_word_is_no_secret_even_under_a_guessed_dictionary(client):
    check = client.check_notebook(
        "wordle", ["trade=BGBBG"], secret="prose", rejected_words=["prose"]
    )
    assert check.verdict == pb.VERDICT_INVALID
    assert "rejected" in check.state_message


def test_a_message_offers_no_mend_for_a_row_that_has_none(client):
    """Row 2 conflicts with row 1, but so does row 3, so changing row 2 alone mends nothing."""
    rows = ["0001=3,0", "0011=0,0", "0022=0,0"]
    message = client.suggest_probe("mastermind", rows).state_message
    assert message.startswith("Rows 1 and 2 cannot both be right. To go on with one wrong row")


def test_true_rows_of_a_later_round_point_to_the_round(client):
    rows = ["0012=2,0", "0133=0,1", "1212=2,0"]  # The secret is 4512.
    for ask in client.check_notebook, client.suggest_probe:
        assert "so check the round" in ask("mothfolio", rows, round=1).warnings[-1]
        assert not ask("mothfolio", rows, round=5).warnings


def test_each_repair_mends_a_notebook_that_may_have_a_wrong_row(connection):
    game = requests.game("mastermind", rules={"lies": {"max_wrong_rows": 1}})

    def check(feedback):
        request = requests.check_notebook(game, [f"0011={feedback}"], constraints=["p1 == 5"])
        return connection.check_notebook(request)

    [repair] = check("4,0").repairs
    texts = [feedback.text for feedback in repair.feedbacks]
    anything = {f"{a},{b}" for a in range(4) for b in range(5 - a)} | {"4,0,not-won"}
    assert sorted(texts) == sorted(anything)
    for text in texts:
        assert check(text).HasField("witness")
