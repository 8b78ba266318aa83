"""A whole strategy for a problem, and what it comes to."""

import math
from dataclasses import dataclass

import numpy as np

from nextprobe_solver.advice.kernels.state import UNBOUNDED, Search
from nextprobe_solver.advice.kernels.walk import ENDING, NODE, Walk, walk_from_root
from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.answers import Basis, Outlook
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.table.compiler import Array

_NEARLY = math.nextafter(1, 0)
"""A win that is not certain is never rounded up to one that is."""


@dataclass(frozen=True)
class Plan:
    nodes: Array
    """NODE records: a tree of probes, parents first."""
    endings: Array
    """An ENDING for each candidate."""

    def outlook(self, problem: Problem, basis: Basis) -> Outlook:
        return outlook_of(self.endings, problem.notebook, problem.weights, basis)


def outlook_of(endings: Array, notebook: Notebook, weights: Array | None, basis: Basis) -> Outlook:
    rules = notebook.rules
    probes, in_place = (endings[field].astype(np.int64) for field in ("probes", "in_place"))
    is_won = in_place == rules.length
    score = None
    if rules.scoring and notebook.probes_left:
        spare = rules.scoring.points_per_spare_probe * (notebook.probes_left - probes)
        for_loss = rules.scoring.loss_points_per_in_place * in_place
        points = np.where(is_won, rules.scoring.last_probe_points + spare, for_loss)
        score = float(np.average(points, weights=weights))
    return Outlook(
        basis,
        expected_probes=float(np.average(probes, weights=weights)),
        expected_score=score,
        win_chance=1.0
        if is_won.all()
        else min(np.average(is_won, weights=weights).item(), _NEARLY),
        worst_case_probes=int(probes.max()),
    )


def play_out(search: Search, probe: int, rule: int, budget: int = UNBOUNDED) -> Plan | None:
    """The strategy that opens with the probe and goes on by the rule. None if it was halted."""
    board, size = search.board, len(search.stack.secrets)
    control = search.control[0]
    control["budget"], control["halted"] = budget, False
    # A probe that splits nothing raises the best count in place, so few of them follow each other.
    most_nodes = size * (2 + board.secrets.shape[1] * control["losses_differ"])
    ratings = np.empty(search.queue.bounds.shape[1])
    walk = Walk(rule, ratings, np.empty(most_nodes, NODE), np.empty(size, ENDING))
    count = walk_from_root(search, walk, probe)
    return None if control["halted"] else Plan(walk.nodes[:count], walk.endings)
