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
from nextprobe_solver.engines.params import DEFAULT_ENGINE_PARAMS, EngineParams, SamplerParams
from nextprobe_solver.engines.protocol import Feedbacks, Found, Refuted, Trial
from nextprobe_solver.engines.sampler.kernels import Landscape, walk
from nextprobe_solver.feedback.faults import Variant
from nextprobe_solver.model.answers import Engine
from nextprobe_solver.model.clues import Clue, Row, fitting
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.model.space import CodeSpace


class SamplerEngine:
    """Draws the pool by random walks. They prove nothing, so other questions go to CP-SAT."""

    def __init__(
        self, rules: Rules, stop: Stop, budget: float, params: EngineParams = DEFAULT_ENGINE_PARAMS
    ) -> None:
        self._rules = rules
        self._space = rules.secret_space
        self._stop = stop
        self._budget = budget
        self._params = params
        self._exact = CpSatEngine(rules, stop, budget, params.cpsat)

    @property
    def seconds_spent(self) -> float:
        return self._exact.seconds_spent

    def candidates(self, clues: Sequence[Clue]) -> CandidatePool:
        params = self._params.sampler
        cells = self._space.length * self._space.alphabet_size
        pool = draw_pool(self._space, clues, params.steps_per_cell * cells, self._stop, params)
        estimate = pool.estimated_total or 0
        is_guided = all(clue.is_linear for clue in (*clues, *self._space.constraints))
        few = 1 if is_guided else params.max_unguided_to_complete
        is_small = cells <= params.max_small_cells
        most = params.max_estimate_to_complete * (params.small_board_factor if is_small else 1)
        if estimate > most and len(pool) > few:
            return pool
        # A proof of completeness is worth a moment. A first candidate is worth much more, and so is
        # the proof that a puzzle such as Number Mind has one answer.
        is_puzzle = self._rules.feedback_rule.needs_relaxation and len(pool) <= 2
        budget = self._budget if is_puzzle else params.completion_budget_per_cell * cells
        found = self._first(clues, 4 * most, budget)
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
        engine = CpSatEngine(self._rules, self._stop, budget, self._params.cpsat)
        codes, is_complete = engine.some(clues, most + 1)
        return Found(sorted(codes)[:most], is_complete and len(codes) <= most)


def draw_pool(
    space: CodeSpace,
    clues: Sequence[Clue],
    steps: int,
    stop: Stop,
    params: SamplerParams = DEFAULT_ENGINE_PARAMS.sampler,
) -> CandidatePool:
    """Draw a near-uniform pool of the candidates, with an estimate of their number.

    Each walker takes up to `steps` steps a stage. The clues are the seed, so a pool repeats.
    """
    clues = list(dict.fromkeys([*clues, *space.constraints]))
    space = replace(space, constraints=())
    steps = min(steps, params.max_clue_steps // max(len(clues), 1))
    walkers = _Walkers(space, clues, stop, params)
    log_count = math.log(space.size)
    for _ in range(params.max_stages):
        have_arrived = walkers.arrived.mean() >= params.arrived_share
        if have_arrived or walkers.coldness >= params.max_coldness or stop.is_set:
            break
        log_count += walkers.cool()
        walkers.walk(steps)
    harvest = [walkers.codes[walkers.arrived]]
    wanted = params.codes_per_walker * params.walkers
    while (
        len(harvest) < params.max_harvests and sum(map(len, harvest)) < wanted and not stop.is_set
    ):
        walkers.walk(steps)
        harvest.append(walkers.codes[walkers.arrived])
    found = pack_codes(np.concatenate(harvest))
    found = found[fitting(clues, found)]  # The energy leaves out whatever is no linear equality.
    codes = in_order(found)
    estimate = math.exp(log_count) * len(found) / (len(harvest) * params.walkers)
    estimate = max(estimate, len(codes))
    nearest = in_order(walkers.codes)
    return CandidatePool(codes, None, Engine.SAMPLE, False, False, estimate, nearest)


def make_landscape(space: CodeSpace, clues: Sequence[Clue]) -> Landscape:
    """Turn the clues' equalities into an energy, which is 0 where they all hold.

    A condition on several statements gets a lane. One on a single statement or a single position
    goes into a table, where saying a thing twice adds nothing, which keeps the landscape gentle.
    """
    length = space.length
    size = space.alphabet_size
    equalities = [each for clue in clues for each in clue.conditions() if each.least == each.most]
    sums = [each for each in equalities if each.size and not (each.is_single or each.is_local)]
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
    for is_true, _, holds, copies, _ in (x for x in equalities if x.is_single or x.is_local):
        if holds:
            positions, symbols = zip(*holds, strict=True)
            misplaced[positions[0]] |= np.bincount(symbols, minlength=size) != is_true
        else:
            [(symbol, k)] = copies
            excess = np.arange(length + 1) - k
            np.maximum(
                miscounted[symbol], 1 - excess if is_true else excess, out=miscounted[symbol]
            )
    return Landscape(placed, copied, targets, misplaced, miscounted, space.is_distinct)


class _Walkers:
    """A population of codes that walk towards those which pass the clues."""

    def __init__(
        self, space: CodeSpace, clues: Sequence[Clue], stop: Stop, params: SamplerParams
    ) -> None:
        self._rng = np.random.default_rng(zlib.crc32(" ".join(map(str, clues)).encode()))
        self._land = make_landscape(space, clues)
        symbol_lanes = -(-space.alphabet_size // LANES) * LANES
        self._room = aligned((3, max(len(self._land.targets), symbol_lanes)), np.uint8)
        self._energies = np.empty(params.walkers, np.int64)
        self._stop = stop
        self._cooling_rate = params.cooling_rate
        self.coldness = 0.0
        self.codes = space.sample(params.walkers, self._rng)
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
        count = len(self.codes)
        step = self._cooling_rate / max(self._energies.std(), 1.0)
        least = self._energies.min()
        weights = np.exp(-step * (self._energies - least))
        points = (np.arange(count) + self._rng.random()) / count * weights.sum()
        kept = np.searchsorted(np.cumsum(weights), points).clip(max=count - 1)
        self.codes = self.codes[kept]
        self._energies = self._energies[kept]
        self.coldness += step
        return float(math.log(weights.mean()) - step * least)
