"""Codes, feedback and rows, read as people type them."""

from nextprobe_solver.game.errors import InputError, show
from nextprobe_solver.game.notation.codes import read_code
from nextprobe_solver.game.notation.feedback import read_feedback

__all__ = ["read_code", "read_feedback", "split_row"]


def split_row(text: str) -> tuple[str, str]:
    """The probe and the feedback of `PROBE=FEEDBACK`. The last `=` counts: it may be a symbol."""
    probe, equals, feedback = text.rpartition("=")
    if not equals:
        raise InputError(f"{show(text)} has no '='; write a row as PROBE=FEEDBACK")
    return probe.strip(), feedback.strip()
