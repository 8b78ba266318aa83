"""Keeps the counts that hold for all the processes of a server, in memory that they share.

Each process writes only its own part of a count. No lock is shared, so one that dies holds none.
"""

import mmap
from copy import copy
from pathlib import Path
from typing import Self

from nextprobe_server.jobs import Load

_OF_EACH_QUEUE = ("searches", "running", "waiting", "first arrival")
_NAMES = (
    *("pid", "listening", "warm", "serving", "large bytes"),
    *(f"{load} {name}" for load in Load for name in _OF_EACH_QUEUE),
)
_INTEGER_BYTES = 8


class Tally:
    """A tally is a whole number for each process. A process's threads must take turns at it."""

    def __init__(self, parts: memoryview, index: int) -> None:
        self.parts = parts
        self._index = index

    @property
    def own(self) -> int:
        return self.parts[self._index]

    @own.setter
    def own(self, value: int) -> None:
        self.parts[self._index] = value

    @property
    def total(self) -> int:
        return sum(self.parts)

    def try_to_add(self, amount: int, most: int) -> bool:
        """Adds to this process's part unless the total would pass `most`, and says if it did.

        Two processes may find room at the same moment, so each looks again after it has added.
        """
        if self.total + amount > most:
            return False
        self.own += amount
        if self.total > most:
            self.own -= amount
            return False
        return True


class Ledger:
    """A ledger has every tally, as one process sees them. It is made before the others are forked.

    `metrics_folder` is where the processes keep their counters, if they must be added up.
    """

    def __init__(self, processes: int = 1, metrics_folder: Path | None = None) -> None:
        self.processes = processes
        self.metrics_folder = metrics_folder
        self.index = 0
        memory = mmap.mmap(-1, len(_NAMES) * processes * _INTEGER_BYTES)
        self._numbers = memoryview(memory).cast("q")

    @property
    def is_shared(self) -> bool:
        return self.processes > 1

    def of(self, index: int) -> Self:
        """Gives the same ledger as the process with this index sees it."""
        ledger = copy(self)
        ledger.index = index
        return ledger

    def tally(self, name: str) -> Tally:
        start = _NAMES.index(name) * self.processes
        return Tally(self._numbers[start : start + self.processes], self.index)

    def clear(self) -> None:
        """Frees all that this process held."""
        for name in _NAMES:
            self.tally(name).own = 0
