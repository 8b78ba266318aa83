"""Finds where every board of a notebook stands, and the position that advice starts from."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nextprobe_solver.advice.allowance import assessable_after_stop
from nextprobe_solver.advice.position import Board, Position
from nextprobe_solver.advice.problem import are_unplayed
from nextprobe_solver.base.codes import in_order
from nextprobe_solver.model.answers import BoardState, Count, Engine, NotebookState, Status
from nextprobe_solver.model.constraints import size_of
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool, product_of
from nextprobe_solver.model.rules import ProbeRule
from nextprobe_solver.questions.context import Context
from nextprobe_solver.questions.status import (
    assess,
    plausible_count,
    stand_ins,
    state_message,
    whole_status,
)

_GOING_ON = {NotebookState.OPEN, NotebookState.UNDECIDED, NotebookState.NOT_IN_WORD_LIST}

_MOST_COUNTED = 2**53
"""A larger whole number would not survive in JavaScript."""


@dataclass(frozen=True)
class _Found:
    """What is kept of one board. Its whole table is not, so memory does not grow with boards."""

    status: Status
    count: Count
    engine: Engine
    log_mass: float | None
    pool: CandidatePool
    plausible: int | None = None


class Survey:
    """The boards of one notebook. They are assessed when first needed, and then only once."""

    def __init__(
        self,
        context: Context,
        notebook: Notebook,
        engine: Engine | None = None,
        *,
        explains: bool = True,
    ) -> None:
        self.context = context
        self.notebook = notebook
        self.forced_engine = engine
        self._explains = explains

    @property
    def status(self) -> Status:
        return whole_status(self.notebook, [each.status for each in self._found])

    @property
    def count(self) -> Count:
        """This is the number of combinations of the boards' candidates."""
        counts = [each.count for each in self._found]
        return counts[0] if len(counts) == 1 else product_of(counts)

    @property
    def plausible_count(self) -> int | None:
        """This is the number of combinations of plausible secrets, where that can be given."""
        if not self.notebook.rules.guesses_words:
            return None
        counts = [each.plausible for each in self._found if each.plausible is not None]
        if len(counts) < len(self._found) or math.prod(counts) > _MOST_COUNTED:
            return None
        return math.prod(counts)

    @property
    def engine(self) -> Engine:
        return self._found[0].engine

    @property
    def states(self) -> tuple[BoardState, ...]:
        """Each of several boards has one. A game of one board has none."""
        if not self.notebook.boards:
            return ()
        return tuple(
            BoardState(each.status.state, each.count, each.plausible) for each in self._found
        )

    @property
    def log_mass(self) -> float | None:
        """This is the combinations' total weight in bits, unless it is 0 or is not known."""
        masses = [each.log_mass for each in self._found if each.log_mass is not None]
        return sum(masses) if len(masses) == len(self._found) else None

    @property
    def goes_on(self) -> bool:
        """Whether the game has a next probe to advise on."""
        states = {each.status.state for each in self._found}
        is_open = bool(self.position.boards) and states - {NotebookState.SOLVED} <= _GOING_ON
        return is_open and self.notebook.probes_left != 0

    @cached_property
    def position(self) -> Position:
        """It has the boards that are not won, whether or not the game goes on."""
        pairs = zip(self.notebook.each_board, self._found, strict=True)
        boards = (
            Board(board, found.pool, found.count, found.status.state, number)
            for number, (board, found) in enumerate(pairs, 1)
            if not board.is_won
        )
        return Position(self.notebook, tuple(boards))

    @cached_property
    def _found(self) -> list[_Found]:
        boards = self.notebook.each_board
        if len(boards) == 1:
            return [self._assess(boards[0])]
        least = assessable_after_stop(self.notebook, self.context.params.advice)
        in_time = self.context.stop.until_set(dict.fromkeys(boards), least)
        by_board = {board: self._assess(board) for board in in_time}
        return [by_board.get(board) or self._undecided(board) for board in boards]

    def _undecided(self, board: Notebook) -> _Found:
        """Stand in for a board that a stop left no time to assess."""
        none = board.rules.secret_space.as_array([])
        pool = CandidatePool(none, is_complete=False, is_prefix=False)
        count = pool.count(board)
        message = state_message(self.context, board, NotebookState.UNDECIDED, count)
        status = Status(NotebookState.UNDECIDED, message, board.warnings, cut_short=True)
        return _Found(status, count, pool.engine, None, pool)

    def _assess(self, board: Notebook) -> _Found:
        pool, status = assess(self.context, board, self.forced_engine, explains=self._explains)
        count = pool.count(board)
        target = self._target(board, pool, status.state, count)
        plausible = plausible_count(board, pool)
        return _Found(status, count, pool.engine, _log_mass(pool, count), target, plausible)

    def _target(
        self, board: Notebook, pool: CandidatePool, state: NotebookState, count: Count
    ) -> CandidatePool:
        """Give the secrets that advice aims at: the candidates, a sample, or stand-ins."""
        rules = board.rules
        if state is NotebookState.NOT_IN_WORD_LIST:
            return stand_ins(self.context, board)
        if state is NotebookState.UNDECIDED:
            return self._nearest(board, pool) or pool
        if state is NotebookState.OPEN and rules.has_unplayable_secrets and not pool.is_complete:
            # A sample of all the candidates may hold none that can be won.
            engine = self.context.engine(rules.with_playable_secrets, self.forced_engine)
            playable = engine.candidates(board.clues)
            codes = [self._thinned(board, each).codes for each in (pool, playable)]
            merged = in_order(np.concatenate(codes))
            return CandidatePool(merged, rules.weights_of(merged), is_complete=False)
        if pool.estimated_total:
            pool = replace(pool, estimated_total=count.value)
        return self._thinned(board, pool)

    def _thinned(self, board: Notebook, pool: CandidatePool) -> CandidatePool:
        """Give the pool, or a sample if it is too large for its share of the memory and time.

        A uniform sample would miss the heavy words of a weighted list, so that has its own kind.
        """
        params = self.context.params.advice.sample
        rules = board.rules
        sharers = self.notebook.rules.boards
        most = params.max_symbols // rules.length // sharers
        size = params.thinned_candidates // sharers
        if rules.has_unplayable_secrets and rules.probe_constraints:
            testable = params.max_constraint_steps // size_of(rules.probe_constraints) // sharers
            most = min(most, testable)
            size = min(size, testable)
        if len(pool) <= most:
            return pool
        if rules.words and rules.words.weights is not None:
            return pool.thinned_by_weight(max(most, 1))
        return pool.thinned(max(size, 1))

    def _nearest(self, board: Notebook, pool: CandidatePool) -> CandidatePool | None:
        """Give the legal codes that came nearest to fitting, where they can guide a probe."""
        rules = board.rules
        if (
            pool.nearest is None
            or rules.probe_rule is not ProbeRule.ANY
            or self.context.stop.is_set
        ):
            return None
        is_legal = are_unplayed(board, pool.nearest) & rules.probe_space.allows(pool.nearest)
        return CandidatePool(pool.nearest[is_legal], is_complete=False, are_candidates=False)


def _log_mass(pool: CandidatePool, count: Count) -> float | None:
    """Give the candidates' total weight in bits, unless it is 0 or only a lower bound is known."""
    if not len(pool) or not (pool.is_complete or pool.estimated_total):
        return None
    mean_weight = 1 if pool.weights is None else pool.weights.mean()
    return math.log2(count.value) + math.log2(mean_weight)
