"""The known wrong ways of giving feedback.

Each is stated twice: in plain Python, which is its specification, and as statements about the
secret, which let an engine ask whether any secret would explain a notebook.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, StrEnum, auto
from typing import Any, Protocol

from nextprobe_solver.base.codes import Code
from nextprobe_solver.feedback.value import Feedback, Mark, mark_positions


class Fault(StrEnum):
    DUPLICATES_OVERCOUNTED = "duplicates-overcounted"
    PRESENT_BEFORE_CORRECT = "present-before-correct"
    COUNTS_SWAPPED = "counts-swapped"
    ELSEWHERE_INCLUDES_IN_PLACE = "elsewhere-includes-in-place"


class Variant(Enum):
    """One way to write a fault. An engine has the fault if one variant gives all its rows."""

    PROBE_IN_SECRET = auto()
    """Each probe symbol that is not in place is present if the secret holds it anywhere."""
    PROBE_IN_REST_OF_SECRET = auto()
    """This is the same, but the positions that match in place are not searched."""
    SECRET_IN_PROBE = auto()
    """Each secret symbol that is not in place counts if the probe holds it anywhere."""
    SECRET_IN_REST_OF_PROBE = auto()
    """This is the same, but the positions that match in place are not searched."""
    ONE_PASS = auto()
    """From the left, each probe symbol uses up a copy. One in place is correct even without."""
    ONE_PASS_LOSING_CORRECT = auto()
    """This is the same, but a symbol in place is absent once its copies are used up."""
    SWAPPED = auto()
    TOTAL_AS_ELSEWHERE = auto()


_DESCRIPTIONS = {
    Fault.DUPLICATES_OVERCOUNTED: (
        "One copy of a symbol is matched several times; use each copy up once it is matched."
    ),
    Fault.PRESENT_BEFORE_CORRECT: (
        "A symbol out of place takes a copy that a later symbol matches in place; "
        "set all the matches in place aside first, and look for the rest in a second pass."
    ),
    Fault.COUNTS_SWAPPED: (
        "The two counts are swapped; give the count in place first and the count elsewhere second."
    ),
    Fault.ELSEWHERE_INCLUDES_IN_PLACE: (
        "The count elsewhere includes the symbols in place; subtract the count in place from it."
    ),
}


def describe(fault: Fault) -> str:
    """Say in one sentence what goes wrong, and the cure."""
    return _DESCRIPTIONS[fault]


def misreport(variant: Variant, fields: Sequence[str], secret: Code, probe: Code) -> Feedback:
    """Give the variant's feedback, with the fields of some kind."""
    is_misread = variant in (Variant.SWAPPED, Variant.TOTAL_AS_ELSEWHERE)
    marks = mark_positions(secret, probe) if is_misread else [*_marks(variant, secret, probe)]
    if "marks" in fields:
        return Feedback.from_marks(marks)
    correct, present = marks.count(Mark.CORRECT), marks.count(Mark.PRESENT)
    if "total" in fields:
        return Feedback(total=correct + present)
    if variant is Variant.SWAPPED:
        return Feedback(present, correct)
    return Feedback(correct, present + correct * (variant is Variant.TOTAL_AS_ELSEWHERE))


def _marks(variant: Variant, secret: Code, probe: Code) -> Iterator[Mark]:
    if variant in (Variant.SECRET_IN_PROBE, Variant.SECRET_IN_REST_OF_PROBE):
        secret, probe = probe, secret
    pairs = list(zip(secret, probe, strict=True))
    for position, (hidden, played) in enumerate(pairs):
        if variant in (Variant.PROBE_IN_SECRET, Variant.SECRET_IN_PROBE):
            is_found = played in secret
        elif variant in (Variant.ONE_PASS, Variant.ONE_PASS_LOSING_CORRECT):
            is_found = secret.count(played) > probe[:position].count(played)
        else:
            is_found = any(other == played != facing for other, facing in pairs)
        if hidden == played and (is_found or variant is not Variant.ONE_PASS_LOSING_CORRECT):
            yield Mark.CORRECT
        else:
            yield Mark.PRESENT if is_found else Mark.ABSENT


Statement = Any
"""A statement about the secret is a CP-SAT literal, or a Boolean for each listed secret.

Either is negated by `~`.
"""


class Logic(Protocol):
    """An engine's way of making statements about the secret."""

    def holds(self, position: int, symbol: int) -> Statement: ...

    def has_copy(self, symbol: int, earlier: int) -> Statement:
        """State that the secret has the symbol more than `earlier` times."""

    def any_of(self, statements: Sequence[Statement]) -> Statement: ...


def corrected(variant: Variant, feedback: Feedback, length: int) -> Feedback | None:
    """Give what a right engine would have answered, if the variant only misreports the counts."""
    in_place, elsewhere = feedback.in_place, feedback.elsewhere or 0
    if variant is Variant.SWAPPED:
        return Feedback(elsewhere, in_place)
    if variant is Variant.TOTAL_AS_ELSEWHERE:
        # A total below the count in place stands for feedback that no secret gives.
        return Feedback(in_place, elsewhere - in_place if elsewhere >= in_place else length + 1)
    return None


def tallies(
    logic: Logic, variant: Variant, probe: Code, feedback: Feedback
) -> Iterator[tuple[Sequence[Statement], int]]:
    """Give groups of statements, and how many of each are true if the variant gave the row.

    It serves the variants that cannot be `corrected`.
    """
    correct, present = [], []
    for position, symbol in enumerate(probe):
        in_place, found = logic.holds(position, symbol), _found(logic, variant, probe, position)
        is_lossy = variant is Variant.ONE_PASS_LOSING_CORRECT
        correct.append(_both(logic, in_place, found) if is_lossy else in_place)
        present.append(_both(logic, ~in_place, found))
    if feedback.elsewhere is not None:
        yield correct, feedback.in_place
        yield present, feedback.elsewhere
    if feedback.total is not None:
        yield correct + present, feedback.total
    if feedback.won is not None:
        yield [logic.any_of([~each for each in correct])], int(not feedback.won)
    for position, mark in enumerate(feedback.marks):
        yield [correct[position]], int(mark == Mark.CORRECT)
        yield [present[position]], int(mark == Mark.PRESENT)


def _found(logic: Logic, variant: Variant, probe: Code, position: int) -> Statement:
    """State that the variant finds a match for this position, should it not match in place."""
    symbol, symbols = probe[position], sorted(set(probe))
    match variant:
        case Variant.PROBE_IN_SECRET:
            return logic.has_copy(symbol, 0)
        case Variant.PROBE_IN_REST_OF_SECRET:
            others = [place for place, played in enumerate(probe) if played != symbol]
            return logic.any_of([logic.holds(place, symbol) for place in others])
        case Variant.SECRET_IN_PROBE:
            return logic.any_of([logic.holds(position, played) for played in symbols])
        case Variant.SECRET_IN_REST_OF_PROBE:
            spares = (_is_spare(logic, probe, played) for played in symbols)
            held = (logic.holds(position, played) for played in symbols)
            return logic.any_of([_both(logic, *pair) for pair in zip(held, spares, strict=True)])
        case _:
            return logic.has_copy(symbol, probe[:position].count(symbol))


def _is_spare(logic: Logic, probe: Code, symbol: int) -> Statement:
    """State that some copy of the symbol in the probe does not match in place."""
    places = [place for place, played in enumerate(probe) if played == symbol]
    return logic.any_of([~logic.holds(place, symbol) for place in places])


def _both(logic: Logic, first: Statement, second: Statement) -> Statement:
    return ~logic.any_of([~first, ~second])
