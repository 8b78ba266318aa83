"""A near-uniform pool of the candidates of a board that is too large to list, and their number.

The method is population annealing. Many walkers start as uniform random codes, and are cooled
towards energy 0. At each stage they are resampled by their Boltzmann weights, which keeps the
population in equilibrium where no single walk could cross between clusters of candidates. The
product of the mean weights tells what share of all codes is left.
"""

import math
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nextprobe_solver.game.codes import in_order
from nextprobe_solver.game.notebook import Row
from nextprobe_solver.game.rules import Codes, Rules
from nextprobe_solver.stop import Stop
from nextprobe_solver.table.compiler import Array
from nextprobe_solver.table.lanes import LANES
from nextprobe_solver.table.packing import aligned, pack_codes
from nextprobe_solver.table.space import fitting
from nextprobe_solver.table.walking import make_landscape, walk

_WALKERS = 1_000
_MOST_STAGES, _HARVESTS = 60, 20
_MOST_ROW_STEPS = 1 << 17
"""Rows times steps in a stage, since a step is checked against every row."""
_COOLING = 0.7
"""How far a stage cools, in standard deviations of the energy."""
_COLDEST = 8.0
_ARRIVED = 0.2
"""Cooling ends when this share of the walkers are candidates. Colder, they would mix slowly."""


class Pool(NamedTuple):
    codes: Codes
    """Different candidates, in order."""
    estimate: float
    """Of the number of all the candidates."""
    nearest: Codes
    """Where the walkers ended."""


def draw_pool(rules: Rules, rows: Sequence[Row], steps: int, stop: Stop) -> Pool:
    """Each walker takes up to `steps` steps a stage. The rows are the seed, so the pool repeats."""
    rows = list(dict.fromkeys(rows))
    steps = min(steps, _MOST_ROW_STEPS // max(len(rows), 1))
    walkers = _Walkers(rules, rows, stop)
    log_count = math.log(rules.secret_count)
    for _ in range(_MOST_STAGES):
        if walkers.arrived.mean() >= _ARRIVED or walkers.coldness >= _COLDEST or stop.is_set:
            break
        log_count += walkers.cool()
        walkers.walk(steps)
    harvest = [walkers.codes[walkers.arrived]]
    while len(harvest) < _HARVESTS and sum(map(len, harvest)) < 4 * _WALKERS and not stop.is_set:
        walkers.walk(steps)
        harvest.append(walkers.codes[walkers.arrived])
    found = np.concatenate(harvest)
    codes = in_order(found)
    # The energy does not see marks in an order that no game can give.
    codes = codes[fitting(rules, rows, pack_codes(codes))]
    estimate = math.exp(log_count) * len(found) / (len(harvest) * _WALKERS)
    return Pool(codes, max(estimate, len(codes)), in_order(walkers.codes))


class _Walkers:
    def __init__(self, rules: Rules, rows: Sequence[Row], stop: Stop) -> None:
        seed = zlib.crc32(" ".join(f"{probe}={feedback}" for probe, feedback in rows).encode())
        self._rng, self._land = np.random.default_rng(seed), make_landscape(rules, rows)
        self._room = aligned((3, max(len(self._land.targets), LANES)), np.uint8)
        self._energies = np.empty(_WALKERS, np.int64)
        self.coldness, self._stop = 0.0, stop
        if rules.distinct_secret_symbols:
            codes = self._rng.random((_WALKERS, rules.alphabet_size)).argsort()[:, : rules.length]
        else:
            codes = self._rng.integers(rules.alphabet_size, size=(_WALKERS, rules.length))
        self.codes = np.ascontiguousarray(codes, np.uint8)
        self.walk(0)

    @property
    def arrived(self) -> Array:
        return np.asarray(self._energies == 0)

    def walk(self, steps: int) -> None:
        odds = np.rint(np.exp(-self.coldness * np.arange(256)) * (1 << 16)).astype(np.int64)
        seed = int(self._rng.integers(1 << 62))
        walk(self._land, self.codes, self._energies, steps, odds, seed, self._room, self._stop.flag)

    def cool(self) -> float:
        """Return the log of the mean Boltzmann weight."""
        step, least = _COOLING / max(self._energies.std(), 1.0), self._energies.min()
        weights = np.exp(-step * (self._energies - least))
        marks = (np.arange(_WALKERS) + self._rng.random()) / _WALKERS * weights.sum()
        kept = np.searchsorted(np.cumsum(weights), marks).clip(max=_WALKERS - 1)
        self.codes, self._energies = self.codes[kept], self._energies[kept]
        self.coldness += step
        return float(math.log(weights.mean()) - step * least)
