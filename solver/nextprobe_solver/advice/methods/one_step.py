"""Chooses probes by a one-step rule, which looks only at the parts that a probe makes."""

import numpy as np

from nextprobe_solver.advice.kernels.matrix import pair_work
from nextprobe_solver.advice.kernels.rules import RULES
from nextprobe_solver.advice.method import Method, Offer, Task
from nextprobe_solver.advice.partition import Partition
from nextprobe_solver.advice.problem import Problem, make_problem
from nextprobe_solver.advice.reach import can_rate, rating_work
from nextprobe_solver.advice.search.costs import unpriced
from nextprobe_solver.advice.search.kernels.one_step import TIE, rate_root
from nextprobe_solver.advice.search.workspace import Workspace, play_out
from nextprobe_solver.advice.value import Choice, as_estimates, value_of
from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.model.answers import Basis, Strategy


class OneStep(Method):
    """Rates every probe against every candidate. Its figures are those of keeping to the rule."""

    def applies(self, task: Task) -> bool:
        return task.position.is_single and not task.looks_ahead and can_rate(task)

    def choose(self, task: Task) -> Offer:
        board = task.board
        rules = board.notebook.rules
        affordable = int(rating_work(task) / (len(board.pool) * pair_work(rules)))
        max_probes = min(affordable, task.params.budget.max_probes_to_prove)
        problem = make_problem(board.notebook, board.pool, max_probes, task.params, stop=task.stop)
        # A playout takes all feedback to be true, so under lies its figures would be far off.
        work = 0 if rules.lies else task.budget.search
        choices = choose_by_rule(problem, task.strategy, task.limit, work, task.stop)
        is_guessing = rules.guesses_words and board.pool.are_candidates
        warning = "There are too many probes to rate, so the rule saw a sample of them."
        return Offer(
            choices if task.position.is_certain else as_estimates(choices),
            () if problem.has_every_probe or is_guessing else (warning,),
        )


def choose_by_rule(
    problem: Problem, strategy: Strategy, limit: int, work: int, stop: Stop
) -> list[Choice]:
    """Give the best probes, each with the value of keeping to the rule while the work lasts."""
    notebook = problem.notebook
    rule = RULES[strategy]
    search = Workspace(problem, unpriced(problem), stop, heaviest_first=False).new_search()
    ratings = np.full(search.queue.bounds.shape[1], np.inf)
    rate_root(search, rule, ratings)
    is_candidate = np.zeros(len(problem.probes), bool)
    is_candidate[search.stack.secrets["probe"]] = True
    order = _in_order(ratings[: len(problem.probes)], is_candidate, limit)
    rival = problem.probe(order[is_candidate[order]][0])
    choices = []
    for index in stop.until_set(order[:limit].tolist(), problem.choices_after_stop):
        probe = problem.probe(index)
        partition = Partition.of(notebook.rules, probe, problem.pool)
        if len(partition.sizes) == 1 and not is_candidate[index]:
            continue
        has_work = not stop.is_set and search.control[0]["work"] < work
        plan = play_out(search, index, rule, work) if problem.has_every_probe and has_work else None
        value = value_of(plan.endings, notebook, problem.pool, Basis.ACHIEVABLE) if plan else None
        choices.append(Choice(probe, value, rival))
    return choices or [Choice(rival, None)]


def _in_order(ratings: Array, is_candidate: Array, count: int) -> Array:
    """Give the candidates and the best `count` probes, sorted by rating.

    Ties go to a candidate, then to the first in order.
    """
    rated = ratings[ratings < np.inf]
    last = min(count, len(rated)) - 1
    worst = np.partition(rated, last)[last] if len(rated) else 0
    is_tied = (ratings >= worst * (1 - TIE)) & (ratings <= worst * (1 + TIE))
    is_wanted = is_candidate | ((ratings < worst) & ~is_tied)
    is_wanted[np.flatnonzero(is_tied)[:count]] = True
    wanted = np.flatnonzero(is_wanted)
    order = np.argsort(ratings[wanted])
    rising = ratings[wanted[order]]
    tiers = np.zeros(len(order), np.int64)
    tiers[order[1:]] = np.cumsum(rising[1:] > rising[:-1] * (1 + TIE))
    return wanted[np.argsort(2 * tiers + ~is_candidate[wanted], kind="stable")]
