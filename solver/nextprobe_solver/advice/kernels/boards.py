"""Lays out the boards of a simulated game, and keeps on each the candidates that still fit."""

from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.kernels.matrix import Matrix, feedback_of
from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.compiler import inline, kernel

SLOTS = 65_522
"""Feedback is tallied by its remainder, which only the longest codes share. A win is the last."""

PART = np.dtype([("mass", "f8"), ("heaviest", "f8"), ("count", "i8")])


class Boards(NamedTuple):
    """An *entry* is a candidate of one board. Each board's entries stand heaviest first.

    A *move* is a probe that a rollout may choose: each secret in turn, and then the reserve.
    """

    starts: Array
    """[board] is its first entry. One more number ends the last board."""
    secrets: Array
    """[entry] is its index among the matrix's secrets."""
    weights: Array
    probe_of: Array
    """[move] is its index among the matrix's probes."""
    lies: Array
    """[feedback] lists what may be shown in its place. It has no rows if feedback is true."""
    spare_rows: Array
    """[entry] is how many more rows may be wrong if it is the secret."""
    decoys: Array
    """A wrong row shows the feedback of one of these secrets. There are none if rows are true."""
    rows_per_wrong_row: int
    """One row in so many is wrong, while any may be."""
    probes_left: int
    later_costs: Array
    """[size] is how many probes a part wastes after the next one, on a board that is alone."""
    shares: Array
    """[open boards] is the share of that which is left once the other boards have helped."""


class Scratch(NamedTuple):
    members: Array
    """Each board's part of this begins with the entries that still fit."""
    counts: Array
    """[board] is their number, which is 0 once the board is solved."""
    spare_rows: Array
    parts: Array
    """[0, feedback] is a part by its true feedback, and [1, feedback] by what is shown."""
    used: Array
    levels: Array
    rows: Array
    table: Array
    """[move, secret] is the feedback. The last row is for any probe."""
    blank: Array
    """This is the row of a probe that tells nothing."""
    is_filled: Array
    work: Array
    stop: Array


@inline
def win_of(matrix: Matrix) -> int:
    return min(matrix.packing.win, SLOTS - 1)


@kernel
def fill_row(matrix: Matrix, probe: int, row: Array) -> None:
    for secret in range(len(row)):
        feedback = feedback_of(matrix, secret, probe)
        row[secret] = win_of(matrix) if feedback == matrix.packing.win else feedback % (SLOTS - 1)


@inline
def start_game(boards: Boards, scratch: Scratch) -> None:
    for member in range(len(scratch.members)):
        scratch.members[member] = member
    for member in range(len(scratch.members) if len(boards.decoys) else 0):
        scratch.spare_rows[member] = boards.spare_rows[member]
    for board in range(len(scratch.counts)):
        scratch.counts[board] = boards.starts[board + 1] - boards.starts[board]


@inline
def answer(
    boards: Boards, scratch: Scratch, board: int, row: Array, hidden: int, win: int, draw: int
) -> None:
    """Show a board's feedback for the hidden entry, and keep the entries that still fit."""
    true = row[boards.secrets[hidden]]
    lies = boards.lies.shape[1]
    if true == win:
        scratch.counts[board] = 0
        return
    scratch.work[0] += scratch.counts[board] + 2 * lies + 4
    if lies:
        _keep_despite_marks(boards, scratch, board, row, boards.lies[true, draw % lies], win)
    elif scratch.spare_rows[hidden] and draw % boards.rows_per_wrong_row == 0:
        shown = _decoy_feedback(boards, row, true, win, draw // boards.rows_per_wrong_row)
        _keep_despite_rows(boards, scratch, board, row, shown, win)
    else:
        _keep_despite_rows(boards, scratch, board, row, true, win)


@inline
def _decoy_feedback(boards: Boards, row: Array, true: int, win: int, draw: int) -> int:
    """Give the feedback of a decoy that differs from the truth, if there is one."""
    for step in range(len(boards.decoys)):
        feedback = row[boards.decoys[(draw + step) % len(boards.decoys)]]
        if feedback != true and feedback != win:
            return int(feedback)
    return int(true)


@inline
def _keep_despite_marks(
    boards: Boards, scratch: Scratch, board: int, row: Array, shown: int, win: int
) -> None:
    """Keep the entries whose true marks a lie turns into those shown."""
    may_be_true = scratch.parts[1]
    for true in boards.lies[shown]:
        may_be_true[true].count = 1
    start = boards.starts[board]
    kept = 0
    for member in scratch.members[start : start + scratch.counts[board]]:
        own = row[boards.secrets[member]]
        scratch.members[start + kept] = member
        kept += may_be_true[own].count and own != win
    scratch.counts[board] = kept
    for true in boards.lies[shown]:
        may_be_true[true].count = 0


@inline
def _keep_despite_rows(
    boards: Boards, scratch: Scratch, board: int, row: Array, shown: int, win: int
) -> None:
    """Keep the entries that give the feedback shown, and those that can spend a wrong row on it."""
    start = boards.starts[board]
    kept = 0
    for member in scratch.members[start : start + scratch.counts[board]]:
        own = row[boards.secrets[member]]
        scratch.members[start + kept] = member
        kept += own == shown
        if scratch.spare_rows[member] and own != shown and own != win:
            scratch.spare_rows[member] -= 1
            kept += 1
    scratch.counts[board] = kept


@inline
def count_open(scratch: Scratch) -> int:
    """Count the boards that are not solved."""
    boards = 0
    for count in scratch.counts:
        boards += count > 0
    return boards
