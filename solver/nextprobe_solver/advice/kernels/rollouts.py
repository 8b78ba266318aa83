"""Rates probes and plays out games, where several boards share a probe or marks may be false.

A game takes one probe for each board, and some probes that solve none. A probe's rating estimates
the latter from the sizes of the parts that it leaves, so a lower rating is better. The boards are
independent, so the rating needs each board's parts and never their product.
"""

import math
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.kernels.matrix import Matrix, feedback_of, fill_block
from nextprobe_solver.advice.kernels.one_step import ENTROPY, KNUTH, MOST_PARTS
from nextprobe_solver.base.codes import LANES, Array
from nextprobe_solver.base.compiler import Record, entry, inline, kernel

NO_RULE = -1
SLOTS = 65_522
"""Feedback is tallied by its remainder, which only the longest codes share. A win is the last."""

LEVELS = 8
"""In the chance that the next probe misses, parts of this size and more are alike."""

PART = np.dtype([("mass", "f8"), ("heaviest", "f8"), ("count", "i8")])

_TRIED = 6
"""A rollout tries this many candidates of each small board as its next probe."""


class Boards(NamedTuple):
    """An *entry* is a candidate of one board. Each board's entries stand heaviest first."""

    starts: Array
    """[board] is its first entry. One more number ends the last board."""
    secrets: Array
    """[entry] is its index among the matrix's secrets."""
    weights: Array
    probe_of: Array
    """[secret] is its index among the matrix's probes."""
    lies: Array
    """[feedback] lists what may be shown in its place. It has no rows if feedback is true."""
    later_costs: Array
    """[size] is how many probes a part wastes after the next one, on a board that is alone."""
    shares: Array
    """[open boards] is the share of that which is left once the other boards have helped."""


class Scratch(NamedTuple):
    members: Array
    """Each board's part of this begins with the entries that still fit."""
    counts: Array
    """[board] is their number, which is 0 once the board is solved."""
    parts: Array
    """[0, feedback] is a part by its true feedback, and [1, feedback] by what is shown."""
    used: Array
    levels: Array
    rows: Array
    table: Array
    """[secret, secret] is the first one's feedback as a probe. The last row is for any probe."""
    is_filled: Array
    work: Array


