"""Seeded constraints, and a twin that gives them Python's own meaning on one code at a time."""

import re
from functools import cache

_SIGNS = ["==", "!=", "<", "<=", ">", ">="]


def values_of(alphabet):
    are_numbers = all(re.fullmatch("-?[0-9]+", name) for name in alphabet)
    return [int(name) for name in alphabet] if are_numbers else list(range(len(alphabet)))


def holds(text, alphabet, code):
    """Evaluate a text that `random_constraint` made. No other text may be given."""
    values = values_of(alphabet)
    held = [values[symbol] for symbol in code]
    names = dict(zip(alphabet, values, strict=True))
    names |= {f"p{number}": value for number, value in enumerate(held, 1)}
    names |= {"sum": sum(held), "distinct": len(set(code))}
    names["count"] = lambda *wanted: sum(value in wanted for value in held)
    return bool(eval(_compiled(text), names))


@cache
def _compiled(text):
    return compile(text.replace('"', ""), "constraint", "eval")


def random_constraint(rng, length, alphabet):
    """Half are of the plain sorts that people write, which keep many symmetries."""
    writer = _Writer(rng, length, alphabet)
    return writer.plain() if rng.random() < 0.5 else writer.statement(rng.choice([0, 1, 2, 3]))


class _Writer:
    """Brackets are often left out, so that precedence decides what a text means."""

    def __init__(self, rng, length, alphabet):
        self._rng, self._length, self._alphabet = rng, length, alphabet

    def plain(self):
        rng, position, symbol = self._rng, self._position, self._symbol
        sign, few = rng.choice(_SIGNS), rng.randint(0, self._length)
        return rng.choice(
            [
                f"{position()} {sign} {symbol()}",
                f"{position()} {sign} {position()}",
                f"{position()} in ({position()}, {rng.choice([position, symbol])()})",
                f"{position()} not in ({symbol()}, {symbol()})",
                f"count({symbol()}) {sign} {few}",
                f"count({symbol()}, {symbol()}) {sign} {few}",
                f"distinct {sign} {few}",
                f"sum {sign} {' + '.join(symbol() for _ in range(self._length))}",
                f"sum % 2 == {few % 2}",
                f"abs({position()} - {position()}) {sign} {few}",
                f"{rng.choice(['min', 'max'])}({position()}, {position()}) {sign} {symbol()}",
            ]
        )

    def statement(self, depth):
        rng, kind = self._rng, self._rng.random() if depth else 0
        if kind < 0.3:
            links = (f" {rng.choice(_SIGNS)} {self._number(depth)}" for _ in range(2))
            return self._number(depth) + next(links) + (next(links) if rng.random() < 0.2 else "")
        if kind < 0.45:
            items = "".join(f"{self._number(depth - 1)}, " for _ in range(rng.randint(1, 3)))
            return f"{self._number(depth)} {rng.choice(['in', 'not in'])} ({items.strip()})"
        if kind < 0.6:
            return f"not {self._bracketed(self.statement(depth - 1))}"
        sides = (self._bracketed(self.statement(depth - 1)) for _ in range(2))
        return rng.choice([" and ", " or "]).join(sides)

    def _number(self, depth):
        rng, kind = self._rng, self._rng.random() if depth else 0
        if kind < 0.4:
            whole = ["sum", "distinct", f"count({self._symbol()})", str(rng.randint(0, 5))]
            return rng.choice([self._position(), self._position(), self._symbol(), *whole])
        if kind < 0.5:
            return f"({self.statement(depth - 1)})"
        if rng.random() < 0.3:
            return self._call(depth)
        one, other = (self._bracketed(self._number(depth - 1)) for _ in range(2))
        if kind < 0.6:
            return f"{rng.choice('-+')}{one}"
        return (
            f"{one} % {rng.randint(1, 4)}" if kind < 0.7 else f"{one} {rng.choice('+-*')} {other}"
        )

    def _call(self, depth):
        name = self._rng.choice(["abs", "min", "max"])
        values = [self._number(depth - 1) for _ in range(self._rng.randint(2, 3))]
        return (
            f"abs({values[0]} - {values[1]})" if name == "abs" else f"{name}({', '.join(values)})"
        )

    def _bracketed(self, text):
        return f"({text})" if self._rng.random() < 0.5 else text

    def _position(self):
        return f"p{self._rng.randint(1, self._length)}"

    def _symbol(self):
        name = self._rng.choice(self._alphabet)
        return (
            f'"{name}"' if name.isalnum() and name[0] != "0" and self._rng.random() < 0.2 else name
        )
