"""Constraints, unknown feedback, wrong rows, explanations and puzzles through gRPC."""

import grpc
import pytest

from nextprobe.v1 import solver_pb2 as pb
from nextprobe.v1 import solver_pb2_grpc


@pytest.fixture(scope="module")
def stub(server):
    with grpc.insecure_channel(server.address) as channel:
        yield solver_pb2_grpc.SolverServiceStub(channel)


def notebook(rows="", *constraints, name="mastermind", **rules):
    pairs = (row.split("=") for row in rows.split())
    return pb.Notebook(
        game=pb.Game(name=name, rules=rules),
        rows=[{"probe": {"text": probe}, "feedback": {"text": text}} for probe, text in pairs],
        constraints=constraints,
    )


def listed(stub, given, **fields):
    return stub.ListCandidates(pb.ListCandidatesRequest(notebook=given, **fields))


def refusal(stub, given, **fields):
    with pytest.raises(grpc.RpcError) as raised:
        listed(stub, given, **fields)
    assert raised.value.code() is grpc.StatusCode.INVALID_ARGUMENT
    return raised.value.details()


@pytest.mark.parametrize("engine", [pb.ENGINE_TABLE, pb.ENGINE_CP_SAT])
@pytest.mark.parametrize(
    ("given", "count"),
    [
        (notebook("0011=1,?"), 500),
        (notebook("0011=1,1", "p2 == 3"), 25),
        (notebook("0011=1,1", "sum == 11"), 12),
        (notebook("0011=1,1", "abs(p1 - p2) == 2"), 42),
        (notebook("0011=1,1", "max(p1, p2, p3, p4) <= 3"), 56),
        (notebook("", "MIN(p1, p2, 4) == abs(-4)"), 2 * 2 * 36),
        (notebook("", "max(p1, p2) == max", name="", length=2, alphabet=["min", "max"]), 3),
        (notebook("0011=1,1", secret_constraints=["sum == 11"]), 12),
        (notebook("0011=0,0 2345=1,1 0123=3,0", lies={"max_wrong_rows": 1}), 40),
        (notebook("", "p1 != 0", name="bulls-and-cows"), 4_536),
    ],
)
def test_known_counts(stub, given, count, engine):
    page = listed(stub, given, engine=engine, page_size=5_000)
    assert len({code.text for code in page.candidates}) == len(page.candidates) == count


def test_an_unknown_mark_can_be_typed_or_written(stub):
    words = {"secrets": ["rouse", "rinse", "roate", "moist", "rhyme"]}
    given = notebook("crane=BY?BG", name="wordle", words=words)
    written = listed(stub, given).candidates
    assert [code.text for code in written] == ["RHYME", "ROATE", "ROUSE"]
    marks = [pb.MARK_ABSENT, pb.MARK_PRESENT, pb.MARK_UNKNOWN, pb.MARK_ABSENT, pb.MARK_CORRECT]
    given.rows[0].feedback.CopyFrom(pb.Feedback(marks=marks))
    assert listed(stub, given).candidates == written


def test_a_typed_count_that_is_left_out_is_still_an_error(stub):
    given = notebook("0011=1,?")
    given.rows[0].feedback.CopyFrom(pb.Feedback(in_place=1))
    assert "rows[0].feedback" in refusal(stub, given)


@pytest.mark.parametrize(
    ("text", "place", "expectation"),
    [
        ("", 1, "expected a value"),
        ("p1 = 3", 4, "write =="),
        ("p1 ==", 6, "expected a value"),
        ("(p1 == 3", 9, "a closing bracket"),
        ("p1 == 1 or p5 == 1", 12, "expected a position from p1 to p4"),
        ("p1 + p2", 1, "expected a comparison"),
        ("p1 == red", 7, "expected p1 to p4"),
        ("count(9) > 0", 7, "expected a symbol"),
        ("abs(p1, p2) > 0", 1, "expected one value"),
        ("1 < min(p1)", 5, "expected two or more values"),
        ("max <= 3", 1, "as in max(p1, p2)"),
        ("max(p1, p2)", 1, "expected a comparison"),
        ("pow(p1, 2) > 0", 1, "expected one of count, abs, min, max"),
        ("p1 % p2 == 0", 4, "expected a positive constant"),
        ("p1 % 0 == 0", 4, "expected a positive constant"),
        ("p1 * 9999999 * 9999999 > 0", 14, "could overflow; expected"),
        ("(" * 40 + "p1 == 1" + ")" * 40, 33, "too deeply; expected"),
        ("not " * 40 + "p1 == 1", 133, "too deeply; expected"),
    ],
)
def test_a_bad_constraint_is_refused_with_its_number_and_place(stub, text, place, expectation):
    message = refusal(stub, notebook("", "p1 != 0", text))
    assert message.startswith("notebook.constraints[1] (constraint 2): ")
    assert message.split("at character ")[1].replace(":", ",").startswith(f"{place},")
    assert expectation in message


