"""Reads one row in any form: text, a pair, or a record, whose values have names.

A JSON object, a mapping and a line under a table's header are all records.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, Reason, show, within
from nextprobe_solver.base.spelling import MAX_TYPED
from nextprobe_solver.base.values import plain, read_list
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.formats.letter_lists import is_letter, letters_and_marks
from nextprobe_solver.formats.notation import code_of_names, read_code
from nextprobe_solver.formats.row_text import (
    SOLVED,
    GivenRow,
    longest_row,
    read_feedbacks,
    read_line,
    read_lone_feedback,
    read_one_feedback,
    squares_in,
)
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.rules import Rules

Record = list[tuple[str, Any]]
_Value = TypeVar("_Value")

_MARKS_OF_MESSAGE = {1: "correct", 2: "present", 3: "absent", 4: "unknown"}
"""The proto's `Mark` has these numbers, which hold only inside a `Feedback` message."""

# This maps each role of a named value to its names. A row without names has the roles in order.
NAMES = {
    "number": "# n no number row turn try attempt",
    "probe": "probe guess word symbols code",
    "feedback": "feedback marks result response pattern feedbacks boardfeedbacks",
    "in_place": "inplace black blacks blackpegs bulls exact greens strikes",
    "elsewhere": "elsewhere white whites whitepegs cows misplaced yellows balls",
    "total": "total jots",
    "values": "values",
    "won": "won",
}
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_ROLES = {name: role for role, names in NAMES.items() for name in names.split()}


def key(name: str) -> str:
    """Normalise a name, so that `in_place`, `inPlace` and `In place` are equal."""
    return re.sub(r"[\s_.-]", "", name).lower()


def role_of(name: object) -> str:
    """Say what a value of this name is to a row, or give "" if it is nothing."""
    return _ROLES.get(key(name), "") if isinstance(name, str) else ""


def role_in(rules: Rules, name: object) -> str:
    """Do as `role_of` does. In a game that names its own counts, each name is a role too."""
    role = role_of(name)
    if "values" not in rules.feedback_rule.fields:
        return "" if role == "values" else role
    counts = {key(each.name) for each in rules.feedback_description.counts}
    return key(name) if isinstance(name, str) and key(name) in counts else role


def read_row(game: Game, value: object, *, may_be_alone: bool = False) -> GivenRow:
    """Read a row. With `may_be_alone`, it may be a probe with no feedback."""
    if isinstance(value, str):
        if (parsed := parse_row(game, value)) is None:
            return read_line(game, value, may_be_alone=may_be_alone).row
        value = parsed
    match plain(value):
        case [*letters] if letters_and_marks(letters):
            return read_record(game, [("feedback", letters)])
        case Mapping() as record:
            return read_record(game, list(record.items()), may_be_alone=may_be_alone)
        case [probe, None] | [probe] if may_be_alone:
            return GivenRow(_read_probe(game, [probe]))
        case [probe, letters] if letters_and_marks(letters):
            return read_record(game, [("probe", probe), ("feedback", letters)])
        case [probe, feedback]:
            return GivenRow(_read_probe(game, [probe]), _read_feedbacks(game.rules, feedback))
        case [probe, *counts] if len(counts) in (2, 3) and all(map(_is_count, counts)):
            return GivenRow(_read_probe(game, [probe]), _read_feedbacks(game.rules, counts))
    forms = "PROBE=FEEDBACK, a pair of the two, or an object that names them"
    raise InputError(f"{show(value)} is not {forms}", reason=Reason.NOT_A_ROW)


def read_incomplete_row(game: Game, value: object) -> GivenRow:
    """Read a row that may lack its feedback, or else its probe, as `(None, feedback)` does."""
    try:
        return read_row(game, value, may_be_alone=True)
    except InputError:
        match value:
            case [None, feedback] if feedback is not None:
                return GivenRow((), _read_feedbacks(game.rules, feedback))
            case str() if len(value) <= longest_row(game.rules.boards):
                if squares_in(game, value) and (row := read_lone_feedback(game, value)):
                    return row
        raise


