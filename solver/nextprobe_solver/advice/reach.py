"""Says how far a budget reaches on one board, which decides among the methods for it."""

from nextprobe_solver.advice.budget import MAX_SECRETS
from nextprobe_solver.advice.climbing import can_climb
from nextprobe_solver.advice.kernels.matrix import SINGLE_PAIR_WORK, pair_work
from nextprobe_solver.advice.method import Task


def listed_probes(task: Task) -> int:
    """Count the probes that each search looks through, which is 0 if they are not listed.

    Where they are too many to search, climbing finds better ones than a sample holds.
    """
    rules = task.position.shared.rules
    space = rules.probe_space
    climbs = space.size > task.budget.max_probes and can_climb(rules)
    can_list = space.can_be_listed_within(task.params.sample.max_listed_probes)
    return space.size if can_list and not climbs else 0


def can_search(task: Task) -> bool:
    """Say whether the pool is complete, and small enough to search the rest of the game."""
    if listed_probes(task):
        return _can_rate_own_codes(task, task.budget.search // 2)
    params = task.params.search
    pool = task.board.pool
    if pool.is_complete and len(pool) <= params.max_candidates_to_search:
        return True
    rules = task.position.shared.rules
    work = task.budget.search / params.passes_over_candidates
    if rules.lies:  # Rollouts take one pair at a time, whatever the feedback.
        work *= pair_work(rules) / SINGLE_PAIR_WORK
    return _can_rate_own_codes(task, work)


def can_rate(task: Task) -> bool:
    """Say whether the pool is complete, and small enough for a one-step rule to go over."""
    return _can_rate_own_codes(task, rating_work(task))


def rating_work(task: Task) -> float:
    """Give the budget for rating by a rule. With weights, pairs are scored one at a time."""
    work = task.budget.rating
    weights = task.board.pool.weights
    if weights is None or weights.min() == weights.max():
        return work
    params = task.params
    most_pairs = max(work, params.budget.rating_work) / params.search.work_per_weighted_pair
    return min(work, most_pairs * pair_work(task.position.shared.rules))


def _can_rate_own_codes(task: Task, work: float) -> bool:
    pool = task.board.pool
    needed = len(pool) ** 2 * pair_work(task.position.shared.rules)
    return pool.is_complete and len(pool) <= MAX_SECRETS and needed <= work
