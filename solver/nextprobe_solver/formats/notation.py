"""Reads secrets and probes as people type them. Each feedback rule reads its own kind."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, counted, show
from nextprobe_solver.base.spelling import MAX_TYPED, Spelling
from nextprobe_solver.base.stop import check_abandoned
from nextprobe_solver.base.values import read_list, read_number, read_text
from nextprobe_solver.feedback.rule import FeedbackInput, FeedbackRule
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.rules import Rules

_PUNCTUATION = ",;/|[]()\"'"
_SIGNS = {"*": "\u00d7\u22c5\u00b7X", "/": "\u00f7", "-": "\u2212\u2013"}
"""In a game of equations, each operator may be written as on a key or in print."""
_LONGEST_KEPT = 32
"""Feedback of up to this many characters is read only once."""
_LONGEST_FOR_SISTERS = 200
"""Longer text is not tried in other games, as it is slow to refuse."""
_SHOWN = 7
"""A message needs this many of a list's items to show that the list goes on."""


class _Vocabulary(NamedTuple):
    symbols: dict[str, int]
    separator: re.Pattern[str]


def read_feedback(rules: Rules, value: FeedbackInput) -> Feedback:
    """Read text, a Feedback, or numbers: the counts, or one `Mark` for each position."""
    check_abandoned()  # A notebook may hold thousands.
    if type(value) is str and len(value) <= _LONGEST_KEPT and not rules.custom_feedback:
        return _read_short(rules.feedback_rule, value, rules.length)
    return rules.feedback_rule.read(value, rules.length)


@lru_cache(maxsize=4096)  # Custom rules stay out of it, as they hold large tables.
def _read_short(rule: FeedbackRule, text: str, length: int) -> Feedback:
    return rule.read(text, length)


def attempt(read: Callable[..., Any], *arguments: object) -> Any:
    """Give what is read, or None if it is refused."""
    try:
        return read(*arguments)
    except InputError:
        return None


def naming_sister(
    error: InputError, sisters: Iterable[Game], read: Callable[[Game, str], object], text: str
) -> InputError:
    """Add to an error the first of some other games in which the text can be read."""
    if len(text) > _LONGEST_FOR_SISTERS:
        return error
    sister = next((each for each in sisters if attempt(read, each, text)), None)
    if sister is None or error.problem.endswith(cure := f"; it fits the game {sister.name}"):
        return error
    return InputError(error.problem + cure, error.field, error.reason)


def code_of_names(game: Game, names: Sequence[str]) -> Code | None:
    """Give the code that has one name or character for each position, or None if there is none."""
    if len(names) != game.rules.length:
        return None
    spelling = game.spelling
    symbols, _ = _vocabulary(spelling, game.rules.alphabet, game.aliases)
    keys = spelling.key(names) if isinstance(names, str) else spelling.keys(names)
    code: Any = tuple(map(symbols.get, keys))
    return None if None in code or len(code) != len(names) else code


def read_code(game: Game, value: str | Sequence[int]) -> Code:
    """Read a code from symbol names or aliases, a game's action, or numbers counted from 0."""
    if isinstance(value, str):
        try:
            return read_code_text(game, value)
        except InputError as error:
            size = game.rules.length, game.rules.alphabet_size
            others = (x for x in game.sisters if (x.rules.length, x.rules.alphabet_size) != size)
            raise naming_sister(error, others, read_code_text, value) from None
    items = read_list(value, "symbols, nor text")
    _check_length(game, list(items[:_SHOWN]), len(items))
    symbols = []
    for index, item in enumerate(items):
        try:
            symbols.append(read_number(item, 0, game.rules.alphabet_size - 1))
        except InputError as error:
            raise InputError(f"position {index + 1} holds no symbol: {error}") from None
    return tuple(symbols)


def read_code_text(game: Game, text: str) -> Code:
    """Read text as `read_code` does, but look to no other game if it fails."""
    code = _read_typed(game, read_text(text, MAX_TYPED))
    _check_length(game, text, len(code))
    return code


def _read_typed(game: Game, text: str) -> Code:
    try:
        return _read_names(game, text)
    except InputError:
        if (probe := game.probe_in(text)) is None:
            raise
    return _read_names(game, probe)


def _read_names(game: Game, text: str) -> Code:
    symbols, separator = _vocabulary(game.spelling, game.rules.alphabet, game.aliases)
    words = [word for word in separator.split(game.spelling.key(text)) if word]
    if len(words) == 1 and len(words[0]) == game.rules.length and set(words[0]) <= symbols.keys():
        # Text with one character for each position is unambiguous, even if some names are longer.
        return tuple(symbols[char] for char in words[0])
    names_join = all(len(name) == 1 for name in game.rules.alphabet)
    code = []
    for word in words:
        names = list(word) if names_join and word not in symbols else [word]
        if strays := [name for name in names if name not in symbols]:
            # Blame the whole of a word such as "black", but one letter of a run such as "RGBX".
            is_run = len(words) == 1 and (len(set(strays)) == 1 or word.isdigit())
            stray = strays[0] if is_run else word
            hint = "" if names_join else "separate symbols with spaces, and "
            raise InputError(
                f"{show(text)} holds the unknown symbol {show(stray)}; {hint}use {_legend(game)}"
                + (f". {game.round_hint}" if game.round_hint else "")
            )
        code += [symbols[name] for name in names]
    return tuple(code)


@lru_cache(maxsize=64)  # An entry holds under 400 KB, with 255 of the longest names.
def _vocabulary(
    spelling: Spelling, alphabet: tuple[str, ...], aliases: tuple[tuple[str, int], ...]
) -> _Vocabulary:
    symbols = spelling.symbols(alphabet, aliases)
    if "=" in symbols:
        signs = {sign: symbols[name] for name in _SIGNS.keys() & symbols for sign in _SIGNS[name]}
        symbols = signs | symbols
    in_names = set("".join(symbols))
    punctuation = re.escape("".join(char for char in _PUNCTUATION if char not in in_names))
    # A hyphen separates only between two names, so that -1 is never read as 1.
    hyphen = "" if "-" in in_names else r"|(?<=\w)-(?=\w)"
    return _Vocabulary(symbols, re.compile(rf"[\s{punctuation}]+{hyphen}"))


def _check_length(game: Game, value: object, length: int) -> None:
    if length != game.rules.length:
        may_be_cut = "=" in game.rules.alphabet and isinstance(value, str) and "=" not in value
        hint = "; a row is split at its last '=', so a probe that holds one needs =FEEDBACK too"
        raise InputError(
            f"{show(value)} has {counted(length, 'symbol')}, "
            f"but the game's length is {game.rules.length}"
            + (hint if may_be_cut and length < game.rules.length else "")
        )


def _legend(game: Game) -> str:
    first_alias = {symbol: alias for alias, symbol in reversed(game.aliases)}
    return (", " if first_alias else " ").join(
        f"{name} ({first_alias[symbol]})" if symbol in first_alias else name
        for symbol, name in enumerate(game.rules.alphabet)
    )
