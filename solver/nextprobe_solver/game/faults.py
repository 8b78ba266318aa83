"""The known wrong ways of giving feedback, in plain Python: the specification of each."""

from collections.abc import Iterator
from enum import Enum, StrEnum, auto

from nextprobe_solver.game.feedback import Feedback, Mark, compute_feedback
from nextprobe_solver.game.rules import Code, FeedbackKind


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
    """The same, but the positions that match in place are not searched."""
    SECRET_IN_PROBE = auto()
    """Each secret symbol that is not in place counts if the probe holds it anywhere."""
    SECRET_IN_REST_OF_PROBE = auto()
    """The same, but the positions that match in place are not searched."""
    ONE_PASS = auto()
    """From the left, each probe symbol uses up a copy. One in place is correct even without."""
    ONE_PASS_LOSING_CORRECT = auto()
    """The same, but a symbol in place is absent once its copies are used up."""
    SWAPPED = auto()
    TOTAL_AS_ELSEWHERE = auto()


_VARIANTS = {
    (Fault.DUPLICATES_OVERCOUNTED, FeedbackKind.MARKS): (
        Variant.PROBE_IN_SECRET,
        Variant.PROBE_IN_REST_OF_SECRET,
    ),
    (Fault.DUPLICATES_OVERCOUNTED, FeedbackKind.COUNTS): (
        Variant.PROBE_IN_SECRET,
        Variant.PROBE_IN_REST_OF_SECRET,
        Variant.SECRET_IN_PROBE,
        Variant.SECRET_IN_REST_OF_PROBE,
    ),
    **{
        (Fault.PRESENT_BEFORE_CORRECT, kind): (Variant.ONE_PASS, Variant.ONE_PASS_LOSING_CORRECT)
        for kind in (FeedbackKind.MARKS, FeedbackKind.COUNTS)
    },
    (Fault.COUNTS_SWAPPED, FeedbackKind.COUNTS): (Variant.SWAPPED,),
    (Fault.ELSEWHERE_INCLUDES_IN_PLACE, FeedbackKind.COUNTS): (Variant.TOTAL_AS_ELSEWHERE,),
}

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
    """One sentence: what goes wrong, and the cure."""
    return _DESCRIPTIONS[fault]


def variants_of(fault: Fault, kind: FeedbackKind) -> tuple[Variant, ...]:
    """In a fixed order, and empty where the fault does not apply to this kind of feedback."""
    return _VARIANTS.get((fault, kind), ())


def faulty_feedbacks(
    fault: Fault, kind: FeedbackKind, secret: Code, probe: Code
) -> tuple[Feedback, ...]:
    """What each of the fault's variants answers, in the order of `variants_of`."""
    return tuple(variant_feedback(each, kind, secret, probe) for each in variants_of(fault, kind))


def variant_feedback(variant: Variant, kind: FeedbackKind, secret: Code, probe: Code) -> Feedback:
    if variant in (Variant.SWAPPED, Variant.TOTAL_AS_ELSEWHERE):
        true = compute_feedback(kind, secret, probe)
        assert true.elsewhere is not None
        if variant is Variant.SWAPPED:
            return Feedback(true.elsewhere, true.in_place)
        return Feedback(true.in_place, true.in_place + true.elsewhere)
    marks = list(_mark_positions(variant, secret, probe))
    if kind is FeedbackKind.MARKS:
        return Feedback.from_marks(marks)
    return Feedback(marks.count(Mark.CORRECT), marks.count(Mark.PRESENT))


def _mark_positions(variant: Variant, secret: Code, probe: Code) -> Iterator[Mark]:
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
