"""Feedback as a value, and the matching of symbols on which the usual kinds are built."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import total_ordering
from typing import Any, Self

from nextprobe_solver.base.codes import Code

COUNT_FIELDS = "in_place", "elsewhere", "total"
UNKNOWN = -1
"""Among custom `values`, or the digits of any marks, this is one that a player did not note."""


class Mark(IntEnum):
    ABSENT = 0
    PRESENT = 1
    CORRECT = 2
    UNKNOWN = 3
    """A player did not note the mark. No game gives this."""


@total_ordering
@dataclass(frozen=True)
class Feedback:
    """A game's answer to a probe. Each kind sets only its own fields.

    Under a kind that does not tell how many symbols are in place, `in_place` is 0, unless the
    rest of the feedback tells a win.
    """

    in_place: int = 0
    elsewhere: int | None = None
    marks: tuple[Mark, ...] = ()
    total: int | None = None
    won: bool | None = None
    """Whether the probe was the secret. It is set only where the other fields cannot tell."""
    unknown: tuple[str, ...] = ()
    """These fields are counts that a player did not note. Each of them holds 0."""
    values: tuple[int, ...] = ()
    """Under custom feedback, these are each position's mark as an index, or the counts."""
    names: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """If `values` are marks, they have these names."""
    sentence: str = field(default="", compare=False, repr=False)
    """The counts were read from these words, so a notebook shows them for the player to check."""

    @classmethod
    def from_marks(cls, marks: Iterable[Mark]) -> Self:
        marks = tuple(marks)
        return cls(marks.count(Mark.CORRECT), marks=marks)

    def __lt__(self, other: "Feedback") -> bool:
        return self._order < other._order if isinstance(other, Feedback) else NotImplemented

    @property
    def _order(self) -> tuple[Any, ...]:
        """The fields as they compare, since a win may set `won` where other feedback does not."""
        elsewhere, total, won = (
            -1 if n is None else n for n in (self.elsewhere, self.total, self.won)
        )
        return self.in_place, elsewhere, self.marks, total, self.values, won, self.unknown

    def __str__(self) -> str:
        if self.marks:
            text = "".join("BYG?"[mark] for mark in self.marks)
        elif self.names:
            names = ("?" if each == UNKNOWN else self.names[each] for each in self.values)
            text = separator_of(self.names).join(names)
        elif self.values:
            text = ",".join("?" if each == UNKNOWN else str(each) for each in self.values)
        else:
            text = ",".join(
                "?" if name in self.unknown else str(count)
                for name, count in counts_of(self).items()
            )
        return text if self.won is None else f"{text},{'won' if self.won else 'not-won'}"


def separator_of(names: Iterable[str]) -> str:
    """Give what stands between marks with these names in text."""
    return "" if all(len(name) == 1 for name in names) else " "


def values_of(feedback: Feedback) -> tuple[int, ...]:
    """Give whole feedback of any kind as numbers: a mark for each position, or the counts."""
    return feedback.values or feedback.marks or tuple(counts_of(feedback).values())


def counts_of(feedback: Feedback) -> dict[str, int]:
    """Return the counts that are set, by the names of their fields."""
    counts = {name: getattr(feedback, name) for name in COUNT_FIELDS}
    if feedback.total is not None and not feedback.in_place:
        del counts["in_place"]
    return {name: count for name, count in counts.items() if count is not None}


def is_partial(feedback: Feedback) -> bool:
    """Say whether some count or mark was not noted."""
    return bool(feedback.unknown) or Mark.UNKNOWN in feedback.marks or UNKNOWN in feedback.values


def agrees(actual: Feedback, given: Feedback) -> bool:
    """Say whether the known counts and marks of `given` are those of `actual`."""
    if given.values:
        pairs = zip(actual.values, given.values, strict=True)
        return all(own in (value, UNKNOWN) for value, own in pairs)
    if given.marks:
        return all(
            own in (mark, Mark.UNKNOWN) for mark, own in zip(actual.marks, given.marks, strict=True)
        )
    return all(
        getattr(actual, name) == getattr(given, name)
        for name in COUNT_FIELDS
        if name not in given.unknown
    )


def mark_positions(secret: Code, probe: Code) -> list[Mark]:
    """Mark each position of the probe as correct, present or absent.

    The symbols in place are matched first. Each other copy in the secret then marks one more
    position, from the left.
    """
    pairs = list(zip(secret, probe, strict=True))
    unmatched = [hidden for hidden, played in pairs if hidden != played]
    marks = []
    for hidden, played in pairs:
        if hidden == played:
            marks.append(Mark.CORRECT)
        elif played in unmatched:
            unmatched.remove(played)
            marks.append(Mark.PRESENT)
        else:
            marks.append(Mark.ABSENT)
    return marks
