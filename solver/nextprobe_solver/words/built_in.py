"""Reads the built-in lists of secrets, each when a game first needs it."""

from enum import StrEnum
from functools import cache
from importlib import resources

from nextprobe_solver.words.lists import Words


class BuiltInList(StrEnum):
    """The built-in lists. Each value names a file of the seeds, and ends in its words' length."""

    EQUATIONS_6 = "equations-6"
    EQUATIONS_8 = "equations-8"
    PRIMES_5 = "primes-5"

    @property
    def noun(self) -> str:
        """What each of the list's words is, as a player is told."""
        return "a prime" if self is BuiltInList.PRIMES_5 else "a true equation"


@cache
def read_built_in_list(name: BuiltInList) -> Words:
    file = resources.files("nextprobe_seeds") / "lists" / f"{name}.txt"
    return Words(tuple(file.read_text("utf-8").split()), built_in_name=name)
