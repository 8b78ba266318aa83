"""The anytime search: passes of growing width, until one leaves nothing out or the budget ends.

The root's probes are dealt to a fixed number of stripes, each with its own memo and its own share
of the budget. They exchange results only when all have paused, so the answer is the same on any
number of threads.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.kernels.root import queue_probes, take_probes
from nextprobe_solver.advice.kernels.state import FULL_WIDTH, NO_PROBE, UNBOUNDED
from nextprobe_solver.advice.kernels.walk import SEARCHED
from nextprobe_solver.advice.plan import Plan, play_out
from nextprobe_solver.advice.stripe import Stripe
from nextprobe_solver.advice.workspace import Workshop, root_of
from nextprobe_solver.table.compiler import Array


class _Pass(NamedTuple):
    root_width: int
    width: int
    """How many probes to try at each position below the root."""
    is_optional: bool = False


_PASSES = (_Pass(1, 1), _Pass(8, 1), _Pass(8, 3), _Pass(16, 8, True), _Pass(32, 24, True))
_LEAP = 200
"""With this many times the last pass's work in hand, the search goes straight for the proof."""

_LEAST_ALLOWANCE = 1_000_000
_PAIRS_FOR_STRIPES = 500_000
"""A problem with fewer pairs of a candidate and a probe is over before threads would help."""


