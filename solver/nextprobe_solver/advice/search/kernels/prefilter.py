"""Turns away whole blocks of probes before a scan rates them, by two cheap tests.

A probe with too few parts cannot beat the limit. And of the symbols that no candidate holds, any
one does as well as another, so only the first needs to be tried.
"""

from typing import Any

import numpy as np

from nextprobe_solver.advice.kernels.matrix import Matrix, fill_block, score_block
from nextprobe_solver.advice.search.kernels.split import least_cost
from nextprobe_solver.advice.search.kernels.state import Prefilter, Search
from nextprobe_solver.base.codes import LANES, Array, Codes
from nextprobe_solver.base.compiler import Record, inline, kernel
from nextprobe_solver.base.lanes import ONE, Lanes, bit_counts, lanes_of, load, store

SYMBOL_BITS = 64
"""A set of symbols has this many bits."""

_MOST_PARTS = 64


@inline
def symbol_bit(symbol: int) -> Any:
    """Return a symbol's bit in a set of symbols.

    In a large alphabet several symbols share a bit. So a clear bit proves that a symbol is not in
    the set, but a set bit proves nothing, and no test may prune by one.
    """
    return ONE << (np.uint64(symbol) & np.uint64(SYMBOL_BITS - 1))


@inline
def symbols_in(secrets: Codes, members: Array) -> Any:
    """Return the bits of the symbols that some member holds."""
    symbols = np.uint64(0)
    for member in members:
        for symbol in secrets[member]:
            symbols |= symbol_bit(symbol)
    return symbols


@inline
def spare_symbols(search: Search, position: Record, members: Array) -> Any:
    """Return the bits whose symbols no member holds, apart from the first of them."""
    if position.level == 0 or not search.prefilter.common_symbols[0]:
        return np.uint64(0)
    absent = ~symbols_in(search.matrix.secrets, members)
    return absent & (absent - ONE)


@inline
def bound_by_parts(search: Search, position: Record, parts: int, found: int) -> int:
    """Bound a probe with so many non-winning parts, each of which finds one candidate next."""
    stack = search.stack
    control = search.control[0]
    waiting = position.size - found
    second = least_cost(stack, control, 1, position.left - 1)
    third = least_cost(stack, control, 2, position.left - 1)
    return int(control.step * position.size + second * parts + third * (waiting - parts))


@inline
def parts_needed(search: Search, position: Record, limit: int, found: int) -> int:
    """Return how many non-winning parts a probe needs for its bound to be under the limit."""
    none = bound_by_parts(search, position, 0, found)
    gain = none - bound_by_parts(search, position, 1, found)
    return 0 if none < limit or gain == 0 else min((none - limit) // gain + 1, _MOST_PARTS)


@kernel
def cache_rows(matrix: Matrix, prefilter: Prefilter, members: Array, scratch: Array) -> bool:
    """Give each member a row of `bits`, and say if they fit. A full cache starts again empty."""
    bits = prefilter.bits
    row_of = prefilter.row_of
    if len(members) > len(bits):
        return False
    missing = 0
    for member in members:
        missing += row_of[member] < 0
    if row_of[-1] + missing > len(bits):
        for secret in range(len(row_of) - 1):
            row_of[secret] = -1
        row_of[-1] = 0
    for index, member in enumerate(members):
        if row_of[member] < 0:
            row_of[member] = row_of[-1]
            row_of[-1] += 1
            for block in range(len(matrix.planes)):
                fill_block(matrix, members[index : index + 1], block, scratch)
                feedbacks = load(scratch, (0, 0))
                places = lanes_of(0, np.uint8)
                for feedback in matrix.feedbacks:
                    places += feedbacks > feedback
                store(bits, (row_of[member], block * LANES), lanes_of(1, np.uint16) << places)
    return True


@inline
def count_parts(search: Search, members: Array, block: int, is_cached: bool) -> tuple[Lanes, Lanes]:
    """Return each probe's number of non-winning parts, and 1 if it is a candidate or else 0.

    Every packed feedback must be under 32.
    """
    matrix = search.matrix
    prefilter = search.prefilter
    if is_cached:
        seen = lanes_of(0, np.uint16)
        for member in members:
            seen |= load(prefilter.bits, (np.uint32(prefilter.row_of[member]), block * LANES))
        found = seen >> len(matrix.feedbacks) - 1
        return bit_counts(seen) - found, found
    sets = lanes_of(0, np.uint32)
    one = lanes_of(1, np.uint32)
    if len(matrix.table):
        for member in members:
            sets |= one << load(matrix.table, (member, block * LANES))
    else:
        for member in members:
            sets |= one << score_block(matrix, member, block)
    found = lanes_of(sets >> matrix.packing.win, np.uint16)
    return lanes_of(bit_counts(sets), np.uint16) - found, found
