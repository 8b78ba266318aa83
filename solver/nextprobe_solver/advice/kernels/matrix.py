"""Lays out secrets and probes so that a block of 64 probes is scored and tallied at once.

A secret's *rank* is the number of earlier secrets in its part, so a part of n holds the ranks 0 to
n - 1. Ranks say as much as sizes do, cost nothing for the feedbacks that do not occur, and keep
track of which secret is which.
"""

from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.params import TableParams
from nextprobe_solver.base.codes import LANES, Array, Codes, aligned, pack_codes
from nextprobe_solver.base.compiler import deferred, entry, inline
from nextprobe_solver.base.lanes import Lanes, lanes_of, larger, load, smaller, store, where
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.feedback.kernels import (
    count_matches,
    mark_block,
    mark_wide_block,
    score,
    sum_block,
    weigh_matches,
)
from nextprobe_solver.feedback.rule import Packing
from nextprobe_solver.model.rules import Rules

FEEDBACKS_AS_BITS = 16
"""With up to this many feedbacks, a set of them fits in two bytes."""

SINGLE_PAIR_WORK = 8.0
"""This is the work of a pair of a probe and a secret that is not part of a block."""

_BLOCKS_AT_ONCE = 1 << 10
"""This many blocks of probes are laid out between two looks at the stop."""
_TABLE_BYTES_AT_ONCE = 8 << 20
"""This much of the table is filled between two looks at the stop."""

CHUNK = 255
"""This many secrets are tallied at a time, which is as many as a byte can count."""

FEW_FEEDBACKS = 48
"""With up to this many feedbacks, comparing with each one beats counting lane by lane."""

_WIDE_PAIRS_UP_TO = 128
"""With wide feedback, a set of up to this size is ranked faster by pairs than by counting."""

_MOST_COUNTED = 0xFFFF
"""A size has 16 bits. A floor this high makes the next count clear the sizes first."""


class Matrix(NamedTuple):
    """Kernels name a secret or a probe by its index here."""

    packing: Packing
    block_work: int
    """This is the work of scoring a block without the table."""
    secrets: Codes
    probes: Codes
    copies: Array
    """[secret, position] is how often the symbol there has occurred before."""
    planes: Array
    """[block, plane, lane] is a probe's symbol at each position, then its count of each symbol."""
    places: Array
    """[block, symbol, lane] has a bit per position of the symbol. Only vectorised marks use it."""
    terms: Array
    """[block, position and hidden symbol, lane] is a probe's term, where `pairs` fit a byte."""
    table: Array
    """[secret, probe] is the packed feedback. It has no rows if it would be too large."""
    feedbacks: Array
    """This lists every packed feedback that can occur. It is empty if they do not fit in a byte."""


