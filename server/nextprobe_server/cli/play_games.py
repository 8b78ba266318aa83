"""The games that `play` offers, and how a person's typing becomes their actions."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from nextprobe_solver import Game
from nextprobe_solver.arena import Codebreaker, Mothfolio, Referee, WordGuess
from nextprobe_solver.game.notation import read_code


class Playable(NamedTuple):
    start: Callable[[int, dict[str, Any] | None], Referee]
    """From a seed and a word list."""
    action: Callable[[Game, str], str]
    """From a typed line."""
    instructions: tuple[str, ...]
    leave: str | None
    """What is typed for a player who goes away."""
    has_rounds: bool = False
    has_words: bool = False


def _mothfolio_action(game: Game, text: str) -> str:
    if text.lower() in ("reveal", "next", "bank"):
        return json.dumps({"type": text.lower()})
    return text if text.startswith("{") else game.action(read_code(game, _without_verb(text)))


def _word_action(game: Game, text: str) -> str:
    word = _without_verb(text)
    return text if text.startswith("{") else json.dumps({"type": "guess", "word": word})


def _without_verb(text: str) -> str:
    """GUESS alone is a word."""
    verb, _, rest = text.partition(" ")
    return rest.strip() if rest and verb.lower() == "guess" else text


def _codebreaker(*, hard: bool) -> Playable:
    return Playable(
        lambda seed, _: Codebreaker(seed, hard=hard),
        lambda _, text: text,
        (
            "Type a probe, in letters or in the colours' names; resign gives up.",
            "Or build a draft with add COLOUR..., undo and clear, and submit it.",
        ),
        leave="resign",
    )


PLAYABLE = {
    "mothfolio": Playable(
        lambda seed, _: Mothfolio(seed),
        _mothfolio_action,
        (
            "Type a probe, such as 0012 or Star Star Moon Leaf; reveal gives the round up.",
            "After a round, next starts another; bank ends the run and keeps the score.",
        ),
        leave="bank",
        has_rounds=True,
    ),
    "codebreaker": _codebreaker(hard=False),
    "codebreaker-hard": _codebreaker(hard=True),
    "word-guess": Playable(
        lambda seed, words: WordGuess(seed, words=words),
        _word_action,
        (
            "Type a word. One that the dictionary lacks costs nothing.",
            "Each letter is marked G (correct), Y (present) or B (absent).",
        ),
        leave=None,
        has_words=True,
    ),
}
