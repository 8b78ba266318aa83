"""Writes a check's sentences, which stay short for any number of rows. Row indices count from 0."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import counted
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines.protocol import Feedbacks
from nextprobe_solver.feedback.faults import Fault, describe
from nextprobe_solver.model.answers import Mismatch
from nextprobe_solver.model.clues import Row
from nextprobe_solver.model.notebook import Notebook, row_objections
from nextprobe_solver.model.rules import Rules

MOST_FEEDBACKS = 6
"""A sentence shows at most this many of a row's possible feedbacks."""
POSSIBLE_SECRETS = "the list of possible secrets"
"""A sentence names that clue so."""
_MOST_ROWS = 12
"""A sentence names at most this many rows."""
_ROWS_AT_ONCE = 8
"""So many rows are held against the rules between two looks at the stop."""


def conflict(notebook: Notebook, indices: Sequence[int]) -> str:
    """Say that the clues with these indices cannot all be right."""
    rules = notebook.rules
    rows, constraints = notebook.numbers_of(indices)
    listed = "listed " if rules.binding.words else ""
    if not indices:
        has_none = "The word list has no secret left."
        return "The game's constraints allow no secret." if rules.secret_constraints else has_none
    if notebook.has_list_among(indices):
        return _conflict_with_list(notebook, indices)
    if len(indices) == 1 and constraints:
        text = notebook.constraints[constraints[0] - 1].text
        return f"Constraint {constraints[0]}, {text}, cannot be right: no {listed}secret meets it."
    if len(indices) == 1:
        row = notebook.rows[indices[0]]
        reason = None if rules.lies else why_impossible(rules, row)
        reason = reason or f"no {listed}secret gives that feedback to that probe"
        text = f"{notebook.game.text(row.probe)}={row.feedback}"
        return f"Row {rows[0]}, {text}, cannot be right: {reason}."
    names = name_clues(notebook, indices).capitalize()
    subject = f"{names} cannot {'both' if len(indices) == 2 else 'all'}"
    sentence = f"{subject} be right of any listed secret" if listed else f"{subject} be right"
    if rules.most_wrong_rows and rows:
        sentence += f", even with {counted(rules.most_wrong_rows, 'wrong row')} allowed"
    return f"{sentence}."


def _conflict_with_list(notebook: Notebook, indices: Sequence[int]) -> str:
    """Say that no possible secret fits the other clues, which may be none."""
    rules = notebook.rules
    others = [index for index in indices if not notebook.has_list_among([index])]
    if notebook.possible_secrets and not len(notebook.possible_secrets.codes):
        return "The model has no solution."  # No other list may be empty.
    if not others:
        return "None of the possible secrets is a secret of this game."
    sentence = f"None of the possible secrets fits {name_clues(notebook, others)}"
    sentence += " at once" if len(others) > 1 else ""
    if rules.most_wrong_rows and min(others) < len(notebook.rows):
        sentence += f", even with {counted(rules.most_wrong_rows, 'wrong row')} allowed"
    return f"{sentence}."


def why_impossible(rules: Rules, row: Row) -> str | None:
    """Say why no secret at all gives the row, if one sentence can."""
    is_distinct = rules.secret_space.is_distinct
    return rules.feedback_rule.why_impossible(*row, rules.alphabet, is_distinct)


def row_violations(notebook: Notebook, stop: Stop) -> Iterator[str]:
    """Say what the rows do that the rules forbid. Past the game's end, only one row is named."""
    rows = notebook.rows
    limit = notebook.rules.max_probes
    winner = next((number for number, row in enumerate(rows[:-1], 1) if row.wins), None)
    if winner:
        yield f"Row {winner + 1} follows the win in row {winner}."
    if limit and len(rows) > limit:
        yield f"Row {limit + 1} passes the limit of {counted(limit, 'probe')}."
    objections = enumerate(row_objections(notebook.game, rows), 1)
    for _ in stop.blocks(len(rows), _ROWS_AT_ONCE):
        for number, objection in islice(objections, _ROWS_AT_ONCE):
            if objection:
                yield f"Row {number} breaks the rules: {objection}."


