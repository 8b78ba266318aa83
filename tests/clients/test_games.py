import subprocess

import grpc
import pytest

from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe.v1.solver_pb2_grpc import SolverServiceStub

GAME = pb.Game(name="codebreaker")
ROWS = [
    pb.Row(probe=pb.Code(text=probe), feedback=pb.Feedback(text=feedback))
    for probe, feedback in [("RRGB", "1,1"), ("RYOG", "0,2")]
]
NOTEBOOK = pb.Notebook(game=GAME, rows=ROWS)
SUGGEST = pb.SuggestProbeRequest(notebook=NOTEBOOK, strategy=pb.STRATEGY_KNUTH, limit=3)
REQUESTS = {
    "ListGames": pb.ListGamesRequest(),
    "ComputeFeedback": pb.ComputeFeedbackRequest(
        game=GAME, secret=pb.Code(text="RGBY"), probe=pb.Code(symbols=[1, 0, 0, 0])
    ),
    "ListCandidates": pb.ListCandidatesRequest(notebook=NOTEBOOK, page_size=3),
    "SuggestProbe": SUGGEST,
    "CheckNotebook": pb.CheckNotebookRequest(notebook=NOTEBOOK, secret=pb.Code(text="RRRR")),
    "DeduceFacts": pb.DeduceFactsRequest(notebook=NOTEBOOK),
    "ExportModel": pb.ExportModelRequest(
        notebook=pb.Notebook(game=GAME, rows=ROWS, possible_secrets=[{"text": "BOGP"}])
    ),
    "ReviewNotebook": pb.ReviewNotebookRequest(notebook=NOTEBOOK, effort=pb.EFFORT_QUICK),
    "BatchSuggestProbes": pb.BatchSuggestProbesRequest(requests=[SUGGEST, {}]),
    "GeneratePuzzles": pb.GeneratePuzzlesRequest(game=GAME, count=2, seed=3),
    "ReadNotebook": pb.ReadNotebookRequest(notebook=NOTEBOOK, text="BOGP 1,?\nBOGY"),
    "PlayGame": pb.PlayGameRequest(game=GAME, seed=-3, probes=[{"text": "BOGP"}, {}], give_up=True),
    "GradeProbes": pb.GradeProbesRequest(
        positions=[{"notebook": NOTEBOOK, "probes": [{"text": "BOGP"}, {"text": "no"}]}, {}]
    ),
}


@pytest.mark.parametrize(
    ("game", "secret", "win"),
    [
        ("mothfolio", "5203", "4,0"),
        ("codebreaker", "PGYB", "4,0"),
        ("word-guess", "plant", "GGGGG"),
    ],
)
def test_the_example_wins(built, server, client, pytestconfig, game, secret, win):
    command = [*built.example, server.address, game, secret]
    output = subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True)
    *turns, ending = output.splitlines()
    assert turns[-1].upper() == f"{secret.upper()} {win}"
    rows = [turn.replace(" ", "=") for turn in turns]
    assert client.check_notebook(game, rows, secret=secret).verdict == pb.VERDICT_VALID
    solved = client.suggest_probe(game, rows)
    assert (solved.state, solved.state_message) == (pb.NOTEBOOK_STATE_SOLVED, ending)


@pytest.mark.parametrize("rpc", pb.DESCRIPTOR.services_by_name["SolverService"].methods_by_name)
def test_every_rpc_gets_the_answer_that_python_does(driver, server, rpc):
    with grpc.insecure_channel(server.address) as channel:
        expected = getattr(SolverServiceStub(channel), rpc)(REQUESTS[rpc])
    assert driver.call(server.address, rpc, REQUESTS[rpc]).messages == [expected]


def test_a_suggestions_parts_arrive(driver, server, connection):
    request = requests.suggest_probe("codebreaker", ["RRGB=1,1", "RYOG=0,2"], include_parts=True)
    (advice,) = driver.call(server.address, "SuggestProbe", request).messages
    assert advice == connection.suggest_probe(request)
    assert sum(part.count.value for part in advice.suggestions[0].parts) == 22
