"""A way for another thread to end a search early."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np


class Stop:
    """Once set, a search that was given this answers with its best so far.

    Kernels poll `flag`; a solver that cannot poll registers a callback with `calling`.
    """

    def __init__(self) -> None:
        self.flag = np.zeros(1, np.uint8)
        self._callbacks: list[Callable[[], object]] = []
        self._lock = threading.Lock()

    @property
    def is_set(self) -> bool:
        return bool(self.flag[0])

    def set(self) -> None:
        with self._lock:
            self.flag[0] = 1
            for callback in self._callbacks:
                callback()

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