def parse_row(game: Game, text: str) -> dict[str, Any] | list[Any] | None:
    """Parse a row that is JSON. A code such as `[0,0,1,2]` is JSON too, but gives None."""
    if not text.lstrip().startswith(("{", "[")) or len(text) > longest_row(game.rules.boards):
        return None
    with suppress(InputError):
        read_code(game, text)
        return None
    try:
        parsed: dict[str, Any] | list[Any] = json.loads(
            text, object_pairs_hook=_object, parse_float=whole_if_can_be
        )
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        # Feedback may follow a game's action, and braces may be symbols.
        is_line = "Extra data" in str(error) or "{" in "".join(game.rules.alphabet)
        if is_line or not text.lstrip().startswith("{"):
            return None
        raise InputError(f"{show(text)} is not valid JSON, which has double quotes") from None
    return parsed


def whole_if_can_be(text: str) -> float:
    """Parse a JSON number, which some programs write as 1.0 where they mean 1."""
    number = float(text)
    return int(number) if number.is_integer() else number


def read_record(game: Game, record: Record, *, may_be_alone: bool = False) -> GivenRow:
    """Read a row from named values. Unknown names are ignored, and repeated values must agree."""
    record = [each for field in record for each in _without_letter_list(game.rules, *field)]
    roles = {role_in(game.rules, name) for name, value in record if _is_set(value)}
    if "probe" not in roles and is_letter(dict(record)):
        raise InputError("this is one letter; put the letters of each row in a list of their own")
    texts = [value for name, value in record if name == "text" and isinstance(value, str)]
    if texts and not roles - {"", "number"}:  # It is a `Row` message.
        return read_line(game, texts[0], may_be_alone=may_be_alone).row
    probe = _read_probe(game, _values(record, "probe"))
    if may_be_alone and roles <= {"", "number", "probe"}:
        return GivenRow(probe)
    if game.rules.boards == 1:
        with within("feedback"):
            return GivenRow(probe, (_one_feedback(game.rules, record),))
    values = _values(record, "feedback")
    # A table may have a column of feedback for each board.
    return GivenRow(probe, _read_feedbacks(game.rules, values[0] if len(values) == 1 else values))


def read_saved_code(game: Game, values: list[Any]) -> Code:
    """Read the code on which all the values agree. Each is text, a list or a `Code` message."""
    names = "text or symbols" if values else "probe, guess, word or symbols"
    return _only((code for value in values for code in _codes(game, value)), names)


def tells_win(rules: Rules) -> bool:
    return rules.feedback_rule.tells_win and not rules.lies


def _without_letter_list(rules: Rules, name: str, value: Any) -> Record:
    """Give a field as it is, or the probe and the feedback for which its list of letters stands."""
    is_letters = role_of(name) or key(str(name)) in ("letters", "tiles")
    if is_letters and rules.boards == 1 and (found := letters_and_marks(value)):
        return list(zip(("probe", "feedback"), found, strict=True))
    return [(name, value)]


def _object(pairs: Record) -> dict[str, Any]:
    if len(named := dict(pairs)) < len(pairs):
        names = [name for name, _ in pairs]
        raise InputError(f"has {show(max(named, key=names.count))} twice in one object")
    return named


def _is_count(value: object) -> bool:
    return value == "?" if isinstance(value, str) else hasattr(value, "__index__")


def _read_probe(game: Game, values: list[Any]) -> Code:
    with within("probe"):
        return read_saved_code(game, values)


def _codes(game: Game, value: Any) -> Iterator[Code]:
    match value:
        case Mapping():
            for name, form in value.items():
                if key(str(name)) in ("text", "symbols") and _is_set(form):
                    yield read_code(game, form)
        case [str(), *_]:
            names = [str(each) for each in value[:MAX_TYPED]]
            yield code_of_names(game, names) or read_code(game, " ".join(names))
        case int() | float():
            raise InputError(f"{show(value)} is a number; write it in quotes, with any leading 0")
        case _:
            yield read_code(game, value)


def _read_feedbacks(rules: Rules, value: Any) -> tuple[Feedback | None, ...]:
    if rules.boards > 1 and isinstance(value, Mapping) and isinstance(value.get("text"), str):
        value = value["text"]
    return read_feedbacks(rules, value, _board_feedback)


def _board_feedback(rules: Rules, value: Any) -> Feedback | None:
    if not isinstance(value, Mapping):
        return read_one_feedback(rules, value)
    is_solved = rules.boards > 1 and value in ({}, {"text": SOLVED})
    return None if is_solved else _one_feedback(rules, [("feedback", value)])


