"""A minimal set of rows that cannot hold together."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from nextprobe_solver.answers import Engine
from nextprobe_solver.explain import wording
from nextprobe_solver.explain.examiner import new_examiner
from nextprobe_solver.explain.impossible import why_impossible
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Rules
from nextprobe_solver.stop import Stop

_MESSAGE_BUDGET = 0.25
"""In CP-SAT's deterministic seconds: for a message's conflict, and again for its feedbacks."""


class Conflict(NamedTuple):
    """Indices of rows that cannot hold together, even where a budget left them not minimal."""

    rows: Sequence[int]
    is_minimal: bool


def conflict_message(notebook: Notebook, stop: Stop) -> str:
    """Which rows of a contradictory notebook conflict, and what the last of them could be."""
    conflict = find_conflict(notebook, None, _MESSAGE_BUDGET, stop)
    message = wording.conflict(notebook, conflict.rows)
    if len(conflict.rows) < 2 or not conflict.is_minimal:
        return message
    # Only a feedback that suits all the other rows is a mend, and a true row may have none.
    row = conflict.rows[-1]
    given = [other for other in range(len(notebook.rows)) if other != row]
    examiner = new_examiner(notebook.rules, notebook.rows, None, _MESSAGE_BUDGET, stop)
    feedbacks = examiner.feedbacks(row, given, wording.MOST_FEEDBACKS + 1)
    return f"{message} {wording.could_be(row, given, feedbacks)}" if feedbacks.found else message


def find_conflict(notebook: Notebook, engine: Engine | None, budget: float, stop: Stop) -> Conflict:
    """Of a notebook whose rows are known not to hold together under the `binding_rules`.

    Each row is left out in turn, from the last. If the rest still conflict, it goes, and so do all
    the others that the engine's proof did not use.
    """
    rules, rows = binding_rules(notebook.rules), notebook.rows
    if rules.secret_count == 0:
        return Conflict((), is_minimal=True)
    for index, row in enumerate(rows):
        if why_impossible(notebook.game, row):
            return Conflict((index,), is_minimal=True)
    examiner = new_examiner(rules, rows, engine, budget, stop)
    conflict: Sequence[int] = [index for index, row in enumerate(rows) if rows.index(row) == index]
    conflict = examiner.try_rows(conflict).core or conflict
    for left_out in conflict[::-1]:
        if left_out in conflict and len(conflict) > 1:
            trial = examiner.try_rows([index for index in conflict if index != left_out])
            if trial.holds is None:
                return Conflict(conflict, is_minimal=False)
            conflict = conflict if trial.holds else trial.core
    return Conflict(conflict, is_minimal=True)


def binding_rules(rules: Rules) -> Rules:
    """A known word list is a rule of the game. A guessed dictionary is not."""
    return replace(rules, words=None) if rules.words and rules.words.is_guessed else rules
