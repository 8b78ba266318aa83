"""The probes that a position has yet to try, most promising first.

Most are never taken, so nothing is sorted: each block of 64 knows only its best promise.
"""

import numpy as np

from nextprobe_solver.advice.kernels.state import NO_PROBE, Queue
from nextprobe_solver.base.codes import LANES
from nextprobe_solver.base.compiler import inline
from nextprobe_solver.base.lanes import Lanes, first_bit, load, lowest, store, to_bits, where

ROUNDING = 2.0**-12
"""Queued bounds are 32-bit floats, and are off by less than this share of their value."""


@inline
def cutoff(limit: int) -> np.float32:
    """A probe whose queued bound is above this cannot cost less than `limit`."""
    return np.float32((limit - 1) * (1 + ROUNDING))


@inline
def enqueue(
    queue: Queue, level: int, block: int, bounds: Lanes, promises: Lanes, limit: int
) -> None:
    promises = where(bounds > cutoff(limit), bounds + np.inf, promises)
    store(queue.bounds, (level, block * LANES), bounds)
    store(queue.promises, (level, block * LANES), promises)
    queue.leaders[level, block] = lowest(promises)


@inline
def drop_hopeless(queue: Queue, level: int, limit: int) -> None:
    for block in range(queue.legal.shape[1]):
        if queue.leaders[level, block] < np.inf:
            start = (level, block * LANES)
            bounds, promises = load(queue.bounds, start), load(queue.promises, start)
            enqueue(queue, level, block, bounds, promises, limit)


@inline
def pop(queue: Queue, level: int) -> int:
    """Take the most promising probe, the first in order among equals."""
    best, block = np.float32(np.inf), 0
    for start in range(0, queue.legal.shape[1], LANES):
        leaders = load(queue.leaders, (level, start))
        leader = lowest(leaders)
        if leader < best:
            best, block = leader, start + first_bit(to_bits(leaders == leader))
    if best == np.inf:
        return NO_PROBE
    promises = load(queue.promises, (level, block * LANES))
    probe: int = block * LANES + first_bit(to_bits(promises == best))
    queue.promises[level, probe] = np.inf
    queue.leaders[level, block] = lowest(load(queue.promises, (level, block * LANES)))
    return probe
