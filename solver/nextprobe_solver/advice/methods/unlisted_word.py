"""Chooses probes when the dictionary is guessed and no word of the lexicon fits."""

import numpy as np

from nextprobe_solver.advice.method import Method, Offer, Task
from nextprobe_solver.advice.methods.one_step import choose_by_rule
from nextprobe_solver.advice.problem import make_problem
from nextprobe_solver.advice.value import Choice
from nextprobe_solver.base.codes import is_listed
from nextprobe_solver.model.answers import Strategy


class UnlistedWord(Method):
    """Offers the likeliest strings in order, since the game refuses the others for free.

    While no string stands out and a probe is spare, a word that tells them apart comes first.
    """

    def applies(self, task: Task) -> bool:
        return task.position.is_single and task.board.has_only_strings

    def choose(self, task: Task) -> Offer:
        pool = task.board.pool
        weights = np.ones(len(pool)) if pool.weights is None else pool.weights
        order = np.argsort(-weights, kind="stable")[: task.limit]
        choices = [Choice(pool.code(index), None) for index in order]
        stands_out = weights.max() >= task.params.guess.likely_string_share * weights.sum()
        if not stands_out and task.board.notebook.probes_left != 1:
            choices = [*_telling_word(task), *choices]
        return Offer(choices[: task.limit])


def _telling_word(task: Task) -> list[Choice]:
    """Give the everyday word that tells the most about the strings, if any tells anything."""
    board = task.board
    max_probes = task.budget.max_probes
    problem = make_problem(board.notebook, board.pool, max_probes, task.params, stop=task.stop)
    ranked = choose_by_rule(problem, Strategy.ENTROPY, len(board.pool) + 1, 0, task.stop)
    words = (each.probe for each in ranked if not is_listed(board.pool.codes, each.probe))
    return [Choice(word, None) for word in words][:1]
