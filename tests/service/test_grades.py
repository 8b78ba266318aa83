"""GradeProbes through real sockets."""

import grpc
import pytest

from nextprobe import BadRequestError, BusyError, Client, requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.errors import busy
from nextprobe_server.service import Service
from nextprobe_server.serving import Server

ROWS = ["0011=1,0", "0223=0,2"]


def test_a_grade_has_the_figures_of_a_review(client):
    (result,) = client.grade_probes([requests.position("mastermind", ROWS, ["2415"])]).results
    row = client.review_notebook("mastermind", [*ROWS, "2415=0,2"]).rows[-1]
    (grade,) = result.grades
    for field in "probe", "legal", "regret", "win_chance_lost", "bits_expected", "basis":
        assert getattr(grade, field) == getattr(row, field)
    assert (result.best_probe, grade.reward) == (row.best_probe, 1 - 6 / 32)


def test_an_illegal_or_unreadable_probe_has_no_figures(client):
    probes = ["0000", "", "my guess is", "9" * 100_000, [7, 7], "\ud800", "0\x00"]
    probes.append(pb.Code(text="0123", symbols=[0, 1, 2, 4]))
    position = requests.position("mastermind", ROWS, probes, rules={"probe_rule": "consistent"})
    (result,) = client.grade_probes([position]).results
    assert result.grades[0].probe.text == "0000"
    assert len(result.grades) == len(probes)
    for grade in result.grades:
        assert {field.name for field, _ in grade.ListFields()} - {"probe"} == {"legal", "problem"}
        assert not grade.legal
        assert len(grade.problem) < 500


def test_each_position_has_its_own_outcome(client):
    good = requests.position("mastermind", ROWS, ["2415"])
    positions = [
        requests.position("chess", [], ["e4"]),
        good,
        requests.position("mastermind", ["0011=x"], []),
        requests.position("mastermind", ["0011=4,0"], ["0011"]),
        requests.position("mastermind", [], ["0011"] * 2_001),
        good,
    ]
    results = client.grade_probes(positions).results
    assert [each.error.code for each in results] == [5, 0, 3, 9, 3, 0]
    assert results[2].error.field.startswith("notebook.rows[0]")
    assert results[1] == results[5] == client.grade_probes([good]).results[0]
    assert Service().grade_probes(requests.grade_probes(positions)).results == results


@pytest.mark.parametrize(
    ("given", "field"), [({"positions": [{}] * 1_001}, "positions"), ({"effort": 99}, "effort")]
)
def test_a_fault_of_the_whole_request_fails_the_call(connection, given, field):
    with pytest.raises(BadRequestError) as refused:
        connection.grade_probes(pb.GradeProbesRequest(**given))
    assert (refused.value.code, refused.value.field) == (grpc.StatusCode.INVALID_ARGUMENT, field)


def test_a_busy_server_fails_the_call_and_keeps_what_it_had_graded(monkeypatch):
    positions = [requests.position("mastermind", ROWS, [probe]) for probe in ("2415", "3412")]
    service, graded = Service(), []
    grade = service.solver.grade_probes

    def refuse_the_second(notebook, probes, **options):
        graded.append(probes)
        if len(graded) == 2:
            raise busy("its queue is full", 1)
        return grade(notebook, probes, **options)

    monkeypatch.setattr(service.solver, "grade_probes", refuse_the_second)
    with Server(service) as server, Client(server.address) as client:
        with pytest.raises(BusyError):
            client.grade_probes(positions)
        assert [len(each.grades) for each in client.grade_probes(positions).results] == [1, 1]
    assert len(graded) == 3


def rewards(client, game, rows, probes, **notebook):
    (result,) = client.grade_probes([requests.position(game, rows, probes, **notebook)]).results
    return [grade.reward for grade in result.grades]


def test_a_lie_that_looks_like_a_win_is_no_win(client):
    game = requests.game("mastermind", rules={"lies": {"max_wrong_rows": 1}, "max_probes": 3})
    rows = ["0011=4,0,not-won", "0012=2,2"]
    assert rewards(client, game, rows, ["0021", "5555", "0011"]) == [1, 0, 0]
    last = client.review_notebook(game, [*rows, "5555=0,0"]).rows[-1]
    assert last.best_probe.text != "5555"
    assert last.win_chance_lost == pytest.approx(1 / 5)


def test_a_last_probe_needs_no_sampling(client):
    rules = {"length": 1, "alphabet": [*"ABCD"], "feedback_kind": "marks", "max_probes": 2}
    game = requests.game(rules=rules | {"lies": {"marks_per_row": 1}})
    assert rewards(client, game, ["D=Y"], ["A", "B", "C"]) == [1, 1, 1]


def test_a_string_that_the_lexicon_lacks_earns_nothing_until_it_is_known(client):
    rows = ["crane=BBYBB"]
    word, gibberish = rewards(client, "wordle", rows, ["TAILS", "SLOIT"])
    assert (word > 0.9, gibberish) == (True, 0)
    assert rewards(client, "wordle", rows, ["SLOIT"], known_words=["sloit"])[0] > 0.9


def test_replies_are_graded_after_the_probes(client):
    replies = ["I try [2 4 1 5] [1].", None, "\ud800", "<guess>" * 100_000, r"\boxed{3412}"]
    position = requests.position("mastermind", ROWS, ["2415"], replies=replies)
    (result,) = client.grade_probes([position]).results
    assert [grade.reward for grade in result.grades] == [1 - 6 / 32] * 2 + [0, 0, 0, 1]
    assert [bool(grade.problem) for grade in result.grades[1:]] == [False, True, True, True, False]


def test_replies_count_towards_the_limit_on_probes(client):
    position = requests.position("mastermind", ROWS, ["2415"], replies=[""] * 2_000)
    (result,) = client.grade_probes([position]).results
    assert result.error.message.startswith("replies: there are 2,001 with the probes")
