"""Describes a kind of feedback, so that a front can draw and edit it without knowing the kind."""

from dataclasses import dataclass

from nextprobe_solver.feedback.value import Mark


@dataclass(frozen=True)
class MarkDescription:
    """One of the marks that a position can get."""

    name: str
    text: str
    """This stands for the mark in the feedback's text."""
    meaning: str
    """This says when a position gets the mark, and follows its text in a sentence."""
    mark: Mark | None = None
    """It is this one of Wordle's marks, if any."""


@dataclass(frozen=True)
class CountDescription:
    """One of the numbers that make up the feedback."""

    name: str
    meaning: str
    most: int


@dataclass(frozen=True)
class FeedbackDescription:
    """Feedback is a list of *values*: an index in `marks` for each position, or the `counts`."""

    summary: str
    """This ends the sentence "A probe is answered with"."""
    separator: str
    """This stands between the values in the feedback's text."""
    marks: tuple[MarkDescription, ...] = ()
    counts: tuple[CountDescription, ...] = ()
    win: tuple[int, ...] = ()
    """A win has these values. There are none if they depend on the probe."""
    needs_won: bool = False
    """Whether a row that does not win can have the values of a win."""
