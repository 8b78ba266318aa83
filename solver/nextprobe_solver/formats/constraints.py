"""Reads constraints. The text is parsed by a grammar, and is never run."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from nextprobe_solver.base.errors import InputError, show, within
from nextprobe_solver.base.spelling import compose
from nextprobe_solver.base.stop import check_abandoned
from nextprobe_solver.base.values import read_list, read_text
from nextprobe_solver.model.constraints import (
    ARITHMETIC,
    WHOLE_CODE,
    Constraint,
    Expression,
    evaluate,
)
from nextprobe_solver.model.game import Game

if TYPE_CHECKING:
    from lark import Lark

MAX_CONSTRAINTS = 256
MAX_CHARACTERS = 500
"""One constraint may be this long."""
MAX_DEPTH = 32
"""A constraint may nest this many levels deep."""
MAX_VALUE = 10**13
"""No term may be able to pass this magnitude, so that none overflows."""

_GRAMMAR = r"""
?either: both (_OR both)*
?both: negation (_AND negation)*
?negation: NOT negation | comparison
?comparison: terms (COMPARE terms)* | terms NOT? _IN list -> membership
?terms: factors (PLUS factors)*
?factors: signed (TIMES signed)*
?signed: PLUS signed | NUMBER | NAME | QUOTED | NAME list -> call | "(" either ")"
list: "(" either ("," either)* ","? ")"

