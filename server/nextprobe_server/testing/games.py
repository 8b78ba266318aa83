"""Looks up the game that a test names."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from nextprobe_solver import Game, InputError, Limits, Solver
from nextprobe_solver.base.errors import show
from nextprobe_solver.base.values import is_integer, plain

shared_solver = cache(Solver)


def read_game(
    game: str | Game | None,
    round: int | None,
    rules: Mapping[str, object] | None,
    words: Iterable[str] | None,
) -> Game:
    """Return the game without any guessed dictionary, since that could wrongly fail a test."""
    if isinstance(game, Game):
        if (round, rules, words) != (None, None, None):
            raise InputError("a Game is complete; give round, rules and words with a name", "game")
        is_guessed = game.rules.words and game.rules.words.is_guessed
        return replace(game, rules=replace(game.rules, words=None)) if is_guessed else game
    if words is not None:
        rules = _with_secrets(rules or {}, words)
    if isinstance(rules, Mapping) and isinstance(names := plain(rules.get("alphabet")), Sequence):
        are_numbers = len(names) <= Limits.max_alphabet_size and all(map(is_integer, names))
        rules = {**rules, "alphabet": [*map(str, names)]} if are_numbers else rules
    name = "" if game is None else game
    return shared_solver().catalog.game(name, round, rules, words_optional=True)


def _with_secrets(rules: Mapping[str, object], words: Iterable[str]) -> Mapping[str, object]:
    secrets = list(words) if isinstance(words, Iterable) and not isinstance(words, str) else []
    if not secrets:
        raise InputError(f"{show(words)} is not a list of at least one word", "words")
    if not isinstance(rules, Mapping) or not isinstance(lists := rules.get("words", {}), Mapping):
        raise InputError(f"{show(rules)} is not a mapping of the rules' fields", "rules")
    return {**rules, "words": {**lists, "secrets": secrets}}
