"""The sampler draws a near-uniform pool of the candidates, and estimates their number.

The method is population annealing. Many walkers start as uniform random codes, and are cooled
towards energy 0. At each stage they are resampled by their Boltzmann weights, which keeps the
population in equilibrium where no single walk could cross between clusters of candidates. The
product of the mean weights tells what share of all codes is left.
"""

import math
import zlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nextprobe_solver.base.codes import LANES, Array, Code, Codes, aligned, in_order, pack_codes
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines.cpsat.engine import CpSatEngine
from nextprobe_solver.engines.protocol import Feedbacks, Found, Refuted, Trial
from nextprobe_solver.engines.sampler.kernels import Landscape, walk
from nextprobe_solver.feedback.faults import Variant
from nextprobe_solver.model.answers import Engine
from nextprobe_solver.model.clues import Clue, Row, fitting
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.model.space import CodeSpace

_SCARCE = 300
"""With an estimate up to this, CP-SAT is asked to complete the pool and prove it."""

_PROOF_BUDGET = 0.001
"""CP-SAT's budget for that, for each position and symbol."""

_STEPS_PER_CHOICE = 2
"""A walker's steps in a stage, for each position and symbol."""

_FEW_LEFT = 100
"""Where clues outside the energy leave a pool of at most this size, CP-SAT adds to it."""

_WALKERS = 1_000
_MOST_STAGES = 60
_HARVESTS = 20

_MOST_CLUE_STEPS = 1 << 17
"""This bounds the clues times the steps of a stage, since a step is checked against every clue."""

_COOLING = 0.7
"""A stage cools by this many standard deviations of the energy."""

_COLDEST = 8.0

_ARRIVED = 0.2
"""Cooling ends when this share of the walkers are candidates. Colder, they would mix slowly."""


class SamplerEngine:
    """Draws the pool by random walks. They prove nothing, so other questions go to CP-SAT."""

    def __init__(self, rules: Rules, stop: Stop, budget: float) -> None:
        self._rules = rules
        self._space = rules.secret_space
        self._stop = stop
        self._budget = budget
        self._exact = CpSatEngine(rules, stop, budget)

    @property
    def seconds_spent(self) -> float:
        return self._exact.seconds_spent

    def candidates(self, clues: Sequence[Clue]) -> CandidatePool:
        choices = self._space.length * self._space.alphabet_size
        pool = draw_pool(self._space, clues, _STEPS_PER_CHOICE * choices, self._stop)
        estimate = pool.estimated_total or 0
        is_guided = all(clue.is_linear for clue in (*clues, *self._space.constraints))
        if estimate > _SCARCE and len(pool) > (1 if is_guided else _FEW_LEFT):
            return pool
        # A proof of completeness is worth a moment. A first candidate is worth much more, and so is
        # the proof that a puzzle such as Number Mind has one answer.
        is_puzzle = self._rules.feedback_rule.needs_relaxation and len(pool) <= 2
        found = self._first(
            clues, 4 * _SCARCE, self._budget if is_puzzle else _PROOF_BUDGET * choices
        )
        if not (found.is_complete or found.codes or len(pool)):
            # A hint of the walkers' nearest code is not worth giving: of 21 such positions of 24 by
            # 24 and 32 by 16, it found a candidate in 5 against 4, and not always sooner.
            found = self._first(clues, 1, self._budget)
        if found.is_complete:
            return CandidatePool(self._space.as_array(found.codes), engine=Engine.CP_SAT)
        codes = in_order(np.concatenate([pool.codes, self._space.as_array(found.codes)]))
        return replace(
            pool,
            codes=codes,
            engine=Engine.CP_SAT if len(found.codes) > len(pool) else Engine.SAMPLE,
            estimated_total=max(estimate, len(codes)) if len(pool) else None,
        )

    def page(self, clues: Sequence[Clue], after: Code | None, count: int) -> Found:
        return self._exact.page(clues, after, count)

    def some(self, clues: Sequence[Clue], count: int) -> Found:
        return self._exact.some(clues, count)

    def trial(self, clues: Sequence[Clue]) -> Trial:
        return self._exact.trial(clues)

    def feedbacks(self, clues: Sequence[Clue], probe: Code, most: int) -> Feedbacks:
        return self._exact.feedbacks(clues, probe, most)

    def explains(
        self, rows: Sequence[Row], variant: Variant, clues: Sequence[Clue] = ()
    ) -> bool | None:
        return self._exact.explains(rows, variant, clues)

    def refute(self, clues: Sequence[Clue], known: Codes) -> Refuted:
        return self._exact.refute(clues, known)

    def _first(self, clues: Sequence[Clue], most: int, budget: float) -> Found:
        """Find up to `most` candidates by CP-SAT, and look for one more to see if that is all."""
        codes, is_complete = CpSatEngine(self._rules, self._stop, budget).some(clues, most + 1)
        return Found(sorted(codes)[:most], is_complete and len(codes) <= most)


