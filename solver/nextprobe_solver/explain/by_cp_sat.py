"""Examining rows with CP-SAT: the rules are constraints, and each row is an assumption."""

from collections.abc import Sequence
from typing import Any

from ortools.sat.python.cp_model import LinearExpr

from nextprobe_solver.cpsat.model import SecretModel
from nextprobe_solver.cpsat.search import Search
from nextprobe_solver.explain.examiner import Feedbacks, Trial
from nextprobe_solver.explain.variants import tallies, true_row
from nextprobe_solver.game.faults import Variant, variant_feedback
from nextprobe_solver.game.feedback import Feedback, compute_feedback
from nextprobe_solver.game.legality import fits
from nextprobe_solver.game.notebook import Row
from nextprobe_solver.game.rules import Rules
from nextprobe_solver.stop import Stop

_ROWS_AT_ONCE = 24
"""A model starts with this many rows, and others join it only as its solutions fail them."""

_Literal = Any


class CpSatExaminer:
    def __init__(self, rules: Rules, rows: Sequence[Row], budget: float, stop: Stop) -> None:
        self._rules, self._rows = rules, rows
        self._search = Search(budget, stop)

    def try_rows(self, rows: Sequence[int]) -> Trial:
        if self._search.is_over:
            return Trial(None)
        model, literals, failed = self._search.model(self._rules, []), {}, rows
        while True:
            for row in failed[:_ROWS_AT_ONCE]:
                literals[row] = model.add_soft(self._rows[row])
            assumed = sorted(literals)
            found, core = self._search.solve_assuming(
                self._search.charged(model), [literals[row] for row in assumed]
            )
            if not found.codes:
                return Trial(False if found.exhausted else None, [assumed[place] for place in core])
            secret = found.codes[0]
            failed = [row for row in rows if not fits(self._rules, [self._rows[row]], secret)]
            if not failed:
                return Trial(True)

    def feedbacks(self, row: int, given: Sequence[int], most: int) -> Feedbacks:
        """Each solve asks for a secret that gives none of the feedbacks found so far."""
        if self._search.is_over:
            return Feedbacks((), is_complete=False)
        probe, kind = self._rows[row].probe, self._rules.feedback_kind
        model = self._search.model(self._rules, [self._rows[other] for other in given])
        feedbacks: list[Feedback] = []
        while (found := self._search.solve(self._search.charged(model), 1)).codes:
            if len(feedbacks) == most:
                break
            feedbacks.append(compute_feedback(kind, found.codes[0], probe))
            model.forbid(Row(probe, feedbacks[-1]))
        return Feedbacks(tuple(sorted(feedbacks)), found.exhausted and not found.codes)

    def explains(self, variant: Variant) -> bool | None:
        if self._search.is_over:
            return None
        model, kind = self._search.model(self._rules, []), self._rules.feedback_kind
        logic, failed = _LiteralLogic(model), list(self._rows)
        while failed:
            for row in model.stop.until_set(failed[:_ROWS_AT_ONCE]):
                self._add_faulty(model, logic, variant, row)
            found = self._search.solve(self._search.charged(model), 1)
            if not found.codes:
                return False if found.exhausted else None
            failed = [
                row
                for row in self._rows
                if variant_feedback(variant, kind, found.codes[0], row.probe) != row.feedback
            ]
        return True

    @staticmethod
    def _add_faulty(model: SecretModel, logic: "_LiteralLogic", variant: Variant, row: Row) -> None:
        if true := true_row(variant, row):
            model.add(true)
            return
        for statements, count in tallies(logic, variant, row):
            model.cp.add(LinearExpr.sum(statements) == count)


class _LiteralLogic:
    """Each distinct statement gets one literal, which the rows share."""

    def __init__(self, model: SecretModel) -> None:
        self._model = model
        self._known: dict[frozenset[int], _Literal] = {}

    def holds(self, position: int, symbol: int) -> _Literal:
        return self._model.holds[position][symbol]

    def has_copy(self, symbol: int, earlier: int) -> _Literal:
        return self._model.has_copy(symbol, earlier)

    def negation(self, statement: _Literal) -> _Literal:
        return ~statement

    def any_of(self, statements: Sequence[_Literal]) -> _Literal:
        if len(statements) == 1:
            return statements[0]
        cp, key = self._model.cp, frozenset(statement.index for statement in statements)
        if key not in self._known:
            some = self._known[key] = cp.new_bool_var("")
            cp.add_bool_or([~some, *statements])
            cp.add_bool_and([~statement for statement in statements]).only_enforce_if(~some)
        return self._known[key]

    def both(self, first: _Literal, second: _Literal) -> _Literal:
        return ~self.any_of([~first, ~second])