class Widening:
    """Probes are indices into the problem's.

    With `is_tolerant`, it also costs every probe that only the rounding of weights may have put
    behind the best.
    """

    def __init__(
        self, workshop: Workshop, budget: int, threads: int, is_tolerant: bool = False
    ) -> None:
        self._is_tolerant = is_tolerant
        self._workshop, self.budget, self._threads = workshop, budget, threads
        probes = len(workshop.problem.probes)
        is_small = len(workshop.problem.candidates) * probes < _PAIRS_FOR_STRIPES
        self._stripe_count = 1 if is_small else workshop.most_searches
        self._stripes = [Stripe(workshop.new_search())]
        self._floor = queue_probes(self._stripes[0].search)
        self._queue = self._stripes[0].search.queue
        self._promises, self._leaders = (
            self._queue.promises[0].copy(),
            self._queue.leaders[0].copy(),
        )
        self._costs = np.full(probes, UNBOUNDED)
        self._turns = np.full(probes, -1)
        """The order in which probes were first dealt, which fixes their stripes and breaks ties."""
        self._width, self._ceiling = 1, workshop.costs.ceiling

    def run(self, count: int, max_width: int = FULL_WIDTH) -> bool:
        """Spend a budget on finding the best `count` probes. Return whether they are proven so."""
        end, last_work = min(self.work + self.budget, UNBOUNDED), 0
        passes = [each for each in _PASSES if each.width < max_width]
        last = _Pass(len(self._costs) if max_width == FULL_WIDTH else max_width, max_width)
        with ThreadPoolExecutor(self._threads) as threads:
            for root_width, width, is_optional in [*passes, last]:
                if is_optional and last.width == FULL_WIDTH and last_work * _LEAP < end - self.work:
                    continue
                wanted, cuts, start = root_width + count - 1, self._cuts, self.work
                # A probe that can only tie may still be wanted, as the twin of a runner-up.
                limit = min(self._limit(count, self._costs) + (count > 1), self._ceiling)
                # There are no figures without the first pass, so it may overdraw.
                is_first = self._ceiling == self._costs.min() == UNBOUNDED
                allowance = end - start + self.budget // 2 * is_first
                if allowance < last_work:
                    return False
                probes = self._promising(wanted + 1, limit, allowance)
                if self._stripes[0].control["halted"]:
                    return False
                self._deal(probes[:wanted], width)
                is_done = self._finish_pass(threads, count, start + allowance)
                if not is_done or self._workshop.stop.is_set:
                    return False
                last_work = self.work - start
                self._width = self._width if width == FULL_WIDTH else max(self._width, width)
                is_complete = len(probes) <= wanted and self._cuts == cuts
                is_unbeatable = count == 1 and self._limit(1, self._costs) <= self._floor
                if is_complete or is_unbeatable:
                    return True
        return False

    def best(self, count: int) -> list[int]:
        """The cheapest probes found. Past those that were searched come the most promising."""
        best: list[int] = self._in_order(np.flatnonzero(self._costs < UNBOUNDED)).tolist()
        if len(best) < count and self._ceiling == UNBOUNDED:
            best += self._promising(count, UNBOUNDED, UNBOUNDED).tolist()
            stack = self._stripes[0].search.stack  # A stopped scan may have queued nothing.
            playable = stack.secrets["probe"][stack.members[0]]
            best = best or playable[playable != NO_PROBE][:1].tolist()
        return list(dict.fromkeys(best))[:count]

    def contenders(self, count: int) -> list[int]:
        """After a complete and tolerant run, the probes that may truly be among the best."""
        found = np.flatnonzero(self._costs < self._limit(count, self._costs))
        return list(self._in_order(found).tolist())

    def twins(self, probe: int) -> list[int]:
        """The probe, and those met so far that are sure to cost the same."""
        twins = self._queue.twins
        others = np.flatnonzero(twins[twins] == probe)
        return [probe, *others[others != probe].tolist()]

    def plan(self, probe: int, is_complete: bool) -> Plan | None:
        """The best strategy found for the probe, if it was searched."""
        if self._costs[probe] == UNBOUNDED:
            return None
        stripe = self._stripes[self._turns[probe] % self._stripe_count]
        stripe.control["width"] = FULL_WIDTH if is_complete else self._width
        return play_out(stripe.search, probe, SEARCHED)

    def _limit(self, count: int, costs: Array) -> int:
        """What a probe must beat to be among the best `count`."""
        known = costs[costs < UNBOUNDED]
        if len(known) < count:
            return self._ceiling
        limit = int(np.sort(known)[count - 1])
        limit += self._workshop.costs.tolerance(limit) if self._is_tolerant else 0
        return min(limit, self._ceiling)

    def _in_order(self, probes: Array) -> Array:
        return probes[np.lexsort((self._turns[probes], self._costs[probes]))]

    def _promising(self, count: int, limit: int, allowance: int) -> Array:
        """The root's first probes by promise that may cost under `limit`, without twins."""
        self._queue.promises[0], self._queue.leaders[0] = self._promises, self._leaders
        first, probes = self._stripes[0], np.empty(count, np.int64)
        first.control["budget"] = min(first.work + allowance, UNBOUNDED)
        return probes[: take_probes(first.search, limit, probes)]

    def _deal(self, probes: Array, width: int) -> None:
        new = probes[self._turns[probes] < 0]
        self._turns[new] = self._turns.max() + 1 + np.arange(len(new))
        while len(self._stripes) < min(self._turns.max() + 1, self._stripe_count):
            search = self._workshop.new_search()
            root_of(search)["branching"] = root_of(self._stripes[0].search)["branching"]
            self._stripes.append(Stripe(search))
        probes = self._in_order(probes)
        for index, stripe in enumerate(self._stripes):
            stripe.todo = probes[self._turns[probes] % self._stripe_count == index]
            stripe.control["width"] = width

    def _finish_pass(self, threads: ThreadPoolExecutor, count: int, end: int) -> bool:
        """Share the budget among the stripes, and again what those that finish early leave."""
        while busy := [stripe for stripe in self._stripes if len(stripe.todo)]:
            allowance = (end - self.work) // len(busy)
            if allowance < min(self.budget // 200, _LEAST_ALLOWANCE) or self._workshop.stop.is_set:
                return False
            limit_of = partial(self._limit, count)
            advance = partial(
                Stripe.advance, costs=self._costs, limit_of=limit_of, allowance=allowance
            )
            is_shared = len(busy) > 1 and self._threads > 1
            self._costs = np.min(list((threads.map if is_shared else map)(advance, busy)), axis=0)
        return True

    @property
    def least_cost(self) -> int:
        return int(self._costs.min())

    @property
    def work(self) -> int:
        return sum(stripe.work for stripe in self._stripes)

    @property
    def _cuts(self) -> int:
        return sum(int(stripe.control["cuts"]) for stripe in self._stripes)
