"""Reads what a person types in `play` and `assist`, and reports their mistakes."""

import io
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from typing import NoReturn, TypeVar

from nextprobe import NextprobeError
from nextprobe_server.cli import output
from nextprobe_solver import InputError

_Result = TypeVar("_Result")

_ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def typed_lines(instructions: tuple[str, ...]) -> Iterator[str]:
    """Yield the typed lines until `quit` or the end of input. `help` prints the instructions."""
    if sys.stdin is None:
        return
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    is_terminal = sys.stdin.isatty()
    while True:
        try:
            text = input("> " if is_terminal else "").strip()
        except EOFError:
            if is_terminal:
                output.line()
            return
        if text.lower() in ("quit", "exit"):
            return
        if text.lower() in ("help", "?"):
            for line in instructions:
                output.line(line)
        elif text:
            yield text


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Print an error and go on. Its field is left out, as the fault is in the line just typed."""
    try:
        yield
    except (InputError, NextprobeError) as error:
        output.error(error.problem)


class _Signalled(BaseException):
    """A signal has asked the process to end. Its number is the only argument."""


@contextmanager
def ending_with(save: Callable[[], None]) -> Iterator[None]:
    """Call `save` however the block ends, even by Ctrl-C or a closed terminal.

    A signal then ends the process as it would have, so that a shell sees the usual status.
    """

    def unwind(number: int, _: object) -> NoReturn:
        raise _Signalled(number)

    fatal = [each for each in _ENDING_SIGNALS if signal.getsignal(each) == signal.SIG_DFL]
    received = None
    try:
        for each in fatal:
            signal.signal(each, unwind)
        yield
    except _Signalled as ending:
        received = ending.args[0]
    finally:
        for each in fatal:
            signal.signal(each, signal.SIG_DFL)
        with reporting_errors() if received else nullcontext():
            save()
    if received:
        signal.raise_signal(received)


def interruptibly(work: Callable[[], _Result]) -> _Result:
    """Run `work` in another thread, since Python handles no signal while a kernel runs."""
    thread = ThreadPoolExecutor(1)
    future = thread.submit(work)
    thread.shutdown(wait=False)
    return future.result()