def make_matrix(
    rules: Rules, secrets: Codes, probes: Codes, params: TableParams, stop: Stop | None = None
) -> Matrix:
    """Lay out the secrets and the probes, with a table of their feedback if that is small."""
    packing = rules.packing
    length = rules.length
    size = rules.alphabet_size
    outcomes = rules.feedback_rule.outcomes(length, size) if packing.fits_a_byte else []
    blocks = -(-len(probes) // LANES)
    gains_most = packing.by_marks or len(outcomes) <= FEEDBACKS_AS_BITS
    most_bytes = params.max_large_bytes if gains_most else params.max_bytes
    tabulate = packing.fits_a_byte and len(secrets) * blocks * LANES <= most_bytes
    matrix = Matrix(
        packing,
        2 * length if packing.by_marks else length + 1,
        pack_codes(secrets),
        pack_codes(probes),
        copies=np.empty(secrets.shape, np.uint8),
        planes=aligned((blocks, length + size, LANES), np.uint8),
        places=aligned(
            (blocks * (packing.by_marks and packing.is_vectorised), size, LANES), np.uint8
        ),
        terms=aligned((blocks, packing.terms * packing.fits_a_byte, LANES), np.uint8),
        # A row has an odd number of cache lines, or a column would crowd into one cache set.
        table=aligned((len(secrets) * tabulate, (blocks | 1) * LANES), np.uint8),
        feedbacks=np.array(outcomes, np.uint8),
    )
    stop = stop or Stop()
    for some in stop.blocks(blocks, _BLOCKS_AT_ONCE):
        matrix.planes[some] = matrix.places[some] = matrix.terms[some] = 0
        _lay_out_probes(matrix, some.start * LANES, min(some.stop * LANES, len(probes)))
    at_once = _TABLE_BYTES_AT_ONCE // matrix.table.shape[1] if tabulate else len(secrets)
    for some in stop.blocks(len(secrets), at_once or 1):
        _lay_out_secrets(matrix, some.start, some.stop)
    return matrix


def pair_work(rules: Rules) -> float:
    """Return the work of scoring a probe against a secret and tallying it."""
    packing = rules.packing
    return SINGLE_PAIR_WORK if not packing.is_vectorised else 0.15 if packing.win <= 72 else 0.7


@entry
def _lay_out_probes(matrix: Matrix, start: int, end: int) -> None:
    length = matrix.probes.shape[1]
    for probe in range(start, end):
        planes = matrix.planes[probe // LANES]
        lane = probe % LANES
        for position in range(length):
            planes[position, lane] = matrix.probes[probe, position]
            planes[length + matrix.probes[probe, position], lane] += 1
            if len(matrix.places):
                matrix.places[probe // LANES, matrix.probes[probe, position], lane] |= 1 << position
            if matrix.terms.shape[1]:
                own = matrix.packing.pairs[position, matrix.probes[probe, position]]
                for hidden in range(len(own)):
                    matrix.terms[probe // LANES, position * len(own) + hidden, lane] = own[hidden]


@entry
def _lay_out_secrets(matrix: Matrix, start: int, end: int) -> None:
    secrets = matrix.secrets
    length = matrix.secrets.shape[1]
    for secret in range(start, end):
        for position in range(length):
            copies = 0
            for earlier in range(position):
                copies += secrets[secret, earlier] == secrets[secret, position]
            matrix.copies[secret, position] = copies
    for secret in range(start, min(end, len(matrix.table))):
        for block in range(len(matrix.planes)):
            store(matrix.table, (secret, block * LANES), score_block(matrix, secret, block))


@inline
def is_wide(matrix: Matrix) -> bool:
    """Say whether the packing is wide, so that `rank_wide` is the way to tally a block."""
    return len(matrix.places) > 0 and matrix.packing.win > 255


@inline
def feedback_of(matrix: Matrix, secret: int, probe: int) -> int:
    if len(matrix.table):
        return int(matrix.table[np.uint32(secret), np.uint32(probe)])
    return score(matrix.packing, matrix.secrets, secret, matrix.probes, probe)


@inline
def fill_block(matrix: Matrix, secrets: Array, block: int, rows: Array) -> None:
    """Set rows[i] to the feedback of a block of probes to secrets[i], a byte a lane."""
    if len(matrix.table):
        for row in range(len(secrets)):
            store(rows, (row, 0), load(matrix.table, (secrets[row], block * LANES)))
    else:
        _score_rows(matrix, secrets, block, rows)


@deferred
def _score_rows(matrix: Matrix, secrets: Array, block: int, rows: Array) -> None:
    for row in range(len(secrets)):
        store(rows, (row, 0), score_block(matrix, secrets[row], block))


@inline
def score_block(matrix: Matrix, secret: int, block: int) -> Lanes:
    # With the length a constant, the loops unroll. Five is where boards outgrow the table.
    if matrix.secrets.shape[1] == 5:
        return _score_of_length(matrix, secret, block, 5)
    return _score_of_length(matrix, secret, block, matrix.secrets.shape[1])


@inline
def _score_of_length(matrix: Matrix, secret: int, block: int, length: int) -> Lanes:
    hidden = matrix.secrets[secret]
    if matrix.packing.by_marks:
        return mark_block(matrix.places[block], hidden, length)
    if matrix.terms.shape[1]:
        return sum_block(matrix.packing, matrix.planes[block], matrix.terms[block], hidden, length)
    in_place, shared = count_matches(matrix.planes[block], hidden, matrix.copies[secret], length)
    return weigh_matches(matrix.packing, in_place, shared, length)


class Tally(NamedTuple):
    rows: Array
    """[secret of the chunk, lane] is the packed feedback."""
    ranks: Array
    """[secret of the chunk, lane] is the secret's rank, capped at 255."""
    sizes: Array
    """[packed feedback, lane] is the size of that part."""
    seen: Array
    """[packed feedback, lane] is the rank that the part's next secret gets."""
    wide: Array
    """[secret of the chunk, lane] is a wide feedback, and then its full rank. One row is spare."""
    floor: Array
    """With wide feedback, `sizes` counts up from this one number, and anything lower is stale."""


def make_tally(packing: Packing) -> Tally:
    rows, ranks, seen = aligned((3, 256, LANES), np.uint8)
    sizes = aligned((packing.win + 1 if packing.is_wide else 256, LANES), np.uint16)
    wide = aligned(((CHUNK + 1) * packing.is_wide, LANES), np.uint16)
    return Tally(rows, ranks, sizes, seen, wide, floor=np.array([_MOST_COUNTED]))


@inline
def tally_sizes(matrix: Matrix, tally: Tally, secrets: Array, block: int) -> None:
    """Fill `tally.sizes` with the sizes of the parts that each probe of the block makes."""
    rows = tally.rows
    sizes = tally.sizes
    for feedback in matrix.feedbacks:
        store(sizes, (feedback, 0), 0)
    for start in range(0, len(secrets), CHUNK):
        chunk = secrets[start : start + CHUNK]
        fill_block(matrix, chunk, block, rows)
        if len(matrix.feedbacks) > FEW_FEEDBACKS:
            for row in range(len(chunk)):
                for lane in range(LANES):
                    sizes[rows[row, lane], lane] += 1
            continue
        # Two feedbacks are counted at a time, because one running count would wait on itself.
        for index in range(len(matrix.feedbacks) - 1, -1, -2):
            one = matrix.feedbacks[index]
            other = matrix.feedbacks[index - 1]
            ones = lanes_of(0, np.uint8)
            others = lanes_of(0, np.uint8)
            for row in range(len(chunk)):
                feedbacks = load(rows, (row, 0))
                ones = ones + (feedbacks == one)
                others = others + (feedbacks == other)
            store(sizes, (one, 0), load(sizes, (one, 0)) + ones)
            if index:
                store(sizes, (other, 0), load(sizes, (other, 0)) + others)


@inline
def rank_by_pairs(rows: Array, ranks: Array, count: int) -> None:
    """Rank by comparing every pair, which is fastest for a small set. `ranks` may be `rows`."""
    for row in range(count - 1, -1, -1):
        feedback = load(rows, (row, 0))
        rank = lanes_of(0, np.uint8)
        for earlier in range(row):
            rank += load(rows, (earlier, 0)) == feedback
        store(ranks, (row, 0), rank)


@inline
def rank_by_counting(tally: Tally, count: int, is_first_chunk: bool) -> None:
    """Fill `ranks` from `rows` lane by lane, going on from the chunks before."""
    if is_first_chunk:
        for feedback in range(len(tally.seen)):
            store(tally.seen, (feedback, 0), 0)
    for row in range(count):
        for lane in range(LANES):
            feedback = tally.rows[row, lane]
            rank = tally.seen[feedback, lane]
            tally.ranks[row, lane] = rank
            tally.seen[feedback, lane] = rank + (rank < 255)


@deferred
def rank_wide(matrix: Matrix, tally: Tally, secrets: Array, start: int, block: int) -> None:
    """Score and rank the chunk of secrets at `start`, going on from the chunks before.

    It fills `wide` and `ranks`. In `rows` it leaves 255 for a win, and 0 for any other feedback.
    """
    chunk = secrets[start : start + CHUNK]
    wide = tally.wide
    places = matrix.places[block]
    length = matrix.secrets.shape[1]
    for row in range(len(chunk)):
        hidden = matrix.secrets[chunk[row]]
        # With the length a constant, the loops unroll.
        if length == 8:
            marks = mark_wide_block(places, hidden, 8)
        else:
            marks = mark_wide_block(places, hidden, length)
        store(wide, (row, 0), marks)
        store(tally.rows, (row, 0), where(marks == matrix.packing.win, lanes_of(255, np.uint8), 0))
    if len(secrets) <= _WIDE_PAIRS_UP_TO:
        rank_by_pairs(wide, wide, len(chunk))
    else:
        _rank_wide_by_counting(tally, len(chunk), len(secrets), start)
    for row in range(len(chunk)):
        store(tally.ranks, (row, 0), smaller(load(wide, (row, 0)), 255))


@inline
def _rank_wide_by_counting(tally: Tally, count: int, total: int, start: int) -> None:
    """Rank lane by lane. Each set raises the floor, as clearing can cost more than counting."""
    sizes = tally.sizes
    wide = tally.wide
    spare = tally.wide[CHUNK]
    if start == 0 and tally.floor[0] + total > _MOST_COUNTED:
        tally.floor[0] = 0
        for feedback in range(len(sizes)):
            store(sizes, (feedback, 0), 0)
    floor = tally.floor[0]
    for row in range(count):
        # Lane by lane, the comparison with the floor would be a branch that is hard to predict.
        for lane in range(LANES):
            spare[lane] = sizes[wide[row, lane], lane]
        before = larger(load(spare, 0), floor)
        store(spare, 0, before + 1)
        for lane in range(LANES):
            sizes[wide[row, lane], lane] = spare[lane]
        store(wide, (row, 0), before - floor)
    if start + count == total:
        tally.floor[0] += total


@inline
def wide_work(matrix: Matrix, size: int) -> int:
    """Return the work of scoring and ranking a set of this size for one block."""
    length: int = matrix.secrets.shape[1]
    return 20 + size * (length + 3 + min(size, _WIDE_PAIRS_UP_TO) // 6)
