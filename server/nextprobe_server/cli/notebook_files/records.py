"""A row whose values have names: a JSON object, or a line under a header."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import Any, TypeVar

from nextprobe_server.conversion import to_enum
from nextprobe_solver import Feedback, Game, InputError, Mark, Row
from nextprobe_solver.game.errors import show, within
from nextprobe_solver.game.notation import read_code, read_feedback
from nextprobe_solver.game.rules import Code

Record = list[tuple[str, Any]]

_Value = TypeVar("_Value")


class Role(IntEnum):
    """In the order that a row without names has them."""

    NUMBER = 0
    PROBE = 1
    FEEDBACK = 2
    IN_PLACE = 3
    ELSEWHERE = 4


_NAMES = {
    Role.NUMBER: "# n no number row turn try attempt",
    Role.PROBE: "probe guess word symbols code",
    Role.FEEDBACK: "feedback marks result response pattern",
    Role.IN_PLACE: "inplace black blacks blackpegs bulls exact",
    Role.ELSEWHERE: "elsewhere white whites whitepegs cows misplaced",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}


def key(name: str) -> str:
    """The one spelling of `in_place`, `inPlace` and `In place`."""
    return re.sub(r"[\s_.-]", "", name).lower()


def role_of(name: str) -> Role | None:
    return _ROLES.get(key(name))


def read_record(game: Game, record: Record) -> Row:
    """Other names are ignored. A probe or feedback that is given twice must agree with itself."""
    with within("probe"):
        if not (values := _values(record, Role.PROBE)):
            raise InputError("missing; give probe, guess, word or symbols")
        probe = read_saved_code(game, values)
    with within("feedback"):
        return Row(probe, _only(_feedbacks(game, record), "feedback, marks, or both counts"))


def read_saved_code(game: Game, values: list[Any]) -> Code:
    """The one code that every value gives, as text, a list or the contract's Code."""
    return _only((code for value in values for code in _codes(game, value)), "text or symbols")


def _codes(game: Game, value: Any) -> Iterator[Code]:
    match value:
        case dict():
            for name, form in value.items():
                if key(name) in ("text", "symbols") and _is_set(form):
                    yield read_code(game, form)
        case [str(), *_]:
            yield read_code(game, " ".join(map(str, value)))
        case int() | float():
            raise InputError(f"{show(value)} is a number; write it in quotes, with any leading 0")
        case _:
            yield read_code(game, value)


def _feedbacks(game: Game, record: Record) -> Iterator[Feedback]:
    for value in _values(record, Role.FEEDBACK):
        if isinstance(value, dict):
            yield from _feedbacks(game, [_from_message(*field) for field in value.items()])
        else:
            yield _feedback(game, value)
    in_place, elsewhere = _values(record, Role.IN_PLACE), _values(record, Role.ELSEWHERE)
    if len(in_place) > 1 or len(elsewhere) > len(in_place):
        raise InputError("give the count in place once, even if it is 0, and elsewhere once")
    if in_place:
        yield _feedback(game, in_place + elsewhere)


def _from_message(name: str, value: Any) -> tuple[str, Any]:
    """A field of the contract's Feedback, which has its own numbers for marks."""
    if key(name) == "marks" and isinstance(value, list):
        value = [to_enum(Mark, mark).name if type(mark) is int else mark for mark in value]
    is_nested = isinstance(value, dict)
    return "" if is_nested else "feedback" if key(name) == "text" else name, value


def _feedback(game: Game, value: Any) -> Feedback:
    if isinstance(value, list) and any(isinstance(part, str) for part in value):
        value = " ".join(str(part).removeprefix("MARK_") for part in value)
    return read_feedback(game.rules, value)


def _values(record: Record, role: Role) -> list[Any]:
    return [value for name, value in record if role_of(name) is role and _is_set(value)]


def _is_set(value: object) -> bool:
    return value not in (None, "", [])


def _only(values: Iterable[_Value], names: str) -> _Value:
    distinct = set(values)
    if len(distinct) > 1:
        raise InputError("given twice, with values that differ")
    if not distinct:
        raise InputError(f"missing; give {names}")
    return distinct.pop()
