"""Takes apart a row that lists each letter with its mark, as an agent's observation may."""

from collections.abc import Mapping
from typing import Any

from nextprobe_solver.base.errors import InputError, show
from nextprobe_solver.base.limits import CEILINGS

_KEYS = {
    "letter": {"letter", "char", "character", "symbol", "digit"},
    "mark": {"status", "state", "mark", "result", "feedback", "evaluation", "color", "colour"},
    "position": {"position", "index"},
}


def is_letter(value: object) -> bool:
    """Say whether a value is an object such as `{"letter": "T", "status": "absent"}`."""
    return isinstance(value, Mapping) and any(str(key).lower() in _KEYS["letter"] for key in value)


def letters_and_marks(value: object) -> tuple[list[str], list[Any]] | None:
    """Give the letters of a list of such objects or of pairs, and their marks; or else None."""
    if not isinstance(value, list | tuple) or not 0 < len(value) <= CEILINGS["max_length"]:
        return None
    if all(map(is_letter, value)):
        pairs = [(_field(each, "letter"), _field(each, "mark")) for each in _in_order(value)]
    elif len(value) > 2 and all(map(_is_pair, value)):  # Two pairs are a probe and its feedback.
        pairs = list(value)
    else:
        return None
    return [str(letter) for letter, _ in pairs], [mark for _, mark in pairs]


def _is_pair(value: object) -> bool:
    match value:
        case [str(letter), str()]:
            return len(letter) == 1 and letter.isalpha()
    return False


def _in_order(letters: Any) -> list[Any]:
    """Sort the letters by their positions, if they have any."""
    if not any(_values(each, "position") for each in letters):
        return list(letters)
    positions = [_field(each, "position") for each in letters]
    for first in 0, 1:
        wanted = range(first, first + len(letters))
        if all(position in positions for position in wanted):
            return [letters[positions.index(position)] for position in wanted]
    raise InputError(f"the positions {show(positions)} do not count the letters from 0 or 1")


def _values(letter: Mapping[Any, Any], role: str) -> list[Any]:
    return [value for key, value in letter.items() if str(key).lower() in _KEYS[role]]


def _field(letter: Mapping[Any, Any], role: str) -> Any:
    values = _values(letter, role)
    if len(values) != 1:
        keys = ", ".join(sorted(_KEYS[role]))
        raise InputError(f"{show(letter)} needs one {role}, under one of {keys}")
    return values[0]
