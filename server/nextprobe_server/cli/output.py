"""Writes answers to standard output, and everything else to standard error.

Text may come from a user or a remote server, so control characters in it are escaped.
"""

import json
import logging
import shutil
import sys
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

if TYPE_CHECKING:
    from rich.progress import Progress

_WIDTH_OFF_TERMINAL = 10_000
_CELL_WIDTH = 4
# These are blues of the 256-colour palette, from light to dark, each with legible text.
_SHADES = [f"color(16) on color({n})" for n in (195, 153, 117, 75)] + [
    f"color(231) on color({n})" for n in (33, 26, 19)
]


class Cell(NamedTuple):
    """A cell of a grid has a text, and may have a shade from 0 (light) to 1 (dark)."""

    text: str
    shade: float | None = None


def line(text: str = "") -> None:
    print(_plain(text))


def note(text: str) -> None:
    sys.stdout.flush()  # This keeps the order when both streams go to one file.
    print(f"nextprobe: {_plain(text)}", file=sys.stderr)


def error(text: str) -> None:
    note(f"error: {text}")


def warnings(texts: Iterable[str]) -> None:
    for text in texts:
        note(f"warning: {text}")


@contextmanager
def showing(log: logging.Logger) -> Iterator[None]:
    """Show what a logger says as our own notes and warnings."""

    def show(record: logging.LogRecord) -> bool:
        note(("warning: " if record.levelno >= logging.WARNING else "") + record.getMessage())
        return False

    level = log.level
    log.setLevel(logging.INFO)
    log.addFilter(show)
    try:
        yield
    finally:
        log.removeFilter(show)
        log.setLevel(level)


def json_form(message: Message) -> Mapping[str, object]:
    return MessageToDict(message, always_print_fields_with_no_presence=True)


def as_json(value: Message | Mapping[str, object]) -> None:
    print(json.dumps(json_form(value) if isinstance(value, Message) else value, indent=2))


def table(rows: Sequence[Mapping[str, str]], *, text_columns: Container[str]) -> None:
    """Print rows that map each header to a cell. A column with nothing in it is left out."""
    from rich.console import Console
    from rich.table import Table

    headers = [header for header in rows[0] if any(row[header] for row in rows)]
    grid = Table(box=None, pad_edge=False)
    for header in headers:
        is_text = header in text_columns
        grid.add_column(header, justify="left" if is_text else "right", overflow="fold")
    for row in rows:
        grid.add_row(*(_plain(row[header]) for header in headers))
    console = Console(width=_width(), markup=False, emoji=False, highlight=False)
    # If rich wrote the table itself, it would pad every line and exit with 1 on a closed pipe.
    with console.capture() as capture:
        console.print(grid)
    print(*map(str.rstrip, capture.get().splitlines()), sep="\n")


def grid(
    corner: Sequence[str],
    headers: Sequence[str],
    rows: Sequence[tuple[Sequence[str], Sequence[Cell]]],
) -> None:
    """Print rows that each have labels and cells. `corner` has the headers of the labels.

    On a terminal the cells are shaded, and the columns that do not fit go on below.
    """
    from rich.cells import cell_len, set_cell_size
    from rich.console import Console

    lines = [(corner, [Cell(header) for header in headers]), *rows]
    labels = [[_plain(text) for text in texts] for texts, _ in lines]
    widths = [max(map(cell_len, column)) + 2 for column in zip(*labels, strict=True)]
    across = max((_width() - sum(widths)) // _CELL_WIDTH, 1)
    # By default rich may use 16 colours, which are too few to tell the shades apart.
    console = Console(color_system="256" if Console().color_system else None)
    for start in range(0, len(headers), across):
        print()
        for texts, (_, cells) in zip(labels, lines, strict=True):
            with console.capture() as capture:
                for text, shade in cells[start : start + across]:
                    style = None if shade is None else _shade(shade)
                    console.out(text.rjust(_CELL_WIDTH), style=style, highlight=False, end="")
            print(*map(set_cell_size, texts, widths), capture.get(), sep="")


def columns(texts: Sequence[str]) -> None:
    """Print the texts side by side on a terminal, and one to a line elsewhere."""
    cell = max(map(len, texts), default=0) + 3
    across = max(_width() // cell, 1) if sys.stdout.isatty() else 1
    for start in range(0, len(texts), across):
        line("".join(text.ljust(cell) for text in texts[start : start + across]).rstrip())


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    """Open a progress bar, which is drawn only if standard error is a terminal."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    is_shown = sys.stderr.isatty()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, disable=not is_shown) as progress:
        console.show_cursor()  # Ctrl-C ends the process with no chance to bring it back.
        yield progress


def _shade(share: float) -> str:
    """Choose a style. The square root spreads out the small chances of a large alphabet."""
    return _SHADES[int(min(max(0, share), 1) ** 0.5 * (len(_SHADES) - 1))]


def _width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else _WIDTH_OFF_TERMINAL


def _plain(text: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
