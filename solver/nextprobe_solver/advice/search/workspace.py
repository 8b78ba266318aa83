"""Allocates the memory of a search, with a problem at its root."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.budget import MAX_SECRETS
from nextprobe_solver.advice.kernels.matrix import (
    FEEDBACKS_AS_BITS,
    Matrix,
    make_matrix,
    make_tally,
)
from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.advice.search.costs import Costs
from nextprobe_solver.advice.search.kernels import state
from nextprobe_solver.advice.search.kernels.play_out import ENDING, NODE, Playout, play_from_root
from nextprobe_solver.advice.search.kernels.prefilter import SYMBOL_BITS
from nextprobe_solver.advice.search.kernels.state import Prefilter, Queue, Search, Stack
from nextprobe_solver.advice.search.symmetries import MAX_PERMUTATIONS, symmetries_of
from nextprobe_solver.base.codes import LANES, Array, aligned, places_in
from nextprobe_solver.base.compiler import Record
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.model.rules import ProbeRule

_PROBE_RULES = {
    ProbeRule.ANY: state.ANY,
    ProbeRule.REUSE_HINTS: state.REUSE_HINTS,
    ProbeRule.CONSISTENT: state.CONSISTENT,
}

_MAX_SEARCHES = 8
_STACK_BYTES = 128 << 20
"""The stacks of all the searches of one problem share this many bytes."""


@dataclass(frozen=True)
class Workspace:
    """Makes searches of one problem. They share only what they do not write."""

    problem: Problem
    costs: Costs
    stop: Stop
    heaviest_first: bool = True
    """Whether candidates are sorted by weight, as the search needs. One-step rules do not sort."""

    def new_search(self) -> Search:
        """Make a search with the smallest memo. Any larger power of two may replace that memo."""
        levels = self._levels
        control = np.zeros(1, state.CONTROL)
        control["step"] = self.costs.step
        control["losses_differ"] = self.costs.losses_are_paid
        control["probe_rule"] = _PROBE_RULES[self.problem.notebook.rules.probe_rule]
        control["is_weighted"] = self.problem.pool.weights is not None
        control["has_unplayable"] = self._secrets["probe"].min() == state.NO_PROBE
        control["width"] = 1
        control["budget"] = state.UNBOUNDED
        symmetries, symmetry_count = symmetries_of(self.problem.notebook, levels)
        search = Search(
            self.matrix,
            make_tally(self.matrix.packing),
            self._stack(levels),
            self._queue(levels),
            symmetries,
            self._prefilter(),
            control,
            self.stop.flag,
            np.zeros(2, state.MEMO),
        )
        root_of(search)["symmetries"] = symmetry_count
        return search

    @cached_property
    def matrix(self) -> Matrix:
        problem = self.problem
        rules = problem.notebook.rules
        params = problem.params.table
        return make_matrix(rules, problem.pool.codes, problem.probes, params, self.stop)

    @property
    def most_searches(self) -> int:
        """How many searches fit in the memory for stacks."""
        return min(_STACK_BYTES // (self._levels * self._level_bytes), _MAX_SEARCHES)

    @cached_property
    def _levels(self) -> int:
        """The depth of a stack.

        Where memory is short, a sensible game's depth comes first, and then more searches.
        """
        rules = self.problem.notebook.rules
        affordable = _STACK_BYTES // self._level_bytes
        sensible = min(rules.length + rules.alphabet_size + 8, affordable)
        # Where a loss is paid, a probe may split nothing and only raise the best count in place.
        idle_probes = rules.length if self.costs.losses_are_paid else 0
        needed = min(self.costs.left, len(self._secrets) + idle_probes) + 2
        return min(needed, max(sensible, affordable // _MAX_SEARCHES))

    @cached_property
    def _level_bytes(self) -> int:
        """The memory that one level of one search takes."""
        size = len(self._secrets)
        lanes = len(self.matrix.planes) * LANES
        parts = min(size, self.matrix.packing.win) * (state.POSITION.itemsize + 4)
        maps = MAX_PERMUTATIONS * (self.problem.notebook.rules.alphabet_size + 2)
        return 12 * size + parts + 8 * lanes + lanes // 4 + maps

    @cached_property
    def _secrets(self) -> Array:
        """A SECRET record for each candidate."""
        problem = self.problem
        secrets = np.empty(len(problem.pool), state.SECRET)
        secrets["weight"] = self.costs.weights
        secrets["key"], secrets["check"] = _random_keys()[:, : len(secrets)]
        secrets["probe"] = places_in(problem.probes, problem.pool.codes)
        secrets["probe"][~problem.notebook.rules.are_playable(problem.pool.codes)] = state.NO_PROBE
        return secrets

    def _stack(self, levels: int) -> Stack:
        size = len(self._secrets)
        weights = self._secrets["weight"]
        max_parts = min(size, self.matrix.packing.win)
        stack = Stack(
            self._secrets,
            np.array(self.costs.penalties, np.int64),
            members=np.empty((levels, size), np.uint32),
            parts=np.empty((levels, max_parts), state.POSITION),
            pending=np.empty((levels, max_parts), np.uint32),
            rank_bounds=np.empty((levels, size), np.int64),
            slots=np.full(max(256, 2 << max_parts.bit_length()), -1, np.int32),
            part_of=np.empty(size, np.int64),
        )
        order = np.argsort(-weights, kind="stable") if self.heaviest_first else np.arange(size)
        stack.members[0] = order
        stack.parts[0, :1] = 0
        root = stack.parts[0, 0]
        root["size"] = size
        root["weight"] = weights.sum()
        root["branching"] = max_parts
        root["left"] = self.costs.left
        root["in_place"] = self.costs.best_in_place
        return stack

    def _queue(self, levels: int) -> Queue:
        blocks = len(self.matrix.planes)
        is_probe = np.arange(blocks * LANES) < len(self.matrix.probes)
        return Queue(
            legal=np.tile(np.packbits(is_probe, bitorder="little").view(np.uint64), (levels, 1)),
            bounds=aligned((levels, blocks * LANES), np.float32),
            heuristics=aligned((levels, blocks * LANES), np.float32),
            minima=np.full((levels, -(-blocks // LANES) * LANES), np.inf, np.float32),
            breakpoints=np.empty(24, state.BREAKPOINT),
            tried=np.zeros(4 << min(len(self.matrix.probes).bit_length(), 12), state.TRIED),
            representatives=np.arange(len(self.matrix.probes)),
        )

    def _prefilter(self) -> Prefilter:
        size = len(self._secrets)
        row_lanes = (len(self.matrix.planes) | 1) * LANES
        max_bytes = self.problem.params.search.prefilter_bytes
        has_few_feedbacks = 0 < len(self.matrix.feedbacks) <= FEEDBACKS_AS_BITS
        rows = min(size, max_bytes // (2 * row_lanes)) if has_few_feedbacks else 0
        row_of = np.full(size + 1, -1, np.int32)
        row_of[-1] = 0
        return Prefilter(self._common_symbols, aligned((rows, row_lanes), np.uint16), row_of)

    @cached_property
    def _common_symbols(self) -> Array:
        """For each block of probes, the bit of each symbol that all its probes hold.

        No bit is set unless changing a symbol of a probe always gives another probe.
        """
        notebook = self.problem.notebook
        probes = self.problem.probes
        rules = notebook.rules
        every_code = notebook.rules.alphabet_size**notebook.rules.length
        is_free = rules.probe_rule is ProbeRule.ANY and rules.feedback_rule.may_rename_symbols
        if not is_free or len(probes) < every_code:
            return np.zeros(len(self.matrix.planes), np.uint64)
        # The probes are in order, so those of a block share what its first and last begin with.
        first = probes[::LANES]
        ends = np.minimum(np.arange(LANES, len(probes) + LANES, LANES), len(probes))
        last = probes[ends - 1]
        is_shared = np.logical_and.accumulate(first == last, axis=1).astype(np.uint64)
        return np.asarray(np.bitwise_or.reduce(is_shared << first % SYMBOL_BITS, axis=1))


def root_of(search: Search) -> Record:
    return search.stack.parts[0, 0]


class Plan(NamedTuple):
    """A whole strategy for a problem."""

    nodes: Array
    """These NODE records are a tree of probes, parents first."""
    endings: Array
    """Each candidate has an ENDING."""


def play_out(search: Search, probe: int, rule: int, budget: int = state.UNBOUNDED) -> Plan | None:
    """Give the strategy that opens with the probe and goes on by the rule, unless it is halted."""
    control = search.control[0]
    playout = new_playout(search, rule)
    control["budget"] = budget
    control["halted"] = False
    count = play_from_root(search, playout, probe)
    return None if control["halted"] else Plan(playout.nodes[:count], playout.endings)


def new_playout(search: Search, rule: int) -> Playout:
    """Allocate room for a strategy's tree and its endings."""
    size = len(search.stack.secrets)
    control = search.control[0]
    # A probe that splits nothing raises the best count in place, so few of them follow each other.
    idle_probes = search.matrix.secrets.shape[1] if control["losses_differ"] else 0
    max_nodes = size * (2 + idle_probes)
    ratings = np.empty(search.queue.bounds.shape[1])
    return Playout(rule, ratings, np.empty(max_nodes, NODE), np.empty(size, ENDING))


@cache
def _random_keys() -> Array:
    """Return two random keys per secret, so small that a sum over any set fits in 61 bits."""
    return np.random.default_rng(0).integers(1 << 45, size=(2, MAX_SECRETS))
