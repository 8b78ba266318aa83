"""Reads the built-in lists of secrets, each when a game first needs it."""

from enum import StrEnum
from functools import cache
from importlib import resources

from nextprobe_solver.words.lists import Words


class BuiltInList(StrEnum):
    """Each value names a file of the seeds, and ends in the length of its words."""

    EQUATIONS_6 = "equations-6"
    EQUATIONS_8 = "equations-8"
    PRIMES_5 = "primes-5"

    @property
    def noun(self) -> str:
        """This tells a player what each of the list's words is."""
        return "a prime" if self is BuiltInList.PRIMES_5 else "a true equation"


@cache
def read_built_in_list(name: BuiltInList) -> Words:
    file = resources.files("nextprobe_seeds") / "lists" / f"{name}.txt"
    return Words(tuple(file.read_text("utf-8").split()), built_in_name=name)
