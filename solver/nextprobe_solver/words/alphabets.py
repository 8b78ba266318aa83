"""The names of symbols that a game does not name itself."""

import string
from collections.abc import Iterable
from itertools import chain, count

from nextprobe_solver.base.spelling import fold


def letters(used: Iterable[str] = ()) -> tuple[str, ...]:
    """A to Z, then the other letters that are used, by code point."""
    return (*string.ascii_uppercase, *sorted(set(used) - set(string.ascii_uppercase)))


def resized(names: tuple[str, ...], size: int) -> tuple[str, ...]:
    """The first `size` names. Where they run out, a symbol takes the next free number."""
    chosen: dict[str, str] = {}
    spare_numbers = map(str, count(len(names)))
    for name in chain(names, spare_numbers):
        if len(chosen) == size:
            break
        chosen.setdefault(fold(name), name)
    return tuple(chosen.values())
