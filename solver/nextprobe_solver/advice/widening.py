"""The anytime search: passes of growing width, until one leaves nothing out or the budget ends.

The root's probes are dealt to a fixed number of *stripes*, each with its own memo and its own
share of the budget. They exchange results only between passes, so the answer is the same on any
number of threads.
"""

import heapq
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from nextprobe_solver.advice.kernels.root import cost_of, queue_probes, take_probes
from nextprobe_solver.advice.kernels.state import FULL_WIDTH, UNBOUNDED, Search
from nextprobe_solver.advice.kernels.walk import SEARCHED
from nextprobe_solver.advice.plan import Plan, play_out
from nextprobe_solver.advice.workspace import Workshop, root_of

_PASSES = ((1, 1), (8, 1), (8, 3), (16, 8), (None, FULL_WIDTH))
"""How many probes each pass tries at the root, and at every position below it."""

_STRIPES = 8
_PAIRS_FOR_STRIPES = 100_000
"""A problem with fewer pairs of a candidate and a probe is over before threads would help."""


@dataclass
class _Stripe:
    search: Search
    todo: deque[int] = field(default_factory=deque)
    costs: dict[int, int] = field(default_factory=dict)

    @property
    def work(self) -> int:
        return int(self.search.control[0]["work"])

    def advance(self, count: int, allowance: int) -> None:
        """Work through the probes to do, keeping the cost of each that joins the best `count`."""
        control = self.search.control[0]
        control["budget"], control["halted"] = min(self.work + allowance, UNBOUNDED), False
        while self.todo and self.work <= control["budget"] and not self.search.stop[0]:
            probe, best = self.todo[0], heapq.nsmallest(count, self.costs.values())
            limit = best[-1] if len(best) == count else UNBOUNDED
            limit = min(limit, self.costs.get(probe, UNBOUNDED))
            cost = cost_of(self.search, probe, limit)
            if control["halted"]:
                return
            if cost < limit:
                self.costs[probe] = cost
            self.todo.popleft()


class Widening:
    """Probes are indices into the problem's."""

    def __init__(self, workshop: Workshop, budget: int, threads: int) -> None:
        self._workshop, self._budget, self._threads = workshop, budget, threads
        size = len(workshop.problem.candidates)
        is_small = size * len(workshop.problem.probes) < _PAIRS_FOR_STRIPES
        self._stripe_count = 1 if is_small else _STRIPES
        slots = min(budget // (1000 * self._stripe_count), 16 * size * size, 1 << 19)
        self._memo_slots = 1 << max(slots.bit_length(), 10)
        self._stripes = [_Stripe(workshop.new_search(self._memo_slots))]
        self._floor = queue_probes(self._stripes[0].search)
        self._ranks: dict[int, int] = {}
        self._costs: dict[int, int] = {}
        self._width = 1

    def run(self, count: int) -> bool:
        """Spend a budget on finding the best `count` probes. Return whether they are proven so."""
        end = self._work + self._budget
        with ThreadPoolExecutor(self._threads) as threads:
            for root_width, width in _PASSES:
                wanted = root_width + count - 1 if root_width else len(self._workshop.board.probes)
                probes = self._promising(wanted + 1)
                cuts = self._cuts
                self._deal(probes[:wanted], width)
                # There is no answer without the first pass, so it always runs to its end.
                if not self._finish_pass(threads, count, end if self._costs else UNBOUNDED):
                    return False
                self._width = width
                is_complete = len(probes) <= wanted and self._cuts == cuts
                if is_complete or (count == 1 and min(self._costs.values()) <= self._floor):
                    self._width = FULL_WIDTH
                    return True
        raise AssertionError("a pass at the full width leaves nothing out")

    def best(self, count: int) -> list[int]:
        """The cheapest probes found. Past those that were searched come the most promising."""
        searched = sorted(self._costs, key=self._order)
        return list(dict.fromkeys(searched + self._promising(count)))[:count]

    def twins(self, probe: int) -> list[int]:
        """The probe, and those met so far that are sure to cost the same."""
        twins = self._stripes[0].search.queue.twins
        others = np.flatnonzero(twins[twins] == probe)
        return [probe, *others[others != probe].tolist()]

    def plan(self, probe: int) -> Plan | None:
        """The best strategy found for the probe, if it was searched."""
        if probe not in self._costs:
            return None
        search = self._stripe_of(probe).search
        search.control[0]["width"] = self._width
        return play_out(search, probe, SEARCHED)

    def _order(self, probe: int) -> tuple[int, int]:
        return self._costs.get(probe, UNBOUNDED), self._ranks[probe]

    def _promising(self, count: int) -> list[int]:
        """The root's first probes by promise, one of each kind."""
        if count > len(self._ranks):
            more = np.empty(count - len(self._ranks), np.int64)
            for probe in more[: take_probes(self._stripes[0].search, more)].tolist():
                self._ranks[probe] = len(self._ranks)
        return list(self._ranks)[:count]

    def _stripe_of(self, probe: int) -> _Stripe:
        index = self._ranks[probe] % self._stripe_count
        while index >= len(self._stripes):
            search = self._workshop.new_search(self._memo_slots)
            root_of(search)["branching"] = root_of(self._stripes[0].search)["branching"]
            self._stripes.append(_Stripe(search))
        return self._stripes[index]

    def _deal(self, probes: list[int], width: int) -> None:
        for stripe in self._stripes:
            stripe.todo.clear()
        for probe in sorted(probes, key=self._order):
            self._stripe_of(probe).todo.append(probe)
        for stripe in self._stripes:
            stripe.search.control[0]["width"] = width

    def _finish_pass(self, threads: ThreadPoolExecutor, count: int, end: int) -> bool:
        """Share the budget among the stripes, and again what those that finish early leave."""
        while busy := [stripe for stripe in self._stripes if stripe.todo]:
            allowance = (end - self._work) // len(busy)
            if allowance < self._budget // 200 or self._workshop.stop.is_set:
                return False
            for stripe in busy:
                stripe.costs = dict(self._costs)
            advance = partial(_Stripe.advance, count=count, allowance=allowance)
            list((threads.map if len(busy) > 1 else map)(advance, busy))
            for stripe in busy:
                for probe, cost in stripe.costs.items():
                    self._costs[probe] = min(cost, self._costs.get(probe, cost))
        return True

    @property
    def _work(self) -> int:
        return sum(stripe.work for stripe in self._stripes)

    @property
    def _cuts(self) -> int:
        return sum(int(stripe.search.control[0]["cuts"]) for stripe in self._stripes)
