"""Examining rows against a list of every secret."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver.explain.examiner import Feedbacks, Trial
from nextprobe_solver.explain.variants import tallies, true_row
from nextprobe_solver.game.faults import Variant
from nextprobe_solver.game.feedback import compute_feedback
from nextprobe_solver.game.notebook import Row
from nextprobe_solver.game.rules import Codes, Rules
from nextprobe_solver.stop import Stop, StoppedError
from nextprobe_solver.table.packing import pack_codes
from nextprobe_solver.table.space import all_secrets, blocks_of, feedbacks_to, fitting, taken

_BLOCK = 1 << 14
"""How many secrets a variant is tried on at once, so that its arrays stay in the cache."""
_BUDGET, _VARIANT_WORK = 1 << 31, 8
"""In symbols scored, and how many each counts for under a variant."""

_Flags = NDArray[np.bool_]


class TableExaminer:
    def __init__(self, rules: Rules, rows: Sequence[Row], stop: Stop) -> None:
        self._rules, self._rows, self._stop = rules, rows, stop
        self._budget = _BUDGET

    def try_rows(self, rows: Sequence[int]) -> Trial:
        """The core is the rows that ruled out some secret which the rows before them had left."""
        with suppress(StoppedError):
            secrets, core = self._fitting([self._rows[row] for row in rows])
            return Trial(True) if len(secrets) else Trial(False, [rows[place] for place in core])
        return Trial(None)

    def feedbacks(self, row: int, given: Sequence[int], most: int) -> Feedbacks:
        rules, probe = self._rules, self._rows[row].probe
        with suppress(StoppedError):
            secrets, _ = self._fitting([self._rows[other] for other in given])
            examples = secrets[:0]
            for block in blocks_of(secrets, self._stop, 4):
                examples = pack_codes(np.concatenate([examples, secrets[block]]))
                _, firsts = np.unique(feedbacks_to(rules, probe, examples), return_index=True)
                examples = examples[firsts[: most + 1]]
            codes = map(tuple, examples[:most].tolist())
            found = sorted(compute_feedback(rules.feedback_kind, code, probe) for code in codes)
            return Feedbacks(tuple(found), len(examples) <= most)
        return Feedbacks((), is_complete=False)

    def explains(self, variant: Variant) -> bool | None:
        with suppress(StoppedError):
            if true_rows := [true for row in self._rows if (true := true_row(variant, row))]:
                return len(self._fitting(true_rows)[0]) > 0
            secrets, rows = self._fitting([])[0], list(dict.fromkeys(self._rows))
            blocks = self._stop.blocks(len(secrets), _BLOCK)
            return any(self._explains_with(variant, rows, secrets[block]) for block in blocks)
        return None

    def _fitting(self, rows: Sequence[Row]) -> tuple[Codes, list[int]]:
        """The secrets that fit, and the places of the rows that ruled some out."""
        self._spend(0)
        secrets, core = all_secrets(self._rules, self._stop), []
        for place, row in enumerate(rows):
            if len(secrets) and row not in rows[:place]:
                self._spend(secrets.size)
                kept = fitting(self._rules, [row], secrets, self._stop)
                core += [place] * (len(kept) < len(secrets))
                secrets = taken(secrets, kept, self._stop)
        return secrets, core

    def _explains_with(self, variant: Variant, rows: Sequence[Row], secrets: Codes) -> bool:
        for row in rows:
            self._spend(_VARIANT_WORK * max(secrets.size, _BLOCK))
            agrees = np.ones(len(secrets), np.bool_)
            for statements, count in tallies(_ArrayLogic(secrets), variant, row):
                agrees &= np.sum(statements, axis=0, dtype=np.uint8) == count
            if not agrees.any():
                return False
            secrets = secrets[agrees]
        return True

    def _spend(self, work: int) -> None:
        self._budget -= work
        if self._budget < 0 or self._stop.is_set:
            raise StoppedError


class _ArrayLogic:
    def __init__(self, secrets: Codes) -> None:
        self._positions = np.ascontiguousarray(secrets.T)

    def holds(self, position: int, symbol: int) -> _Flags:
        return np.asarray(self._positions[position] == symbol)

    def has_copy(self, symbol: int, earlier: int) -> _Flags:
        return np.asarray((self._positions == symbol).sum(axis=0, dtype=np.uint8) > earlier)

    def negation(self, statement: _Flags) -> _Flags:
        return ~statement

    def any_of(self, statements: Sequence[_Flags]) -> _Flags:
        return reduce(np.logical_or, statements, np.zeros(self._positions.shape[1], np.bool_))

    def both(self, first: _Flags, second: _Flags) -> _Flags:
        return first & second
