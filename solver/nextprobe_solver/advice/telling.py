"""The most telling probes on a board whose probes are too many to rate."""

import numpy as np

from nextprobe_solver.advice.kernels.climbing import Slope, climb
from nextprobe_solver.game.codes import are_distinct
from nextprobe_solver.game.rules import Codes, FeedbackKind, ProbeRule, Rules
from nextprobe_solver.stop import Stop
from nextprobe_solver.table.board import make_board
from nextprobe_solver.table.lanes import LANES
from nextprobe_solver.table.packing import aligned

_CLIMBERS = (64, 16)
"""How many probes climb in each round. Every round gets the same share of the work."""


def can_climb(rules: Rules) -> bool:
    is_free = rules.probe_rule is ProbeRule.ANY and not rules.words
    return is_free and rules.feedback_kind is not FeedbackKind.MARKS


def telling_probes(rules: Rules, pool: Codes, work: int, stop: Stop) -> Codes:
    """Legal probes of high entropy over the pool, or none where probes cannot be changed freely."""
    if not can_climb(rules) or len(pool) < 3:
        return pool[:0]
    board, sizes = make_board(rules, pool[:0], pool), np.arange(len(pool) + 1)
    slope = Slope(
        board,
        rules.distinct_probe_symbols,
        terms=sizes * np.log(np.maximum(sizes, 1)),
        copies=np.zeros(rules.alphabet_size, np.uint8),
        feedbacks=aligned((len(board.planes) * LANES,), np.uint16),
        sizes=np.zeros(board.win + 1, np.uint32),
        stop=stop.flag,
    )
    starts = pool[are_distinct(pool)] if slope.distinct else pool
    if not len(starts):
        return starts
    probes = starts[np.random.default_rng(0).integers(len(starts), size=_CLIMBERS[0])]
    heights, per_step = np.zeros(len(probes)), (len(pool) + LANES + board.win) // 2
    for seed, count in enumerate(_CLIMBERS):
        steps = min(work // (len(_CLIMBERS) * count * per_step), 20 * pool.shape[1] ** 2)
        for index in range(count):
            if not stop.is_set:
                own = slice(index, index + 1)
                climb(slope, probes[own], heights[own], steps, seed * len(probes) + index << 32)
        order = np.argsort(heights, kind="stable")
        probes, heights = probes[order], heights[order]
    return probes
