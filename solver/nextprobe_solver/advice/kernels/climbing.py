"""Hill-climbs towards the probe that tells the most about a pool of candidates.

Counts are the same with secret and probe exchanged, so the pool lies on a matrix as its probes, and
one probe is scored against 64 candidates at once.
"""

from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.kernels.matrix import Matrix
from nextprobe_solver.base.codes import LANES, Array, Codes
from nextprobe_solver.base.compiler import entry, inline
from nextprobe_solver.base.lanes import lanes_of, store
from nextprobe_solver.engines.sampler.kernels import below, next_random
from nextprobe_solver.feedback.kernels import count_matches, weigh_matches


class Climb(NamedTuple):
    matrix: Matrix
    distinct: bool
    terms: Array
    """[n] is what a part of n adds to a probe's rating. Lower is better."""
    counts: Array
    """This is room for a count of each symbol. It is all 0 between uses."""
    copies: Array
    """This is room for how often the symbol at each position of a probe has occurred before."""
    feedbacks: Array
    """This is room for the pool's feedbacks."""
    sizes: Array
    """[packed feedback] is the size of that part. It is all 0 between uses."""
    stop: Array


@entry
def climb(state: Climb, probes: Codes, ratings: Array, steps: int, seed: int) -> None:
    """Try `steps` changes and swaps on each probe, keeping those that are no worse."""
    length = probes.shape[1]
    random = np.uint64(seed)
    for index in range(len(probes)):
        probe = probes[index]
        ratings[index] = _rating(state, probe)
        for _ in range(steps):
            if state.stop[0]:
                break
            random, bits = next_random(random)
            place = below(bits, 0, length)
            other = below(bits, 16, length)
            old = probe[place]
            kept = probe[other]
            new = np.int64(kept) if bits >> 63 else below(bits, 32, len(state.counts))
            if state.distinct:
                other = place
                for holder in range(length):
                    other = holder if probe[holder] == new else other
                kept = probe[other]
            if new == old:
                continue
            if bits >> 63 or state.distinct:
                probe[other] = old
            probe[place] = new
            rating = _rating(state, probe)
            if rating <= ratings[index]:
                ratings[index] = rating
            else:
                probe[other] = kept
                probe[place] = old


@inline
def _rating(state: Climb, probe: Array) -> float:
    matrix = state.matrix
    length = len(probe)
    for place, symbol in enumerate(probe):
        state.copies[place] = state.counts[symbol]
        state.counts[symbol] += 1
    for symbol in probe:
        state.counts[symbol] = 0
    for block in range(len(matrix.planes)):
        in_place, shared = count_matches(matrix.planes[block], probe, state.copies, length)
        feedbacks = weigh_matches(
            matrix.packing, lanes_of(in_place, np.uint16), lanes_of(shared, np.uint16), length
        )
        store(state.feedbacks, block * LANES, feedbacks)
    for feedback in state.feedbacks[: len(matrix.probes)]:
        state.sizes[feedback] += 1
    # A win now is worth about as much as telling one more pair apart.
    rating = -state.terms[2] * state.sizes[matrix.packing.win] / 2
    for feedback in range(matrix.packing.win + 1):
        rating += state.terms[state.sizes[feedback]]
        state.sizes[feedback] = 0
    return float(rating)
