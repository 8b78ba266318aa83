"""Gives each legal probe of a position a lower bound and an ordering heuristic, and queues it.

Both are sums over the candidates of a rising step function of the candidate's rank in its part, so
a block of probes needs one count per breakpoint of that function. Most queued probes are never
taken, so nothing is sorted: each block of 64 keeps only its lowest heuristic.
"""

import math

import numpy as np

from nextprobe_solver.advice.kernels.matrix import (
    CHUNK,
    FEW_FEEDBACKS,
    fill_block,
    is_wide,
    rank_by_counting,
    rank_by_pairs,
    rank_wide,
    tally_sizes,
    wide_work,
)
from nextprobe_solver.advice.search.kernels.prefilter import (
    bound_by_parts,
    cache_rows,
    count_parts,
    parts_needed,
    spare_symbols,
)
from nextprobe_solver.advice.search.kernels.split import least_cost, measure, members_of
from nextprobe_solver.advice.search.kernels.state import NO_PROBE, UNBOUNDED, Queue, Search
from nextprobe_solver.base.codes import LANES, Array
from nextprobe_solver.base.compiler import Record, deferred, inline, kernel
from nextprobe_solver.base.lanes import (
    ONE,
    Lanes,
    first_bit,
    highest,
    lanes_of,
    larger,
    load,
    lowest,
    store,
    to_bits,
    to_mask,
    where,
)

_PAIRS_UP_TO = 160
"""A set of up to this size is ranked faster by pairs than by counting."""

Rating = tuple[Lanes, Lanes, Lanes]
"""These are a block's lower bounds, heuristics and numbers of non-winning parts."""

ROUNDING = 2.0**-12
"""Queued bounds are 32-bit floats, and are off by less than this share of their value."""


