"""Feedback that a game states as data: a mark for each position, or counts of positions.

Each mark or count has a statement about one position. Those arrive here as tables of their truth.
"""

import re
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, product
from typing import Any

import numpy as np

from nextprobe_solver.base.codes import Array, Code
from nextprobe_solver.base.errors import InputError, counted, show, within
from nextprobe_solver.base.values import is_integer, read_number
from nextprobe_solver.feedback.description import (
    CountDescription,
    FeedbackDescription,
    MarkDescription,
)
from nextprobe_solver.feedback.mark_names import name_key, read_names
from nextprobe_solver.feedback.marking import MarkingRule
from nextprobe_solver.feedback.rule import Condition, FeedbackRule, Packing
from nextprobe_solver.feedback.value import UNKNOWN, Feedback, separator_of

MAX_OUTCOMES = 3**32
"""The kernels can pack this many feedbacks, which is as many as Wordle's marks can come to."""

_MOST_LISTED = 1 << 12
"""With more packed feedbacks than this, those that can occur are not told from the others."""
_MOST_SUMMED = 8
"""With more counts than this, no sum of several is tried as the count out of place."""


@dataclass(frozen=True)
class FeedbackTerm:
    """A mark or a count. Two are equal if they have the same name and hold in the same cases."""

    name: str
    when: str = field(compare=False)
    """This is the statement, which needs none of the game's aliases. A last mark may have none."""
    truth: bytes = field(repr=False)
    """This has a bit for each position, played symbol and hidden symbol, in that order."""


@dataclass(frozen=True)
class CustomFeedback:
    """A game's own feedback. It has either marks or counts."""

    length: int = field(repr=False)
    alphabet_size: int = field(repr=False)
    marks: tuple[FeedbackTerm, ...] = ()
    counts: tuple[FeedbackTerm, ...] = ()

    def __getstate__(self) -> dict[str, Any]:
        """Leave the rule's tables out of a pickle."""
        return {name: value for name, value in vars(self).items() if name != "rule"}

    @cached_property
    def rule(self) -> FeedbackRule:
        kind = CustomMarks if self.marks else CustomCounts
        return kind(self.marks or self.counts, self.length, self.alphabet_size)

    def as_given(self) -> dict[str, list[dict[str, str]]]:
        """Write it as a request or a game file gives it."""
        terms = [{"name": each.name, "when": each.when} for each in self.marks or self.counts]
        return {"marks" if self.marks else "counts": terms}


class _CustomRule(FeedbackRule):
    """What custom marks and counts have in common.

    A *cell* is a position with a played and a hidden symbol. Each adds its own term to the packed
    feedback, so the terms tell which symmetries hold and whether a win can be told.
    """

    fields = ("values",)

    def __init__(self, terms: tuple[FeedbackTerm, ...], length: int, size: int) -> None:
        self._terms = terms
        self._names = tuple(each.name for each in terms)
        self._length = length
        self._shape = length, size, size
        self._is_in_place = np.broadcast_to(np.eye(size, dtype=np.bool_), self._shape)

    def _truth_of(self, term: FeedbackTerm) -> Array:
        bits = np.unpackbits(np.frombuffer(term.truth, np.uint8), count=self._is_in_place.size)
        return bits.view(np.bool_).reshape(self._shape)

    def _examine(self, cells: Array) -> None:
        """Find what the feedback keeps, from a number for each cell that stands for its answer."""
        in_place = cells[self._is_in_place]
        is_steady = bool((in_place == in_place[0]).all())
        self._winning_cell = int(in_place[0]) if is_steady else None
        self.tells_win = is_steady and not (cells[~self._is_in_place] == in_place[0]).any()
        by_equality = np.where(self._is_in_place, cells[:, :1, :1], cells[:, :1, -1:])
        self.may_rename_symbols = bool((cells == by_equality).all())

    @abstractmethod
    def _feedback(self, values: tuple[int, ...]) -> Feedback:
        """Make feedback of valid values, with what they imply of the count in place."""

    @abstractmethod
    def _from_values(self, values: Sequence[object], given: object) -> Feedback:
        """Check the values of a Feedback."""

    def checked(self, feedback: Feedback, length: int) -> Feedback:
        has_others = feedback.marks or (feedback.elsewhere, feedback.total) != (None, None)
        if feedback.values and not has_others:
            with within("values"):
                checked = self._from_values(feedback.values, list(feedback.values))
            if feedback.in_place in (0, checked.in_place):
                return checked
        raise InputError(f"give only values or text; this game's feedback is {self.form(length)}")

    def from_numbers(self, numbers: Sequence[object], length: int, given: object) -> Feedback:
        return self._from_values(numbers, given)


