"""Messages speak of a game's own symbols, and of the operators that a constraint takes."""

import io
from pathlib import Path

import pytest


def test_only_letters_are_called_letters(cli):
    Path("words.txt").write_text("crane\n")
    assert "string of symbols" in cli("candidates mini-nerdle 4*7=28=GGGGGB").out
    assert "string of letters" in cli("candidates wordle --words words.txt crane=GGGGB").out


def test_a_player_is_told_what_a_built_in_list_holds(cli, monkeypatch):
    Path("codes.txt").write_text("11111\n11122\n")
    assert "a true equation of 6 symbols" in cli("puzzle mini-nerdle").out
    assert "a listed code of 5 symbols" in cli("puzzle primel --words codes.txt").out
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert "It is a prime of 5 symbols" in cli("play primel").out
    assert "prime" not in cli("play primel --words codes.txt").out


@pytest.mark.parametrize(
    ("text", "sign"),
    [("p1 = 0", "=="), ("p1=>0", ">="), ("p1 ≠ 0", "!="), ("p1 > 0 && p2 > 0", "and")],
)
def test_another_languages_operator_is_answered_with_ours(cli, text, sign):
    assert cli(f"check mastermind --where '{text}'").err.endswith(f"; write {sign}\n")
