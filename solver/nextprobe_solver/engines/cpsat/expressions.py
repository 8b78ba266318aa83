"""Encodes a constraint in CP-SAT. The secret determines every variable that it adds."""

from itertools import pairwise
from typing import Any, Protocol

from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr

from nextprobe_solver.feedback.faults import Logic, Statement
from nextprobe_solver.model.constraints import COMPARISONS, Constraint, Expression

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class Model(Logic, Protocol):
    cp: CpModel
    cells: list[list[IntVar]]


class ExpressionEncoder:
    def __init__(self, model: Model, constraint: Constraint) -> None:
        self._model, self._cp, self._constraint = model, model.cp, constraint

    def encode(self, part: Expression) -> Any:
        """Give a literal for a statement, and a linear expression for any other part."""
        cells, values = self._model.cells, self._constraint.values
        if part.kind == "number":
            return self._constant(part.detail) if part.is_statement else part.detail
        if (position := part.only_position) is not None:
            return self._tabulated(part, cells[position])
        operands = [self.encode(each) for each in part.operands]
        match part.kind:
            case "count":
                return LinearExpr.sum([own[symbol] for own in cells for symbol in part.detail])
            case "sum":
                return LinearExpr.sum([LinearExpr.weighted_sum(own, values) for own in cells])
            case "distinct":
                return LinearExpr.sum([self._model.any_of(own) for own in zip(*cells, strict=True)])
            case "+":
                return LinearExpr.sum(operands)
            case "*":
                return self._product(part, operands)
            case "%":
                return self._remainder(part, operands[0])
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

    def _tabulated(self, part: Expression, cells: list[IntVar]) -> Any:
        """A part that reads one position is a table of its symbols, which propagates well."""
        table = self._constraint.by_symbol(part).tolist()
        if part.is_statement:
            return self._model.any_of(
                [cell for cell, true in zip(cells, table, strict=True) if true]
            )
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
        """CP-SAT's own remainder takes the sign of the dividend, and Python's is never negative."""
        [bounds], divisor = part.operands, part.detail
        quotient = self._cp.new_int_var(bounds.least // divisor, bounds.most // divisor, "")
        remainder = self._cp.new_int_var(0, divisor - 1, "")
        self._cp.add(quotient * divisor + remainder == dividend)
        return remainder

    def _compare(self, sign: str, left: Any, right: Any) -> Statement:
        is_true = self._cp.new_bool_var("")
        self._cp.add(COMPARISONS[sign](left, right)).only_enforce_if(is_true)
        self._cp.add(COMPARISONS[_OPPOSITES[sign]](left, right)).only_enforce_if(~is_true)
        return is_true

    def _variable(self, part: Expression, value: Any) -> IntVar:
        variable = self._cp.new_int_var(part.least, part.most, "")
        self._cp.add(variable == value)
        return variable

    def _constant(self, is_true: int) -> Statement:
        false = self._model.any_of([])
        return ~false if is_true else false