class CustomMarks(_CustomRule, MarkingRule):
    """Each position gets the first mark whose statement holds there."""

    may_move_positions = False  # A move that keeps a row's probe need not keep its marks.

    def __init__(self, terms: tuple[FeedbackTerm, ...], length: int, size: int) -> None:
        super().__init__(terms, length, size)
        self._keys = tuple(map(name_key, self._names))
        self._marks = np.full(self._shape, len(terms) - 1, np.uint8)
        for index in reversed(range(len(terms) - 1)):
            self._marks[self._truth_of(terms[index])] = index
        self._examine(self._marks)
        self.tells_in_place = self.tells_win
        # Where one mark tells a symbol in place, it is the highest digit, so a win is the largest.
        highest = self._winning_cell if self.tells_win else None
        self.base = len(terms)
        self._by_digit = sorted(range(self.base), key=lambda mark: mark == highest)
        self._digits = [self._by_digit.index(mark) for mark in range(self.base)]

    def compare(self, secret: Code, probe: Code) -> Feedback:
        cells = zip(range(self._length), probe, secret, strict=True)
        return self._feedback(tuple(map(self._marks.item, cells)))

    def encode(self, probe: Code, feedback: Feedback) -> Iterable[Condition]:
        for position, (played, mark) in enumerate(zip(probe, feedback.values, strict=True)):
            fits = self._marks[position, played] == mark
            if mark != UNKNOWN and not fits.all():
                symbols = np.flatnonzero(fits).tolist()
                yield Condition(1, 1, holds=tuple((position, symbol) for symbol in symbols))

    def packing(self, length: int, alphabet_size: int) -> Packing:
        return self._packing

    @cached_property
    def _packing(self) -> Packing:
        length = self._length
        base = self.base
        powers = base ** np.arange(length - 1, -1, -1)
        pairs = np.array(self._digits)[self._marks] * powers[:, None, None]
        return Packing(win=base**length - self.tells_win, pairs=pairs)

    def digits(self, feedback: Feedback) -> tuple[int, ...]:
        return tuple(n if n == UNKNOWN else self._digits[n] for n in feedback.values)

    def from_digits(self, digits: Iterable[int]) -> Feedback:
        return self._feedback(tuple(n if n == UNKNOWN else self._by_digit[n] for n in digits))

    def why_impossible(
        self, probe: Code, feedback: Feedback, alphabet: Sequence[str], is_distinct: bool
    ) -> str | None:
        for position, (played, mark) in enumerate(zip(probe, feedback.values, strict=True)):
            if mark != UNKNOWN and mark not in self._marks[position, played]:
                place = f"{alphabet[played]} in position {position + 1}"
                return f"no symbol of a secret gives {place} the mark {self._names[mark]}"
        return None

    def form(self, length: int) -> str:
        return f"{counted(length, 'mark')}, each {', '.join(self._names[:-1])} or {self._names[-1]}"

    def describe(self, length: int) -> FeedbackDescription:
        meanings = [f"if {each.when}" for each in self._terms[:-1]] + ["otherwise"]
        marks = tuple(map(MarkDescription, self._names, self._names, meanings))
        listed = "; ".join(f"{each.text} {each.meaning}" for each in marks)
        return FeedbackDescription(
            f"a mark for each position, the first that fits the symbols there: {listed}",
            separator=separator_of(self._names),
            marks=marks,
            win=() if self._winning_cell is None else (self._winning_cell,) * length,
            needs_won=not self.tells_win,
        )

    def from_plain(self, plain: str, length: int, given: object) -> Feedback:
        """Tell `won` from marks with the names W, O and N by the number of the marks."""
        endings = ("", None), ("won", True), (r"not[ _-]?won", False)
        for ending, won in endings:
            if found := re.fullmatch(f"(.*){ending}", plain):
                marks = read_names(found[1].casefold(), self._keys)
                if marks is not None and len(marks) == length:
                    return replace(self._feedback(marks), won=won)
        return super().from_plain(plain, length, given)

    def from_text(self, plain: str, length: int, given: object) -> Feedback:
        marks = read_names(plain.casefold(), self._keys)
        # The clients send a list of indices as words. A run such as 21002 is more likely Wordle's.
        if marks is None and not self._has_numerals and len(plain.split()) == length:
            marks = _read_numbers(plain.split())
        if marks is None:
            raise self.not_of_kind(given, length)
        return self._from_values(marks, given)

    def from_numbers(self, numbers: Sequence[object], length: int, given: object) -> Feedback:
        """Read indices, unless the marks have numbers for names, which a list then means."""
        if self._has_numerals and len(numbers) == length and all(map(is_integer, numbers)):
            return self.from_text(" ".join(map(str, numbers)), length, given)
        return self._from_values(numbers, given)

    @property
    def _has_numerals(self) -> bool:
        return any(char.isdigit() for key in self._keys for char in key)

    def _from_values(self, values: Sequence[object], given: object) -> Feedback:
        if len(values) != self._length:
            raise InputError(
                f"{show(given)} has {counted(len(values), 'mark')}, "
                f"but the game's length is {self._length}; give {self.form(self._length)}"
            )
        return self._feedback(tuple(_read_value(each, len(self._terms) - 1) for each in values))

    def _feedback(self, values: tuple[int, ...]) -> Feedback:
        in_place = values.count(self._winning_cell) if self.tells_win else 0
        unknown = ("in_place",) if UNKNOWN in values else ()
        return Feedback(in_place, unknown=unknown, values=values, names=self._names)


