"""Explains a solution in steps. Without words, each uses as few rows and constraints as any can."""

from collections.abc import Iterator

import numpy as np

from nextprobe_solver.model.answers import Step
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.questions.step_wording import numbered_step, reason_for
from nextprobe_solver.questions.witnesses import Witnesses, Work, cells_of
from nextprobe_solver.questions.word_steps import word_steps


class TooHardError(Exception):
    """The next step would be larger than was allowed."""


def solve_in_steps(notebook: Notebook, work: Work, most_size: int | None = None) -> Iterator[Step]:
    """Give steps until only the cells of the candidates are left. There must be a candidate.

    It raises StoppedError when the work runs out. With `most_size`, it raises TooHardError where
    a larger step would be needed.
    """
    if most_size is None:
        most_size = notebook.clue_count
    if not notebook.rules.words:
        yield from _smallest_steps(notebook, work, most_size)
        return
    for step in word_steps(notebook, work):
        if len(step.rows) + len(step.constraints) + step.uses_possible_secrets > most_size:
            raise TooHardError
        yield step


def _smallest_steps(notebook: Notebook, work: Work, most_size: int) -> Iterator[Step]:
    everything = range(notebook.clue_count)
    left = np.ones((notebook.rules.length, notebook.rules.alphabet_size), np.bool_)
    witnesses = Witnesses(notebook, left, work)
    impossible = witnesses.ruled_out(everything, cells_of(left))
    while impossible:
        found = witnesses.smallest_step(everything, impossible, most_size)
        if found is None:
            raise TooHardError
        used, cells = found
        yield numbered_step(notebook, used, cells, reason_for(notebook, used, cells, left))
        witnesses.remove(cells)
        impossible = [cell for cell in impossible if cell not in cells]