@entry
def rate_probes(
    matrix: Matrix, boards: Boards, scratch: Scratch, rule: int, start: int, ratings: Array
) -> None:
    """Rate as many probes as `ratings` holds, from the first of the block `start`."""
    _start_game(boards, scratch)
    row, all_secrets = scratch.table[-1], scratch.used[2, : len(matrix.secrets)]
    is_byte = matrix.packing.win < 256 and not len(matrix.packing.pairs)
    for secret in range(len(all_secrets)):
        all_secrets[secret] = secret
    for index in range(len(ratings)):
        if not is_byte:
            _fill_row(matrix, start * LANES + index, row)
        else:
            if index % LANES == 0:
                fill_block(matrix, all_secrets, start + index // LANES, scratch.rows)
            for secret in range(len(row)):
                row[secret] = scratch.rows[secret, index % LANES]
        ratings[index] = _rate(boards, scratch, row, _win(matrix), rule)


@entry
def roll_out(
    matrix: Matrix, boards: Boards, scratch: Scratch, probe: int, games: Array, lengths: Array
) -> None:
    """Count the probes of each game, from this one on.

    A game is an entry for each board, followed by random numbers that choose the lies.
    """
    _fill_row(matrix, probe, scratch.table[-1])
    win, count = _win(matrix), len(scratch.counts)
    for game in range(len(games)):
        _start_game(boards, scratch)
        row, played, is_open = scratch.table[-1], 0, True
        while is_open:
            played, is_open = played + 1, False
            for board in range(count):
                if scratch.counts[board]:
                    draw = games[game, count + (played * count + board) % (games.shape[1] - count)]
                    feedback = row[boards.secrets[games[game, board]]]
                    _keep_fitting(boards, scratch, board, row, feedback, win, draw)
                    is_open |= scratch.counts[board] > 0
            if is_open:
                row = scratch.table[_next_secret(matrix, boards, scratch)]
        lengths[game] = played


@inline
def _win(matrix: Matrix) -> int:
    return min(matrix.packing.win, SLOTS - 1)


@kernel
def _fill_row(matrix: Matrix, probe: int, row: Array) -> None:
    for secret in range(len(row)):
        feedback = feedback_of(matrix, secret, probe)
        row[secret] = _win(matrix) if feedback == matrix.packing.win else feedback % (SLOTS - 1)


@inline
def _start_game(boards: Boards, scratch: Scratch) -> None:
    for member in range(len(scratch.members)):
        scratch.members[member] = member
    for board in range(len(scratch.counts)):
        scratch.counts[board] = boards.starts[board + 1] - boards.starts[board]


@inline
def _keep_fitting(
    boards: Boards, scratch: Scratch, board: int, row: Array, feedback: int, win: int, draw: int
) -> None:
    start, kept, may_be_true = boards.starts[board], 0, scratch.parts[1]
    if feedback != win:
        lies = boards.lies.shape[1]
        shown = boards.lies[feedback, draw % lies] if lies else feedback
        for lie in range(lies):
            may_be_true[boards.lies[shown, lie]].count = 1
        for member in scratch.members[start : start + scratch.counts[board]]:
            own = row[boards.secrets[member]]
            scratch.members[start + kept] = member
            kept += (may_be_true[own].count and own != win) if lies else own == shown
        for lie in range(lies):
            may_be_true[boards.lies[shown, lie]].count = 0
        scratch.work[0] += scratch.counts[board] + 2 * lies + 4
    scratch.counts[board] = kept


@kernel
def _next_secret(matrix: Matrix, boards: Boards, scratch: Scratch) -> int:
    """Choose among the candidates of the smallest boards, and fill that one's row of the table."""
    fewest, best, least = len(scratch.members), 0, np.inf
    for count in scratch.counts:
        fewest = min(fewest, count) if count else fewest
    for board in range(len(scratch.counts)):
        count, start = scratch.counts[board], boards.starts[board]
        for member in scratch.members[start : start + min(count, _TRIED) * (count < 2 * fewest)]:
            secret = boards.secrets[member]
            if not scratch.is_filled[secret]:
                scratch.is_filled[secret] = True
                _fill_row(matrix, boards.probe_of[secret], scratch.table[secret])
            if fewest == 1:
                return int(secret)
            rating = _rate(boards, scratch, scratch.table[secret], _win(matrix), NO_RULE)
            best, least = (secret, rating) if rating < least else (best, least)
    return best


@kernel
def _rate(boards: Boards, scratch: Scratch, row: Array, win: int, rule: int) -> float:
    """`levels[0, n]` becomes the chance that every board still open keeps over n + 1 entries."""
    levels, side = scratch.levels, int(len(boards.lies) > 0)
    for level in range(LEVELS):
        levels[0, level] = 1
    open_boards, hits, all_hit, later, by_rule = 0, 0.0, 1.0, 0.0, 0.0
    for board in range(len(scratch.counts)):
        if not scratch.counts[board]:
            continue
        count, total, hit = _tally(boards, scratch, board, row, win)
        for level in range(LEVELS + 1):
            levels[1, level] = 0
        scale = 1 / (total * max(boards.lies.shape[1], 1))
        largest, entropy, expected = 1, hit / total * math.log(hit or 1.0), hit / total
        for feedback in scratch.used[side, :count]:
            part = scratch.parts[side, feedback]
            # The size of a part with weights is one over the chance of its likeliest candidate.
            chance, size = part.mass * scale, part.mass / part.heaviest
            level, above = min(int(size), LEVELS), size - int(size)
            levels[1, level - 1] += chance * (1 - above)
            levels[1, level] += chance * above
            later += chance * boards.later_costs[int(size + 0.5)]
            if rule != NO_RULE:
                largest, expected = max(largest, part.count), expected + chance * part.count
                entropy += chance * math.log(part.mass)
            part.count = 0
        larger = 1.0
        for level in range(LEVELS):
            larger -= levels[1, level]
            levels[0, level] *= larger
        open_boards, hits, all_hit = open_boards + 1, hits + hit / total, all_hit * hit / total
        if rule in (KNUTH, MOST_PARTS):
            by_rule += math.log(largest) if rule == KNUTH else -math.log(count + (hit > 0))
        elif rule != NO_RULE:
            by_rule += entropy if rule == ENTROPY else math.log(expected)
        scratch.work[0] += 2 * scratch.counts[board] + count * (3 + 2 * side) + 2 * LEVELS
    if rule != NO_RULE:
        return by_rule - 1e-9 * (hits > 0)
    # The next probe is a candidate of the smallest board. Of n, it misses with 1 - 1/n.
    miss = 0.0
    for level in range(LEVELS - 1):
        miss += (levels[0, level] - all_hit) / ((level + 1) * (level + 2))
    return float(miss + boards.shares[open_boards] * later - hits)


@inline
def _tally(
    boards: Boards, scratch: Scratch, board: int, row: Array, win: int
) -> tuple[int, float, float]:
    """Find a board's parts. Give their number, the board's mass and that of the probe itself."""
    start, count, total, hit = boards.starts[board], 0, 0.0, 0.0
    for member in scratch.members[start : start + scratch.counts[board]]:
        feedback, weight = row[boards.secrets[member]], boards.weights[member]
        total += weight
        if feedback == win:
            hit = weight
        else:
            scratch.used[0, count] = feedback
            count += _add(scratch.parts[0, feedback], weight, weight, 1)
    if not len(boards.lies):
        return count, total, hit
    shown_count = 0
    for feedback in scratch.used[0, :count]:
        part = scratch.parts[0, feedback]
        for shown in boards.lies[feedback]:
            scratch.used[1, shown_count] = shown
            shown_count += _add(scratch.parts[1, shown], part.mass, part.heaviest, part.count)
        part.count = 0
    return shown_count, total, hit


@inline
def _add(part: Record, mass: float, heaviest: float, count: int) -> bool:
    """Say whether the part was empty. What comes first is the heaviest, as entries are sorted."""
    is_new: bool = part.count == 0
    part.mass = mass if is_new else part.mass + mass
    part.heaviest = heaviest if is_new else part.heaviest
    part.count += count
    return is_new
