"""Reads feedback in the forms that engines return, and writes it for test vectors.

No other file of the test kit depends on the kind of feedback. An ambiguous form is refused.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from enum import Enum
from functools import lru_cache
from numbers import Integral
from typing import Any

from nextprobe_solver import Feedback, InputError, Mark, Rules
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import counted, show
from nextprobe_solver.base.values import plain
from nextprobe_solver.feedback.value import is_partial, mark_positions
from nextprobe_solver.formats.notation import read_feedback

_IN_PLACE = "in_place black bull exact correct correct_position right_place hit a"
_ELSEWHERE = "elsewhere white cow misplaced present partial near wrong_position wrong_place blow b"
_TOTAL = "total jot common shared count score"
_MARKS = "mark feedback result pattern status statuses state color colour evaluation"
_MARKS_ADVICE = "use absent, present and correct, or 0, 1 and 2 in that order"

# Engines give these names to the counts.
_COUNT_NAMES = {"in_place": _IN_PLACE, "elsewhere": _ELSEWHERE, "total": _TOTAL}
_MARK_NAMES = {
    Mark.CORRECT: "correct exact hit in_place green g c",
    Mark.PRESENT: "present misplaced partial near elsewhere wrong_position yellow y p",
    Mark.ABSENT: "absent miss gray grey black b x a",
}
_PEG_NAMES = {
    Mark.CORRECT: "black bull exact correct hit in_place b",
    Mark.PRESENT: "white cow misplaced present partial near elsewhere w",
    Mark.ABSENT: "absent miss empty none -",
}


class WrongShapeError(InputError):
    """The value cannot be feedback at all: it is None, say, or has too few marks."""


def read_returned(rules: Rules, value: object) -> Feedback:
    """Read what an engine returned. A negative count is a wrong answer, not an unreadable one."""
    if isinstance(value, Feedback) and value.values:
        return value
    if (value := plain(value)) is None:
        raise WrongShapeError("None is no feedback")
    if "values" in rules.feedback_rule.fields:
        return _read_values(rules, value)
    if fields := _count_names(rules):
        feedback = _read_counts(rules, fields, value)
        won = value.get("won") if isinstance(value, Mapping) else getattr(value, "won", None)
        needs_won = feedback.total == rules.length and isinstance(plain(won), bool)
        return replace(feedback, won=bool(won)) if needs_won else feedback
    # An audit sees the same few texts very many times.
    return (_read_cached_marks if isinstance(value, str) else _read_marks)(rules, value)


def to_json(rules: Rules, feedback: Feedback) -> dict[str, object]:
    """Write feedback as a test vector holds it."""
    if feedback.values:
        won = {} if feedback.won is None else {"won": feedback.won}
        return {"text": str(replace(feedback, won=None)), "values": feedback.values, **won}
    if fields := _count_names(rules):
        given = {
            name.replace("in_place", "inPlace"): getattr(feedback, name)
            for name in (*fields, "won")
        }
        counts = {name: value for name, value in given.items() if value is not None}
        if feedback.elsewhere is not None:
            counts["pegs"] = "B" * feedback.in_place + "W" * feedback.elsewhere
        return {"text": str(replace(feedback, won=None)), **counts}
    return {"text": str(feedback), "marks": [mark.name.lower() for mark in feedback.marks]}


def returned_pegs(rules: Rules, value: object) -> tuple[Mark | None, ...] | None:
    """Return the pegs in an engine's own order, or None if its answer is not made of pegs."""
    if "in_place" not in _count_names(rules):
        return None
    pegs = _pegs(value)
    return None if pegs is None or None in pegs else tuple(pegs)


def shows_peg_order(rules: Rules, secret: Code, probe: Code) -> bool:
    """Say whether a white peg would precede a black, in the order of either code's positions."""
    if "elsewhere" not in _count_names(rules):
        return False
    orders = mark_positions(secret, probe), mark_positions(probe, secret)
    pegs = ([mark for mark in marks if mark != Mark.ABSENT] for marks in orders)
    return all(each != sorted(each, reverse=True) for each in pegs)


def check_numbering(win: Feedback, returned: object) -> None:
    """Refuse numbered marks if the answer to a winning probe shows that 2 is not `correct`."""
    if len(set(win.marks)) != 1 or Mark.CORRECT in win.marks:
        return
    marks = _unwrapped(returned)
    has_digits = isinstance(marks, str) and any(map(str.isdigit, marks))
    if has_digits or any(_is_number(_mark_of(item)) for item in _items(marks) or ()):
        problem = f"a win gives {show(returned)}, so its numbers have no sure reading"
        raise InputError(f"{problem}; {_MARKS_ADVICE}", "function")


def _count_names(rules: Rules) -> dict[str, str]:
    return {key: _COUNT_NAMES[key] for key in rules.feedback_rule.fields if key in _COUNT_NAMES}


def _read_counts(rules: Rules, fields: Mapping[str, str], value: object) -> Feedback:
    if isinstance(value, str) and re.search(r"\d", value):
        if re.fullmatch(r"\d+, ?-\d+", value):
            return _read_counts(rules, fields, list(map(int, value.split(","))))
        return _read_text(rules, value)
    found = [_field(value, names) for names in fields.values()]
    if isinstance(value, Counter) and len(value) == len(fields) - found.count(None):
        found = [count or 0 for count in found]
    for numbers in found, [value], _items(value) or []:
        if len(numbers) == len(fields) and all(map(_is_number, numbers)):
            return _feedback(fields, [int(str(number)) for number in numbers])
    marks = _pegs(value)
    if marks is None or None in marks or "in_place" not in fields:
        advice = f"{' and '.join(fields)} as whole numbers, in a tuple or in fields so named"
        raise InputError(f"{show(value)} has no sure reading; return {advice}")
    return _feedback(fields, [marks.count(Mark.CORRECT), marks.count(Mark.PRESENT)])


