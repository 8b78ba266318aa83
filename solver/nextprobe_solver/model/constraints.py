"""A constraint is a statement about a code, such as `p1 != 0`. It is held as a tree, never run."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property, reduce
from typing import Any, NamedTuple, Protocol

import numpy as np

from nextprobe_solver.base.codes import Array, Code, Codes, count_distinct
from nextprobe_solver.base.stop import check_abandoned
from nextprobe_solver.feedback.faults import Statement
from nextprobe_solver.feedback.rule import Condition

WHOLE_CODE = -1
"""This stands among an expression's positions if it reads them all alike, as `sum` does."""

COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ARITHMETIC = frozenset(["+", "*", "%", "abs", "min", "max"])
"""These kinds of expression make a number of their operands. Other operators make statements."""

_FOLDS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "*": operator.mul,
    "min": np.minimum,
    "max": np.maximum,
    "and": operator.and_,
    "or": operator.or_,
}


class Expression(NamedTuple):
    """A tree whose value is a whole number. A statement's is 1 if true and 0 if false.

    The kinds are `number`, `position`, `count`, `sum`, `distinct`, `+`, `*`, `%`, `abs`, `min`,
    `max`, `compare`, `in`, `and`, `or` and `not`.
    """

    kind: str
    operands: tuple["Expression", ...]
    detail: Any
    """This is the number, position, counted symbols, divisor or signs of comparison, if any."""
    least: int
    most: int
    positions: frozenset[int]
    """The value depends on these positions alone."""
    is_statement: bool = False

    @property
    def only_position(self) -> int | None:
        """The one position that the value depends on, or None if there is not exactly one."""
        [first, *others] = self.positions or [WHOLE_CODE]
        return None if others or first == WHOLE_CODE else first

    @property
    def size(self) -> int:
        """The number of nodes in its tree."""
        return 1 + sum(each.size for each in self.operands)


def evaluate(
    expression: Expression,
    columns: Array,
    values: Array,
    leaves: dict[Expression, Any] | None = None,
) -> Any:
    """Give the value for many codes, given their symbols by position and each symbol's value.

    `leaves` keeps the values of costly parts such as `sum`, which a text may repeat many times.
    """
    leaves = {} if leaves is None else leaves
    operands = (evaluate(each, columns, values, leaves) for each in expression.operands)
    if expression.operands:
        return _apply(expression, operands, columns, values)
    if expression not in leaves:
        leaves[expression] = _apply(expression, operands, columns, values)
    return leaves[expression]


def _apply(expression: Expression, operands: Iterator[Any], columns: Array, values: Array) -> Any:
    """Give the value of one node, from the values of its operands."""
    kind = expression.kind
    detail = expression.detail
    match kind:
        case "number":
            return np.int64(detail)
        case "position":
            return values[columns[detail]]
        case "count":
            return np.isin(np.arange(len(values)), detail)[columns].sum(axis=0)
        case "sum":
            return values[columns].sum(axis=0)
        case "distinct":
            return count_distinct(columns, len(values))
        case "abs":
            return np.abs(next(operands))
        case "%":
            return next(operands) % detail
        case "not":
            return 1 - next(operands)
        case "in":
            item = next(operands)
            return reduce(operator.or_, (item == each for each in operands)).astype(np.int64)
        case "compare":
            left = next(operands)
            truth = np.int64(1)
            for sign, right in zip(detail, operands, strict=True):
                truth = truth & COMPARISONS[sign](left, right)
                left = right
            return truth
    return reduce(_FOLDS[kind], operands)


class ConstraintEncoder(Protocol):
    def truth_of(self, constraint: "Constraint") -> Statement:
        """Give a literal that is true just where the secret meets the constraint."""


