"""Plays games out to their end, by a quick policy that chooses each probe by its rating."""

import numpy as np

from nextprobe_solver.advice.kernels.boards import (
    Boards,
    Scratch,
    answer,
    count_open,
    fill_row,
    start_game,
    win_of,
)
from nextprobe_solver.advice.kernels.matrix import Matrix
from nextprobe_solver.advice.kernels.rating import actual_waste, expected_waste
from nextprobe_solver.advice.kernels.screening import Reserve, screen, take_best
from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.compiler import entry, inline, kernel
from nextprobe_solver.base.lanes import bit_count
from nextprobe_solver.engines.sampler.kernels import next_random
from nextprobe_solver.feedback.kernels import matching_positions

ENDING = np.dtype([("probes", "i8"), ("in_place", "i8"), ("bad_luck", "f8")])
"""A game's length, and the first board's best count in place within the probes that are left.

`bad_luck` is how many probes more its feedback wasted than the ratings expected. It is a control
variate: it is 0 on average, so the length without it has the same mean, and far less variance.
"""

_TRIED = 6
"""A rollout tries this many candidates of each small board as its next probe."""

_TRIED_OF_RESERVE = 2
"""It also tries this many of the reserve, which come out best from a screening."""

_WORK_PER_MOVE = 1 << 22
"""It tries no more candidates in all than this work can rate. Eight boards never need as much."""


@entry
def roll_out(
    matrix: Matrix,
    boards: Boards,
    scratch: Scratch,
    reserve: Reserve,
    probe: int,
    games: Array,
    endings: Array,
    most_work: float,
) -> int:
    """Play each game from this probe on, and record its ENDING. A stop leaves them unfinished.

    A game is an entry for each board, followed by random numbers that choose the lies. Once the
    scratch's work is past `most_work`, no further game begins. Give the number played.
    """
    win = win_of(matrix)
    fill_row(matrix, probe, scratch.table[-1])
    start_game(boards, scratch)
    first_rating = expected_waste(boards, scratch, scratch.table[-1], win)
    for index in range(len(games)):
        if index and scratch.work[0] > most_work:
            return index
        start_game(boards, scratch)
        game = games[index]
        ending = endings[index]
        ending.probes = 0
        ending.in_place = 0
        ending.bad_luck = 0
        row = scratch.table[-1]
        played = probe
        rating = first_rating
        while not scratch.stop[0]:
            ending.probes += 1
            if ending.probes <= boards.probes_left:
                secret = boards.secrets[game[0]]
                matches = matching_positions(matrix.secrets, secret, matrix.probes, played)
                ending.in_place = max(ending.in_place, np.int64(bit_count(matches)))
            were_open = count_open(scratch)
            _answer_all(boards, scratch, row, game, ending.probes, win)
            if not len(boards.decoys):  # A rating takes no account of wrong rows.
                ending.bad_luck += actual_waste(boards, scratch, win, were_open) - rating
            if not count_open(scratch):
                break
            move, rating = _next_move(matrix, boards, scratch, reserve, ending.probes)
            row = scratch.table[move]
            played = boards.probe_of[move]
    return len(games)


@inline
def _answer_all(
    boards: Boards, scratch: Scratch, row: Array, game: Array, turn: int, win: int
) -> None:
    count = len(scratch.counts)
    may_lie = len(boards.lies) > 0 or len(boards.decoys) > 0
    for board in range(count):
        if scratch.counts[board]:
            draw = _draw(game[count:], turn * count + board) if may_lie else 0
            answer(boards, scratch, board, row, game[board], win, draw)


@inline
def _draw(draws: Array, index: int) -> int:
    """Give a game's random number for one row of one board. No two rows may share theirs."""
    if index < len(draws):
        return int(draws[index])
    _, bits = next_random(np.uint64(draws[index % len(draws)] + (index << 32)))
    return int(np.int64(bits >> np.uint64(1)))


@kernel
def _next_move(
    matrix: Matrix, boards: Boards, scratch: Scratch, reserve: Reserve, played: int
) -> tuple[int, float]:
    """Choose a move after so many probes, and give it with its rating.

    A board's only candidate is played at once. The reserve is tried while a probe can be spared.
    """
    fewest = len(scratch.members)
    for count in scratch.counts:
        fewest = min(fewest, count) if count else fewest
    best, least = _best_candidate(matrix, boards, scratch, fewest)
    can_spare = played + count_open(scratch) < boards.probes_left
    if fewest == 1 or not can_spare or not len(reserve.scores):
        return best, least
    screen(reserve, boards, scratch)
    for _ in range(min(_TRIED_OF_RESERVE, len(reserve.matrix.probes))):
        move = len(matrix.secrets) + take_best(reserve)
        rating = _rate_move(matrix, boards, scratch, move)
        if rating < least and _splits(boards, scratch, scratch.table[move]):
            best = move
            least = rating
    return best, least


@inline
def _best_candidate(
    matrix: Matrix, boards: Boards, scratch: Scratch, fewest: int
) -> tuple[int, float]:
    """Choose among the candidates of the smallest boards, of which one has `fewest`.

    Where rows may be wrong, only those that need the fewest to be are tried, as the likeliest.
    """
    rating_work = 0
    for count in scratch.counts:
        rating_work += count * (2 + boards.lies.shape[1] // 4)
    affordable = 1 if fewest == 1 else _WORK_PER_MOVE // rating_work
    best = 0
    least = np.inf
    rated = 0
    for board in range(len(scratch.counts)):
        start = boards.starts[board]
        members = scratch.members[start : start + scratch.counts[board]]
        if len(members) >= 2 * fewest:
            continue
        most_spare = 0
        for member in members[: len(members) if len(boards.decoys) else 0]:
            most_spare = max(most_spare, scratch.spare_rows[member])
        tried = 0
        for member in members:
            if scratch.spare_rows[member] < most_spare:
                continue
            rating = _rate_move(matrix, boards, scratch, boards.secrets[member])
            if rating < least:
                best = boards.secrets[member]
                least = rating
            rated += 1
            if rated >= affordable:
                return best, least
            tried += 1
            if tried == _TRIED:
                break
    return best, least


@inline
def _splits(boards: Boards, scratch: Scratch, row: Array) -> bool:
    """Say whether a probe tells some candidates apart, without which a game might never end.

    With weights, a probe that tells nothing can rate better than one that loses the heaviest.
    """
    for board in range(len(scratch.counts)):
        start = boards.starts[board]
        members = scratch.members[start : start + scratch.counts[board]]
        for member in members[1:]:
            if row[boards.secrets[member]] != row[boards.secrets[members[0]]]:
                return True
    return False


@kernel
def _rate_move(matrix: Matrix, boards: Boards, scratch: Scratch, move: int) -> float:
    """Rate a move, and leave its row of the table filled."""
    if not scratch.is_filled[move]:
        scratch.is_filled[move] = True
        fill_row(matrix, boards.probe_of[move], scratch.table[move])
    return expected_waste(boards, scratch, scratch.table[move], win_of(matrix))
