"""Probes and feedback as people type them, through a real socket."""

import pytest

from nextprobe import NextprobeError

SQUARES = ["🟩🟨⬛⬜🟩", "🟧🟦⬜⬜🟧"]
MARKS = ["gyxxg", "GY--G", "21002", "correct present absent absent correct", *SQUARES]
MARKS += ["".join(f"{square}\ufe0f" for square in squares) for squares in SQUARES]
COUNTS = ["1 2", "1/2", "1B2W", "1 black 2 white", "2 white, 1 black", "1A2B"]


@pytest.mark.parametrize(
    ("game", "plain", "typed"),
    [
        ("codebreaker", "RGBY=1,2", ["rgby=1,2", "R G B Y=1,2", "red, green, blue, yellow=1,2"]),
        ("codebreaker-hard", "KBWRG=1,2", ["black blue white red green=1,2"]),
        ("mothfolio", "0012=1,2", ["0 0 1 2=1,2", "[0,0,1,2]=1,2", "Star Star Moon Leaf=1,2"]),
        ("codebreaker", "RGBY=1,2", [f"RGBY={counts}" for counts in COUNTS]),
        ("wordle", "trade=GYBBG", [f"trade={marks}" for marks in MARKS]),
    ],
)
def test_every_form_leaves_the_same_candidates(client, game, plain, typed):
    expected = client.list_candidates(game, [plain])
    assert expected.candidates
    assert [row for row in typed if client.list_candidates(game, [row]) != expected] == []


def test_an_ambiguous_form_is_refused_with_its_readings(client):
    with pytest.raises(
        NextprobeError, match=r"2 in place and 0 elsewhere or 0 in place and 2 else"
    ):
        client.list_candidates("mastermind", ["0123=2B"])
