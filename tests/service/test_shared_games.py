"""A batch's one game, through real sockets."""

from itertools import product

import pytest

from nextprobe import Client, Memory, requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server import conversion
from nextprobe_server.errors import busy
from nextprobe_server.service import Service
from nextprobe_server.serving import Server

WORDS = ["".join(letters) for letters in product("abcdefg", repeat=5)]
LONG = requests.game("wordle", rules={"words": {"secrets": WORDS[::80], "extra_probes": WORDS}})
ROWS = ["abcde=BGBYB", "fgfga=YBBBB"]


@pytest.fixture
def games_read(monkeypatch):
    read = []
    to_game = conversion.to_game
    monkeypatch.setattr(conversion, "to_game", lambda *given: read.append(1) or to_game(*given))
    return read


def test_a_thousand_positions_read_their_list_once(client, games_read):
    positions = [requests.position(None, [f"{word}=GGGGG"], ["aaaaa"]) for word in WORDS[:1_000]]
    positions[-1] = requests.position(None, ["aaaaa=GGGBB"], ["aaaaa"])
    results = client.grade_probes(positions, game=LONG).results
    assert len(games_read) == 1
    assert [each.error.code for each in results] == [9] * 999 + [0]
    answers = client.batch_suggest_probes(LONG, [[f"{word}=GGGGG"] for word in WORDS[:1_000]])
    assert len(games_read) == 2
    assert len(answers) == 1_000
    assert answers[0].state == pb.NOTEBOOK_STATE_SOLVED


def test_each_result_is_as_if_its_notebook_gave_the_game(connection):
    """The same bytes are sent under each game, so a cache that mixed them would show."""
    rows = ["0011=1,0", "0223=0,2"]
    own = requests.game("mothfolio", round=1)
    games = ["mastermind", "chess", requests.game("mastermind", rules={"max_probes": 3})]
    games += [requests.game("mastermind", rules={"length": 99}), None]
    for service, game in product([connection, Service()], games):
        for build, call, item in [
            (
                requests.grade_probes,
                service.grade_probes,
                lambda g: requests.position(g, rows, ["2415"]),
            ),
            (
                requests.batch_suggest_probes,
                service.batch_suggest_probes,
                lambda g: requests.suggest_probe(g, rows),
            ),
        ]:
            shared = call(build([item(None), item(own), item(None)], game=game))
            assert shared == call(build([item(game), item(own), item(game)]))


def test_the_client_sends_a_shared_list_once():
    other = requests.game("wordle", words=WORDS[:300])
    positions = [requests.position(game, ROWS, ["aaaaa"]) for game in (other, LONG, other, LONG)]
    batch = requests.grade_probes(positions)
    assert batch.game == LONG
    assert [each.notebook.game for each in batch.positions] == [other, pb.Game()] * 2
    assert positions[1].notebook.game == LONG
    advice = requests.batch_suggest_probes([requests.suggest_probe(LONG, ROWS)] * 20)
    assert advice.ByteSize() < 1.1 * LONG.ByteSize()


def test_a_notebook_with_no_game_does_not_get_anothers():
    positions = [requests.position(game, ROWS, ["aaaaa"]) for game in (LONG, LONG, None)]
    assert not requests.grade_probes(positions).HasField("game")


def test_a_memory_applies_to_a_shared_game(server, tmp_path):
    memory = Memory(tmp_path / "memory.json")
    rules = {"words": {"extra_probes": WORDS[:300]}}
    with Client(server.address, memory=memory) as client:
        client.batch_suggest_probes("wordle", [["crane=GGGGB"]], rules=rules, effort="quick")
    assert [word.lower() for word in memory.recall("wordle", 5)[1]] == ["crane"]


def test_a_busy_request_is_sent_again_with_its_game(monkeypatch):
    service = Service()
    suggest = service.solver.suggest_probe
    refusals = [busy("its queue is full", 0)]

    def refuse_once(notebook, **options):
        if refusals:
            raise refusals.pop()
        return suggest(notebook, **options)

    monkeypatch.setattr(service.solver, "suggest_probe", refuse_once)
    with Server(service) as server, Client(server.address, wait_when_busy=True) as client:
        (answer,) = client.batch_suggest_probes(LONG, [["aaaaa=GGGGG"]])
    assert (refusals, answer.state) == ([], pb.NOTEBOOK_STATE_SOLVED)


def test_each_item_gets_its_own_error_about_the_game_once_dask_is_loaded():
    pytest.importorskip("distributed")  # It changes how every exception is copied.
    batch = pb.BatchSuggestProbesRequest(requests=[{}, {}], game={"name": "no-such-game"})
    results = Service().batch_suggest_probes(batch).results
    assert [each.error.field for each in results] == ["notebook.game.name"] * 2
