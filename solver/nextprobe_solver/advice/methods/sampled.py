"""Chooses the probe that tells the most about a sample, where the candidates are too many."""

from nextprobe_solver.advice.climbing import climbed_probes
from nextprobe_solver.advice.method import Method, Offer, Task
from nextprobe_solver.advice.methods.one_step import choose_by_rule
from nextprobe_solver.advice.problem import make_problem
from nextprobe_solver.advice.reach import can_rate, can_search
from nextprobe_solver.model.answers import Strategy

FROM_A_SAMPLE = "The candidates are too many, or not all known, so advice is from a sample."


class Sampled(Method):
    """Rates climbed and drawn probes by entropy, or by the one-step rule that was asked for.

    It looks no further ahead, and so has no figures.
    """

    def applies(self, task: Task) -> bool:
        is_within_reach = can_search if task.looks_ahead else can_rate
        return task.position.is_single and not is_within_reach(task)

    def choose(self, task: Task) -> Offer:
        notebook = task.board.notebook
        params = task.params.sample
        pool = task.board.pool.sample(params.rated_candidates)
        climbed = climbed_probes(notebook.rules, pool.codes, task.budget.search // 2, task.stop)
        max_probes = params.probes_beside_climbed if len(climbed) else params.rated_probes
        problem = make_problem(notebook, pool, max_probes, task.params, climbed, task.stop)
        rule = Strategy.ENTROPY if task.looks_ahead else task.strategy
        # Among codes that only nearly fit, a probe that was played before can look informative.
        played = dict(notebook.rows)
        choices = choose_by_rule(problem, rule, task.limit + len(played), 0, task.stop)
        fresh = [choice for choice in choices if choice.probe not in played]
        return Offer(fresh[: task.limit], (FROM_A_SAMPLE,))
