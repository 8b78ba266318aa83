"""Holds what a player has noted of a word, and the findings that add to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from nextprobe_solver.model.answers import Cell
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.questions.letters.phrasing import Phrasing
from nextprobe_solver.questions.letters.reading import read_rows
from nextprobe_solver.questions.witnesses import Work

_WORK_PER_LOOK = 150
"""Holding one row or one group of letters against the notes costs this much."""


@dataclass(eq=False)
class Finding:
    """What a sentence or two conclude from some rows, the notes' cells and earlier findings."""

    reason: str = ""
    own_rows: Sequence[int] = ()
    grounds: Sequence["Finding"] = ()
    """These earlier findings gave the numbers of copies on which this one rests."""
    placed: list[Cell] = field(default_factory=list)
    ruled_out: list[Cell] = field(default_factory=list)
    at_least: dict[int, int] = field(default_factory=dict)
    """The word has at least so many copies of each of these symbols."""
    at_most: dict[int, int] = field(default_factory=dict)

    @cached_property
    def rows(self) -> frozenset[int]:
        """Its own rows and those of its grounds."""
        return rows_of(self.grounds) | frozenset(self.own_rows)


def rows_of(findings: Iterable[Finding]) -> frozenset[int]:
    return frozenset(row for finding in findings for row in finding.rows)


class Bound(NamedTuple):
    """A bound on a symbol's copies. It has no grounds if the cells or the game's rules show it."""

    copies: int
    grounds: tuple[Finding, ...] = ()


class Notes:
    """The symbols that are left for each position, and bounds on each symbol's copies."""

    def __init__(self, notebook: Notebook, work: Work) -> None:
        rules = notebook.rules
        self.phrasing = Phrasing(notebook)
        self.rows = read_rows(notebook)
        self.symbols = range(rules.alphabet_size)
        self.left = [set(self.symbols) for _ in range(rules.length)]
        self._work = work
        self._at_least = [Bound(0)] * rules.alphabet_size
        most = 1 if rules.distinct_secret_symbols else rules.length
        self._at_most = [Bound(most)] * rules.alphabet_size
        self._index_places()

    def look(self) -> None:
        """Pay for one look at a row or at a group of letters."""
        self._work.spend(_WORK_PER_LOOK * len(self.left))

    def at_least(self, symbol: int) -> Bound:
        noted = self._at_least[symbol]
        seen = len(self.settled[symbol])
        return noted if noted.copies > seen else Bound(seen)

    def at_most(self, symbol: int) -> Bound:
        noted = self._at_most[symbol]
        room = len(self.settled[symbol]) + len(self.open[symbol])
        return noted if noted.copies < room else Bound(room)

    def unplaced(self) -> dict[int, int]:
        """Count the copies of each symbol that the word is known to have, but not where."""
        counts = {s: self.at_least(s).copies - len(self.settled[s]) for s in self.symbols}
        return {symbol: count for symbol, count in counts.items() if count}

    def cells_lost_by(self, finding: Finding) -> list[Cell]:
        """Give the cells that are left and that the finding rules out, in order."""
        cells = set(finding.ruled_out)
        for position, symbol in finding.placed:
            cells.update(Cell(position, other) for other in self.left[position] - {symbol})
        for symbol, copies in finding.at_most.items():
            if not copies:
                cells.update(Cell(position, symbol) for position in self.open[symbol])
        return sorted(cell for cell in cells if cell.symbol in self.left[cell.position])

    def is_news(self, finding: Finding) -> bool:
        return (
            bool(self.cells_lost_by(finding))
            or any(copies > self.at_least(s).copies for s, copies in finding.at_least.items())
            or any(copies < self.at_most(s).copies for s, copies in finding.at_most.items())
        )

    def add(self, finding: Finding) -> None:
        self.cross_out(self.cells_lost_by(finding))
        for symbol, copies in finding.at_least.items():
            if copies > self._at_least[symbol].copies:
                self._at_least[symbol] = Bound(copies, (finding,))
        for symbol, copies in finding.at_most.items():
            if copies < self._at_most[symbol].copies:
                self._at_most[symbol] = Bound(copies, (finding,))

    def cross_out(self, cells: Iterable[Cell]) -> None:
        for position, symbol in cells:
            self.left[position].remove(symbol)
        self._index_places()

    def _index_places(self) -> None:
        self.settled: list[list[int]] = [[] for _ in self.symbols]
        """For each symbol, the positions that can hold nothing else."""
        self.open: list[list[int]] = [[] for _ in self.symbols]
        """For each symbol, the other positions that can hold it."""
        for position, symbols in enumerate(self.left):
            places = self.settled if len(symbols) == 1 else self.open
            for symbol in symbols:
                places[symbol].append(position)
