"""Rates probes and plays out games, where several boards share a probe or feedback may be false.

A game takes one probe for each board, and some probes that solve none. A probe's rating estimates
the latter from the sizes of the parts that it leaves, so a lower rating is better. The boards are
independent, so the rating needs each board's parts and never their product.
"""

import math
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.kernels.matrix import Matrix, feedback_of, fill_block
from nextprobe_solver.advice.kernels.rules import ENTROPY, KNUTH, MOST_PARTS, NO_RULE
from nextprobe_solver.base.codes import LANES, Array
from nextprobe_solver.base.compiler import Record, entry, inline, kernel
from nextprobe_solver.base.lanes import bit_count
from nextprobe_solver.feedback.kernels import matching_positions

SLOTS = 65_522
"""Feedback is tallied by its remainder, which only the longest codes share. A win is the last."""

LEVELS = 8
"""In the chance that the next probe misses, parts of this size and more are alike."""

PART = np.dtype([("mass", "f8"), ("heaviest", "f8"), ("count", "i8")])

ENDING = np.dtype([("probes", "i8"), ("in_place", "i8")])
"""A game's length, and the first board's best count in place within the probes that are left."""

_TRIED = 6
"""A rollout tries this many candidates of each small board as its next probe."""

_WORK_PER_MOVE = 1 << 22
"""It tries no more of them in all than this work can rate. Eight boards never need as much."""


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
    """[secret, secret] is the first one's feedback as a probe. The last row is for any probe."""
    is_filled: Array
    work: Array
    stop: Array


@entry
def rate_probes(
    matrix: Matrix, boards: Boards, scratch: Scratch, rule: int, start: int, ratings: Array
) -> None:
    """Rate as many probes as `ratings` holds, from the first of the block `start`."""
    _start_game(boards, scratch)
    row = scratch.table[-1]
    all_secrets = scratch.used[2, : len(matrix.secrets)]
    is_byte = len(matrix.feedbacks) > 0
    for secret in range(len(all_secrets)):
        all_secrets[secret] = secret
    for index in range(len(ratings)):
        if scratch.stop[0] and index:
            return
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
    matrix: Matrix,
    boards: Boards,
    scratch: Scratch,
    probe: int,
    games: Array,
    endings: Array,
    most_work: float,
) -> int:
    """Play each game from this probe on, and record its ENDING. A stop leaves them unfinished.

    A game is an entry for each board, followed by random numbers that choose the lies. Once the
    scratch's work is past `most_work`, no further game begins. Give the number played.
    """
    _fill_row(matrix, probe, scratch.table[-1])
    count = len(scratch.counts)
    draws = games.shape[1] - count
    for game in range(len(games)):
        if game and scratch.work[0] > most_work:
            return game
        _start_game(boards, scratch)
        ending = endings[game]
        ending.probes = 0
        ending.in_place = 0
        row = scratch.table[-1]
        played = probe
        is_open = True
        while is_open and not scratch.stop[0]:
            ending.probes += 1
            if ending.probes <= boards.probes_left:
                secret = boards.secrets[games[game, 0]]
                matches = matching_positions(matrix.secrets, secret, matrix.probes, played)
                ending.in_place = max(ending.in_place, np.int64(bit_count(matches)))
            is_open = False
            for board in range(count):
                if scratch.counts[board]:
                    draw = games[game, count + (ending.probes * count + board) % draws]
                    _answer(boards, scratch, board, row, games[game, board], _win(matrix), draw)
                    is_open |= scratch.counts[board] > 0
            if is_open:
                chosen = _next_secret(matrix, boards, scratch)
                row = scratch.table[chosen]
                played = boards.probe_of[chosen]
    return len(games)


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
    for member in range(len(scratch.members) if len(boards.decoys) else 0):
        scratch.spare_rows[member] = boards.spare_rows[member]
    for board in range(len(scratch.counts)):
        scratch.counts[board] = boards.starts[board + 1] - boards.starts[board]


@inline
def _answer(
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


@kernel
def _next_secret(matrix: Matrix, boards: Boards, scratch: Scratch) -> int:
    """Choose among the candidates of the smallest boards, and fill that one's row of the table.

    Where rows may be wrong, only those that need the fewest to be are tried, as the likeliest.
    """
    fewest = len(scratch.members)
    rating_work = 0
    for count in scratch.counts:
        fewest = min(fewest, count) if count else fewest
        rating_work += count * (2 + boards.lies.shape[1] // 4)
    affordable = _WORK_PER_MOVE // rating_work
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
            secret = boards.secrets[member]
            if not scratch.is_filled[secret]:
                scratch.is_filled[secret] = True
                _fill_row(matrix, boards.probe_of[secret], scratch.table[secret])
            if fewest == 1 or affordable < 2:
                return int(secret)
            rating = _rate(boards, scratch, scratch.table[secret], _win(matrix), NO_RULE)
            if rating < least:
                best = secret
                least = rating
            rated += 1
            if rated == affordable:
                return best
            tried += 1
            if tried == _TRIED:
                break
    return best


@kernel
def _rate(boards: Boards, scratch: Scratch, row: Array, win: int, rule: int) -> float:
    """Rate the probe whose feedbacks are the row, by the rule or else by the probes it wastes.

    `levels[0, n]` becomes the chance that every board still open keeps over n + 1 entries.
    """
    levels = scratch.levels
    side = int(len(boards.lies) > 0)
    for level in range(LEVELS):
        levels[0, level] = 1
    open_boards = 0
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
        open_boards = open_boards + 1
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
