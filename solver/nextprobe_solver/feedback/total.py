"""Jotto's feedback counts the symbols that the probe and the secret share, wherever they stand.

An anagram of the secret gets the same count as the secret, so `won` tells the two apart.
"""

from collections.abc import Iterable

from nextprobe_solver.base.codes import Code
from nextprobe_solver.feedback.counting import CountingRule, why_matches_are_impossible
from nextprobe_solver.feedback.faults import Fault, MarkerUse, Variant
from nextprobe_solver.feedback.rule import Condition, Packing, shared_is
from nextprobe_solver.feedback.value import Feedback, Mark, mark_positions

_VARIANTS = {
    Fault.DUPLICATES_OVERCOUNTED: (Variant.PROBE_IN_SECRET, Variant.SECRET_IN_PROBE),
    Fault.SYMBOL_COUNTED_ONCE: (Variant.SHARED_SET,),
}


class Total(CountingRule):
    fields = ("total",)
    tells_win = tells_in_place = False
    variants = _VARIANTS
    marker_uses = (MarkerUse.IN_SECRET,)
    why_impossible = staticmethod(why_matches_are_impossible)

    def compare(self, secret: Code, probe: Code) -> Feedback:
        return Feedback(total=len(probe) - mark_positions(secret, probe).count(Mark.ABSENT))

    def encode(self, probe: Code, feedback: Feedback) -> Iterable[Condition]:
        if not feedback.unknown:
            yield shared_is(feedback.total or 0, probe)

    def packing(self, length: int, alphabet_size: int) -> Packing:
        return Packing(win=length + 1, per_shared=1)

    def form(self, length: int) -> str:
        return "one count of the symbols in common, such as 2"
