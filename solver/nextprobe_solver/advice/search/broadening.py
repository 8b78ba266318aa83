"""Searches by iterative broadening: passes grow wider until one is complete or the budget ends.

The root's probes go to a fixed number of workers, each with its own memo and its own share
of the budget. They exchange results only when all have paused, so the answer is the same on any
number of threads.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.params import SearchParams
from nextprobe_solver.advice.search.kernels.play_out import SEARCHED
from nextprobe_solver.advice.search.kernels.solve import queue_probes, take_probes, try_probes
from nextprobe_solver.advice.search.kernels.state import (
    FULL_WIDTH,
    MEMO,
    NO_PROBE,
    UNBOUNDED,
    Search,
)
from nextprobe_solver.advice.search.workspace import Plan, Workspace, play_out, root_of
from nextprobe_solver.base.codes import Array


class _Pass(NamedTuple):
    """The widths of one pass over the root's probes."""

    root_width: int
    """This many probes are tried at the root."""
    width: int
    """This many probes are tried at each position below the root."""
    is_optional: bool = False
    """An optional pass is skipped if the budget is likely to reach a proof without it."""


_PASSES = (_Pass(1, 1), _Pass(8, 1), _Pass(8, 3), _Pass(16, 8, True), _Pass(32, 24, True))
_SURPLUS_TO_SKIP = 200
"""Optional passes are skipped while this many times the last pass's work is left."""
_PASSES_FOR_CERTAIN_WIN = (_Pass(16, 128), _Pass(64, 512), _Pass(1_024, 2_048))
"""A probe that breaks up a trap, such as BOXER, BOWER and BORER, may rank far down."""

_WORK_PER_SLOT = 2_000
"""A memo grows once its worker has done this much work for each of its slots."""
_MIN_ALLOWANCE = 1_000_000
"""A pass is given up when a worker's share is below this, and below a 200th of the budget."""


class Worker:
    """Searches some of the root's probes, with its own memo that grows with use."""

    def __init__(self, search: Search, params: SearchParams) -> None:
        self._max_slots = params.max_memo_slots
        self.search = search._replace(memo=np.zeros(params.first_memo_slots, MEMO))
        self.control = search.control[0]
        self.todo: Array = np.empty(0, np.int64)

    @property
    def work(self) -> int:
        return int(self.control["work"])

    def advance(self, costs: Array, limit_of: Callable[[Array], int], allowance: int) -> Array:
        """Work through `todo`. Return the probes' costs, with any that come under their limit."""
        costs = costs.copy()
        end = self.work + allowance
        while len(self.todo) and self.work <= end and not self.search.stop[0]:
            if self.work > self._work_that_fits:
                self._grow_memo()
            self.control["budget"] = min(end, self._work_that_fits)
            self.control["halted"] = False
            done = try_probes(self.search, self.todo, costs, limit_of(costs))
            if self.control["halted"] and self.work <= self.control["budget"]:
                # More work would not help: the stack is too short for this probe, or it is stopped.
                done += 1
                self.control["cuts"] += 1
            self.todo = self.todo[done:]
        return costs

    @property
    def _work_that_fits(self) -> int:
        slots = len(self.search.memo)
        return slots * _WORK_PER_SLOT if slots < self._max_slots else UNBOUNDED

    def _grow_memo(self) -> None:
        """Replace the memo with one of four times the size, and keep its entries."""
        old = self.search.memo
        memo = np.zeros(4 * len(old), MEMO)
        used = np.flatnonzero(old["check"])
        memo[old["key"][used] & (len(memo) - 2) | used & 1] = old[used]
        self.search = self.search._replace(memo=memo)


