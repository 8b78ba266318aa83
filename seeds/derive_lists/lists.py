"""Lists the secrets of Nerdle and Primel, and writes them one to a line."""

from collections.abc import Iterator
from math import isqrt
from pathlib import Path


def equations(length: int) -> list[str]:
    """List the true equations with an operator on the left and a whole number on the right.

    No number has a sign or a leading zero, and only the right side may be 0.
    """
    # A number that took half of the characters would be too large for the other digits to balance.
    numbers = range(1, 10 ** ((length - 1) // 2))

    def extend(left: str, before: int, term: int, divisor: int) -> Iterator[str]:
        """`left` equals (before + term) / divisor, and `*` and `/` act on its last term."""
        if (room := length - len(left) - len("+=0")) < 1:
            return
        for number in numbers[: 10**room - 1]:
            for operator, parts in [
                ("+", (before + term, number * divisor, divisor)),
                ("-", (before + term, -number * divisor, divisor)),
                ("*", (before, term * number, divisor)),
                ("/", (before * number, term, divisor * number)),
            ]:
                longer = f"{left}{operator}{number}"
                value, remainder = divmod(parts[0] + parts[1], parts[2])
                if value >= 0 and not remainder and len(text := f"{longer}={value}") == length:
                    yield text
                yield from extend(longer, *parts)

    return sorted(text for first in numbers for text in extend(str(first), 0, first, 1))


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
