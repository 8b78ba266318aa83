"""The plain feedback function: the specification that every engine is tested against."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Self

from nextprobe_solver.game.rules import Code, FeedbackKind, Rules


class Mark(IntEnum):
    ABSENT = 0
    PRESENT = 1
    CORRECT = 2


@dataclass(frozen=True, order=True)
class Feedback:
    """A game's answer to a probe. Every kind sets `in_place`; only its own kind sets the rest."""

    in_place: int
    elsewhere: int | None = None
    marks: tuple[Mark, ...] = ()

    @classmethod
    def from_marks(cls, marks: Iterable[Mark]) -> Self:
        marks = tuple(marks)
        return cls(marks.count(Mark.CORRECT), marks=marks)

    def __str__(self) -> str:
        if self.marks:
            return "".join("BYG"[mark] for mark in self.marks)
        if self.elsewhere is None:
            return str(self.in_place)
        return f"{self.in_place},{self.elsewhere}"


def compute_feedback(kind: FeedbackKind, secret: Code, probe: Code) -> Feedback:
    marks = _mark_positions(secret, probe)
    match kind:
        case FeedbackKind.COUNTS:
            return Feedback(marks.count(Mark.CORRECT), marks.count(Mark.PRESENT))
        case FeedbackKind.IN_PLACE_ONLY:
            return Feedback(marks.count(Mark.CORRECT))
        case FeedbackKind.MARKS:
            return Feedback.from_marks(marks)


def _mark_positions(secret: Code, probe: Code) -> list[Mark]:
    """Exact matches go first; each other copy in the secret then marks one more, left to right."""
    pairs = list(zip(secret, probe, strict=True))
    unmatched = Counter(hidden for hidden, played in pairs if hidden != played)
    marks = []
    for hidden, played in pairs:
        if hidden == played:
            marks.append(Mark.CORRECT)
        elif unmatched[played]:
            unmatched[played] -= 1
            marks.append(Mark.PRESENT)
        else:
            marks.append(Mark.ABSENT)
    return marks


def pack_feedback(rules: Rules, feedback: Feedback) -> int:
    """Feedback as one number: the marks in base 3, or the counts in base length + 1.

    Counts that add up to more than the length are -1.
    """
    if rules.feedback_kind is FeedbackKind.MARKS:
        return int("".join(str(mark.value) for mark in feedback.marks), 3)
    if feedback.in_place + (feedback.elsewhere or 0) > rules.length:
        return -1
    if feedback.elsewhere is None:
        return feedback.in_place
    return feedback.in_place * (rules.length + 1) + feedback.elsewhere
