"""What the service once got wrong where it estimates, through a real socket."""

import pytest

from nextprobe import requests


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
