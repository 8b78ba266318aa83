"""Examining rows against a list of every secret."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver.explain.examiner import Feedbacks, Trial
from nextprobe_solver.explain.variants import tallies, true_row
from nextprobe_solver.game.faults import Variant
from nextprobe_solver.game.feedback import compute_feedback
from nextprobe_solver.game.notebook import Row
from nextprobe_solver.game.rules import Codes, Rules
from nextprobe_solver.stop import Stop
from nextprobe_solver.table.packing import pack_codes
from nextprobe_solver.table.space import all_secrets, feedbacks_to, fitting

_BLOCK = 1 << 16
"""How many secrets a variant is tried on at once, so that its arrays stay in the cache."""

_Flags = NDArray[np.bool_]


class TableExaminer:
    def __init__(self, rules: Rules, rows: Sequence[Row], stop: Stop) -> None:
        self._rules, self._rows, self._stop = rules, rows, stop
        self._secrets = all_secrets(rules)

    def try_rows(self, rows: Sequence[int]) -> Trial:
        """The core is the rows that ruled out some secret which the rows before them had left."""
        secrets, core = self._secrets, []
        for row in rows:
            if self._stop.is_set:
                return Trial(None)
            kept = fitting(self._rules, [self._rows[row]], secrets)
            if len(kept) < len(secrets):
                secrets = pack_codes(secrets.take(kept, axis=0))
                core.append(row)
        return Trial(True) if len(secrets) else Trial(False, core)

    def feedbacks(self, row: int, given: Sequence[int], most: int) -> Feedbacks:
        if self._stop.is_set:
            return Feedbacks((), is_complete=False)
        rules, probe = self._rules, self._rows[row].probe
        kept = fitting(rules, [self._rows[other] for other in given], self._secrets)
        secrets = pack_codes(self._secrets.take(kept, axis=0))
        _, firsts = np.unique(feedbacks_to(rules, probe, secrets), return_index=True)
        examples = map(tuple, secrets[firsts[:most]].tolist())
        found = sorted(compute_feedback(rules.feedback_kind, code, probe) for code in examples)
        return Feedbacks(tuple(found), len(firsts) <= most)

    def explains(self, variant: Variant) -> bool | None:
        if true_rows := [true for row in self._rows if (true := true_row(variant, row))]:
            return len(fitting(self._rules, true_rows, self._secrets)) > 0
        for start in range(0, len(self._secrets), _BLOCK):
            if self._stop.is_set:
                return None
            if self._explains_with(variant, self._secrets[start : start + _BLOCK]):
                return True
        return False

    def _explains_with(self, variant: Variant, secrets: Codes) -> bool:
        for row in dict.fromkeys(self._rows):
            agrees = np.ones(len(secrets), np.bool_)
            for statements, count in tallies(_ArrayLogic(secrets), variant, row):
                agrees &= np.sum(statements, axis=0, dtype=np.uint8) == count
            if not agrees.any():
                return False
            secrets = secrets[agrees]
        return True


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
