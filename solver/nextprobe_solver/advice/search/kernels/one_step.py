"""Rates probes by the four rules that look only at a probe's parts. A lower rating is better."""

import math

import numpy as np

from nextprobe_solver.advice.kernels.matrix import (
    CHUNK,
    FEW_FEEDBACKS,
    is_wide,
    rank_wide,
    tally_sizes,
    wide_work,
)
from nextprobe_solver.advice.kernels.rules import ENTROPY, KNUTH, MOST_PARTS
from nextprobe_solver.advice.search.kernels.split import collisions, measure, members_of
from nextprobe_solver.advice.search.kernels.state import Search
from nextprobe_solver.base.codes import LANES, Array
from nextprobe_solver.base.compiler import Record, deferred, entry, inline, kernel
from nextprobe_solver.base.lanes import ONE, lanes_of, larger, load, lowest, store, to_mask, where

TIE = 1e-12
"""Ratings within this share of each other differ only by the order of a sum."""

_ENTROPY_TERMS = np.array([0.0] + [size * math.log(size) for size in range(1, 512)])
_ENTROPY_STEPS = np.diff([0.0, 0.0] + [size * math.log(size) for size in range(2, 4097)])
"""[rank] is what a secret of that rank adds to its part's term."""


@entry
def rate_root(search: Search, rule: int, ratings: Array) -> None:
    _rate(search, search.stack.parts[0, 0], rule, ratings)


@deferred
def choose(search: Search, position: Record, rule: int, ratings: Array) -> int:
    """Return the best probe by the rule. Ties go to a candidate, then to the first in order."""
    stack = search.stack
    members = members_of(stack, position)
    if position.size <= position.branching + 1:
        for member in members:
            if not collisions(search.matrix, stack, members, stack.secrets[member].probe, 1):
                return int(stack.secrets[member].probe)
    best = _rate(search, position, rule, ratings) * (1 + TIE)
    for member in members:
        if ratings[stack.secrets[member].probe] <= best:
            return int(stack.secrets[member].probe)
    probe = 0
    while ratings[probe] > best:
        probe += 1
    return probe


@kernel
def _rate(search: Search, position: Record, rule: int, ratings: Array) -> float:
    """Rate every probe, an illegal one as infinity, and return the best rating."""
    matrix = search.matrix
    control = search.control[0]
    feedbacks = len(matrix.feedbacks)
    by_sizes = 0 < feedbacks <= max(FEW_FEEDBACKS, 4 * position.size) and not control.is_weighted
    best = np.inf
    for block in range(len(matrix.planes)):
        legal = search.queue.legal[position.level, block]
        if legal and by_sizes:
            tally_sizes(matrix, search.tally, members_of(search.stack, position), block)
            _rate_sizes(search, position, rule, ratings[block * LANES :])
            control.work += position.size * min(feedbacks // 3, 24)
            control.work += feedbacks * (24 if rule == ENTROPY else 1)
        elif legal and is_wide(matrix) and not control.is_weighted:
            _rate_ranks(search, position, rule, block, ratings[block * LANES :])
        else:
            for lane in range(LANES):
                if legal & (ONE << np.uint64(lane)):
                    probe = block * LANES + lane
                    ratings[probe] = _rate_probe(search, position, rule, probe)
                    if search.stop[0]:
                        legal &= (ONE << np.uint64(lane) << ONE) - ONE
        rated = where(to_mask(legal), load(ratings, block * LANES), np.inf)
        store(ratings, block * LANES, rated)
        best = min(best, lowest(rated))
        if search.stop[0]:
            control.halted = True
            break
    return best


@inline
def _rate_sizes(search: Search, position: Record, rule: int, ratings: Array) -> None:
    sizes = search.tally.sizes
    feedbacks = search.matrix.feedbacks
    if rule == ENTROPY:
        for lane in range(LANES):
            entropy = 0.0
            for feedback in feedbacks:
                entropy += _entropy_term(sizes[feedback, lane])
            ratings[lane] = entropy
        return
    rating = lanes_of(position.size if rule == MOST_PARTS else 0, np.uint32)
    for feedback in feedbacks:
        size = lanes_of(load(sizes, (feedback, 0)), np.uint32)
        if rule == KNUTH:
            rating = larger(rating, size)
        elif rule == MOST_PARTS:
            rating -= size > 0
        else:
            rating += size * size
    store(ratings, 0, rating)


@deferred
def _rate_ranks(search: Search, position: Record, rule: int, block: int, ratings: Array) -> None:
    """Rate by ranks, since most of the thousands of wide feedbacks have no part."""
    members = members_of(search.stack, position)
    ranks = search.tally.wide
    rating = lanes_of(0, np.uint32)
    entropy = lanes_of(0, np.float64)
    for start in range(0, len(members), CHUNK):
        rank_wide(search.matrix, search.tally, members, start, block)
        count = min(CHUNK, len(members) - start)
        if rule == ENTROPY:
            # Each chunk has a sum of its own, which keeps the rounding well within a tie.
            store(ratings, 0, 0)
            for row in range(count):
                for lane in range(LANES):
                    ratings[lane] += _entropy_step(ranks[row, lane])
            entropy += load(ratings, 0)
            continue
        for row in range(count):
            rank = lanes_of(load(ranks, (row, 0)), np.uint32)
            if rule == KNUTH:
                rating = larger(rating, rank + 1)
            elif rule == MOST_PARTS:
                rating += rank > 0
            else:
                rating += rank + rank + 1
    store(ratings, 0, entropy + rating)
    search.control[0].work += wide_work(search.matrix, len(members))
    search.control[0].work += len(members) * (12 if rule == ENTROPY else 1)


@inline
def _entropy_step(rank: int) -> float:
    if rank < len(_ENTROPY_STEPS):
        return float(_ENTROPY_STEPS[rank])
    return math.log(rank + 1) + rank * math.log1p(1 / rank)


@inline
def _entropy_term(weight: int) -> float:
    return _ENTROPY_TERMS[weight] if weight < len(_ENTROPY_TERMS) else weight * math.log(weight)


@kernel
def _rate_probe(search: Search, position: Record, rule: int, probe: int) -> float:
    measure(search.matrix, search.stack, search.control[0], position, probe)
    largest = 1
    found = position.weight
    entropy = squares = 0.0
    for part in search.stack.parts[position.level + 1, : position.parts]:
        largest = max(largest, part.size)
        found = found - part.weight
        entropy += _entropy_term(part.weight) if rule == ENTROPY else 0.0
        squares += part.weight * part.size
    if rule == KNUTH:
        return largest
    if rule == MOST_PARTS:
        return float(position.size - position.parts - (found > 0))
    return entropy + _entropy_term(found) if rule == ENTROPY else squares + found