@kernel
def scan(search: Search, position: Record, limit: int, enough: int) -> int:
    """Queue the probes whose bound is under `limit`, and return the least bound of all.

    It stops early at a probe whose bound is at most `enough`.
    """
    matrix = search.matrix
    queue = search.queue
    control = search.control[0]
    members = members_of(search.stack, position)
    level = position.level
    breakpoints = queue.breakpoints[: _find_breakpoints(search, position)]
    feedbacks = len(matrix.feedbacks)
    by_sizes = 0 < feedbacks <= FEW_FEEDBACKS and len(members) > 2 * feedbacks + 4
    filters = feedbacks > 0 and matrix.packing.win < 32 and position.left > 1
    if_missed = parts_needed(search, position, limit, 0)
    if_found = parts_needed(search, position, limit, 1)
    # Most blocks have a probe with half of the most parts, so a lower demand would turn none away.
    filters = filters and not control.is_weighted and 2 * if_missed > position.branching
    is_cached = filters and cache_rows(matrix, search.prefilter, members, search.tally.rows)
    spare = spare_symbols(search, position, members)
    filtered = filtered_found = lanes_of(0, np.uint16)
    least = np.float32(UNBOUNDED)
    most_parts = lanes_of(0, np.uint16)
    for block in range(len(matrix.planes)):
        queue.minima[level, block] = np.inf
    for block in range(len(matrix.planes)):
        legal = queue.legal[level, block]
        if not legal or search.prefilter.common_symbols[block] & spare:
            continue
        if filters:
            parts, found = count_parts(search, members, block, is_cached)
            control.work += 8 + (len(members) // 2 if is_cached else _fill_work(search, members))
            needed = found * (if_found - if_missed) + if_missed
            if not to_bits(parts >= needed) & legal and not search.stop[0]:
                # One is added, so that 0 can stand for no probe at all.
                parts = where(to_mask(legal), parts + 1, 0)
                filtered = larger(filtered, parts)
                filtered_found = larger(filtered_found, parts * found)
                continue
        if position.left == 1 or (feedbacks == 0 and not is_wide(matrix)):
            bounds, heuristics, parts = _rate_rarely(search, position, block)
        elif by_sizes and not control.is_weighted:
            bounds, heuristics, parts = _rate_by_sizes(
                search, position, members, breakpoints, block
            )
        else:
            bounds, heuristics, parts = _rate_by_ranks(
                search, position, members, breakpoints, block
            )
        bounds = where(to_mask(legal), bounds, np.inf)
        most_parts = larger(most_parts, where(to_mask(legal), parts, 0))
        best = lowest(bounds)
        least = min(least, best)
        if best <= cutoff(limit):
            enqueue(queue, level, block, bounds, heuristics, limit)
        if best <= enough or search.stop[0]:
            return int(position.known)
    bound = math.ceil(np.float64(least) * (1 - ROUNDING))
    most = int(highest(filtered)) - 1
    most_found = int(highest(filtered_found)) - 1
    if most >= 0:
        bound = min(bound, bound_by_parts(search, position, most, 0))
    if most_found >= 0:
        bound = min(bound, bound_by_parts(search, position, most_found, 1))
    position.branching = min(position.branching, max(np.int64(highest(most_parts)), most))
    return bound


@inline
def _find_breakpoints(search: Search, position: Record) -> int:
    """List the ranks where the bound rises by a probe or the part doubles. Return their number."""
    stack = search.stack
    control = search.control[0]
    breakpoints = search.queue.breakpoints
    branching = max(position.branching, 1)
    left = position.left - 1
    count = 0
    depth = 1
    room = 1
    deeper = 1
    doubling = 1
    while min(deeper, doubling) < position.size and count < len(breakpoints):
        point = breakpoints[count]
        point.rank = min(deeper, doubling)
        point.bound = point.heuristic = 0
        if point.rank == deeper:
            rise = least_cost(stack, control, depth + 1, left)
            point.bound = rise - least_cost(stack, control, depth, left)
            point.heuristic = point.bound if depth in (1, left) else 0
            room = min(room * branching, position.size)
            depth = depth + 1
            deeper = deeper + room
        if point.rank == doubling:
            point.heuristic += control.step * _growth(search) * min(doubling - 1, 3) / 3
            doubling *= 2
        count += 1
    return count


@inline
def _growth(search: Search) -> float:
    """Estimate how many more probes a candidate needs when its part doubles."""
    return 0.36 if 0 < len(search.matrix.feedbacks) <= FEW_FEEDBACKS else 0.2


@inline
def _base_cost(search: Search, position: Record, found: Lanes) -> Lanes:
    """Return what the probe and the next one cost, given the weight that the probe finds."""
    control = search.control[0]
    again = least_cost(search.stack, control, 1, position.left - 1)
    waiting = lanes_of(position.weight, np.float64) - found
    return lanes_of(waiting, np.float32) * again + control.step * position.weight


@inline
def _rate_by_sizes(
    search: Search, position: Record, members: Array, breakpoints: Array, block: int
) -> Rating:
    sizes = search.tally.sizes
    others = search.matrix.feedbacks[:-1]
    tally_sizes(search.matrix, search.tally, members, block)
    bounds = heuristics = _base_cost(search, position, load(sizes, (search.matrix.packing.win, 0)))
    parts = lanes_of(0, np.uint16)
    for feedback in others:
        parts += load(sizes, (feedback, 0)) > 0
    for point in breakpoints:
        reach = lanes_of(0, np.uint16)
        for feedback in others:
            reach += larger(load(sizes, (feedback, 0)), point.rank) - point.rank
        bounds += lanes_of(reach, np.float32) * point.bound
        heuristics += lanes_of(reach, np.float32) * point.heuristic
    search.control[0].work += _fill_work(search, members) + len(others) * (len(members) // 6 + 5)
    return bounds, heuristics, parts


@inline
def _rate_by_ranks(
    search: Search, position: Record, members: Array, breakpoints: Array, block: int
) -> Rating:
    matrix = search.matrix
    tally = search.tally
    control = search.control[0]
    bounds = lanes_of(0, np.float32)
    heuristics = lanes_of(0, np.float32)
    parts = lanes_of(0, np.uint16)
    found = lanes_of(0, np.float64)
    for start in range(0, len(members), CHUNK):
        chunk = members[start : start + CHUNK]
        if is_wide(matrix):
            rank_wide(matrix, tally, members, start, block)
        else:
            fill_block(matrix, chunk, block, tally.rows)
            if len(members) <= _PAIRS_UP_TO:
                rank_by_pairs(tally.rows, tally.ranks, len(chunk))
            else:
                rank_by_counting(tally, len(chunk), start == 0)
        firsts = lanes_of(0, np.uint8)
        for row in range(len(chunk)):
            firsts += load(tally.ranks, (row, 0)) == 0
        parts += firsts
        found += _weight_from(search, chunk, tally.rows, min(matrix.packing.win, 255))
        for point in breakpoints:
            if point.rank > 255:
                break
            reach = _weight_from(search, chunk, tally.ranks, point.rank)
            bounds += reach * point.bound
            heuristics += reach * point.heuristic
    size = len(members)
    control.work += 20 + size * (len(breakpoints) * (1 + control.is_weighted) // 2)
    if is_wide(matrix):
        control.work += wide_work(matrix, size)
    else:
        control.work += _fill_work(search, members) + size * (min(size, _PAIRS_UP_TO) // 8)
    first = _base_cost(search, position, found)
    return bounds + first, heuristics + first, parts - (found > 0)


@inline
def _weight_from(search: Search, chunk: Array, rows: Array, least: int) -> Lanes:
    """Sum in each lane the weights of the chunk's secrets whose row holds `least` or more."""
    if search.control[0].is_weighted:
        weight = lanes_of(0, np.float32)
        for row in range(len(chunk)):
            more = weight + search.stack.secrets[chunk[row]].weight
            weight = where(load(rows, (row, 0)) >= least, more, weight)
        return weight
    count = lanes_of(0, np.uint8)
    for row in range(len(chunk)):
        count += load(rows, (row, 0)) >= least
    return lanes_of(count, np.float32)


@inline
def _fill_work(search: Search, members: Array) -> int:
    return len(members) * (1 if len(search.matrix.table) else search.matrix.block_work)


@inline
def _rate_rarely(search: Search, position: Record, block: int) -> Rating:
    """Rate a block of last probes, or one whose feedback is not vectorised.

    Each of the two ways leaves its ratings in the queue, and returns the most parts.
    """
    if position.left == 1:
        parts = _rate_last_probes(search, position, block)
    else:
        parts = _rate_one_by_one(search, position, block)
    queue = search.queue
    start = (position.level, block * LANES)
    return load(queue.bounds, start), load(queue.heuristics, start), lanes_of(parts, np.uint16)


@deferred
def _rate_one_by_one(search: Search, position: Record, block: int) -> int:
    """Rate a block one probe at a time, because its feedback is not vectorised."""
    stack = search.stack
    queue = search.queue
    control = search.control[0]
    bounds = queue.bounds[position.level]
    heuristics = queue.heuristics[position.level]
    most_parts = 0
    for lane in range(LANES):
        if queue.legal[position.level, block] & (ONE << np.uint64(lane)):
            probe = block * LANES + lane
            if most_parts and search.stop[0]:
                bounds[probe] = heuristics[probe] = np.inf
                continue
            bounds[probe] = measure(search.matrix, stack, control, position, probe)
            growth = 0.0
            for part in stack.parts[position.level + 1, : position.parts]:
                if part.size > 2:
                    growth += part.weight * math.log2(part.size / 2)
            heuristics[probe] = bounds[probe] + control.step * _growth(search) * growth
            most_parts = max(most_parts, position.parts)
    return most_parts


@deferred
def _rate_last_probes(search: Search, position: Record, block: int) -> int:
    """Find the exact costs of last probes, where a loss is paid by the best count in place."""
    matrix = search.matrix
    stack = search.stack
    control = search.control[0]
    length = matrix.secrets.shape[1]
    costs = lanes_of(control.step * position.weight, np.float64)
    for member in members_of(stack, position):
        in_place = lanes_of(0, np.uint8)
        for place in range(length):
            in_place += load(matrix.planes, (block, place, 0)) == matrix.secrets[member, place]
        penalty = lanes_of(0, np.float32)
        for count in range(length - 1, position.in_place - 1, -1):
            penalty = where(in_place > count, penalty, stack.penalties[count])
        costs += penalty * stack.secrets[member].weight
    control.work += position.size * 3 * length
    store(search.queue.bounds, (position.level, block * LANES), costs)
    store(search.queue.heuristics, (position.level, block * LANES), costs)
    return int(position.branching)


@inline
def cutoff(limit: int) -> np.float32:
    """Return the queued bound above which a probe cannot cost less than `limit`."""
    return np.float32((limit - 1) * (1 + ROUNDING))


@inline
def enqueue(
    queue: Queue, level: int, block: int, bounds: Lanes, heuristics: Lanes, limit: int
) -> None:
    heuristics = where(bounds > cutoff(limit), bounds + np.inf, heuristics)
    store(queue.bounds, (level, block * LANES), bounds)
    store(queue.heuristics, (level, block * LANES), heuristics)
    queue.minima[level, block] = lowest(heuristics)


@inline
def prune_queue(queue: Queue, level: int, limit: int) -> None:
    for block in range(queue.legal.shape[1]):
        if queue.minima[level, block] < np.inf:
            start = (level, block * LANES)
            bounds = load(queue.bounds, start)
            heuristics = load(queue.heuristics, start)
            enqueue(queue, level, block, bounds, heuristics, limit)


@inline
def pop(queue: Queue, level: int) -> int:
    """Take the probe with the lowest heuristic, or the first in order among equals."""
    best = np.float32(np.inf)
    block = 0
    for start in range(0, queue.legal.shape[1], LANES):
        minima = load(queue.minima, (level, start))
        minimum = lowest(minima)
        if minimum < best:
            best = minimum
            block = start + first_bit(to_bits(minima == minimum))
    if best == np.inf:
        return NO_PROBE
    heuristics = load(queue.heuristics, (level, block * LANES))
    probe: int = block * LANES + first_bit(to_bits(heuristics == best))
    queue.heuristics[level, probe] = np.inf
    queue.minima[level, block] = lowest(load(queue.heuristics, (level, block * LANES)))
    return probe
