"""Chooses probes when some candidates are illegal to play, and so can only be lost."""

from contextlib import suppress

import numpy as np

from nextprobe_solver.advice.method import Method, Offer, Task
from nextprobe_solver.advice.methods.search import lookahead_for
from nextprobe_solver.advice.objective import summed_paid_counts
from nextprobe_solver.advice.problem import some_probes
from nextprobe_solver.advice.reach import can_search
from nextprobe_solver.advice.search.costs import DEEPEST
from nextprobe_solver.advice.value import Choice
from nextprobe_solver.base.codes import as_code, in_order
from nextprobe_solver.base.stop import Stop, StoppedError

_RATED_PROBES = 200
"""Where nothing can be won or searched, so many probes are rated by what their loss is paid."""


class PlayForLoss(Method):
    """Such candidates count only where a loss is paid, or where no other is left.

    Elsewhere the later methods leave them out.
    """

    sees_unwinnable = True
    is_instant = True

    def applies(self, task: Task) -> bool:
        position = task.position
        if position.winnable is position or not position.is_single or not position.size:
            return False
        return not position.winnable.boards or (task.looks_ahead and _can_search_for_points(task))

    def choose(self, task: Task) -> Offer:
        choices = []
        if _can_search_for_points(task):
            with suppress(StoppedError):
                lookahead = lookahead_for(task)
                choices = lookahead.best_score(task.limit) if len(lookahead.problem.probes) else []
        if not (task.looks_ahead and task.position.is_certain):
            choices = [choice._replace(value=None) for choice in choices]
        if not choices and not task.position.winnable.boards:
            choices = _best_paid(task)
        return Offer(choices)


def _can_search_for_points(task: Task) -> bool:
    notebook = task.board.notebook
    is_short = (notebook.probes_left or 0) <= DEEPEST
    return notebook.rules.pays_for_losses and is_short and can_search(task)


def _best_paid(task: Task) -> list[Choice]:
    """Rank some legal probes by the count in place that a loss would then be paid for."""
    board = task.board
    probes = in_order(some_probes(board.notebook, board.pool.codes, task.params))
    probes = probes[:: -(-len(probes) // _RATED_PROBES) or 1]
    pool = board.pool.sample(task.params.sample.rated_candidates)
    # This is too little work to need a stop.
    sums = summed_paid_counts(board.notebook, pool, probes, Stop())
    order = np.argsort(-sums, kind="stable")[: task.limit]
    return [Choice(as_code(probes[index]), None) for index in order]
