"""Several boards and false marks through gRPC."""

import grpc
import pytest

from nextprobe.v1 import solver_pb2 as pb
from nextprobe.v1.solver_pb2_grpc import SolverServiceStub

WORDS = ["bread", "beard", "crane", "moist", "speed", "erase", "throw"]
SUGGEST, CHECK = pb.SuggestProbeRequest, pb.CheckNotebookRequest
MARKS, LIES = {"feedback_kind": pb.FEEDBACK_KIND_MARKS}, {"lies": {"marks_per_row": 1}}
PAID = {"scoring": {"last_probe_points": 9, "loss_points_per_in_place": 1}}


def row(probe, *feedbacks):
    return {"probe": {"text": probe}, "board_feedbacks": [{"text": each} for each in feedbacks]}


def dordle(*rows):
    return {"game": {"name": "dordle", "rules": {"words": {"secrets": WORDS}}}, "rows": rows}


@pytest.fixture(scope="module")
def call(server):
    with grpc.insecure_channel(server.address) as channel:
        stub = SolverServiceStub(channel)
        yield lambda request: getattr(stub, type(request).__name__.removesuffix("Request"))(request)


def refusal(call, request):
    with pytest.raises(grpc.RpcError) as raised:
        call(request)
    assert raised.value.code() is grpc.StatusCode.INVALID_ARGUMENT
    return raised.value.details()


FIRST = row("crane", "GGGGG", "BBBBB")


@pytest.mark.parametrize(
    ("second", "phrases"),
    [
        (row("moist", "GGGGG"), ["2 boards", "1 feedback"]),
        (row("moist", "", "GGGGG", "BBBBB"), ["2 boards", "3 feedbacks"]),
        (row("moist"), ["2 boards", "0 feedbacks"]),
        (row("moist") | {"feedback": {"text": "GGGGG"}}, ["2 boards", "1 feedback"]),
        (row("moist", "", "GGGGG") | {"feedback": {"text": "-/GGGGG"}}, ["not both"]),
        (row("moist", "BYBBB", "GGGGG"), ["board 1 was solved in row 1"]),
        (row("moist", "", ""), ["board 2 is not solved"]),
        (row("moist", "", "GGG"), ["board_feedbacks[1]", "board 2"]),
        (row("moist", "", "G" * 100_000), ["board_feedbacks[1]", "board 2"]),
    ],
)
def test_wrong_feedbacks_are_refused_with_their_row_and_board(call, second, phrases):
    for request in SUGGEST, CHECK:
        message = refusal(call, request(notebook=dordle(FIRST, second)))
        assert all(phrase in message for phrase in ["row 2", *phrases]), message


@pytest.mark.parametrize("board", [0, -1, 3])
def test_a_question_about_one_secret_needs_a_board_of_the_game(call, board):
    about = {"notebook": dordle(FIRST), "board": board}
    for request in (
        pb.ListCandidatesRequest(**about),
        pb.DeduceFactsRequest(**about),
        CHECK(**about, secret={"text": "moist"}),
    ):
        message = refusal(call, request)
        assert message.startswith("board: ")
        assert ("from 1 to 2" if board else "which of the 2 boards") in message


@pytest.mark.parametrize(
    ("rules", "fields"),
    [
        ({"boards": 0}, ["boards", "from 1 to 32"]),
        ({"boards": 33}, ["boards", "from 1 to 32"]),
        ({"boards": 2, "probe_rule": pb.PROBE_RULE_CONSISTENT}, ["boards", "probe_rule"]),
        ({"boards": 2, **PAID}, ["boards", "loss_points_per_in_place"]),
        (LIES, ["marks_per_row", "feedback_kind"]),
        (MARKS | LIES | PAID, ["marks_per_row", "loss_points_per_in_place"]),
        (MARKS | LIES | {"probe_rule": pb.PROBE_RULE_REUSE_HINTS}, ["marks_per_row", "probe_rule"]),
        (MARKS | {"lies": {"marks_per_row": 5}}, ["marks_per_row", "length"]),
        (
            MARKS | {"lies": {"marks_per_row": 1, "max_wrong_rows": 1}},
            ["marks_per_row", "max_wrong_rows"],
        ),
    ],
)
def test_rules_that_cannot_combine_are_refused_with_both_fields(call, rules, fields):
    message = refusal(call, SUGGEST(notebook={"game": {"name": "mastermind", "rules": rules}}))
    assert all(field in message for field in fields), message


def test_a_check_names_the_board_at_fault(call):
    check = call(CHECK(notebook=dordle(row("crane", "BBBBB", "GGGGY"))))
    assert (check.verdict, check.board, check.conflict_rows) == (pb.VERDICT_INVALID, 2, [1])


def test_a_page_token_is_for_one_board(call):
    about = {"notebook": dordle(row("jumpy", "BBBBB", "BBB?B")), "page_size": 1}
    token = call(pb.ListCandidatesRequest(**about, board=1)).next_page_token
    page = call(pb.ListCandidatesRequest(**about, board=1, page_token=token))
    assert [code.text for code in page.candidates] == ["BREAD"]
    other = pb.ListCandidatesRequest(**about, board=2, page_token=token)
    assert refusal(call, other).startswith("page_token")


def test_a_whole_game_of_dordle_is_won_and_reviewed(call):
    notebook, secrets = pb.Notebook(game={"name": "dordle"}), ["sound", "black"]
    while (advice := call(SUGGEST(notebook=notebook, effort=pb.EFFORT_QUICK))).suggestions:
        played = notebook.rows.add(probe={"text": advice.suggestions[0].probe.text})
        for secret, board in zip(secrets, advice.boards, strict=True):
            feedback = played.board_feedbacks.add()
            if board.state != pb.NOTEBOOK_STATE_SOLVED:
                about = {"game": notebook.game, "secret": {"text": secret}, "probe": played.probe}
                feedback.CopyFrom(call(pb.ComputeFeedbackRequest(**about)).feedback)
    assert advice.state == pb.NOTEBOOK_STATE_SOLVED
    assert [board.candidate_count.value for board in advice.boards] == [1, 1]
    review = call(pb.ReviewNotebookRequest(notebook=notebook, effort=pb.EFFORT_QUICK))
    assert [x.board_feedbacks for x in review.rows] == [x.board_feedbacks for x in notebook.rows]
