"""The kinds of feedback. Each is one FeedbackRule, in a file of its own."""

from enum import StrEnum

from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError
from nextprobe_solver.base.values import plain_code
from nextprobe_solver.feedback.counts import Counts
from nextprobe_solver.feedback.custom import CustomFeedback
from nextprobe_solver.feedback.in_place import InPlaceOnly
from nextprobe_solver.feedback.marks import Marks
from nextprobe_solver.feedback.rule import FeedbackRule
from nextprobe_solver.feedback.total import Total
from nextprobe_solver.feedback.value import Feedback


class FeedbackKind(StrEnum):
    COUNTS = "counts"
    IN_PLACE_ONLY = "in-place-only"
    MARKS = "marks"
    TOTAL = "total"
    CUSTOM = "custom"
    """The game's own `CustomFeedback` gives the rule."""


DEFAULT_KIND = FeedbackKind.COUNTS

FEEDBACK_RULES: dict[str, FeedbackRule] = {
    FeedbackKind.COUNTS: Counts(),
    FeedbackKind.IN_PLACE_ONLY: InPlaceOnly(),
    FeedbackKind.MARKS: Marks(),
    FeedbackKind.TOTAL: Total(),
}


def rule_for(kind: FeedbackKind, custom: CustomFeedback | None = None) -> FeedbackRule:
    if custom:
        return custom.rule
    if kind == FeedbackKind.CUSTOM:
        raise InputError("custom feedback is a game's own, so use the game's rules", "kind")
    return FEEDBACK_RULES[kind]


def compute_feedback(kind: FeedbackKind, secret: Code, probe: Code) -> Feedback:
    """Give the feedback in plain Python. Every engine and kernel is tested against this."""
    return rule_for(kind).feedback(plain_code(secret), plain_code(probe))
