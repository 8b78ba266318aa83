"""A Stop lets another thread end a search early."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import numpy as np

_Item = TypeVar("_Item")


class StoppedError(Exception):
    """A stop ended work whose partial result is useless. The solver always catches this itself."""


class Stop:
    """Once a stop is set, a search that was given it answers with its best result so far.

    Kernels poll `flag`, and Python loops over `blocks` or `until_set`. A solver that cannot poll
    registers a callback with `calling`.
    """

    def __init__(self) -> None:
        self.flag = np.zeros(1, np.uint8)
        self._callbacks: list[Callable[[], object]] = []
        self._lock = threading.Lock()

    @property
    def is_set(self) -> bool:
        return bool(self.flag[0])

    @property
    def cause(self) -> str:
        """This begins a sentence that says why some work was left unfinished."""
        return "The deadline came" if self.is_set else "The budget ran out"

    def set(self) -> None:
        with self._lock:
            self.flag[0] = 1
            for callback in self._callbacks:
                callback()

    def blocks(self, count: int, size: int) -> Iterator[slice]:
        """Cut a range into slices. Once the stop is set, any but the first raises StoppedError."""
        for start in range(0, max(count, 1), size):
            if start and self.is_set:
                raise StoppedError
            yield slice(start, min(start + size, count))

    def until_set(self, items: Iterable[_Item], least: int = 0) -> Iterator[_Item]:
        """Give the first `least` items, and then the others until the stop is set."""
        for index, item in enumerate(items):
            if index >= least and self.is_set:
                return
            yield item

    @contextmanager
    def calling(self, callback: Callable[[], object]) -> Iterator[None]:
        """Call `callback` if the stop is set during the block."""
        with self._lock:
            self._callbacks.append(callback)
        try:
            yield
        finally:
            with self._lock:
                self._callbacks.remove(callback)
