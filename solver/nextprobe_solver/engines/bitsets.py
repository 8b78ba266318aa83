"""States things about many listed secrets at once, as integers with a bit for each secret."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

import numpy as np

from nextprobe_solver.base.codes import Codes


class BitLogic:
    """The table's `Logic`. A negated statement has bits past the last secret, and `every` has none.

    An operation on a thousand secrets takes a twentieth of the time of a call of NumPy.
    """

    def __init__(self, secrets: Codes) -> None:
        self.size = secrets.size
        self.every = (1 << len(secrets)) - 1
        self._positions = np.ascontiguousarray(secrets.T)
        self._cells: dict[tuple[int, int], int] = {}
        self._copies: dict[int, list[int]] = {}

    def holds(self, position: int, symbol: int) -> int:
        if (cell := self._cells.get((position, symbol))) is None:
            cell = int.from_bytes(
                np.packbits(self._positions[position] == symbol, bitorder="little"), "little"
            )
            self._cells[position, symbol] = cell
        return cell

    def has_copy(self, symbol: int, earlier: int) -> int:
        if symbol not in self._copies:
            cells = [self.holds(position, symbol) for position in range(len(self._positions))]
            self._copies[symbol] = _at_least(cells, len(cells) + 1)
        return self._copies[symbol][earlier + 1]

    def any_of(self, statements: Sequence[int]) -> int:
        return reduce(or_, statements, 0)

    def between(self, statements: Sequence[int], least: int, most: int) -> int:
        """State that from `least` to `most` of the statements are true."""
        if most < max(least, 0) or least > len(statements):
            return 0
        at_least = _at_least(statements, min(most, len(statements)) + 1)
        return at_least[max(least, 0)] & ~at_least[-1]


def _at_least(statements: Sequence[int], most: int) -> list[int]:
    """State, for each count from 0 to `most`, that at least so many of the statements are true."""
    at_least = [~0] + [0] * most
    for seen, statement in enumerate(statements, 1):
        for count in range(min(seen, most), 0, -1):
            at_least[count] |= at_least[count - 1] & statement
    return at_least
