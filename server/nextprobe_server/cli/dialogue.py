"""Reads what a person types in `play` and `assist`, and reports their mistakes."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from nextprobe import NextprobeError
from nextprobe_server.cli import output
from nextprobe_solver import InputError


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
        problem = str(error).partition(": ")[2] if error.field else str(error)
        board = re.search(r"board_feedbacks\[(\d+)]", error.field)
        named = f"board {int(board[1]) + 1}" if board else ""
        output.error(problem if named in problem else f"{named}: {problem}")
