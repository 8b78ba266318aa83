"""Finds what some rows and constraints rule out, within a budget of work.

A *cell* is a position with a symbol. A set of rows and constraints rules a cell out if no secret
that fits them, and keeps to the cells that are left, holds it. A secret that does is a *witness*
for the cell. Where the secrets that are left can be listed, they are all the witnesses. Elsewhere
the witnesses found so far settle most questions, and an engine settles the rest.
"""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from nextprobe_solver.base.codes import Array, Codes, in_order, pack_codes
from nextprobe_solver.base.stop import StoppedError
from nextprobe_solver.feedback.rule import Condition
from nextprobe_solver.model.answers import Cell
from nextprobe_solver.model.clues import Clue, LinearClue, feedback_clues, fitting
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.questions.context import Context

# These say what an explanation's operations cost, in the units of `StepParams.work`.
_WORK_PER_CODE = 0.2
_BITS_PER_WORK = 2_000
_WORK_PER_CHOICE = 1_000


class Work:
    """A budget that several explanations can share. `spend` raises StoppedError once it is gone."""

    def __init__(self, context: Context, explanations: float = 1) -> None:
        self.stop = context.stop
        self.params = context.params.steps
        self._context = context
        self._left = explanations * self.params.work
        self._whole: Work | None = None

    def share(self, explanations: float) -> "Work":
        """Give a smaller budget, whose spending counts against this one too."""
        part = Work(self._context, explanations)
        part._whole = self
        return part

    def spend(self, work: float) -> None:
        if self._whole:
            self._whole.spend(work)
        self._left -= work
        if self._left < 0 or self.stop.is_set:
            raise StoppedError

    def find(self, rules: Rules, clues: Sequence[Clue], count: int) -> list[tuple[int, ...]]:
        """Find so many secrets that pass the clues, or all if they are fewer."""
        engine = self._context.engine(rules, budget=self.params.solve_budget, for_witnesses=True)
        found = engine.some(clues, count)
        self.spend(engine.seconds_spent * self.params.work / self.params.engine_seconds)
        if len(found.codes) < count and not found.is_complete:
            raise StoppedError
        return found.codes


