"""The known wrong ways of giving feedback.

Each is stated twice: in plain Python, which is its specification, and as statements about the
secret, which let an engine ask whether any secret would explain a notebook. A `Marker` has only
the first, so it is tried only on a known secret.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple, Protocol

from nextprobe_solver.base.codes import Code
from nextprobe_solver.feedback.value import Feedback, Mark, mark_positions


class Fault(StrEnum):
    """A known mistake in a game's feedback, as a user is told of it."""

    DUPLICATES_OVERCOUNTED = "duplicates-overcounted"
    PRESENT_BEFORE_CORRECT = "present-before-correct"
    COUNTS_SWAPPED = "counts-swapped"
    ELSEWHERE_INCLUDES_IN_PLACE = "elsewhere-includes-in-place"
    PRESENT_ON_LAST_COPY = "present-on-last-copy"
    SYMBOL_COUNTED_ONCE = "symbol-counted-once"
    MARKER_IS_A_SYMBOL = "marker-is-a-symbol"
    PEGS_IN_POSITION_ORDER = "pegs-in-position-order"
    """The counts are right, so only the test kit can find this fault. A notebook cannot show it."""


class Variant(Enum):
    """One way to write a fault. An engine has the fault if one variant gives all its rows."""

    PROBE_IN_SECRET = auto()
    """Each probe symbol that is not in place is present if the secret holds it anywhere."""
    PROBE_IN_REST_OF_SECRET = auto()
    """As PROBE_IN_SECRET, but the positions that match in place are not searched."""
    SECRET_IN_PROBE = auto()
    """Each secret symbol that is not in place counts if the probe holds it anywhere."""
    SECRET_IN_REST_OF_PROBE = auto()
    """As SECRET_IN_PROBE, but the positions that match in place are not searched."""
    ONE_PASS = auto()
    """From the left, each probe symbol uses up a copy. One in place is correct even without."""
    ONE_PASS_LOSING_CORRECT = auto()
    """As ONE_PASS, but a symbol in place is absent once its copies are used up."""
    SWAPPED = auto()
    """The two counts are given in the wrong order."""
    TOTAL_AS_ELSEWHERE = auto()
    """The count elsewhere includes the symbols in place."""
    FROM_THE_RIGHT = auto()
    """The secret's spare copies go to the probe's last copies, instead of its first."""
    ONCE_IN_REST = auto()
    """Among the positions that do not match in place, each symbol is present at most once."""
    ONCE_UNLESS_CORRECT = auto()
    """As ONCE_IN_REST, but a symbol that is in place anywhere is never present."""
    SHARED_SET = auto()
    """The different symbols in common are the total, so the count elsewhere can be negative."""
    SHARED_SET_FROM_ZERO = auto()
    """As SHARED_SET, but a negative count is given as 0."""


class MarkerUse(Enum):
    """How an engine uses the marker with which it overwrites the symbols that it has matched."""

    IN_SECRET = auto()
    """It overwrites the secret's, where a probe that holds the marker then finds them again."""
    IN_PROBE = auto()
    """It overwrites the probe's that are in place, which then match the marker in the secret."""
    SKIPPED = auto()
    """It takes the marker for a symbol that is done with, so that symbol is never present."""


class Marker(NamedTuple):
    """A variant of MARKER_IS_A_SYMBOL. It changes nothing unless a code has the symbol."""

    use: MarkerUse
    symbol: int


_SHARED_SETS = Variant.SHARED_SET, Variant.SHARED_SET_FROM_ZERO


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
    Fault.PRESENT_ON_LAST_COPY: (
        "A later copy of a symbol is marked present instead of an earlier one; "
        "give out the present marks from left to right."
    ),
    Fault.SYMBOL_COUNTED_ONCE: (
        "A symbol counts only once, though both codes repeat it; count its copies instead of "
        "using a set."
    ),
    Fault.MARKER_IS_A_SYMBOL: (
        "Matched symbols are overwritten with a marker that is itself a symbol; "
        "use a marker that no code can hold, or keep a separate list of the used positions."
    ),
    Fault.PEGS_IN_POSITION_ORDER: (
        "The order of the pegs tells the player which positions they are for; "
        "return the two counts, or all the black pegs and then all the white."
    ),
}


