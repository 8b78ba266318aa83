"""Finding a minimal set of clues that cannot hold together, and what a row could be instead."""

from collections.abc import Sequence
from typing import NamedTuple

from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.engines.protocol import CandidateEngine, Feedbacks, Trial
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.questions import wording

_MESSAGE_BUDGET = 0.25
"""This is CP-SAT's budget for the conflict in a state's message, and again for its feedbacks."""


class Conflict(NamedTuple):
    """These clues, by index, cannot hold together, even where a budget left them not minimal."""

    clues: Sequence[int]
    is_minimal: bool


def conflict_message(notebook: Notebook, stop: Stop) -> str:
    """Say which rows of a contradictory notebook conflict, and what the last of them could be."""
    rules = notebook.rules
    conflict = find_conflict(notebook, choose_engine(rules.binding, stop, budget=_MESSAGE_BUDGET))
    message = wording.conflict(notebook, conflict.clues)
    if len(conflict.clues) < 2 or not conflict.is_minimal:
        return message
    row, engine = conflict.clues[-1], choose_engine(rules, stop, budget=_MESSAGE_BUDGET)
    feedbacks = repairs_of(notebook, row, engine, wording.MOST_FEEDBACKS + 1)
    return f"{message} {wording.could_be(notebook, row, feedbacks)}" if feedbacks.found else message


def find_conflict(notebook: Notebook, engine: CandidateEngine) -> Conflict:
    """The clues must be known to conflict under the binding rules, which are the engine's.

    Each clue is left out in turn, from the last. If the rest still conflict, it goes, and so do
    all the others that the engine's proof did not use.
    """
    clues = notebook.clues

    def trial(indices: Sequence[int]) -> Trial:
        holds, core = engine.trial([clues[index] for index in indices])
        return Trial(holds, [indices[each] for each in core])

    if notebook.rules.binding.secret_count == 0:
        return Conflict((), is_minimal=True)
    for index, row in enumerate(notebook.rows):
        if wording.why_impossible(notebook.rules, row):
            return Conflict((index,), is_minimal=True)
    conflict: Sequence[int] = sorted(
        {clue: i for i, clue in reversed([*enumerate(clues)])}.values()
    )
    conflict = trial(conflict).core or conflict
    for left_out in conflict[::-1]:
        if left_out in conflict and len(conflict) > 1:
            holds, core = trial([index for index in conflict if index != left_out])
            if holds is None:
                return Conflict(conflict, is_minimal=False)
            conflict = conflict if holds else core
    return Conflict(conflict, is_minimal=True)


def repairs_of(notebook: Notebook, row: int, engine: CandidateEngine, most: int) -> Feedbacks:
    """Find the feedbacks that, in place of this row's, would suit all the other clues."""
    others = [clue for index, clue in enumerate(notebook.clues) if index != row]
    return engine.feedbacks(others, notebook.rows[row].probe, most)
