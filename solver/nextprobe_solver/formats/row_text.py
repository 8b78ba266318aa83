"""Splits a row that is given as text into its probe and its feedback."""

import re
from typing import Any

from nextprobe_solver.base.errors import InputError, counted, show
from nextprobe_solver.base.spelling import MAX_TYPED
from nextprobe_solver.base.values import read_list, read_text
from nextprobe_solver.feedback.value import Feedback

SOLVED = "-"
"""In text, this stands for the feedback of a board that an earlier row solved."""

_BETWEEN_BOARDS = "/|;+,"


def split_row(text: str) -> tuple[str, str]:
    """Split `PROBE=FEEDBACK` at its last `=`, as an earlier one may be a symbol."""
    probe, equals, feedback = text.rpartition("=")
    if not equals:
        raise InputError(f"{show(text)} has no '='; write a row as PROBE=FEEDBACK")
    return probe.strip(), feedback.strip()


def split_boards(boards: int, value: object) -> list[Any]:
    """Give each board's feedback from a list or from text, with None for a board that is solved."""
    if isinstance(value, str):
        text = read_text(value, MAX_TYPED * boards).strip()
        separator = next((each for each in _BETWEEN_BOARDS if each in text), None)
        # The words of `5,not-won` belong to the feedback before them.
        pieces = re.split(r",(?!\s*(?:not[ _-]?)?won)", text) if separator == "," else None
        value = pieces or text.split(separator)
    items = [value] if isinstance(value, Feedback) else read_list(value, "feedbacks, nor text")
    if len(items) != boards:
        raise InputError(
            f"the game has {boards} boards, but this row has {counted(len(items), 'feedback')}; "
            f"give one for each, in text separated by /, with {SOLVED} for a board that is solved"
        )
    return [None if isinstance(x, str) and x.strip() in ("", SOLVED) else x for x in items]
