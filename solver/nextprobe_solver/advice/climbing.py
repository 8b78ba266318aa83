"""Finds high-entropy probes by local search, when there are too many to score them all."""

import numpy as np

from nextprobe_solver.advice.kernels.climbing import Climb, climb
from nextprobe_solver.advice.kernels.matrix import make_matrix
from nextprobe_solver.advice.params import TableParams
from nextprobe_solver.base.codes import LANES, Codes, aligned
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.model.rules import ProbeRule, Rules

_CLIMBERS = (64, 16)
"""This many probes climb in each round. Every round gets the same share of the work."""


def can_climb(rules: Rules) -> bool:
    """Say whether probes may change freely and swap roles with the secret, as a climb needs."""
    is_free = rules.probe_rule is ProbeRule.ANY and rules.words is None
    return is_free and rules.packing.is_symmetric


def climbed_probes(rules: Rules, pool: Codes, work: int, stop: Stop) -> Codes:
    """Give legal probes of high entropy over the pool, best first, or none if none can climb."""
    starts = pool[rules.are_playable(pool)] if can_climb(rules) and len(pool) > 2 else pool[:0]
    if not len(starts):
        return starts
    # The pool stands as the matrix's probes. With no secrets, it has no table.
    matrix = make_matrix(rules, pool[:0], pool, TableParams())
    sizes = np.arange(len(pool) + 1)
    outcomes = matrix.packing.win + 1
    state = Climb(
        matrix,
        rules.probe_space.is_distinct,
        terms=sizes * np.log(np.maximum(sizes, 1)),
        counts=np.zeros(rules.alphabet_size, np.uint8),
        copies=np.empty(rules.length, np.uint8),
        feedbacks=aligned((len(matrix.planes) * LANES,), np.uint16),
        sizes=np.zeros(outcomes, np.uint32),
        stop=stop.flag,
    )
    probes = starts[np.random.default_rng(0).integers(len(starts), size=_CLIMBERS[0])]
    ratings = np.zeros(len(probes))
    work_per_step = (len(pool) + LANES + outcomes - 1) // 2
    for seed, count in enumerate(_CLIMBERS):
        steps = min(work // (len(_CLIMBERS) * count * work_per_step), 20 * pool.shape[1] ** 2)
        for index in stop.until_set(range(count)):
            own = slice(index, index + 1)
            climb(state, probes[own], ratings[own], steps, seed * len(probes) + index << 32)
        order = np.argsort(ratings, kind="stable")
        probes = probes[order]
        ratings = ratings[order]
    return probes[rules.probe_space.allows(probes)]
