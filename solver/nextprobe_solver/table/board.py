"""Some secrets and some probes, laid out so that a block of 64 probes is scored at once."""

from typing import NamedTuple

import numpy as np

from nextprobe_solver.game.rules import Codes, Rules
from nextprobe_solver.stop import Stop
from nextprobe_solver.table.compiler import Array, entry, inline, kernel
from nextprobe_solver.table.lanes import LANES, Lanes, lanes_of, load, store, where
from nextprobe_solver.table.packing import (
    COUNTS,
    IN_PLACE_ONLY,
    KINDS,
    MARKS,
    aligned,
    pack_codes,
    score,
)

_TABLE_BYTES = {COUNTS: 8 << 20, IN_PLACE_ONLY: 8 << 20, MARKS: 48 << 20}
"""Past about these sizes a table is read no faster than its entries are computed."""
_BLOCKS_AT_ONCE, _TABLE_BYTES_AT_ONCE = 1 << 10, 8 << 20


class Board(NamedTuple):
    """Kernels name a secret or a probe by its index here."""

    kind: int
    win: int
    """The packed feedback that wins. It is the largest."""
    block_work: int
    """The work of scoring a block without the table."""
    secrets: Codes
    probes: Codes
    copies: Array
    """[secret, position]: how often the symbol there has occurred before."""
    planes: Array
    """[block, plane, lane]: a probe's symbol at each position, then its count of each symbol."""
    places: Array
    """[block, symbol, lane]: a bit for each position of the symbol. Only for marks in a byte."""
    table: Array
    """[secret, probe]: packed feedback. It has no rows if it would be too large."""
    feedbacks: Array
    """Every packed feedback that can occur. It is empty if they do not fit in a byte."""


