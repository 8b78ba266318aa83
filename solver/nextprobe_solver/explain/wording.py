"""An explanation's sentences. Each is bounded, however many rows there are."""

from collections.abc import Sequence

from nextprobe_solver.answers import Mismatch
from nextprobe_solver.explain.examiner import Feedbacks
from nextprobe_solver.explain.impossible import why_impossible
from nextprobe_solver.game.errors import counted
from nextprobe_solver.game.faults import Fault, describe
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Code

MOST_FEEDBACKS = 6
_MOST_ROWS = 12


def conflict(notebook: Notebook, rows: Sequence[int]) -> str:
    words = notebook.rules.words
    is_listed = words is not None and not words.is_guessed
    if not rows:
        return "The word list has no secret left."
    if len(rows) == 1:
        row = notebook.rows[rows[0]]
        probe = notebook.game.text(row.probe)
        reason = why_impossible(notebook.game, row)
        reason = reason or f"no {'listed ' * is_listed}secret gives that feedback to that probe"
        return f"Row {rows[0] + 1}, {probe}={row.feedback}, cannot be right: {reason}."
    subject = f"{name_rows(rows).capitalize()} cannot {'both' if len(rows) == 2 else 'all'}"
    return f"{subject} be right{' of any listed secret' * is_listed}."


def could_be(row: int, given: Sequence[int], feedbacks: Feedbacks) -> str:
    """To follow a sentence that ends on the rows' being right."""
    premise = f"{name_rows(given)} {'is' if len(given) == 1 else 'are'}"
    premise = premise if len(given) < 4 else "the others are"
    return f"If {premise}, row {row + 1} could be {_either(feedbacks)}."


def repair(row: int, feedbacks: Feedbacks) -> str:
    return f"If only row {row + 1} is wrong, it could be {_either(feedbacks)}."


def mismatches(notebook: Notebook, secret: Code, wrong: Sequence[Mismatch]) -> str:
    probe, feedback = notebook.rows[wrong[0].row - 1]
    text = notebook.game.text
    first = (
        f"Row {wrong[0].row} is wrong for the secret {text(secret)}: "
        f"{text(probe)} should get {wrong[0].expected}, not {feedback}."
    )
    others = [mismatch.row - 1 for mismatch in wrong[1:]]
    if not others:
        return first
    verb = "is" if len(others) == 1 else "are"
    return f"{first} {name_rows(others).capitalize()} {verb} wrong too."


def suspicion(fault: Fault) -> str:
    sentence = describe(fault)
    return f"A known fault would give every row: {sentence[0].lower()}{sentence[1:]}"


def first_few(sentences: Sequence[str], most: int, noun: str) -> list[str]:
    left = len(sentences) - most
    return [*sentences[:most], f"That omits {counted(left, noun)}."] if left > 0 else [*sentences]


def name_rows(rows: Sequence[int]) -> str:
    numbers = [str(row + 1) for row in rows]
    if len(numbers) > _MOST_ROWS:
        numbers[_MOST_ROWS - 1 :] = [f"{len(numbers) - _MOST_ROWS + 1} more"]
    *most, last = numbers
    return f"rows {', '.join(most)} and {last}" if most else f"row {last}"


def _either(feedbacks: Feedbacks) -> str:
    # Counts hold commas of their own, so only "or" can separate them.
    shown = " or ".join(map(str, feedbacks.found[:MOST_FEEDBACKS]))
    if len(feedbacks.found) > MOST_FEEDBACKS:
        return f"{shown}, among others"
    return shown if feedbacks.is_complete else f"{shown}, and perhaps others"