class Broadening:
    """Searches one problem, and has an answer whenever it is ended.

    It names probes by their indices in the problem. With `is_tolerant`, it also costs every probe
    that only the rounding of weights may have put behind the best.
    """

    def __init__(
        self, workspace: Workspace, budget: int, threads: int, is_tolerant: bool = False
    ) -> None:
        self._is_tolerant = is_tolerant
        self._workspace = workspace
        self.budget = budget
        self._threads = threads
        probes = len(workspace.problem.probes)
        self._params = workspace.problem.params.search
        is_small = len(workspace.problem.pool) * probes < self._params.min_pairs_for_workers
        self._worker_count = 1 if is_small else workspace.most_searches
        self._workers = [Worker(workspace.new_search(), self._params)]
        self._lower_bound = queue_probes(self._workers[0].search)
        self._queue = self._workers[0].search.queue
        self._heuristics = self._queue.heuristics[0].copy()
        self._minima = self._queue.minima[0].copy()
        self._costs = np.full(probes, UNBOUNDED)
        self._turns = np.full(probes, -1)
        """The order in which probes were first assigned fixes their workers and breaks ties."""
        self._width = 1
        self._certain_widths: dict[int, int] = {}
        """These probes came from the search for a certain win, each at this width."""
        self._ceiling = workspace.costs.ceiling

    def run(self, count: int, max_width: int = FULL_WIDTH) -> bool:
        """Spend a budget on finding the best `count` probes. Return whether they are proven so."""
        end = min(self.work + self.budget, UNBOUNDED)
        last_work = 0
        passes = [each for each in _PASSES if each.width < max_width]
        last = _Pass(len(self._costs) if max_width == FULL_WIDTH else max_width, max_width)
        with ThreadPoolExecutor(self._threads) as threads:
            for root_width, width, is_optional in [*passes, last]:
                has_surplus = last_work * _SURPLUS_TO_SKIP < end - self.work
                if is_optional and last.width == FULL_WIDTH and has_surplus:
                    continue
                wanted = root_width + count - 1
                cuts = self._cuts
                start = self.work
                # A probe that can only tie may still be wanted, as equivalent to a runner-up.
                margin = 1 if count > 1 else 0
                limit = min(self._limit(count, self._costs) + margin, self._ceiling)
                # There are no figures without the first pass, so it may overdraw.
                is_first = self._ceiling == self._costs.min() == UNBOUNDED
                overdraft = self.budget // 2 if is_first else 0
                allowance = end - start + overdraft
                if allowance < last_work:
                    return False
                probes = self._probes_by_heuristic(wanted + 1, limit, allowance)
                if self._workers[0].control["halted"]:
                    return False
                self._assign(probes[:wanted], width)
                is_done = self._finish_pass(threads, count, start + allowance)
                if not is_done or self._workspace.stop.is_set:
                    return False
                last_work = self.work - start
                if width != FULL_WIDTH:
                    self._width = max(self._width, width)
                is_complete = len(probes) <= wanted and self._cuts == cuts
                is_unbeatable = count == 1 and self._limit(1, self._costs) <= self._lower_bound
                if is_complete or is_unbeatable:
                    return True
        return False

    def run_on(self, probes: Array) -> bool:
        """Spend a budget on the cost of each of these probes. Return whether all are proven."""
        end = min(self.work + self.budget, UNBOUNDED)
        last_work = 0
        with ThreadPoolExecutor(self._threads) as threads:
            for _, width, is_optional in [*_PASSES[1:], _Pass(0, FULL_WIDTH)]:
                cuts = self._cuts
                start = self.work
                if is_optional and last_work * _SURPLUS_TO_SKIP < end - start:
                    continue
                if end - start < last_work:
                    return False
                self._assign(probes, width)
                if not self._finish_pass(threads, len(probes) + 1, end):
                    return False
                last_work = self.work - start
                if width != FULL_WIDTH:
                    self._width = width
                if self._cuts == cuts:
                    return not self._workspace.stop.is_set
        return False

    def seek_certain_win(self, budget: int) -> bool:
        """Spend a further budget on probes that lose no game, where the best so far loses a few.

        Any such strategy is far cheaper to find than the best one. So these passes are wide, give
        a probe up at its first loss, and keep a part's first strategy that has none. Return
        whether they found a probe.
        """
        least_loss = self._workspace.costs.least_penalty
        if not budget or not self._loses_a_few():
            return False
        end = min(self.work + budget, UNBOUNDED)
        ceiling = self._ceiling
        self._ceiling = least_loss
        with ThreadPoolExecutor(self._threads) as threads:
            for root_width, width, _ in _PASSES_FOR_CERTAIN_WIN:
                cuts = self._cuts
                probes = self._probes_by_heuristic(root_width, least_loss, end - self.work)
                self._assign(probes, width, enough=least_loss)
                is_done = self._finish_pass(threads, root_width + 1, end)
                found = np.flatnonzero(self._costs < least_loss).tolist()
                self._certain_widths = dict.fromkeys(found, width)
                is_hopeless = len(probes) < root_width and self._cuts == cuts
                if found or is_hopeless or not is_done:
                    break
        self._ceiling = ceiling
        return bool(self._certain_widths)

    def _loses_a_few(self) -> bool:
        """Say whether losses come first, and the best strategy has so few that another may not."""
        costs = self._workspace.costs
        least_loss = costs.least_penalty
        most_lost = max(self._params.max_share_lost * costs.weights.sum(), 1)
        if not costs.losses_come_first or not least_loss or self.least_cost == UNBOUNDED:
            return False
        return bool(1 <= self.least_cost // least_loss <= most_lost)

    def best(self, count: int) -> list[int]:
        """Return the cheapest probes found, followed by unsearched ones in heuristic order."""
        best: list[int] = self._cheapest_first(np.flatnonzero(self._costs < UNBOUNDED)).tolist()
        if len(best) < count and self._ceiling == UNBOUNDED:
            best += self._probes_by_heuristic(count, UNBOUNDED, UNBOUNDED).tolist()
            stack = self._workers[0].search.stack  # A stopped scan may have queued nothing.
            playable = stack.secrets["probe"][stack.members[0]]
            best = best or playable[playable != NO_PROBE][:1].tolist()
        return list(dict.fromkeys(best))[:count]

    def distinct_probes(self, limit: int) -> list[int]:
        """Return one of each kind of equivalent probes, of those that may cost under the limit."""
        return list(self._probes_by_heuristic(len(self._costs), limit, UNBOUNDED).tolist())

    def contenders(self, count: int) -> list[int]:
        """Return the probes that may truly be among the best, after a complete and tolerant run."""
        found = np.flatnonzero(self._costs < self._limit(count, self._costs))
        return list(self._cheapest_first(found).tolist())

    def equivalents(self, probe: int) -> list[int]:
        """Return the probe, and those met so far that are sure to cost the same."""
        representatives = self._queue.representatives
        others = np.flatnonzero(representatives[representatives] == probe)
        return [probe, *others[others != probe].tolist()]

    def plan(self, probe: int, is_complete: bool) -> Plan | None:
        """Return the best strategy found for the probe, if it was searched."""
        if self._costs[probe] == UNBOUNDED:
            return None
        worker = self._workers[self._turns[probe] % self._worker_count]
        worker.control["width"] = FULL_WIDTH if is_complete else self._width
        worker.control["enough"] = 0
        if probe in self._certain_widths and not is_complete:
            worker.control["width"] = self._certain_widths[probe]
            worker.control["enough"] = self._workspace.costs.least_penalty
        return play_out(worker.search, probe, SEARCHED)

    def _limit(self, count: int, costs: Array) -> int:
        """Return the cost that a probe must beat to be among the best `count`."""
        known = costs[costs < UNBOUNDED]
        if len(known) < count:
            return self._ceiling
        limit = int(np.sort(known)[count - 1])
        if self._is_tolerant:
            limit += self._workspace.costs.tolerance(limit)
        return min(limit, self._ceiling)

    def _cheapest_first(self, probes: Array) -> Array:
        """Sort probes by cost, and equal ones by when they were first assigned."""
        return probes[np.lexsort((self._turns[probes], self._costs[probes]))]

    def _probes_by_heuristic(self, count: int, limit: int, allowance: int) -> Array:
        """Return the root's first probes that may cost under `limit`, no two of them equivalent."""
        self._queue.heuristics[0] = self._heuristics
        self._queue.minima[0] = self._minima
        first = self._workers[0]
        probes = np.empty(count, np.int64)
        first.control["budget"] = min(first.work + allowance, UNBOUNDED)
        return probes[: take_probes(first.search, limit, probes)]

    def _assign(self, probes: Array, width: int, enough: int = 0) -> None:
        """Hand the probes to their workers. A probe keeps its worker, whose memo knows it."""
        new = probes[self._turns[probes] < 0]
        self._turns[new] = self._turns.max() + 1 + np.arange(len(new))
        while len(self._workers) < min(self._turns.max() + 1, self._worker_count):
            search = self._workspace.new_search()
            root_of(search)["branching"] = root_of(self._workers[0].search)["branching"]
            self._workers.append(Worker(search, self._params))
        probes = self._cheapest_first(probes)
        for index, worker in enumerate(self._workers):
            worker.todo = probes[self._turns[probes] % self._worker_count == index]
            worker.control["width"] = width
            worker.control["enough"] = enough

    def _finish_pass(self, threads: ThreadPoolExecutor, count: int, end: int) -> bool:
        """Run the workers until all are done, and return whether the budget sufficed.

        What a worker leaves of its share is shared again among the others.
        """
        while busy := [worker for worker in self._workers if len(worker.todo)]:
            allowance = (end - self.work) // len(busy)
            if allowance < min(self.budget // 200, _MIN_ALLOWANCE) or self._workspace.stop.is_set:
                return False
            limit_of = partial(self._limit, count)
            advance = partial(
                Worker.advance, costs=self._costs, limit_of=limit_of, allowance=allowance
            )
            is_shared = len(busy) > 1 and self._threads > 1
            results = threads.map(advance, busy) if is_shared else map(advance, busy)
            self._costs = np.min(list(results), axis=0)
        return True

    @property
    def branching(self) -> int:
        """The most non-winning parts that any probe makes."""
        return int(root_of(self._workers[0].search)["branching"])

    @property
    def least_cost(self) -> int:
        return int(self._costs.min())

    @property
    def work(self) -> int:
        return sum(worker.work for worker in self._workers)

    @property
    def _cuts(self) -> int:
        """How often the width has left a probe out. A complete pass adds nothing to it."""
        return sum(int(worker.control["cuts"]) for worker in self._workers)
