"""Reads feedback. It must be whole and of the game's kind, but it need not be possible."""

import re
import unicodedata
from collections.abc import Sequence
from numbers import Integral

from nextprobe_solver.game.errors import InputError, counted, show
from nextprobe_solver.game.feedback import Feedback, Mark
from nextprobe_solver.game.rules import FeedbackKind, Rules
from nextprobe_solver.game.spelling import MAX_TYPED
from nextprobe_solver.game.values import read_list, read_number, read_text

_VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f]")
_PUNCTUATION = re.compile(r"[\s,;:/|\[\]()\"']+")

_COUNT_LABELS = [
    # The labels of in place and of elsewhere, in each tradition.
    ({"b", "black", "blacks"}, {"w", "white", "whites"}),
    ({"a"}, {"b"}),
    ({"b", "bull", "bulls"}, {"c", "cow", "cows"}),
    ({"inplace"}, {"elsewhere"}),
]


def _style(*spellings: str) -> dict[str, Mark]:
    return {
        word: mark for mark, words in zip(Mark, spellings, strict=True) for word in words.split()
    }


_MARK_STYLES = [
    # The spellings of absent, present and correct. One row keeps to one style: orange is correct
    # beside blue, but present beside green.
    _style("b x - _ . black gray grey", "y yellow", "g green"),
    _style("0", "1", "2"),
    _style("absent", "present", "correct"),
    _style("⬛ ⬜", "🟨", "🟩"),
    _style("⬛ ⬜", "🟦", "🟧"),
]


def read_feedback(rules: Rules, value: str | Feedback | int | Sequence[int]) -> Feedback:
    """Text, a Feedback, or numbers: the counts, or one `Mark` for each position."""
    if isinstance(value, str):
        return _read_text(rules, read_text(value, MAX_TYPED))
    if isinstance(value, Feedback):
        return _check(rules, value)
    numbers = [value] if isinstance(value, Integral) else read_list(value, "numbers, nor text")
    return _from_numbers(rules, numbers, value)


def _check(rules: Rules, feedback: Feedback) -> Feedback:
    counts = [feedback.in_place] + ([] if feedback.elsewhere is None else [feedback.elsewhere])
    if not feedback.marks:
        if rules.feedback_kind is FeedbackKind.MARKS:
            raise _not_of_kind(rules, counts)
        return _from_numbers(rules, counts, counts)
    if rules.feedback_kind is not FeedbackKind.MARKS:
        raise InputError(f"this game gives no marks; its feedback is {_form(rules)}")
    marked = _from_numbers(rules, feedback.marks, [int(mark) for mark in feedback.marks])
    if counts != [marked.in_place]:
        raise InputError(f"the counts {show(counts)} do not go with {marked}; give marks alone")
    return marked


def _from_numbers(rules: Rules, numbers: Sequence[object], given: object) -> Feedback:
    if rules.feedback_kind is FeedbackKind.MARKS:
        if len(numbers) != rules.length:
            raise InputError(
                f"{show(given)} has {counted(len(numbers), 'mark')}, "
                f"but the game's length is {rules.length}; give {_form(rules)}"
            )
        return Feedback.from_marks(Mark(read_number(number, 0, 2)) for number in numbers)
    if len(numbers) != (2 if rules.feedback_kind is FeedbackKind.COUNTS else 1):
        raise _not_of_kind(rules, given)
    in_place, *elsewhere = (read_number(number, 0) for number in numbers)
    return Feedback(in_place, elsewhere[0] if elsewhere else None)


def _read_text(rules: Rules, text: str) -> Feedback:
    # NFKC turns full-width digits and commas, and the ellipsis of three absents, into plain ones.
    plain = _VARIATION_SELECTORS.sub("", unicodedata.normalize("NFKC", text)).lower()
    plain = _PUNCTUATION.sub(" ", plain).strip()
    if not plain:
        raise InputError(f"{show(text)} is empty; this game's feedback is {_form(rules)}")
    if rules.feedback_kind is FeedbackKind.MARKS:
        return _read_marks(rules, plain, text)
    return _read_counts(rules, plain, text)


def _read_marks(rules: Rules, plain: str, text: str) -> Feedback:
    for style in _MARK_STYLES:
        names = [name for word in plain.split() for name in ([word] if word in style else word)]
        if all(name in style for name in names):
            return _from_numbers(rules, [style[name] for name in names], text)
    raise _not_of_kind(rules, text)


def _read_counts(rules: Rules, plain: str, text: str) -> Feedback:
    plain = re.sub(r"in[ _-]place", "inplace", plain)
    plain = re.sub(r"\band\b|(?<=\w)-(?=\d)", " ", plain)
    tokens = re.findall(r"-?[0-9]+|[a-z]+|\S", plain)
    is_number = [token[-1] in "0123456789" for token in tokens]
    numbers = [int(token) for token, flag in zip(tokens, is_number, strict=True) if flag]
    labels = [token for token, flag in zip(tokens, is_number, strict=True) if not flag]
    if not labels:
        return _from_numbers(rules, numbers, text)
    # Each label stands beside its number, all before or all after.
    if is_number not in ([True, False] * len(labels), [False, True] * len(labels)):
        raise _not_of_kind(rules, text)

    readings = _readings(rules, labels, [read_number(number, 0) for number in numbers])
    if not readings:
        raise _not_of_kind(rules, text)
    if len(readings) > 1:
        meanings = " or ".join(f"{a} in place and {b} elsewhere" for a, b in readings)
        choices = " or ".join(f"{a},{b}" for a, b in readings)
        raise InputError(f"{show(text)} can mean {meanings}; write {choices}")
    return _from_numbers(rules, readings[0], text)


def _readings(rules: Rules, labels: list[str], numbers: list[int]) -> list[tuple[int, ...]]:
    """The counts under each tradition that knows the labels. A count left unsaid is 0."""
    width = 2 if rules.feedback_kind is FeedbackKind.COUNTS else 1
    readings = []
    for tradition in _COUNT_LABELS:
        counts = {
            place: number
            for label, number in zip(labels, numbers, strict=True)
            for place in range(width)
            if label in tradition[place]
        }
        if len(counts) == len(labels):
            readings.append(tuple(counts.get(place, 0) for place in range(width)))
    return list(dict.fromkeys(readings))


def _not_of_kind(rules: Rules, given: object) -> InputError:
    return InputError(f"{show(given)} is not this game's feedback, which is {_form(rules)}")


def _form(rules: Rules) -> str:
    match rules.feedback_kind:
        case FeedbackKind.COUNTS:
            return "two counts, in place and then elsewhere, such as 1,2"
        case FeedbackKind.IN_PLACE_ONLY:
            return "one count of the symbols in place, such as 1"
        case FeedbackKind.MARKS:
            return f"{counted(rules.length, 'mark')}, each G (correct), Y (present) or B (absent)"