def make_board(rules: Rules, secrets: Codes, probes: Codes, stop: Stop | None = None) -> Board:
    kind, length, win = KINDS[rules.feedback_kind], rules.length, _win(rules)
    feedbacks = np.arange(win + 1 if win < 256 else 0, dtype=np.uint8)
    if kind == COUNTS:
        in_place, elsewhere = np.divmod(feedbacks, length + 1)
        one_astray = (in_place == length - 1) & (elsewhere == 1)
        feedbacks = feedbacks[(in_place + elsewhere <= length) & ~one_astray]
    blocks = -(-len(probes) // LANES)
    tabulate = win < 256 and len(secrets) * blocks * LANES <= _TABLE_BYTES[kind]
    board = Board(
        kind,
        win,
        2 * length if kind == MARKS else length + 1,
        pack_codes(secrets),
        pack_codes(probes),
        copies=np.empty(secrets.shape, np.uint8),
        planes=aligned((blocks, length + rules.alphabet_size, LANES), np.uint8),
        places=aligned(
            (blocks * (kind == MARKS and win < 256), rules.alphabet_size, LANES), np.uint8
        ),
        # An odd number of cache lines to a row, or a column would crowd into one set of the cache.
        table=aligned((len(secrets) * tabulate, (blocks | 1) * LANES), np.uint8),
        feedbacks=feedbacks,
    )
    stop = stop or Stop()
    for some in stop.blocks(blocks, _BLOCKS_AT_ONCE):
        board.planes[some] = board.places[some] = 0
        _lay_out_probes(board, some.start * LANES, min(some.stop * LANES, len(probes)))
    at_once = _TABLE_BYTES_AT_ONCE // board.table.shape[1] if tabulate else len(secrets)
    for some in stop.blocks(len(secrets), at_once or 1):
        _lay_out_secrets(board, some.start, some.stop)
    return board


def pair_work(rules: Rules) -> float:
    """The work of scoring a probe against a secret and tallying it."""
    return 0.15 if _win(rules) <= 72 else 0.7 if _win(rules) < 256 else 8.0


def _win(rules: Rules) -> int:
    length = rules.length
    wins: list[int] = [length * (length + 1), length, 3**length - 1]
    return wins[KINDS[rules.feedback_kind]]


@entry
def _lay_out_probes(board: Board, start: int, end: int) -> None:
    length = board.probes.shape[1]
    for probe in range(start, end):
        planes, lane = board.planes[probe // LANES], probe % LANES
        for position in range(length):
            planes[position, lane] = board.probes[probe, position]
            planes[length + board.probes[probe, position], lane] += 1
            if len(board.places):
                board.places[probe // LANES, board.probes[probe, position], lane] |= 1 << position


@entry
def _lay_out_secrets(board: Board, start: int, end: int) -> None:
    secrets, length = board.secrets, board.secrets.shape[1]
    for secret in range(start, end):
        for position in range(length):
            copies = 0
            for earlier in range(position):
                copies += secrets[secret, earlier] == secrets[secret, position]
            board.copies[secret, position] = copies
    for secret in range(start, min(end, len(board.table))):
        for block in range(len(board.planes)):
            store(board.table, (secret, block * LANES), _score_block(board, secret, block))


@inline
def feedback_of(board: Board, secret: int, probe: int) -> int:
    if len(board.table):
        return int(board.table[np.uint32(secret), np.uint32(probe)])
    return score(board.kind, board.secrets, secret, board.probes, probe)


@inline
def fill_block(board: Board, secrets: Array, block: int, rows: Array) -> None:
    """Set rows[i] to the feedback of a block of probes to secrets[i], a byte a lane."""
    if len(board.table):
        for row in range(len(secrets)):
            store(rows, (row, 0), load(board.table, (secrets[row], block * LANES)))
    else:
        _score_rows(board, secrets, block, rows)


@inline
def feedback_sets(board: Board, secrets: Array, block: int) -> Lanes:
    """For each probe of a block, a bit for every packed feedback that occurs. All are under 32."""
    sets, one = lanes_of(0, np.uint32), lanes_of(1, np.uint32)
    if len(board.table):
        for secret in secrets:
            sets |= one << load(board.table, (secret, block * LANES))
    else:
        for secret in secrets:
            sets |= one << _score_block(board, secret, block)
    return sets


@kernel
def _score_rows(board: Board, secrets: Array, block: int, rows: Array) -> None:
    for row in range(len(secrets)):
        store(rows, (row, 0), _score_block(board, secrets[row], block))


@inline
def _score_block(board: Board, secret: int, block: int) -> Lanes:
    # With the length a constant, the loops unroll. Five is where boards outgrow the table.
    if board.secrets.shape[1] == 5:
        return _score_of_length(board, secret, block, 5)
    return _score_of_length(board, secret, block, board.secrets.shape[1])


@inline
def _score_of_length(board: Board, secret: int, block: int, length: int) -> Lanes:
    planes, hidden = board.planes[block], board.secrets[secret]
    if board.kind == MARKS:
        return _mark_block(board.places[block], hidden, length)
    # Each shared symbol adds 1, and `length` more where it is in place. The secret's k-th copy of
    # a symbol is shared if the probe has k copies.
    in_place, shared = lanes_of(0, np.uint8), lanes_of(0, np.uint8)
    for position in range(length):
        symbol = hidden[position]
        in_place += load(planes, (position, 0)) == symbol
        shared += load(planes, (length + symbol, 0)) > board.copies[secret, position]
    return in_place if board.kind == IN_PLACE_ONLY else in_place * length + shared


@inline
def _mark_block(places: Array, hidden: Array, length: int) -> Lanes:
    """Each symbol of the secret that is not matched in place takes the probe's first free copy."""
    none = lanes_of(0, np.uint8)
    correct = none
    for position in range(length):
        correct |= load(places, (hidden[position], 0)) & (1 << position)
    taken = correct
    for position in range(length):
        free = load(places, (hidden[position], 0)) & (taken ^ 255)
        taken |= where(correct & (1 << position) == 0, free & (none - free), 0)
    marks = none
    for position in range(length):
        marks = marks + marks + marks + (taken & (1 << position) != 0)
        marks += correct & (1 << position) != 0
    return marks