class Witnesses:
    """The secrets that serve as witnesses. Positions count from 0 here.

    A set of witnesses is an integer with a bit for each of them.
    """

    def __init__(self, notebook: Notebook, left: Array, work: Work) -> None:
        self._notebook = notebook
        self._left = left
        self._work = work
        self._params = work.params
        self._space = notebook.rules.secret_space
        self._rng = np.random.default_rng(0)
        self._clues = notebook.clues[: notebook.clue_count]
        self._doubtful = feedback_clues(
            notebook.rules, notebook.rows if notebook.most_wrong else ()
        )
        self._is_complete = False
        self._reset()

    def smallest_step(
        self, among: Sequence[int], cells: list[Cell], most_size: int
    ) -> tuple[Sequence[int], list[Cell]] | None:
        """Find the fewest of these rows and constraints that rule out some of the cells."""
        for size in range(min(len(among), most_size) + 1) if cells else ():
            for used in combinations(among, size):
                if found := self.ruled_out(used, cells):
                    return used, found
        return None

    def needed_clues(self) -> list[int]:
        """Give rows and constraints that only the candidates fit, and of which none can be spared.

        Every secret that is left must be a witness, as it is in a game of words.
        """
        used = list(range(len(self._clues)))
        candidates = self._fitting(used)
        for index in reversed(range(len(used))):
            self._work.spend(len(used) * (1 + self._count / _BITS_PER_WORK))
            fewer = [each for each in used if each != index]
            if self._fitting(fewer) == candidates:
                used = fewer
        return used

    def ruled_out(self, used: Sequence[int], cells: list[Cell]) -> list[Cell]:
        """Give those of the cells that these rows and constraints, by index, rule out."""
        while True:
            self._work.spend((len(used) + len(cells)) * (1 + self._count / _BITS_PER_WORK))
            fitting_bits = self._fitting(used)
            cells = [cell for cell in cells if not fitting_bits & self._holding[cell]]
            if self._is_complete or not cells:
                return cells
            gone = Condition(0, 0, holds=tuple(cells_of(~self._left)))
            wanted = LinearClue((gone, Condition(1, len(cells), holds=tuple(cells))))
            self._work.spend(_WORK_PER_CHOICE * self._left.size)
            clues = [*self._notebook.only(used).clues, wanted]
            if not (found := self._work.find(self._notebook.rules, clues, 1)):
                return cells
            self._add(self._neighbours(np.array(found[0], np.uint8)))

    def remove(self, cells: list[Cell]) -> None:
        """Take out cells that were ruled out, and the witnesses that hold them."""
        for cell in cells:
            self._left[cell] = False
            self._alive &= ~self._holding[cell]
        if not self._is_complete and self._can_list_what_is_left():
            self._reset()
        elif not self._is_complete:
            self._add(self._random_secrets(self._params.drawn_witnesses // 4))

    def _can_list_what_is_left(self) -> bool:
        return bool(math.prod(self._left.sum(axis=1).tolist()) <= self._params.max_listed_codes)

    def _reset(self) -> None:
        """Start again from the cells that are left: list all their secrets, or draw some."""
        self._count = self._alive = 0
        self._passing = [0] * len(self._clues)
        self._right = [0] * len(self._doubtful)
        self._holding = dict.fromkeys(cells_of(self._left), 0)
        is_small = self._space.size <= self._params.max_listed_codes
        if self._space.words is not None:
            self._is_complete = True
            self._add(self._keeping_to_cells(self._space.words))
        elif self._left.all() and is_small:
            self._is_complete = True
            self._add(self._space.listed(self._work.stop))
        elif self._can_list_what_is_left():
            self._is_complete = True
            codes = np.empty((1, 0), np.uint8)
            for symbols in (np.flatnonzero(own).astype(np.uint8) for own in self._left):
                codes = np.column_stack(
                    [codes.repeat(len(symbols), axis=0), np.tile(symbols, len(codes))]
                )
            self._add(self._allowed(codes))
        else:
            self._add(self._random_secrets(self._params.drawn_witnesses))

    def _add(self, codes: Codes) -> None:
        """Add secrets that keep to the cells that are left."""
        work_per_set = 500 + _WORK_PER_CODE * codes.size / 4
        self._work.spend(work_per_set * len(self._holding) / 20)
        codes = pack_codes(codes)
        start = self._count
        for bits, clues in (self._passing, self._clues), (self._right, self._doubtful):
            for index, clue in enumerate(clues):
                self._work.spend(work_per_set)
                passes = np.zeros(len(codes), np.bool_)
                passes[fitting([clue], codes, self._work.stop)] = True
                bits[index] |= _as_bits(passes) << start
        columns = codes.T.copy()
        for cell in self._holding:
            self._holding[cell] |= _as_bits(columns[cell.position] == cell.symbol) << start
        self._alive |= (1 << len(codes)) - 1 << start
        self._count += len(codes)

    def _fitting(self, used: Sequence[int]) -> int:
        """Give the set of witnesses that fit these rows and constraints, by index."""
        bits = self._alive
        for index in used:
            bits &= self._passing[index]
        rows = [i for i in used if i < len(self._right)]
        most_wrong = self._notebook.most_wrong
        if len(rows) <= most_wrong:
            return bits
        within = [bits] * (most_wrong + 1)  # These have at most 0, 1, ... wrong rows.
        for index in rows:
            within = [
                own & self._right[index] | fewer
                for own, fewer in zip(within, [0, *within], strict=False)
            ]
        return within[-1]

    def _random_secrets(self, count: int) -> Codes:
        """Draw secrets at random from the cells that are left."""
        return self._allowed(self._random_codes(count))

    def _allowed(self, codes: Codes) -> Codes:
        return codes[self._space.allows(codes, self._work.stop)]

    def _neighbours(self, code: Array) -> Codes:
        """Give a secret and some that differ a little from it, as they fit many of its rows."""
        count = self._params.neighbours
        codes = np.tile(code, (count, 1))
        rows = np.arange(1, count, 2)
        changed = self._rng.random(codes.shape) < 1 / len(code)
        changed[0] = False
        codes[changed] = self._random_codes(count)[changed]
        one, other = self._rng.integers(len(code), size=(2, len(rows)))
        codes[rows, one], codes[rows, other] = codes[rows, other], codes[rows, one]
        return self._allowed(in_order(self._keeping_to_cells(codes)))

    def _keeping_to_cells(self, codes: Codes) -> Codes:
        for position, symbols in enumerate(self._left):
            codes = codes[symbols[codes[:, position]]]
        return codes

    def _random_codes(self, count: int) -> Codes:
        """Draw codes from the cells that are left. The rules may not allow them all."""
        columns = [self._rng.choice(np.flatnonzero(own), count) for own in self._left]
        return np.column_stack(columns).astype(np.uint8)


def cells_of(flags: Array) -> list[Cell]:
    return [Cell(*cell) for cell in np.argwhere(flags).tolist()]


def _as_bits(flags: Array) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
