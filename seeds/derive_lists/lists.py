"""Lists the secrets of Nerdle and Primel, and writes them one to a line."""

from collections.abc import Iterator
from fractions import Fraction
from math import isqrt
from pathlib import Path

Value = int | Fraction


def equations(length: int) -> list[str]:
    """List the true equations with an operator on the left and a whole number on the right.

    No number has a sign or a leading zero, and only the right side may be 0.
    """
    found = []
    for first in _numbers(length - 4):
        for left, value in _longer_sides(str(first), 0, first, length - 2):
            if value >= 0 and value.denominator == 1 and len(text := f"{left}={value}") == length:
                found.append(text)
    return sorted(found)


def _longer_sides(text: str, before: Value, term: Value, most: int) -> Iterator[tuple[str, Value]]:
    """Give each extension of `text` to at most `most` characters, with its value.

    `term` is the value of the last term, which `*` and `/` extend, and `before` is that of the rest.
    """
    for number in _numbers(most - len(text) - 1):
        steps: dict[str, tuple[Value, Value]] = {
            "+": (before + term, number),
            "-": (before + term, -number),
            "*": (before, term * number),
            "/": (before, Fraction(term, number)),
        }
        for operator, parts in steps.items():
            longer = f"{text}{operator}{number}"
            yield longer, parts[0] + parts[1]
            yield from _longer_sides(longer, *parts, most)


def _numbers(most_digits: int) -> range:
    return range(1, 10 ** max(most_digits, 0))


def primes(digits: int) -> list[str]:
    """List the primes of so many digits, by the sieve of Eratosthenes."""
    end = 10**digits
    composites = {
        multiple
        for factor in range(2, isqrt(end) + 1)
        for multiple in range(factor * factor, end, factor)
    }
    return [str(number) for number in range(max(end // 10, 2), end) if number not in composites]


def write_files(folder: Path) -> None:
    lists = {"equations-6": equations(6), "equations-8": equations(8), "primes-5": primes(5)}
    folder.mkdir(parents=True, exist_ok=True)
    for name, words in lists.items():
        (folder / f"{name}.txt").write_bytes("".join(f"{word}\n" for word in words).encode())
