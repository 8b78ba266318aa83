"""Holds Ctrl-C back until the compiler can stop cleanly.

Raised at just any point, a KeyboardInterrupt would be swallowed by one of LLVM's callbacks or
finalisers, or would leave Numba half imported or its tables half filled.
"""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_is_pending = False


@contextmanager
def holding_interrupts() -> Iterator[None]:
    """Delay a KeyboardInterrupt to the end of this block or an inner one, or to `check_interrupt`.

    A program that handles SIGINT in its own way is left to do so.
    """
    takes_over = _is_main() and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if takes_over:
        signal.signal(signal.SIGINT, _hold)
    try:
        yield
    finally:
        if takes_over:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        check_interrupt()


def check_interrupt() -> None:
    """Raise the KeyboardInterrupt that is being held, if there is one."""
    global _is_pending
    if _is_pending and _is_main():
        _is_pending = False
        raise KeyboardInterrupt


def _hold(*_: object) -> None:
    global _is_pending
    _is_pending = True


def _is_main() -> bool:
    return threading.current_thread() is threading.main_thread()
