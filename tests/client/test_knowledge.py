"""Constraints, unknown feedback, wrong rows, steps and puzzles through both clients."""

import pytest

from nextprobe import BadRequestError


@pytest.fixture
def client(connect, server):
    return connect(server.address)


def test_constraints_and_lies_reach_the_server(client):
    rules = {"length": 2, "alphabet_size": 3, "lies": {"max_wrong_rows": 1}}
    rules |= {"secret_constraints": ["p1 != 0"], "probe_constraints": ["p2 == 2"]}
    known = {"rows": ["12=0,0"], "rules": rules, "constraints": ["sum == 2"]}
    assert [code.text for code in client.list_candidates(None, **known).candidates] == ["11", "20"]
    assert client.suggest_probe(None, **known).suggestions[0].probe.symbols[1] == 2
    with pytest.raises(BadRequestError, match="is not a list"):
        client.list_candidates("mastermind", constraints="p1 != 0")


@pytest.mark.parametrize(
    ("game", "probe", "feedback", "text"),
    [
        ("mastermind", "0012", (1, "?"), "1,?"),
        ("mastermind", "0012", "?,2", "?,2"),
        ("wordle", "trade", ["absent", "present", "?", "absent", "correct"], "BY?BG"),
    ],
)
def test_unknown_feedback_from_a_response_can_be_sent_again(client, game, probe, feedback, text):
    (row,) = client.review_notebook(game, [(probe, feedback)], effort="quick").rows
    assert row.feedback.text == text
    again = client.list_candidates(game, [(row.probe, row.feedback)])
    assert again == client.list_candidates(game, [f"{probe}={text}"])


def test_a_puzzle_is_explained_by_steps_of_its_difficulty(client):
    made = client.generate_puzzles("mothfolio", round=1, count=2, seed=5, min_difficulty=2)
    assert len(made.puzzles) == 2
    for puzzle in made.puzzles:
        facts = client.deduce_facts(puzzle.notebook.game, puzzle.notebook.rows, explain=True)
        assert max(len(step.rows) for step in facts.steps) == puzzle.difficulty >= 2
