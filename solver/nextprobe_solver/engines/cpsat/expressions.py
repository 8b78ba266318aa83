"""Encodes a constraint in CP-SAT. The secret determines every variable that it adds."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Protocol

from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr

from nextprobe_solver.engines.params import CpSatParams
from nextprobe_solver.feedback.faults import Logic, Statement
from nextprobe_solver.model.constraints import ARITHMETIC, COMPARISONS, Constraint, Expression

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class Model(Logic, Protocol):
    cp: CpModel
    params: CpSatParams
    cells: list[list[IntVar]]
    parts: dict[Expression, Any]
    """Constraints share equal parts, so that what one says of a sum bears on the others too."""


class ExpressionEncoder:
    def __init__(self, model: Model, constraint: Constraint) -> None:
        self._model = model
        self._cp = model.cp
        self._constraint = constraint
        affordable = model.params.max_strong_constraints // len(constraint.values)
        self._max_strong_parts = min(model.params.max_strong_parts, affordable)

    def encode(self, part: Expression) -> Any:
        """Give a literal for a statement, and a linear expression for any other part."""
        if part not in (parts := self._model.parts):
            parts[part] = self._encode_new_part(part)
        return parts[part]

    def _encode_new_part(self, part: Expression) -> Any:
        if part.kind == "number":
            return self._constant(part.detail) if part.is_statement else part.detail
        is_lean = len(self._model.parts) >= self._max_strong_parts
        is_arithmetic = part.kind in ARITHMETIC
        if (position := part.only_position) is not None and not (is_lean and is_arithmetic):
            return self._encode_by_symbol(part, self._model.cells[position])
        operands = [self.encode(each) for each in part.operands]
        match part.kind:
            case "count" if is_lean and len(part.detail) > 1:
                counts = [self.encode(part._replace(detail=(each,))) for each in part.detail]
                return self._variable(part, LinearExpr.sum(counts))
            case "count" | "sum" | "distinct":
                return self._variable(part, LinearExpr.sum(self._terms(part)))
            case "+":
                return LinearExpr.sum(operands)
            case "*":
                return self._product(part, operands)
            case "%":
                return self._remainder(part, operands[0])
            case "abs" | "min" | "max":
                return self._extreme(part, operands)
            case "not":
                return ~operands[0]
            case "or":
                return self._model.any_of(operands)
            case "in":
                item = self._variable(part.operands[0], operands[0])
                return self._model.any_of(
                    [self._compare("==", item, each) for each in operands[1:]]
                )
            case "compare":
                pairs = zip(part.detail, pairwise(operands), strict=True)
                operands = [self._compare(sign, *pair) for sign, pair in pairs]
        return ~self._model.any_of([~each for each in operands])

    def _terms(self, part: Expression) -> list[Any]:
        """Give the terms of a count or a sum.

        Each position gets one term, since a sum over all the cells has useless bounds.
        """
        cells = self._model.cells
        any_of = self._model.any_of
        if part.kind == "sum":
            return [self._table_variable(self._constraint.values, own) for own in cells]
        if part.kind == "count":
            return [any_of([own[symbol] for symbol in part.detail]) for own in cells]
        return [any_of(own) for own in zip(*cells, strict=True)]

    def _encode_by_symbol(self, part: Expression, cells: list[IntVar]) -> Any:
        """Encode a part that reads one position as a table of symbols, which propagates well."""
        table = self._constraint.by_symbol(part).tolist()
        if part.is_statement:
            return self._model.any_of(
                [cell for cell, true in zip(cells, table, strict=True) if true]
            )
        return self._table_variable(table, cells)

    def _table_variable(self, table: Sequence[int], cells: list[IntVar]) -> IntVar:
        """Give a variable that takes the table's value for the symbol in a position."""
        variable = self._cp.new_int_var_from_domain(Domain.from_values(table), "")
        for cell, value in zip(cells, table, strict=True):
            self._cp.add(variable == value).only_enforce_if(cell)
        return variable

    def _product(self, part: Expression, factors: list[Any]) -> Any:
        for own, value, other in zip(part.operands, factors, factors[::-1], strict=True):
            if isinstance(other, int):
                # A sum's terms may be far larger than the sum, and their multiples could overflow.
                return (value if abs(other) <= 1 else self._variable(own, value)) * other
        result = self._cp.new_int_var(part.least, part.most, "")
        self._cp.add_multiplication_equality(result, [*map(self._variable, part.operands, factors)])
        return result

    def _remainder(self, part: Expression, dividend: Any) -> IntVar:
        """Give a variable for the remainder, which is never negative, as in Python.

        CP-SAT's own remainder takes the sign of the dividend.
        """
        [bounds] = part.operands
        divisor = part.detail
        quotient = self._cp.new_int_var(bounds.least // divisor, bounds.most // divisor, "")
        remainder = self._cp.new_int_var(0, divisor - 1, "")
        self._cp.add(quotient * divisor + remainder == dividend)
        return remainder

    def _extreme(self, part: Expression, operands: list[Any]) -> IntVar:
        """Give a variable for a minimum, a maximum or an absolute value."""
        values = [*map(self._variable, part.operands, operands)]
        result = self._cp.new_int_var(part.least, part.most, "")
        if part.kind == "abs":
            self._cp.add_abs_equality(result, values[0])
        elif part.kind == "min":
            self._cp.add_min_equality(result, values)
        else:
            self._cp.add_max_equality(result, values)
        return result

    def _compare(self, sign: str, left: Any, right: Any) -> Statement:
        is_true = self._cp.new_bool_var("")
        self._cp.add(COMPARISONS[sign](left, right)).only_enforce_if(is_true)
        self._cp.add(COMPARISONS[_OPPOSITES[sign]](left, right)).only_enforce_if(~is_true)
        return is_true

    def _variable(self, part: Expression, value: Any) -> IntVar:
        """Give a variable that equals the value, within the part's bounds."""
        if isinstance(value, IntVar):
            return value
        variable = self._cp.new_int_var(part.least, part.most, "")
        self._cp.add(variable == value)
        return variable

    def _constant(self, is_true: int) -> Statement:
        false = self._model.any_of([])
        return ~false if is_true else false