_OR: "or"i
_AND: "and"i
_IN: "in"i
NOT: "not"i
COMPARE: /[=!]=|[<>]=?/
PLUS: /[-+]/
TIMES: /[*%]/
NUMBER: /[0-9]+(?!\w)/
NAME: /(?![0-9]+(?!\w))\w+/i
QUOTED: /"[^"\s]+"|'[^'\s]+'/
%ignore /\s+/
"""

_EXPECTED = {
    "NUMBER": "a value such as p1, 3 or count(3)",
    "COMPARE": "a comparison such as ==",
    "TIMES": "+, -, * or %",
    "_IN": "in",
    "_AND": "and",
    "_OR": "or",
    "COMMA": "a comma",
    "RPAR": "a closing bracket",
    "$END": "the end",
}
_SIGN_FOR = {"=>": ">=", "=<": "<=", "=!": "!=", "=": "==", "≠": "!=", "≥": ">=", "≤": "<="}
_SIGN_FOR |= {"&&": "and", "&": "and", "||": "or", "|": "or"}
_OTHER_SIGNS = re.compile("|".join(map(re.escape, _SIGN_FOR)))
_FUNCTIONS = {
    "count": "one or more symbols, as in count(3)",
    "abs": "one value, as in abs(p1 - p2)",
    "min": "two or more values, as in min(p1, p2)",
    "max": "two or more values, as in max(p1, p2)",
}
"""This is what each function takes."""
_WHOLE_NUMBER = re.compile(r"-?[0-9]+")


def read_constraint_texts(value: object) -> tuple[str, ...]:
    """Refuse too many constraints, or too long a one. That can be done before the game is read."""
    items = read_list(value, 'constraints, such as ["p1 != 0"]')
    if len(items) > MAX_CONSTRAINTS:
        raise InputError(f"there are {len(items):,} constraints; the limit is {MAX_CONSTRAINTS}")
    for index, item in enumerate(items):
        with within("", index):
            read_text(item, MAX_CHARACTERS)
    return tuple(items)


def read_constraints(game: Game, texts: Iterable[str], field: str) -> tuple[Constraint, ...]:
    constraints = []
    for index, text in enumerate(texts):
        check_abandoned()
        with within(field, index):
            constraints.append(ConstraintReader(game, text).read())
    return tuple(constraints)


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, start="either", parser="lalr", lexer="basic", propagate_positions=True)


class ConstraintReader:
    """A reader turns one text into an expression, and checks its types and sizes on the way."""

    _example = "p1 == 3"
    _expected = _EXPECTED
    _functions = tuple(_FUNCTIONS)

    def __init__(self, game: Game, text: str) -> None:
        names = game.rules.alphabet
        self._length = game.rules.length
        self._text = compose(text)
        are_numbers = all(map(_WHOLE_NUMBER.fullmatch, names))
        self._values = tuple(map(int, names)) if are_numbers else tuple(range(len(names)))
        self._key = game.spelling.key
        self._symbols = game.spelling.symbols(names, game.aliases)
        self._names = names
        self._named = list[tuple[int, int, int]]()

    def read(self) -> Constraint:
        from lark import UnexpectedInput

        if max(map(abs, self._values)) > MAX_VALUE:
            raise InputError(f"a symbol's value is beyond {MAX_VALUE:,}, so it could overflow")
        depths = np.cumsum([(char == "(") - (char == ")") for char in self._text] or [0])
        if depths.max() > MAX_DEPTH:
            raise self._too_deep(int((depths > MAX_DEPTH).argmax()))
        try:
            tree = _parser().parse(self._text)
        except UnexpectedInput as error:
            raise self._syntax_error(error) from None
        expression = self._statement(tree, 0)
        portable = self._text
        for start, end, value in sorted(self._named, reverse=True):
            portable = f"{portable[:start]} {value} {portable[end:]}"
        shown, portable = (" ".join(each.split()) for each in (self._text, portable))
        return Constraint(expression, self._values, self._length, shown, portable)

    def _statement(self, node: Any, depth: int) -> Expression:
        if not (expression := self._expression(node, depth)).is_statement:
            raise self._error(
                node, f"expected a comparison, such as {self._example}, but found a number"
            )
        return expression

    def _expression(self, node: Any, depth: int) -> Expression:
        if depth > MAX_DEPTH:
            raise self._too_deep(_start(node))
        if isinstance(node, str):
            return self._word(node)
        parts = node.children
        if node.data in ("either", "both", "negation"):
            kind = {"either": "or", "both": "and", "negation": "not"}[node.data]
            operands = [self._statement(each, depth + 1) for each in parts[kind == "not" :]]
            return self._combined(node, kind, operands)
        if node.data == "call":
            return self._call(parts[0], parts[1].children, depth)
        if node.data == "membership":
            items = [self._expression(each, depth + 1) for each in (parts[0], *parts[-1].children)]
            found = self._combined(node, "in", items)
            return self._combined(node, "not", [found]) if len(parts) == 3 else found
        if node.data == "signed":
            return self._signed(node, parts[0], self._expression(parts[1], depth + 1))
        signs = parts[1::2]
        operands = [self._expression(each, depth + 1) for each in parts[::2]]
        if node.data == "comparison":
            return self._combined(node, "compare", operands, tuple(map(str, signs)))
        if node.data == "terms":
            terms = (
                self._signed(node, *pair) for pair in zip(["+", *signs], operands, strict=True)
            )
            return self._combined(node, "+", list(terms))
        return self._product(signs, operands, depth)

    def _product(self, signs: list[Any], factors: list[Expression], depth: int) -> Expression:
        result = factors[0]
        for count, (sign, factor) in enumerate(zip(signs, factors[1:], strict=True)):
            if depth + count > 2 * MAX_DEPTH:  # Each factor makes the tree one level deeper.
                raise self._too_deep(_start(sign))
            if sign == "*":
                result = self._combined(sign, "*", [result, factor])
            elif factor.kind == "number" and factor.detail > 0:
                result = self._combined(sign, "%", [result], factor.detail)
            else:
                raise self._error(sign, "expected a positive constant after %")
        return result

    def _signed(self, node: Any, sign: str, operand: Expression) -> Expression:
        return self._combined(node, "*", [operand, _number(-1 if sign == "-" else 1)])

    def _word(self, token: Any) -> Expression:
        least = min(self._values)
        most = max(self._values)
        length = self._length
        word = token.lower()
        whole = frozenset([WHOLE_CODE])
        if token.type == "NUMBER":
            return self._checked(token, _number(int(token)))
        if found := re.fullmatch(r"p([0-9]+)", word):
            if not 1 <= (number := int(found[1])) <= length:
                raise self._error(token, f"expected a position from p1 to p{length}")
            return Expression("position", (), number - 1, least, most, frozenset([number - 1]))
        if word == "sum":
            total = Expression("sum", (), None, least * length, most * length, whole)
            return self._checked(token, total)
        if word == "distinct":
            return Expression("distinct", (), None, 1, length, whole)
        return self._symbol(token, f"p1 to p{length}, sum, distinct")

    def _symbol(self, token: Any, variables: str) -> Expression:
        name = token[1:-1] if token.type == "QUOTED" else str(token)
        if (symbol := self._symbols.get(self._key(name))) is None:
            if token.lower() in self._functions:
                raise self._wrong_arguments(token)
            words = ", ".join([variables, *self._functions])
            known = f"{words} or a symbol: {' '.join(self._names)}"
            raise self._error(token, f"{show(name)} is unknown; expected {known}")
        self._named.append((token.start_pos, token.end_pos, self._values[symbol]))
        return _number(self._values[symbol])

    def _call(self, name: Any, arguments: list[Any], depth: int) -> Expression:
        function = name.lower()
        if function not in self._functions:
            expected = f"expected one of {', '.join(self._functions)}"
            raise self._error(name, f"{show(str(name))} takes no brackets; {expected}")
        if function == "count":
            return self._count(arguments, depth)
        if (len(arguments) == 1) != (function == "abs"):
            raise self._wrong_arguments(name)
        operands = [self._expression(each, depth + 1) for each in arguments]
        return self._combined(name, function, operands)

    def _count(self, arguments: list[Any], depth: int) -> Expression:
        wanted = set()
        for node in arguments:
            item = self._expression(node, depth + 1)
            if item.kind != "number" or item.is_statement or item.detail not in self._values:
                raise self._error(node, f"expected a symbol to count: {' '.join(self._names)}")
            wanted.add(item.detail)
        symbols = tuple(symbol for symbol, value in enumerate(self._values) if value in wanted)
        return Expression("count", (), symbols, 0, self._length, frozenset([WHOLE_CODE]))

    def _combined(
        self, node: Any, kind: str, operands: list[Expression], detail: Any = None
    ) -> Expression:
        """Apply an operator and find the result's bounds. Constants are worked out at once."""
        if kind == "*" and operands[1] == _number(1) and not operands[0].is_statement:
            return operands[0]
        extremes = _extremes(kind, operands, detail)
        positions = frozenset().union(*(each.positions for each in operands))
        is_statement = kind not in ARITHMETIC
        result = Expression(
            kind, (*operands,), detail, min(extremes), max(extremes), positions, is_statement
        )
        self._checked(node, result)
        if positions:
            return result
        nothing = np.empty(0, np.int64)
        return _number(int(evaluate(result, nothing, nothing)))._replace(is_statement=is_statement)

    def _checked(self, node: Any, expression: Expression) -> Expression:
        if max(-expression.least, expression.most) > MAX_VALUE:
            raise self._error(node, f"this could overflow; expected values within ±{MAX_VALUE:,}")
        return expression

    def _syntax_error(self, error: Any) -> InputError:
        token = getattr(error, "token", None)
        is_end = token is not None and token.type == "$END"
        place = len(self._text) if is_end else error.pos_in_stream
        found = "the end" if is_end else show(str(token or self._text[place]))
        # The parser's own list also has what only other contexts allow, so its choices are tried.
        parser: Any = _parser().parse_interactive(self._text[:place])
        parser.exhaust_lexer()
        allowed = parser.accepts()
        choices = [text for name, text in self._expected.items() if name in allowed]
        *others, last = choices or ["a bracket"]
        expected = f"{', '.join(others)}, or {last}" if others else last
        problem = f"expected {expected}, but found {found}"
        typed = _OTHER_SIGNS.match(self._text, place)
        if typed and allowed & {"COMPARE", "_AND"}:
            problem = f"{show(typed[0])} is no operator; write {_SIGN_FOR[typed[0]]}"
        return self._error_at(place, problem)

    def _wrong_arguments(self, name: Any) -> InputError:
        function = name.lower()
        return self._error(name, f"after {function}, expected {_FUNCTIONS[function]}")

    def _too_deep(self, place: int) -> InputError:
        return self._error_at(place, f"this nests too deeply; expected at most {MAX_DEPTH} levels")

    def _error(self, node: Any, problem: str) -> InputError:
        return self._error_at(_start(node), problem)

    def _error_at(self, place: int, problem: str) -> InputError:
        before = self._text[max(place - 24, 0) : place]
        where = f", after {show(before)}" if before.strip() else ""
        return InputError(f"at character {place + 1}{where}: {problem}")


def _extremes(kind: str, operands: list[Expression], detail: Any) -> list[int]:
    """Give values whose least and greatest bound an operator's result."""
    lows = [each.least for each in operands]
    highs = [each.most for each in operands]
    match kind:
        case "+":
            return [sum(lows), sum(highs)]
        case "*":
            return [one * other for one, other in product(*zip(lows, highs, strict=True))]
        case "%":
            return [0, detail - 1]
        case "abs":
            return [max(lows[0], -highs[0], 0), max(-lows[0], highs[0])]
        case "min":
            return [min(lows), min(highs)]
        case "max":
            return [max(lows), max(highs)]
    return [0, 1]


def _number(value: int) -> Expression:
    return Expression("number", (), value, value, value, frozenset())


def _start(node: Any) -> int:
    return int(getattr(node, "meta", node).start_pos)
