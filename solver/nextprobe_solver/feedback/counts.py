"""Mastermind's feedback counts the symbols in place, and the others that stand elsewhere."""

from collections.abc import Iterable, Sequence

from nextprobe_solver.base.codes import Code
from nextprobe_solver.feedback.counting import CountingRule, why_matches_are_impossible
from nextprobe_solver.feedback.faults import Fault, MarkerUse, Variant
from nextprobe_solver.feedback.rule import Condition, Packing, in_place_is, shared_is
from nextprobe_solver.feedback.value import Feedback, Mark, mark_positions

_VARIANTS = {
    Fault.DUPLICATES_OVERCOUNTED: (
        Variant.PROBE_IN_SECRET,
        Variant.PROBE_IN_REST_OF_SECRET,
        Variant.SECRET_IN_PROBE,
        Variant.SECRET_IN_REST_OF_PROBE,
    ),
    Fault.PRESENT_BEFORE_CORRECT: (Variant.ONE_PASS, Variant.ONE_PASS_LOSING_CORRECT),
    Fault.COUNTS_SWAPPED: (Variant.SWAPPED,),
    Fault.ELSEWHERE_INCLUDES_IN_PLACE: (Variant.TOTAL_AS_ELSEWHERE,),
    Fault.SYMBOL_COUNTED_ONCE: (
        Variant.SHARED_SET,
        Variant.SHARED_SET_FROM_ZERO,
        Variant.ONCE_UNLESS_CORRECT,
        Variant.ONCE_IN_REST,
    ),
}


class Counts(CountingRule):
    fields = "in_place", "elsewhere"
    variants = _VARIANTS
    marker_uses = tuple(MarkerUse)
    why_impossible = staticmethod(why_matches_are_impossible)

    def compare(self, secret: Code, probe: Code) -> Feedback:
        marks = mark_positions(secret, probe)
        return Feedback(marks.count(Mark.CORRECT), marks.count(Mark.PRESENT))

    def encode(self, probe: Code, feedback: Feedback) -> Iterable[Condition]:
        in_place = feedback.in_place
        elsewhere = feedback.elsewhere or 0
        if "in_place" not in feedback.unknown:
            yield in_place_is(in_place, probe)
        if not feedback.unknown:
            yield shared_is(in_place + elsewhere, probe)
        elif "elsewhere" not in feedback.unknown:
            # The count elsewhere is the shared symbols less those in place, whatever those are.
            yield shared_is(elsewhere + len(probe), probe)._replace(misses=tuple(enumerate(probe)))

    def packing(self, length: int, alphabet_size: int) -> Packing:
        return Packing(win=length * (length + 1), per_in_place=length, per_shared=1)

    def outcomes(self, length: int, alphabet_size: int) -> Sequence[int]:
        """List the packed counts that can occur.

        With all the others in place, one symbol cannot be elsewhere.
        """
        pairs = ((a, b) for a in range(length + 1) for b in range(length + 1 - a))
        return [a * (length + 1) + b for a, b in pairs if (a, b) != (length - 1, 1)]

    def form(self, length: int) -> str:
        return "two counts, in place and then elsewhere, such as 1,2"