def draw_pool(space: CodeSpace, clues: Sequence[Clue], steps: int, stop: Stop) -> CandidatePool:
    """Draw a near-uniform pool of the candidates, with an estimate of their number.

    Each walker takes up to `steps` steps a stage. The clues are the seed, so a pool repeats.
    """
    clues = list(dict.fromkeys([*clues, *space.constraints]))
    space = replace(space, constraints=())
    steps = min(steps, _MOST_CLUE_STEPS // max(len(clues), 1))
    walkers = _Walkers(space, clues, stop)
    log_count = math.log(space.size)
    for _ in range(_MOST_STAGES):
        if walkers.arrived.mean() >= _ARRIVED or walkers.coldness >= _COLDEST or stop.is_set:
            break
        log_count += walkers.cool()
        walkers.walk(steps)
    harvest = [walkers.codes[walkers.arrived]]
    while len(harvest) < _HARVESTS and sum(map(len, harvest)) < 4 * _WALKERS and not stop.is_set:
        walkers.walk(steps)
        harvest.append(walkers.codes[walkers.arrived])
    found = pack_codes(np.concatenate(harvest))
    found = found[fitting(clues, found)]  # The energy leaves out whatever is no linear equality.
    codes = in_order(found)
    estimate = math.exp(log_count) * len(found) / (len(harvest) * _WALKERS)
    estimate = max(estimate, len(codes))
    nearest = in_order(walkers.codes)
    return CandidatePool(codes, None, Engine.SAMPLE, False, False, estimate, nearest)


def make_landscape(space: CodeSpace, clues: Sequence[Clue]) -> Landscape:
    """Turn the clues' equalities into an energy, which is 0 where they all hold.

    A condition on several statements gets a lane. One on a single statement goes into a table,
    where saying a thing twice adds nothing, which keeps the landscape gentle.
    """
    length = space.length
    size = space.alphabet_size
    equalities = [each for clue in clues for each in clue.conditions() if each.least == each.most]
    sums = [each for each in equalities if each.size and not each.is_single]
    lanes = -(-len(sums) // LANES) * LANES
    shapes = (length, size, lanes), (size, length, lanes), (lanes,)
    placed, copied, targets = (aligned(shape, np.uint8) for shape in shapes)
    placed[:] = copied[:] = targets[:] = 0
    for lane, each in enumerate(sums):
        targets[lane] = min(each.least, length + len(each.misses) + 1)
        for table, cells in (placed, each.holds), (copied, each.copies):
            for cell in cells:
                table[(*cell, lane)] += 1
        for position, symbol in each.misses:
            placed[position, np.arange(size) != symbol, lane] += 1
    misplaced = np.zeros((length, size), int)
    miscounted = np.zeros((size, length + 1), int)
    for is_true, _, holds, copies, _ in (each for each in equalities if each.is_single):
        if holds:
            [(position, symbol)] = holds
            misplaced[position] |= (np.arange(size) == symbol) != is_true
        else:
            [(symbol, k)] = copies
            excess = np.arange(length + 1) - k
            np.maximum(
                miscounted[symbol], 1 - excess if is_true else excess, out=miscounted[symbol]
            )
    return Landscape(placed, copied, targets, misplaced, miscounted, space.is_distinct)


class _Walkers:
    """A population of codes that walk towards those which pass the clues."""

    def __init__(self, space: CodeSpace, clues: Sequence[Clue], stop: Stop) -> None:
        self._rng = np.random.default_rng(zlib.crc32(" ".join(map(str, clues)).encode()))
        self._land = make_landscape(space, clues)
        self._room = aligned((3, max(len(self._land.targets), LANES)), np.uint8)
        self._energies = np.empty(_WALKERS, np.int64)
        self._stop = stop
        self.coldness = 0.0
        self.codes = space.sample(_WALKERS, self._rng)
        self.walk(0)

    @property
    def arrived(self) -> Array:
        """For each walker, whether its energy is 0."""
        return np.asarray(self._energies == 0)

    def walk(self, steps: int) -> None:
        """Move each walker by so many Metropolis steps, at the present coldness."""
        odds = np.rint(np.exp(-self.coldness * np.arange(256)) * (1 << 16)).astype(np.int64)
        seed = int(self._rng.integers(1 << 62))
        walk(self._land, self.codes, self._energies, steps, odds, seed, self._room, self._stop.flag)

    def cool(self) -> float:
        """Resample the walkers for a colder stage. Return the log of the mean Boltzmann weight."""
        step = _COOLING / max(self._energies.std(), 1.0)
        least = self._energies.min()
        weights = np.exp(-step * (self._energies - least))
        points = (np.arange(_WALKERS) + self._rng.random()) / _WALKERS * weights.sum()
        kept = np.searchsorted(np.cumsum(weights), points).clip(max=_WALKERS - 1)
        self.codes = self.codes[kept]
        self._energies = self._energies[kept]
        self.coldness += step
        return float(math.log(weights.mean()) - step * least)