def describe(fault: Fault) -> str:
    """Say in one sentence what goes wrong, and the cure."""
    return _DESCRIPTIONS[fault]


def misreport(
    variant: Variant | Marker, fields: Sequence[str], secret: Code, probe: Code
) -> Feedback:
    """Give the variant's feedback, with the fields of some kind."""
    if isinstance(variant, Marker):
        return _feedback_with_marker(variant, fields, secret, probe)
    if variant is Variant.FROM_THE_RIGHT:
        marks = mark_positions(secret[::-1], probe[::-1])[::-1]
    elif variant in (Variant.SWAPPED, Variant.TOTAL_AS_ELSEWHERE, *_SHARED_SETS):
        marks = mark_positions(secret, probe)
    else:
        marks = [*_marks(variant, secret, probe)]
    if "marks" in fields:
        return Feedback.from_marks(marks)
    correct = marks.count(Mark.CORRECT)
    present = marks.count(Mark.PRESENT)
    if variant in _SHARED_SETS:
        present = len({*secret} & {*probe}) - correct
        present = present if variant is Variant.SHARED_SET else max(present, 0)
    if "total" in fields:
        return Feedback(total=correct + present)
    if variant is Variant.SWAPPED:
        return Feedback(present, correct)
    if variant is Variant.TOTAL_AS_ELSEWHERE:
        return Feedback(correct, present + correct)
    return Feedback(correct, present)


def _feedback_with_marker(
    marker: Marker, fields: Sequence[str], secret: Code, probe: Code
) -> Feedback:
    """Give the feedback of an engine that overwrites matched symbols with the marker.

    It matches in two passes, as a right engine does. A total needs only the second.
    """
    use, symbol = marker
    used = symbol if use is MarkerUse.IN_SECRET else None
    left: list[int | None] = [*secret]
    marks = [Mark.ABSENT] * len(probe)
    matches = 0
    for position, played in enumerate(probe):
        if left[position] == played and "total" not in fields:
            left[position] = used
            marks[position] = Mark.CORRECT
    for position, played in enumerate(probe):
        is_correct = marks[position] == Mark.CORRECT
        if is_correct and use is not MarkerUse.IN_PROBE:
            continue
        sought = symbol if is_correct else played
        if sought in left and not (use is MarkerUse.SKIPPED and sought == symbol):
            left[left.index(sought)] = used
            matches = matches + 1
            marks[position] = max(marks[position], Mark.PRESENT)
    if "marks" in fields:
        return Feedback.from_marks(marks)
    if "total" in fields:
        return Feedback(total=matches)
    return Feedback(marks.count(Mark.CORRECT), matches)


def _marks(variant: Variant, secret: Code, probe: Code) -> Iterator[Mark]:
    """Give the marks of a variant that decides each position by a simple test."""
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
        if variant is Variant.ONCE_IN_REST:
            is_found &= not any(facing == played != other for other, facing in pairs[:position])
        elif variant is Variant.ONCE_UNLESS_CORRECT:
            is_found &= played not in probe[:position] and (played, played) not in pairs
        if hidden == played and (is_found or variant is not Variant.ONE_PASS_LOSING_CORRECT):
            yield Mark.CORRECT
        else:
            yield Mark.PRESENT if is_found else Mark.ABSENT


Statement = Any
"""A statement about the secret is a CP-SAT literal, or a bit for each listed secret.

Either is negated by `~`.
"""


class Logic(Protocol):
    """An engine's way of making statements about the secret."""

    def holds(self, position: int, symbol: int) -> Statement:
        """State that the secret has the symbol in the position."""

    def has_copy(self, symbol: int, earlier: int) -> Statement:
        """State that the secret has the symbol more than `earlier` times."""

    def any_of(self, statements: Sequence[Statement]) -> Statement:
        """State that at least one of the statements is true."""


