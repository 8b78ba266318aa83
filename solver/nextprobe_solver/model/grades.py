"""The answers that judge probes: grades, and the review of a game's rows."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from nextprobe_solver.base.codes import Code
from nextprobe_solver.model.answers import Basis, Count, Status


@dataclass(frozen=True)
class Grade:
    """A grade compares a probe with the best one, which may be itself. `regret` is in probes."""

    best_probe: Code
    basis: Basis
    regret: float
    win_chance_lost: float | None = None


@dataclass(frozen=True)
class ProbeGrade:
    """The verdict on one probe that was sent for grading.

    `probe` is None if it could not be read. Only a probe that may be legal has figures.

    `reward` is the share that it keeps of the best probe's advantage over a wasted turn.
    """

    probe: Code | None
    legal: bool | None
    problem: str = ""
    grade: Grade | None = None
    bits_expected: float | None = None
    reward: float = 0.0


@dataclass(frozen=True)
class Grades:
    """The grades of some probes, in the order given, and the best probe that they are held to."""

    status: Status
    best_probe: Code
    grades: tuple[ProbeGrade, ...]


@dataclass(frozen=True)
class RowReview:
    """The review of one row. A figure that was not computed is None.

    A probe that the rules forbid has no `grade`: `problem` says why, and `best_probe` is the best
    legal probe instead of the grade's. `legal` is None where a guessed dictionary cannot tell.
    """

    was_candidate: bool
    candidates_before: Count | None = None
    candidates_after: Count | None = None
    bits_expected: float | None = None
    bits_gained: float | None = None
    grade: Grade | None = None
    legal: bool | None = None
    problem: str = ""
    best_probe: Code | None = None
    plausible_before: int | None = None
    plausible_after: int | None = None
    luck: float | None = None
    """The further probes expected after this probe, less those expected after its feedback."""


@dataclass(frozen=True)
class Review:
    """A review has one entry in `rows` for each row of the notebook."""

    status: Status
    rows: tuple[RowReview, ...]
    expected_probes: float | None = None
    """A won game took these, which were expected at the start, plus the regret, less the luck."""

    @property
    def total_regret(self) -> float | None:
        return _total(row.grade.regret for row in self.rows if row.grade)

    @property
    def total_luck(self) -> float | None:
        return _total(row.luck for row in self.rows)

    @property
    def total_win_chance_lost(self) -> float | None:
        return _total(row.grade.win_chance_lost for row in self.rows if row.grade)


def _total(figures: Iterable[float | None]) -> float | None:
    """Add up the figures that are known, or give None if none is."""
    known = [figure for figure in figures if figure is not None]
    return math.fsum(known) if known else None