def secret_violation(notebook: Notebook, secret: Code) -> str | None:
    """Say why the rules forbid the secret. A guessed dictionary may lack words, so forbids none."""
    space = notebook.rules.binding.secret_space
    subject = f"The secret {notebook.game.text(secret)}"
    if notebook.rejects(secret):
        return f"{subject} is among the rejected words."
    if objection := space.objection(secret, notebook.rules.alphabet, "secret"):
        return f"{subject} {objection}."
    for number, constraint in enumerate(notebook.constraints, 1):
        if not constraint.admits(secret):
            return f"{subject} breaks constraint {number}, {constraint}."
    if notebook.possible_secrets and not notebook.possible_secrets.admits(secret):
        return f"{subject} is not among the possible secrets."
    return None if secret in space else f"{subject} is not among the listed secrets."


def could_be(notebook: Notebook, row: int, feedbacks: Feedbacks) -> str:
    """Say what a row could be, in words that follow a sentence on rows that cannot all be right."""
    given = [other for other in range(len(notebook.rows)) if other != row]
    if len(given) > 3 or notebook.side_clues or notebook.most_wrong:
        premise = "the others are"
    else:
        premise = f"{name_rows(given)} {'is' if len(given) == 1 else 'are'}"
    return f"If {premise}, row {row + 1} could be {_either(feedbacks)}."


def repair(row: int, feedbacks: Feedbacks) -> str:
    """Say what a row could be, if it is the only wrong one."""
    return f"If only row {row + 1} is wrong, it could be {_either(feedbacks)}."


def mismatches(notebook: Notebook, secret: Code, wrong: Sequence[Mismatch]) -> str:
    """Say which rows are wrong for the secret, and what the first of them should be."""
    probe, feedback = notebook.rows[wrong[0].row - 1]
    text = notebook.game.text
    false_marks = 0 if probe == secret else notebook.rules.false_marks
    lies = f" with {counted(false_marks, 'mark')} changed" if false_marks else ""
    first = (
        f"Row {wrong[0].row} is wrong for the secret {text(secret)}: "
        f"{text(probe)} should get {wrong[0].expected}{lies}, not {feedback}."
    )
    others = [mismatch.row - 1 for mismatch in wrong[1:]]
    if not others:
        return first
    verb = "is" if len(others) == 1 else "are"
    return f"{first} {name_rows(others).capitalize()} {verb} wrong too."


def suspicion(fault: Fault) -> str:
    """Say that a known fault would explain the rows, and how to cure it."""
    sentence = describe(fault)
    return f"A known fault would give every row: {sentence[0].lower()}{sentence[1:]}"


def first_few(sentences: Sequence[str], most: int, noun: str) -> list[str]:
    """Keep the first `most` sentences, and add one that counts those left out."""
    left = len(sentences) - most
    return [*sentences[:most], f"That omits {counted(left, noun)}."] if left > 0 else [*sentences]


def name_rows(rows: Sequence[int]) -> str:
    return _named("row", [row + 1 for row in rows])


def name_clues(notebook: Notebook, indices: Sequence[int]) -> str:
    """Name the clues that have these indices."""
    rows, constraints = notebook.numbers_of(indices)
    names = [_named("row", rows)] if rows else []
    names += [_named("constraint", constraints)] if constraints else []
    names += [POSSIBLE_SECRETS] if notebook.has_list_among(indices) else []
    return " and ".join(names)


def joined(items: Iterable[str], word: str) -> str:
    """Join items with commas, and with `word` before the last."""
    *most, last = items
    return f"{', '.join(most)} {word} {last}" if most else last


def _named(noun: str, numbers: Sequence[int]) -> str:
    """Name numbered things, as in "rows 1, 2 and 5"."""
    texts = list(map(str, numbers))
    if len(texts) > _MOST_ROWS:
        texts[_MOST_ROWS - 1 :] = [f"{len(texts) - _MOST_ROWS + 1} more"]
    return f"{noun}{'s' if len(texts) > 1 else ''} {joined(texts, 'and')}"


def _either(feedbacks: Feedbacks) -> str:
    """List the feedbacks as alternatives, and say if there are or may be others."""
    # Counts hold commas of their own, so only "or" can separate them.
    shown = " or ".join(map(str, feedbacks.found[:MOST_FEEDBACKS]))
    if len(feedbacks.found) > MOST_FEEDBACKS:
        return f"{shown}, among others"
    return shown if feedbacks.is_complete else f"{shown}, and perhaps others"
