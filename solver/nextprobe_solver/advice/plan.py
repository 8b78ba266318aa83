"""A whole strategy for a problem, and what it comes to."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from nextprobe_solver.advice.choice import Value
from nextprobe_solver.advice.kernels.state import UNBOUNDED, Search
from nextprobe_solver.advice.kernels.walk import ENDING, NODE, Walk, walk_from_root
from nextprobe_solver.answers import Basis
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.table.compiler import Array


@dataclass(frozen=True)
class Plan:
    nodes: Array
    """NODE records: a tree of probes, parents first."""
    endings: Array
    """An ENDING for each candidate."""


def value_of(endings: Array, notebook: Notebook, weights: Array, basis: Basis) -> Value:
    """Average the candidates' endings by their exact weights."""

    def mean(figures: Array) -> Fraction:
        return Fraction(int(weights @ figures.astype(weights.dtype)), int(weights.sum()))

    rules = notebook.rules
    probes, in_place = (endings[field].astype(np.int64) for field in ("probes", "in_place"))
    is_won = in_place == rules.length
    score = None
    if rules.scoring and notebook.probes_left:
        spare = rules.scoring.points_per_spare_probe * (notebook.probes_left - probes)
        for_loss = rules.scoring.loss_points_per_in_place * in_place
        points = np.where(is_won, rules.scoring.last_probe_points + spare, for_loss)
        score = mean(points)
    return Value(basis, mean(probes), score, mean(is_won.astype(np.int64)), int(probes.max()))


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
