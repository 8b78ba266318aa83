"""Rates probes by the sizes of their parts, where several boards share them or marks may be false.

A game takes one probe for each board, and some probes that solve none. A probe's rating estimates
the latter from the sizes of the parts that it leaves, so a lower rating is better. The boards are
independent, so the rating needs each board's parts and never their product.
"""

import math

from nextprobe_solver.advice.kernels.boards import (
    Boards,
    Scratch,
    count_open,
    fill_row,
    start_game,
    win_of,
)
from nextprobe_solver.advice.kernels.matrix import Matrix, fill_block
from nextprobe_solver.advice.kernels.rules import ENTROPY, KNUTH, MOST_PARTS, NO_RULE
from nextprobe_solver.base.codes import LANES, Array
from nextprobe_solver.base.compiler import Record, entry, inline, kernel

LEVELS = 8
"""In the chance that the next probe misses, parts of this size and more are alike."""


@entry
def rate_probes(
    matrix: Matrix, boards: Boards, scratch: Scratch, rule: int, start: int, ratings: Array
) -> None:
    """Rate as many probes as `ratings` holds, from the first of the block `start`."""
    start_game(boards, scratch)
    open_boards = count_open(scratch)
    row = scratch.table[-1]
    all_secrets = scratch.used[2, : len(matrix.secrets)]
    is_byte = len(matrix.feedbacks) > 0
    for secret in range(len(all_secrets)):
        all_secrets[secret] = secret
    for index in range(len(ratings)):
        if scratch.stop[0] and index:
            return
        if not is_byte:
            fill_row(matrix, start * LANES + index, row)
        else:
            if index % LANES == 0:
                fill_block(matrix, all_secrets, start + index // LANES, scratch.rows)
            for secret in range(len(row)):
                row[secret] = scratch.rows[secret, index % LANES]
        ratings[index] = _rate(boards, scratch, row, win_of(matrix), rule, open_boards)


@inline
def expected_waste(boards: Boards, scratch: Scratch, row: Array, win: int) -> float:
    """Give the rating of the probe whose feedbacks are the row."""
    return _rate(boards, scratch, row, win, NO_RULE, count_open(scratch))


@inline
def actual_waste(boards: Boards, scratch: Scratch, win: int, were_open: int) -> float:
    """Rate the parts that the last probe did leave. On average this is its `expected_waste`."""
    solved = were_open - count_open(scratch)
    return _rate(boards, scratch, scratch.blank, win, NO_RULE, were_open) - solved


@kernel
def _rate(
    boards: Boards, scratch: Scratch, row: Array, win: int, rule: int, open_boards: int
) -> float:
    """Rate the probe whose feedbacks are the row, by the rule or else by the probes it wastes.

    `levels[0, n]` becomes the chance that every board still open keeps over n + 1 entries.
    """
    levels = scratch.levels
    side = int(len(boards.lies) > 0)
    for level in range(LEVELS):
        levels[0, level] = 1
    hits = 0.0
    all_hit = 1.0
    later = 0.0
    by_rule = 0.0
    for board in range(len(scratch.counts)):
        if not scratch.counts[board]:
            continue
        count, total, hit = _tally(boards, scratch, board, row, win)
        for level in range(LEVELS + 1):
            levels[1, level] = 0
        scale = 1 / (total * max(boards.lies.shape[1], 1))
        largest = 1
        entropy = hit / total * math.log(hit or 1.0)
        expected = hit / total
        for feedback in scratch.used[side, :count]:
            part = scratch.parts[side, feedback]
            # The size of a part with weights is one over the chance of its likeliest candidate.
            chance = part.mass * scale
            size = part.mass / part.heaviest
            level = min(int(size), LEVELS)
            above = size - int(size)
            levels[1, level - 1] += chance * (1 - above)
            levels[1, level] += chance * above
            later += chance * boards.later_costs[int(size + 0.5)]
            if rule != NO_RULE:
                largest = max(largest, part.count)
                expected = expected + chance * part.count
                entropy += chance * math.log(part.mass)
            part.count = 0
        larger = 1.0
        for level in range(LEVELS):
            larger -= levels[1, level]
            levels[0, level] *= larger
        hits = hits + hit / total
        all_hit = all_hit * hit / total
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
    start = boards.starts[board]
    count = 0
    total = 0.0
    hit = 0.0
    for member in scratch.members[start : start + scratch.counts[board]]:
        feedback = row[boards.secrets[member]]
        weight = boards.weights[member]
        total += weight
        if feedback == win:
            hit = weight
        else:
            scratch.used[0, count] = feedback
            count += _add(scratch.parts[0, feedback], weight, weight, 1)
    if not len(boards.lies):
        return count, total, hit
    # A rating's work allows for a few lies about each part. Any more are charged here.
    scratch.work[0] += count * 8 * (boards.lies.shape[1] // 16)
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