@pytest.mark.parametrize("field", ["constraints", "secret_constraints", "probe_constraints"])
def test_the_limits_on_constraints_are_held_before_any_is_parsed(stub, field):
    def given(texts):
        return notebook("", *texts) if field == "constraints" else notebook(**{field: texts})

    assert listed(stub, given(["p1 != 0"] * 255 + ["p2 != 0".ljust(500)])).candidates
    for texts, limit in (["?"] * 257, "256"), (["?", "p2 != 0".ljust(501)], "500"):
        message = refusal(stub, given(texts))
        assert field in message
        assert limit in message


def test_a_large_multiple_of_a_small_difference_does_not_overflow(stub):
    rules = {"name": "", "length": 2, "alphabet": ["999999998", "999999999"]}
    for total in "sum", "p1 + p2":
        given = notebook("", f"({total} - 1999999996) * 1000000000000 > 0", **rules)
        assert len(listed(stub, given, engine=pb.ENGINE_CP_SAT).candidates) == 3


def test_lies_are_refused_with_a_probe_rule(stub):
    given = notebook(lies={"max_wrong_rows": 1}, probe_rule=pb.PROBE_RULE_CONSISTENT)
    message = refusal(stub, given)
    assert "probe_rule" in message
    assert "lies.max_wrong_rows" in message


def test_a_page_token_holds_for_its_own_knowledge_alone(stub):
    notebooks = [
        notebook("0011=1,0"),
        notebook("0011=1,?"),
        notebook("0011=1,0", "p1 != 0"),
        notebook("0011=1,0", "p1 != 1"),
        notebook("0011=1,0", secret_constraints=["p1 != 0"]),
        notebook("0011=1,0", secret_constraints=["p1 != 1"]),
        notebook("0011=1,0", lies={"max_wrong_rows": 1}),
    ]
    for own in notebooks:
        token = listed(stub, own, page_size=2).next_page_token
        second = listed(stub, own, page_size=2, page_token=token)
        assert second.candidates == listed(stub, own).candidates[2:4]
        for other in notebooks:
            assert other is own or "page_token" in refusal(stub, other, page_token=token)


def test_a_message_quotes_its_own_request_and_no_earlier_one(stub):
    for text in "p1 > 7", "P1>07", "p1 > 3 + 4":
        assert f"Constraint 1, {text}, cannot" in listed(stub, notebook("", text)).state_message


def test_a_conflict_names_rows_and_constraints(stub):
    given = notebook("2345=1,1 0011=0,0", "sum > 3", "p1 < 2")
    check = stub.CheckNotebook(pb.CheckNotebookRequest(notebook=given))
    assert (check.conflict_rows, check.conflict_constraints) == ([2], [2])
    assert "lies.max_wrong_rows" in check.state_message


def test_steps_come_only_when_they_are_asked_for(stub):
    request = pb.DeduceFactsRequest(notebook=notebook("", "p2 != 3"))
    assert not stub.DeduceFacts(request).steps
    request.explain = True
    [step] = stub.DeduceFacts(request).steps
    assert (step.rows, step.constraints) == ([], [1])
    assert step.ruled_out == [pb.Cell(position=2, symbol=3, name="3")]


@pytest.mark.parametrize(
    "given",
    [
        notebook(),
        notebook(name="word-guess"),
        notebook(secret_constraints=["p1 != 0"], probe_constraints=["distinct > 1"]),
        notebook(lies={"max_wrong_rows": 1}, max_probes=20),
        notebook(
            name="",
            feedback_kind=pb.FEEDBACK_KIND_TOTAL,
            words={"secrets": ["bread", "beard", "bared", "crane"]},
        ),
    ],
)
def test_a_puzzle_can_be_sent_back(stub, given):
    puzzles = stub.GeneratePuzzles(pb.GeneratePuzzlesRequest(game=given.game, count=2)).puzzles
    assert len(puzzles) == 2
    for puzzle in puzzles:
        page = listed(stub, puzzle.notebook)
        assert (page.state, page.candidates) == (pb.NOTEBOOK_STATE_OPEN, [puzzle.secret])
        facts = stub.DeduceFacts(pb.DeduceFactsRequest(notebook=puzzle.notebook, explain=True))
        assert max(len(step.rows) for step in facts.steps) == puzzle.difficulty