class CustomCounts(_CustomRule):
    """Each count is the number of positions where its statement holds."""

    needs_relaxation = True

    def __init__(self, terms: tuple[FeedbackTerm, ...], length: int, size: int) -> None:
        super().__init__(terms, length, size)
        self._truths = [self._truth_of(each) for each in terms]
        self._pairs = np.zeros(self._shape, np.int64)
        for truth in self._truths:
            self._pairs = self._pairs * (length + 1) + truth
        self._examine(self._pairs)
        self.may_move_positions = bool((self._pairs == self._pairs[0]).all())
        self._win = tuple(length * truth.item(0) for truth in self._truths)
        self._in_place = self._find_count_in_place() if self.tells_win else None
        self._out_of_place = self._find_counts_out_of_place() if self.tells_win else ()
        self.tells_in_place = self._in_place is not None or bool(self._out_of_place)

    def _find_count_in_place(self) -> int | None:
        same = (i for i, truth in enumerate(self._truths) if (truth == self._is_in_place).all())
        return next(same, None)

    def _find_counts_out_of_place(self) -> tuple[int, ...]:
        """Find counts that add up to the symbols out of place, as higher and lower do."""
        base = self._length + 1
        places = range(len(self._terms))
        cells = np.unique(self._pairs[~self._is_in_place])
        truths = [cells // base**place % base for place in reversed(places)]
        usable = [place for place in places if not self._win[place]]
        for count in range(1, 1 + (len(usable) if len(usable) <= _MOST_SUMMED else 1)):
            for some in combinations(usable, count):
                if np.all(sum(truths[place] for place in some) == 1):
                    return some
        return ()

    def compare(self, secret: Code, probe: Code) -> Feedback:
        cells = list(zip(range(self._length), probe, secret, strict=True))
        return self._feedback(tuple(sum(map(truth.item, cells)) for truth in self._truths))

    def encode(self, probe: Code, feedback: Feedback) -> Iterable[Condition]:
        for truth, count in zip(self._truths, feedback.values, strict=True):
            if count != UNKNOWN:
                cells = np.argwhere(truth[range(len(probe)), probe]).tolist()
                yield Condition(count, count, holds=tuple((at, symbol) for at, symbol in cells))

    def packing(self, length: int, alphabet_size: int) -> Packing:
        return Packing(win=self._packed_win, pairs=self._pairs)

    @cached_property
    def _packed_win(self) -> int:
        return int(self._pairs.max(axis=(1, 2)).sum()) + 1

    def number(self, feedback: Feedback, length: int) -> int:
        if self.tells_win and feedback.values == self._win:
            return self._packed_win
        number = 0
        for count in feedback.values:
            number = number * (length + 1) + count
        return number if max(feedback.values) <= length and number < self._packed_win else -1

    def outcomes(self, length: int, alphabet_size: int) -> Sequence[int]:
        if self._packed_win > _MOST_LISTED:
            return range(self._packed_win + 1)
        return self._reachable

    @cached_property
    def _reachable(self) -> list[int]:
        sums = np.zeros(1, np.int64)
        for cells in self._pairs:
            sums = np.unique(np.add.outer(sums, np.unique(cells)))
        return sorted({0, *sums.tolist(), self._packed_win})

    def every_feedback(self, length: int) -> Iterable[Feedback]:
        return map(self._feedback, product(range(length + 1), repeat=len(self._terms)))

    def why_impossible(
        self, probe: Code, feedback: Feedback, alphabet: Sequence[str], is_distinct: bool
    ) -> str | None:
        for name, truth, count in zip(self._names, self._truths, feedback.values, strict=True):
            cells = truth[range(len(probe)), probe]
            least = int(cells.all(axis=1).sum())
            most = int(cells.any(axis=1).sum())
            if count != UNKNOWN and not least <= count <= most:
                bound = f"at most {most}" if count > most else f"at least {least}"
                return f"for this probe the count {name} is {bound}, not {count}"
        return None

    def form(self, length: int) -> str:
        if len(self._names) == 1:
            return f"one count, of {self._names[0]}, such as 1"
        example = ",".join("1" + "0" * (len(self._names) - 1))
        return f"{len(self._names)} counts, {', then '.join(self._names)}, such as {example}"

    def describe(self, length: int) -> FeedbackDescription:
        counts = tuple(
            CountDescription(each.name, f"how many positions have {each.when}", length)
            for each in self._terms
        )
        return FeedbackDescription(
            ", then ".join(f"{each.meaning} ({each.name})" for each in counts),
            separator=",",
            counts=counts,
            win=() if self._winning_cell is None else self._win,
            needs_won=not self.tells_win,
        )

    def from_text(self, plain: str, length: int, given: object) -> Feedback:
        """Read the numbers in order, or in any order if each stands beside its name."""
        words = re.sub(r"\band\b|=", " ", plain.casefold()).split()
        if len(words) == 2 * len(self._names):
            keys = [name_key(name) for name in self._names]
            for names, numbers in (words[::2], words[1::2]), (words[1::2], words[::2]):
                if sorted(names) == sorted(keys):
                    words = [numbers[names.index(key)] for key in keys]
                    break
        if (counts := _read_numbers(words)) is None:
            raise self.not_of_kind(given, length)
        return self._from_values(counts, given)

    def _from_values(self, values: Sequence[object], given: object) -> Feedback:
        if len(values) != len(self._terms):
            raise self.not_of_kind(given, self._length)
        return self._feedback(tuple(map(_read_value, values)))

    def _feedback(self, values: tuple[int, ...]) -> Feedback:
        out_of_place = [values[place] for place in self._out_of_place]
        in_place: int | None = None
        if self._in_place is not None and values[self._in_place] != UNKNOWN:
            in_place = values[self._in_place]
        elif out_of_place and UNKNOWN not in out_of_place:
            in_place = max(self._length - sum(out_of_place), 0)
        elif self.tells_win and values == self._win:
            in_place = self._length
        is_hidden = in_place is None and UNKNOWN in values
        may_win = all(own in (won, UNKNOWN) for own, won in zip(values, self._win, strict=True))
        if in_place is None or (in_place == self._length and not may_win):
            in_place = 0  # Counts that no secret gives must not pass for a win.
        return Feedback(in_place, unknown=("in_place",) * is_hidden, values=values)


def _read_numbers(words: Sequence[str]) -> tuple[int, ...] | None:
    if not all(re.fullmatch(r"[0-9]{1,9}|\?", word) for word in words):
        return None
    return tuple(UNKNOWN if word == "?" else int(word) for word in words)


def _read_value(value: Any, most: int | None = None) -> int:
    if value == "?" if isinstance(value, str) else is_integer(value) and value == UNKNOWN:
        return UNKNOWN
    return read_number(value, 0) if most is None else read_number(value, 0, most)