def _one_feedback(rules: Rules, record: Record) -> Feedback:
    feedbacks = list(_feedbacks(rules, record))
    bare = _only((replace(each, won=None) for each in feedbacks), "feedback, marks, or both counts")
    said = [each.won for each in feedbacks if each.won is not None] + _said_won(rules, record)
    return replace(bare, won=_only(said, "won") if said else None)


def _said_won(rules: Rules, record: Record) -> list[bool]:
    """Read `won`, which is ignored like any unknown name where the feedback tells a win itself."""
    values = [] if tells_win(rules) else _values(record, "won")
    for value in values:
        if str(value).lower() not in _FLAGS:
            raise InputError(f"{show(value)} is neither true nor false", "won")
    return [_FLAGS[str(value).lower()] for value in values]


def _feedbacks(rules: Rules, record: Record) -> Iterator[Feedback]:
    for value in _values(record, "feedback"):
        if isinstance(value, Mapping):
            fields = [_from_message(str(name), field) for name, field in value.items()]
            fields += _unknown_counts(rules, fields)
            said = _said_won(rules, fields)
            for feedback in _feedbacks(rules, fields):
                yield from [replace(feedback, won=won) for won in said] or [feedback]
        else:
            yield read_one_feedback(rules, value)
    if "total" in rules.feedback_rule.fields:
        yield from (read_one_feedback(rules, value) for value in _values(record, "total"))
    if "values" in rules.feedback_rule.fields:
        yield from _from_values(rules, record)
        return
    if "marks" in rules.feedback_rule.fields and _values(record, "feedback"):
        return  # Counts beside marks only sum them up.
    in_place = _values(record, "in_place")
    elsewhere = _values(record, "elsewhere")
    if len(in_place) > 1 or len(elsewhere) > len(in_place):
        raise InputError("give the count in place once, even if it is 0, and elsewhere once")
    if in_place:
        if not rules.feedback_rule.tells_in_place:
            raise InputError("this game tells no count in place; give the total")
        yield read_one_feedback(rules, in_place + elsewhere)


def _from_values(rules: Rules, record: Record) -> Iterator[Feedback]:
    """Read the `values` of a `Feedback` message, and counts that stand under their own names."""
    for value in _values(record, "values"):
        with within("values"):
            values = tuple(read_list(value, "numbers"))
        yield read_one_feedback(rules, Feedback(values=values))
    named = {key(str(name)): value for name, value in record if _is_set(value)}
    names = [key(each.name) for each in rules.feedback_description.counts]
    if names and len(set(names)) == len(names) and named.keys() >= set(names):
        yield read_one_feedback(rules, [named[name] for name in names])


def _unknown_counts(rules: Rules, message: Record) -> Record:
    """Supply the counts that a `Feedback` message leaves out because its text has a `?`."""
    texts = [text for text in _values(message, "feedback") if isinstance(text, str) and "?" in text]
    names = read_one_feedback(rules, texts[0]).unknown if texts else ()
    return [
        (name, "?")
        for name in names
        if name in rules.feedback_rule.fields and not _values(message, name)
    ]


def _from_message(name: str, value: Any) -> tuple[str, Any]:
    """Convert a field of a `Feedback` message, which has its own numbers for marks."""
    if key(name) == "marks" and isinstance(value, list):
        for mark in value:
            if type(mark) is int and mark not in _MARKS_OF_MESSAGE:
                raise no_mark_of_message(mark)
        value = [_MARKS_OF_MESSAGE[mark] if type(mark) is int else mark for mark in value]
    is_nested = isinstance(value, Mapping)
    return "" if is_nested else "feedback" if key(name) == "text" else name, value


def no_mark_of_message(number: int) -> InputError:
    marks = (f"MARK_{name.upper()} ({each})" for each, name in _MARKS_OF_MESSAGE.items())
    return InputError(
        f"{show(number)} is none of {', '.join(marks)}; for 2 correct, 1 present and 0 absent, "
        'give the list as the feedback itself, or as text such as "21002"'
    )


def _values(record: Record, role: str) -> list[Any]:
    return [value for name, value in record if role_of(name) == role and _is_set(value)]


def _is_set(value: object) -> bool:
    return bool(value) if isinstance(value, str | list) else value is not None


def _only(values: Iterable[_Value], names: str) -> _Value:
    distinct = set(values)
    if len(distinct) > 1:
        raise InputError("given twice, with values that differ")
    if not distinct:
        raise InputError(f"missing; give {names}")
    return distinct.pop()
