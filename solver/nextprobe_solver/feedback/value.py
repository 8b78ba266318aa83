"""Feedback as a value, and the matching of symbols on which the usual kinds are built."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Self

from nextprobe_solver.base.codes import Code

COUNT_FIELDS = "in_place", "elsewhere", "total"


class Mark(IntEnum):
    ABSENT = 0
    PRESENT = 1
    CORRECT = 2
    UNKNOWN = 3
    """A player did not note the mark. No game gives this."""


@dataclass(frozen=True, order=True)
class Feedback:
    """A game's answer to a probe. Each kind sets only its own fields.

    Under a kind that does not tell how many symbols are in place, `in_place` is 0.
    """

    in_place: int = 0
    elsewhere: int | None = None
    marks: tuple[Mark, ...] = ()
    total: int | None = None
    won: bool | None = None
    """Whether the probe was the secret. It is set only where the other fields cannot tell."""
    unknown: tuple[str, ...] = ()
    """These fields are counts that a player did not note. Each of them holds 0."""

    @classmethod
    def from_marks(cls, marks: Iterable[Mark]) -> Self:
        marks = tuple(marks)
        return cls(marks.count(Mark.CORRECT), marks=marks)

    def __str__(self) -> str:
        if self.marks:
            text = "".join("BYG?"[mark] for mark in self.marks)
        else:
            text = ",".join(
                "?" if name in self.unknown else str(count)
                for name, count in counts_of(self).items()
            )
        return text if self.won is None else f"{text},{'won' if self.won else 'not-won'}"


def counts_of(feedback: Feedback) -> dict[str, int]:
    """Return the counts that are set, by the names of their fields."""
    counts = {name: getattr(feedback, name) for name in COUNT_FIELDS}
    if feedback.total is not None and not feedback.in_place:
        del counts["in_place"]
    return {name: count for name, count in counts.items() if count is not None}


def is_partial(feedback: Feedback) -> bool:
    """Say whether some count or mark was not noted."""
    return bool(feedback.unknown) or Mark.UNKNOWN in feedback.marks


def agrees(actual: Feedback, given: Feedback) -> bool:
    """Say whether the known counts and marks of `given` are those of `actual`."""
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
