"""Lets another thread end work early, with its best result so far or with none.

A search that is *stopped* still answers, so its Stop is passed to each step that can settle for
less. Work is *abandoned* once nobody waits for it. That needs no answer, so it holds for the whole
thread, and also ends the steps that have no partial result, such as reading a request.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

import numpy as np

_Item = TypeVar("_Item")


class StoppedError(Exception):
    """A stop ended work whose partial result is useless. The solver always catches this itself."""


class AbandonedError(Exception):
    """Nobody waits for this work any longer. Only the caller of `abandoning_at` catches this."""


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
            check_abandoned()
            if start and self.is_set:
                raise StoppedError
            yield slice(start, min(start + size, count))

    def until_set(self, items: Iterable[_Item], least: int = 0) -> Iterator[_Item]:
        """Give the first `least` items, and then the others until the stop is set."""
        for index, item in enumerate(items):
            check_abandoned()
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


_abandonment = ContextVar[Stop | None]("abandonment", default=None)


class abandoning_at:  # noqa: N801
    """Makes this thread's work in the block raise AbandonedError soon after the stop is set."""

    def __init__(self, stop: Stop) -> None:
        self._stop = stop

    def __enter__(self) -> None:
        self._token = _abandonment.set(self._stop)

    def __exit__(self, *_: object) -> None:
        _abandonment.reset(self._token)


def abandonment() -> Stop:
    """Give the stop that is set when this thread's work is abandoned."""
    return _abandonment.get() or Stop()


def check_abandoned() -> None:
    if (stop := _abandonment.get()) and stop.is_set:
        raise AbandonedError
