"""One thread's share of a search: some of the root's probes, and a memo that grows with use."""

from collections.abc import Callable

import numpy as np

from nextprobe_solver.advice.kernels.root import try_probes
from nextprobe_solver.advice.kernels.state import MEMO, UNBOUNDED, Search
from nextprobe_solver.table.compiler import Array

_FIRST_SLOTS, _MOST_SLOTS = 1 << 11, 1 << 19
_WORK_PER_SLOT = 2_000


class Stripe:
    def __init__(self, search: Search) -> None:
        self.search = search._replace(memo=np.zeros(_FIRST_SLOTS, MEMO))
        self.control = search.control[0]
        self.todo: Array = np.empty(0, np.int64)

    @property
    def work(self) -> int:
        return int(self.control["work"])

    def advance(self, costs: Array, limit_of: Callable[[Array], int], allowance: int) -> Array:
        """Work through `todo`. Return the probes' costs, with any that come under their limit."""
        costs, end = costs.copy(), self.work + allowance
        while len(self.todo) and self.work <= end and not self.search.stop[0]:
            if self.work > self._work_that_fits:
                self._grow_memo()
            self.control["budget"], self.control["halted"] = min(end, self._work_that_fits), False
            done = try_probes(self.search, self.todo, costs, limit_of(costs))
            if self.control["halted"] and self.work <= self.control["budget"]:
                # More work would not help: the stack is too short for this probe, or it is stopped.
                done, self.control["cuts"] = done + 1, self.control["cuts"] + 1
            self.todo = self.todo[done:]
        return costs

    @property
    def _work_that_fits(self) -> int:
        slots = len(self.search.memo)
        return slots * _WORK_PER_SLOT if slots < _MOST_SLOTS else UNBOUNDED

    def _grow_memo(self) -> None:
        old = self.search.memo
        memo, used = np.zeros(4 * len(old), MEMO), np.flatnonzero(old["check"])
        memo[old["key"][used] & (len(memo) - 2) | used & 1] = old[used]
        self.search = self.search._replace(memo=memo)
