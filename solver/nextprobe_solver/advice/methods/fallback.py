"""Finds a probe with no search: the likeliest candidate, or else any legal probe."""

import numpy as np

from nextprobe_solver.advice.method import Method, Offer, Task
from nextprobe_solver.advice.position import Board
from nextprobe_solver.advice.problem import some_probes
from nextprobe_solver.advice.value import Choice
from nextprobe_solver.advice.word_choice import (
    easiest_board,
    unwanted_probes,
    with_preferred_secrets,
)
from nextprobe_solver.base.codes import Code, as_code
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.feedback.rule import is_probe
from nextprobe_solver.model.answers import NotebookState
from nextprobe_solver.model.clues import LinearClue, probe_clues


class Fallback(Method):
    """Answers when a stop came before any probe was rated, or when no candidate is known."""

    sees_unwinnable = True
    is_instant = True

    def applies(self, task: Task) -> bool:
        """Say whether to suggest any legal probe when the other methods found none.

        A last probe is not thrown away on a guess where asking again could find a candidate.
        """
        position = task.position
        states = {board.state for board in position.boards}
        is_last = position.notebook.probes_left == 1
        if is_last and task.stop.is_set and states == {NotebookState.UNDECIDED}:
            return position.size > 0
        return position.size > 0 or states != {NotebookState.NOT_IN_WORD_LIST}

    def choose(self, task: Task) -> Offer:
        position = with_preferred_secrets(task.position.winnable, task.params.guess)
        probes = (
            [_likeliest(task, easiest_board(position))] if position.boards else _any_legal(task)
        )
        return Offer([Choice(probe, None) for probe in probes])


def _likeliest(task: Task, board: Board) -> Code:
    """Give the heaviest code of the pool, or a random one, since the first tends to tell little."""
    pool = board.pool
    if pool.weights is None:
        return pool.code(int(np.random.default_rng(0).integers(len(pool))))
    unwanted = unwanted_probes(task.position, task.params.guess)
    heaviest = map(pool.code, np.argsort(-pool.weights, kind="stable"))
    return next(code for code in heaviest if code not in unwanted)


def _any_legal(task: Task) -> list[Code]:
    """Give one legal probe that no row has played, if one can be found."""
    notebook = task.board.notebook
    pool = task.board.pool
    rules = notebook.rules
    probes = some_probes(
        notebook, pool.codes if pool.nearest is None else pool.nearest, task.params
    )
    if len(probes) or rules.words or task.stop.is_set:
        return list(map(as_code, probes[:1]))
    unplayed = [LinearClue((is_probe(row.probe, False),)) for row in notebook.rows]
    engine = choose_engine(rules.with_probes_as_secrets, task.stop, params=task.engines)
    return engine.some([*probe_clues(rules, notebook.rows), *unplayed], 1).codes
