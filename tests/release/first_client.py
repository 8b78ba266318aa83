"""Calls every RPC with the Python client of release 0.1.0: python first_client.py HOST:PORT"""

import sys

from nextprobe import BadRequestError, Client, requests
from nextprobe.connection import Connection
from nextprobe.v1 import solver_pb2 as pb

assert "version" not in pb.ListGamesResponse.DESCRIPTOR.fields_by_name
ROWS = ["RRGB=1,1", "RYOG=0,2"]

with Client(sys.argv[1]) as client, Connection(sys.argv[1]) as connection:
    assert "mothfolio" in [game.name for game in client.list_games().games]
    assert client.compute_feedback("wordle", "wedge", "dodge").feedback.text == "BBGGG"
    advice = client.suggest_probe("codebreaker", ROWS)
    assert advice.proven_optimal
    page = client.list_candidates("codebreaker", ROWS, page_size=2)
    later = client.list_candidates("codebreaker", ROWS, page_token=page.next_page_token)
    assert len(page.candidates) + len(later.candidates) == advice.candidate_count.value
    assert client.check_notebook("codebreaker", ROWS).state == advice.state
    assert len(client.deduce_facts("codebreaker", ROWS).positions) == 4
    assert len(client.review_notebook("codebreaker", ROWS).rows) == 2
    assert len(client.read_notebook("codebreaker", ROWS).rows) == 2
    assert client.generate_puzzles("codebreaker", seed=1).puzzles

    move = requests.suggest_probe("codebreaker", ROWS)
    batch = connection.batch_suggest_probes(pb.BatchSuggestProbesRequest(requests=[move]))
    assert batch.results[0].response == advice
    best = advice.suggestions[0].probe
    position = pb.Position(notebook=move.notebook, probes=[best])
    graded = connection.grade_probes(pb.GradeProbesRequest(positions=[position]))
    assert graded.results[0].grades[0].reward == 1
    play = pb.PlayGameRequest(game=move.notebook.game, seed=1, probes=[best])
    assert len(connection.play_game(play).notebook.rows) == 1

    faulty_field = ""
    try:
        client.suggest_probe("codebreaker", ["RRG=1,1"])
    except BadRequestError as error:
        faulty_field = error.field
    assert faulty_field.startswith("notebook.rows[0]")