def corrected(variant: Variant, probe: Code, feedback: Feedback) -> Feedback | None:
    """Give what a right engine would have answered, if the variant's answer tells that."""
    in_place = feedback.in_place
    elsewhere = feedback.elsewhere or 0
    length = len(probe)
    if variant is Variant.FROM_THE_RIGHT:
        marked = list(zip(probe, feedback.marks, strict=True))
        rest = {s: [m for own, m in marked if own == s and m != Mark.CORRECT] for s in probe}
        return Feedback.from_marks(m if m == Mark.CORRECT else rest[s].pop() for s, m in marked)
    if variant is Variant.SWAPPED:
        return Feedback(elsewhere, in_place)
    if variant is Variant.TOTAL_AS_ELSEWHERE:
        # A total below the count in place stands for feedback that no secret gives.
        return Feedback(in_place, elsewhere - in_place if elsewhere >= in_place else length + 1)
    return None


def tallies(
    logic: Logic, variant: Variant, probe: Code, feedback: Feedback
) -> Iterator[tuple[Sequence[Statement], int, int]]:
    """Give groups of statements, each with the least and the most that can be true of them.

    All hold if the variant gave the row. It serves the variants that cannot be `corrected`.
    """
    if variant in _SHARED_SETS:
        total = feedback.total or feedback.in_place + (feedback.elsewhere or 0)
        may_be_raised = variant is Variant.SHARED_SET_FROM_ZERO and feedback.elsewhere == 0
        shared = [logic.has_copy(symbol, 0) for symbol in sorted(set(probe))]
        yield shared, 0 if may_be_raised else total, total
    for statements, count in _position_tallies(logic, variant, probe, feedback):
        yield statements, count, count


def _position_tallies(
    logic: Logic, variant: Variant, probe: Code, feedback: Feedback
) -> Iterator[tuple[Sequence[Statement], int]]:
    """Give groups of statements about single positions, each with how many of them are true."""
    correct = []
    present = []
    for position, symbol in enumerate(probe):
        in_place = logic.holds(position, symbol)
        if variant in _SHARED_SETS:
            correct.append(in_place)
            continue
        found = _finds_match(logic, variant, probe, position)
        is_lossy = variant is Variant.ONE_PASS_LOSING_CORRECT
        correct.append(_both(logic, in_place, found) if is_lossy else in_place)
        present.append(_both(logic, ~in_place, found))
    if feedback.elsewhere is not None:
        yield correct, feedback.in_place
    if present and feedback.elsewhere is not None:
        yield present, feedback.elsewhere
    if present and feedback.total is not None:
        yield correct + present, feedback.total
    if feedback.won is not None:
        yield [logic.any_of([~each for each in correct])], int(not feedback.won)
    for position, mark in enumerate(feedback.marks):
        yield [correct[position]], int(mark == Mark.CORRECT)
        yield [present[position]], int(mark == Mark.PRESENT)


def _finds_match(logic: Logic, variant: Variant, probe: Code, position: int) -> Statement:
    """State that the variant finds a match for this position, should it not match in place."""
    symbol = probe[position]
    symbols = sorted(set(probe))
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
        case Variant.ONCE_IN_REST:
            found = _finds_match(logic, Variant.PROBE_IN_REST_OF_SECRET, probe, position)
            earlier = [place for place in range(position) if probe[place] == symbol]
            return ~logic.any_of([~found, *(~logic.holds(place, symbol) for place in earlier)])
        case Variant.ONCE_UNLESS_CORRECT:
            if symbol in probe[:position]:
                return logic.any_of([])
            own = (logic.holds(place, s) for place, s in enumerate(probe) if s == symbol)
            return ~logic.any_of([~logic.has_copy(symbol, 0), *own])
        case _:
            return logic.has_copy(symbol, probe[:position].count(symbol))


def _is_spare(logic: Logic, probe: Code, symbol: int) -> Statement:
    """State that some copy of the symbol in the probe does not match in place."""
    places = [place for place, played in enumerate(probe) if played == symbol]
    return logic.any_of([~logic.holds(place, symbol) for place in places])


def _both(logic: Logic, first: Statement, second: Statement) -> Statement:
    return ~logic.any_of([~first, ~second])