@dataclass(frozen=True)
class Constraint:
    """A clue that an expression is true. Two are equal if their trees are, however typed."""

    expression: Expression = field(repr=False)
    values: tuple[int, ...] = field(repr=False)
    """Each symbol has this value."""
    length: int = field(repr=False)
    text: str = field(compare=False)
    portable_text: str = field(compare=False, repr=False)
    """This is the text with numbers for names, so that it needs none of its game's aliases."""

    is_linear = False

    def __str__(self) -> str:
        return self.text

    def __getstate__(self) -> dict[str, Any]:
        """Give only the fields to pickle, since a cached hash is wrong in another process."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.expression, self.values, self.length))

    @cached_property
    def size(self) -> int:
        """The number of nodes in its tree, with which the work of testing a code grows."""
        return self.expression.size

    def allows(self, codes: Codes) -> Array:
        """Say of each code whether it meets the constraint."""
        check_abandoned()
        truth = evaluate(self.expression, codes.T, np.array(self.values, np.int64))
        return np.broadcast_to(truth == 1, len(codes))

    def admits(self, code: Code) -> bool:
        verdict = self._latest_verdict.get(code)
        if verdict is None:
            verdict = bool(self.allows(np.array([code], np.uint8))[0])
            self._latest_verdict.clear()
            self._latest_verdict[code] = verdict
        return verdict

    @cached_property
    def _latest_verdict(self) -> dict[Code, bool]:
        """The boards share their constraints, and each asks in turn about the same probe."""
        return {}

    def select(self, codes: Codes, among: Array) -> Array:
        return np.asarray(among[self.allows(codes[among])])

    def conditions(self) -> Iterable[Condition]:
        """Give what the constraint rules out at single positions, which guides the sampler."""
        whole = self.expression
        for part in whole.operands if whole.kind == "and" else [whole]:
            if (position := part.only_position) is not None:
                ruled_out = np.flatnonzero(self.by_symbol(part) == 0).tolist()
                yield from (Condition(0, 0, holds=((position, symbol),)) for symbol in ruled_out)

    def statements(self, model: ConstraintEncoder) -> Iterable[Statement]:
        return [model.truth_of(self)]

    def by_symbol(self, part: Expression) -> Array:
        """Give the value of a part that reads one position, for each symbol in that position."""
        check_abandoned()
        columns = np.tile(np.arange(len(self.values), dtype=np.uint8), (self.length, 1))
        return np.asarray(evaluate(part, columns, np.array(self.values, np.int64)))

    @property
    def fixed_positions(self) -> frozenset[int]:
        """The positions that a symmetry must leave where they are, to keep the constraint true."""
        return self.expression.positions - {WHOLE_CODE}

    @cached_property
    def free_symbols(self) -> frozenset[int]:
        """The symbols that can be renamed among themselves without changing its truth."""
        free = frozenset(range(len(self.values)))
        for symbols in self._interchangeable_symbols(self.expression):
            free = free.intersection(symbols)
            if len(free) < 2:
                return frozenset()  # A lone symbol has none to be exchanged with.
        return free

    def _interchangeable_symbols(self, part: Expression) -> Iterator[Iterable[int]]:
        """Give, for each piece of a part, the largest set of symbols that it cannot tell apart."""
        are_positions = all(each.kind == "position" for each in part.operands)
        is_identity = part.kind == "in" or (
            part.kind == "compare" and {*part.detail} <= {"==", "!="}
        )
        if part.only_position is not None or part.kind in ("count", "sum"):
            symbols = np.arange(len(self.values))
            worth = np.isin(symbols, part.detail) if part.kind == "count" else self.by_symbol(part)
            worth = np.array(self.values) if part.kind == "sum" else worth
            kinds, sizes = np.unique(worth, return_counts=True)
            yield symbols[worth == kinds[sizes.argmax()]].tolist()
        elif not (is_identity and are_positions and len({*self.values}) == len(self.values)):
            for each in part.operands:
                yield from self._interchangeable_symbols(each)


def size_of(constraints: Iterable[Constraint]) -> int:
    """Count the nodes of all the constraints' trees."""
    return sum(each.size for each in constraints)
