"""Number Mind's feedback counts only the symbols in place."""

from collections.abc import Iterable

from nextprobe_solver.base.codes import Code
from nextprobe_solver.feedback.counting import CountingRule, why_matches_are_impossible
from nextprobe_solver.feedback.rule import Condition, Packing, in_place_is
from nextprobe_solver.feedback.value import Feedback


class InPlaceOnly(CountingRule):
    fields = ("in_place",)
    needs_relaxation = True
    why_impossible = staticmethod(why_matches_are_impossible)

    def compare(self, secret: Code, probe: Code) -> Feedback:
        return Feedback(sum(hidden == played for hidden, played in zip(secret, probe, strict=True)))

    def encode(self, probe: Code, feedback: Feedback) -> Iterable[Condition]:
        if not feedback.unknown:
            yield in_place_is(feedback.in_place, probe)

    def packing(self, length: int, alphabet_size: int) -> Packing:
        return Packing(win=length, per_in_place=1)

    def form(self, length: int) -> str:
        return "one count of the symbols in place, such as 1"
