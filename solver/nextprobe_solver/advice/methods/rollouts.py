"""Chooses probes by Monte Carlo rollouts, for several boards or for feedback that may be false.

Every probe gets a rating from the sizes of its parts. The best ones are then played out against the
same drawn secrets, and the worse half is dropped after each round (successive halving).
"""

import math
from collections.abc import Sequence

import numpy as np

from nextprobe_solver.advice.kernels.rules import NO_RULE, RULES
from nextprobe_solver.advice.method import Method, Offer, Task, Values
from nextprobe_solver.advice.problem import are_unplayed, make_problem
from nextprobe_solver.advice.reach import can_search, listed_probes
from nextprobe_solver.advice.simulation import Samples, Simulation
from nextprobe_solver.advice.value import Choice
from nextprobe_solver.advice.word_choice import easiest_board
from nextprobe_solver.base.codes import LANES, Array, Code, are_among, places_in
from nextprobe_solver.model.answers import Strategy
from nextprobe_solver.model.pool import CandidatePool

_MOST_RANKED = 4_096


class Rollouts(Method):
    """All its figures are estimates. A one-step rule gets the ratings alone, and no figures."""

    def applies(self, task: Task) -> bool:
        if not task.position.is_single:
            return True
        # On a large board, climbing on a sample finds far better probes than these could rate.
        may_lie = task.board.notebook.rules.most_wrong_rows > 0
        return may_lie and task.looks_ahead and (listed_probes(task) > 0 or can_search(task))

    def choose(self, task: Task) -> Offer:
        samples = Samples(task)
        smallest = easiest_board(task.position).pool
        if len(smallest) == 1 and task.limit == 1 and task.looks_ahead:
            # It has to be played some time, and it tells more the sooner it is.
            probe = smallest.code(0)
            games = task.params.rollouts.forced_games
            work = task.budget.search * task.params.rollouts.budget_share
            values = _values(task, samples, [probe], work, games)
            choices = [Choice(probe, values.get(probe))]
        else:
            choices = _best_choices(task, samples)
        if not samples.give_figures:
            choices = [choice._replace(value=None) for choice in choices]
        warning = "The worst case is too large to search, so advice aims at the best score."
        return Offer(choices, (warning,) if task.strategy is Strategy.FEWEST_WORST_CASE else ())

    def values(self, task: Task, best: Choice, probes: Sequence[Code]) -> Values:
        work = task.budget.search * task.params.rollouts.grade_share
        games = task.params.rollouts.max_games
        return _values(task, Samples(task), [best.probe, *probes], work, games)


def _values(task: Task, samples: Samples, probes: Sequence[Code], work: float, most: int) -> Values:
    """Estimate the first probe's value within the work, and the others' from the same games."""
    codes = np.array(probes, np.uint8)
    simulation = Simulation(task, samples, codes)
    indices = places_in(simulation.probes, codes)
    games, endings = simulation.play(indices[:1], np.random.default_rng(0), work, most, needed=1)
    values = {probes[0]: simulation.value(endings[0])}
    for probe, index in task.stop.until_set(zip(probes[1:], indices[1:].tolist(), strict=True)):
        values[probe] = simulation.value(simulation.replay(index, games))
    return values


def _best_choices(task: Task, samples: Samples) -> list[Choice]:
    """Rate as many probes as the budget allows, and play out the best of them."""
    notebook = task.position.shared
    params = task.params.rollouts
    max_probes = max(min(task.budget.rating // samples.rating_work, params.max_probes), LANES)
    secrets = CandidatePool(samples.secrets)
    problem = make_problem(notebook, secrets, max_probes, task.params, stop=task.stop)
    simulation = Simulation(task, samples, problem.probes)
    probes = simulation.probes
    ratings = simulation.ratings(RULES.get(task.strategy, NO_RULE))
    order = np.argsort(ratings.round(11), kind="stable")
    # Only a candidate can win with the probes that are left, if there is none to spare.
    if task.looks_ahead and (notebook.probes_left or math.inf) <= len(samples.pools):
        order = order[np.isin(order, places_in(probes, samples.secrets))]
    if notebook.rules.words and not easiest_board(task.position).has_only_strings:
        # The games take every probe to be accepted, which few of another board's strings are.
        order = order[are_among(notebook.rules.words.probes, probes[order])]
    order = order[: _MOST_RANKED + len(notebook.rows)]
    order = order[are_unplayed(notebook, probes[order])]
    if not task.looks_ahead:
        return [Choice(simulation.probe(index), None) for index in order[: task.limit]]
    return _by_halving(task, simulation, order[: max(params.shortlist, task.limit)], ratings)


def _by_halving(
    task: Task, simulation: Simulation, shortlist: Array, ratings: Array
) -> list[Choice]:
    """Halve the shortlist down to the limit, in rounds that share the budget evenly."""
    params = task.params.rollouts
    rng = np.random.default_rng(0)
    rounds = math.ceil(max(math.log2(len(shortlist) / task.limit), 1))
    work = task.budget.search * params.budget_share / rounds
    endings = simulation.play(shortlist, rng, work, params.max_games, needed=task.limit).endings
    shortlist = shortlist[: len(endings)]
    while True:
        costs = simulation.costs(endings).sum(axis=1) + params.prior_games * ratings[shortlist]
        kept = np.argsort(costs, kind="stable")[: max(len(shortlist) // 2, task.limit)]
        shortlist = shortlist[kept]
        endings = endings[kept]
        if len(shortlist) <= task.limit:
            pairs = zip(shortlist, endings, strict=True)
            return [Choice(simulation.probe(index), simulation.value(own)) for index, own in pairs]
        more = simulation.play(shortlist, rng, work, params.max_games, needed=len(shortlist))
        endings = np.hstack([endings, more.endings])