def _read_values(rules: Rules, value: object) -> Feedback:
    """Read custom feedback: text, the marks' names, the values, or counts under their names."""
    told = rules.feedback_description
    won = plain(value.get("won") if isinstance(value, Mapping) else getattr(value, "won", None))
    counts = [_field(value, each.name) for each in told.counts]
    inner = _field(value, f"{_MARKS} values counts")
    if counts and None not in counts:
        value = counts
    elif inner is not None and not callable(inner):
        value = inner
    if isinstance(value, str) and not told.counts and not told.separator and value.isalnum():
        value = list(value)
    items = [value] if _is_number(value) else _items(value)
    if items is not None:
        wanted = len(told.counts) or rules.length
        if len(items) != wanted:
            noun = "count" if told.counts else "mark"
            raise WrongShapeError(f"there are {counted(len(items), noun)}, not {wanted}")
        items = [plain(each if told.counts else _mark_of(each)) for each in items]
        if told.counts and all(map(_is_number, items)) and min(map(int, map(str, items))) < 0:
            raise WrongShapeError("a count is negative")
        value = " ".join(each.name if isinstance(each, Enum) else str(each) for each in items)
    if not isinstance(value, str):
        advice = rules.feedback_rule.form(rules.length)
        raise InputError(f"{show(value)} has no sure reading; return {advice}")
    feedback = _read_text(rules, value)
    return replace(feedback, won=won) if told.needs_won and won is True else feedback


def _pegs(value: object) -> list[Mark | None] | None:
    pegs = _split(value, _PEG_NAMES) if isinstance(value, str) else _items(value)
    return None if pegs is None else [_named(peg, _PEG_NAMES) for peg in pegs]


def _feedback(fields: Iterable[str], counts: list[Any]) -> Feedback:
    return Feedback(**dict(zip(fields, counts, strict=False)))


def _read_marks(rules: Rules, value: object) -> Feedback:
    marks = _unwrapped(value)
    items = _split(marks, _MARK_NAMES) if isinstance(marks, str) else _items(marks)
    if isinstance(marks, str) and any(_named(item, _MARK_NAMES) is None for item in items or ()):
        return _read_text(rules, marks)
    if items is None:
        raise InputError(f"{show(value)} has no sure reading; return a mark for each position")
    if len(items) != rules.length:
        raise WrongShapeError(f"there are {counted(len(items), 'mark')}, not {rules.length}")
    return Feedback.from_marks(_read_mark(rules, _mark_of(item)) for item in items)


_read_cached_marks = lru_cache(maxsize=4096)(_read_marks)


def _read_mark(rules: Rules, item: object) -> Mark:
    if item is None:
        raise WrongShapeError("None is no mark")
    if _is_number(item) and item in (0, 1, 2):
        return Mark(int(str(item)))
    if isinstance(item, str) and len(item) <= 2 and not item.isalpha():
        return _read_text(rules, item * rules.length).marks[0]
    if (mark := _named(item, _MARK_NAMES)) is None:
        raise InputError(f"{show(item)} has no sure reading as a mark; {_MARKS_ADVICE}")
    return mark


@lru_cache(maxsize=4096)
def _read_text(rules: Rules, text: str) -> Feedback:
    if is_partial(feedback := read_feedback(rules, text)):
        raise InputError(f"{show(text)} has no sure reading; a game gives every count and mark")
    return feedback


def _unwrapped(value: object) -> object:
    inner = _field(value, _MARKS)
    return value if inner is None else inner


def _mark_of(item: object) -> object:
    """Return one position's mark, which may come in a pair or an object with its letter."""
    if type(item) is tuple and len(item) == 2:
        return item[1]
    return _unwrapped(item)


def _field(value: object, names: str) -> object:
    """Return what a mapping or an object holds under one of the names, or None."""
    if isinstance(plain(value), str | int | list | Enum) or type(value) is tuple:
        return None
    keys = value if isinstance(value, Mapping) else [key for key in dir(value) if key[0] != "_"]
    found = {
        key: plain(value[key] if isinstance(value, Mapping) else getattr(value, key))
        for key in keys
        if _spelling(key) in _spellings(names)
    }
    # A Boolean such as `correct` reports a win, and is not a count.
    held = {key: item for key, item in found.items() if not isinstance(item, bool)}
    if len(set(map(repr, held.values()))) > 1:
        raise InputError(f"its fields {' and '.join(map(show, held))} differ; return only one")
    return next(iter(held.values()), None)


def _split(text: str, names: Mapping[Mark, str]) -> list[object]:
    """Split text into names. A word that is not a name is split into its characters."""
    items: list[object] = []
    for word in re.findall(r"[^\s,]+", text):
        is_name = word[-1].isalpha() and word[0].isalpha() and _named(word, names) is not None
        items += [word] if is_name else word
    return items


def _items(value: object) -> list[object] | None:
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set):
        return list(value)
    return None


def _is_number(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool | Enum)


def _named(item: object, names: Mapping[Mark, str]) -> Mark | None:
    spelling = _spelling(item)
    return next((mark for mark in names if spelling in _spellings(names[mark])), None)


def _spelling(name: object) -> str | None:
    if isinstance(name, Enum):
        name = name.name
    return _plain(str(name)) if name is None or isinstance(name, str) else None


@lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    """Normalise a name, so that `black`, `blacks`, `blackPegs` and `num_black` are equal."""
    letters = re.sub(r"[\s_.-]", "", name.lower())
    return re.sub(r"^num|(?<=.)(pegs?|count|matches|s)$", "", letters)


@lru_cache
def _spellings(names: str) -> frozenset[str]:
    return frozenset(map(_plain, names.split()))
