"""Defines a position: the open boards of a game, each with the secrets that advice aims at."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nextprobe_solver.base.codes import Code, is_listed
from nextprobe_solver.model.answers import Count, NotebookState
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool


@dataclass(frozen=True)
class Board:
    """A board that is not won yet."""

    notebook: Notebook
    pool: CandidatePool
    """These are its candidates, a sample of them, or stand-ins. There may be none."""
    count: Count
    """This is the number of all its candidates."""
    state: NotebookState = NotebookState.OPEN
    number: int = 1

    @property
    def is_listed(self) -> bool:
        """Whether the pool is just its candidates, and all of them."""
        return self.pool.is_complete and self.pool.are_candidates

    @property
    def has_only_strings(self) -> bool:
        """Whether no word of a guessed dictionary fits, so that wordlike strings stand in."""
        return self.state is NotebookState.NOT_IN_WORD_LIST and self.notebook.rules.guesses_words

    @cached_property
    def plausible(self) -> CandidatePool | None:
        """Give the plausible secrets, under a guessed dictionary whose candidates are listed."""
        classes = self.notebook.rules.word_classes
        if classes is None or not self.pool.is_complete:
            return None
        return self.pool.subset(np.flatnonzero(classes.are_plausible(self.pool.codes)))

    def has_candidate(self, code: Code) -> bool:
        if self.is_listed:
            return is_listed(self.pool.codes, code)
        return self.notebook.has_candidate(code)

    def may_be_solved_by(self, probe: Code) -> bool:
        """Say whether the probe is a candidate or, where stand-ins serve, fits the rows."""
        return self.has_candidate(probe) if self.pool.are_candidates else self.notebook.fits(probe)


@dataclass(frozen=True)
class Position:
    """The game so far, as every method sees it. A game of one board is no special case."""

    notebook: Notebook
    """This is the whole game's."""
    boards: tuple[Board, ...]
    is_whole: bool = True
    """This is false once what cannot be won has been left out."""

    @classmethod
    def of_one_board(cls, notebook: Notebook, pool: CandidatePool) -> "Position":
        return cls(notebook, (Board(notebook, pool, pool.count(notebook)),))

    @property
    def shared(self) -> Notebook:
        """Give a notebook of one board, for what all the open ones share: rules and probes.

        If only one board has possible secrets it is that one, so its symmetries hold on them all.
        """
        for board in self.boards:
            if board.notebook.possible_secrets:
                return board.notebook
        return self.boards[0].notebook

    @property
    def size(self) -> int:
        """This is the number of codes in all the pools."""
        return sum(len(board.pool) for board in self.boards)

    @property
    def is_single(self) -> bool:
        """Whether one board is open and its marks are true, so that a probe's parts are apart."""
        return len(self.boards) == 1 and not self.shared.rules.false_marks

    @property
    def knows_the_secrets(self) -> bool:
        """Whether the secrets are surely among the candidates, and no dictionary is guessed."""
        has_stand_ins = not all(board.pool.are_candidates for board in self.boards)
        return self.is_whole and not has_stand_ins and not self.shared.rules.guesses_words

    @property
    def is_certain(self) -> bool:
        """Whether exact figures can be had by taking all further feedback to be true."""
        rules = self.shared.rules
        hides_points = rules.pays_for_losses and not self.shared.tells_best_in_place
        return self.knows_the_secrets and not rules.lies and not hides_points

    @cached_property
    def winnable(self) -> "Position":
        """Leave out the secrets that no probe may equal, and then the boards that have none."""
        boards = _with_playable_secrets(self.boards)
        if boards is self.boards and all(len(board.pool) for board in boards):
            return self
        kept = tuple(board for board in boards if len(board.pool))
        left_out = self.size - sum(len(board.pool) for board in kept)
        if not left_out and len(kept) == len(boards):
            return self
        return Position(self.notebook, kept, is_whole=False)

    def advisable(self, probes: Sequence[Code]) -> list[Code]:
        """Keep the probes that may be advised: the legal, new ones, and the strings of a pool.

        Only a guessed dictionary has pools of strings, and it cannot say that they are legal.
        """
        advisable = self.notebook.advisable(probes)
        if len(advisable) == len(probes):
            return advisable
        pools = [board.pool for board in self.boards if board.has_only_strings]
        legal = set(advisable)
        return [p for p in probes if p in legal or any(is_listed(s.codes, p) for s in pools)]

    def boards_solved_by(self, probe: Code) -> list[Board]:
        """Give the boards that the probe may solve."""
        return [board for board in self.boards if board.may_be_solved_by(probe)]

    def with_one_probe_fewer(self) -> "Position":
        """Give the position that a turn leaves which tells nothing."""
        boards = tuple(replace(b, notebook=_shortened(b.notebook)) for b in self.boards)
        return replace(self, notebook=_shortened(self.notebook), boards=boards)


def _with_playable_secrets(boards: tuple[Board, ...]) -> tuple[Board, ...]:
    """Test all the pools in one pass, since long constraints cost much even for few codes."""
    if not boards or not boards[0].notebook.rules.has_unplayable_secrets:
        return boards
    codes = np.concatenate([board.pool.codes for board in boards])
    ends = np.cumsum([len(board.pool) for board in boards])
    are_playable = np.split(boards[0].notebook.rules.are_playable(codes), ends[:-1])
    return tuple(
        board if own.all() else replace(board, pool=board.pool.subset(np.flatnonzero(own)))
        for board, own in zip(boards, are_playable, strict=True)
    )


def _shortened(notebook: Notebook) -> Notebook:
    rules = replace(notebook.rules, max_probes=notebook.rules.max_probes - 1)
    return replace(notebook, game=replace(notebook.game, rules=rules))
