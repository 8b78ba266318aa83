"""Finds the rows among the lines of a notebook file, which may have a header, titles and comments.

A line under a header is read as a record, and any other as text.
"""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from typing import NamedTuple

from nextprobe_solver.base.errors import InputError, Reason, show
from nextprobe_solver.formats.notation import read_code
from nextprobe_solver.formats.row_text import (
    SEPARATOR,
    GivenRow,
    Line,
    has_feedback,
    has_probe,
    longest_row,
    read_grid_line,
    read_line,
    resembles_row,
)
from nextprobe_solver.formats.row_values import (
    NAMES,
    parse_row,
    read_record,
    read_row,
    role_in,
    role_of,
    tells_win,
)
from nextprobe_solver.model.game import Game

_MOST_TITLE_LINES = 10
_MOST_HEADERS = 32
MOST_LINES = 5_000
_LONGEST_WITH_COMMENT = 100_000
_NOT_BLANK = re.compile(r"^[ \t,;]*+.+", re.MULTILINE)
_LINK = re.compile(r"https?://\S+")
# A line such as `#1 0012=1,1` is a numbered row, and `#N/A,0012,1,1` a spreadsheet's row.
_COMMENTS = {
    "#": re.compile(
        r"^#(?!\d{1,3}[.):]?\s|(?:[A-Z/0]{3,5}[!?]|N/A)?[,;\t]).*|(?<=\s)#(?!\d|\s*\|).*"
    ),
    "/": re.compile(r"(?:^|(?<=\s))//.*"),
}
_FILLER = re.compile(r'[-\s,;:|"=+_]*|sep=.|```\w*')


class _Header(NamedTuple):
    """A header has the role of each column, which is "" for a column that is ignored."""

    delimiter: str
    roles: list[str]


def text_rows(
    game: Game, text: str, warn: Callable[[str], None], may_be_alone: bool, takes_grid: bool = False
) -> Iterator[GivenRow]:
    """Read the rows. `may_be_alone` allows lone probes, and `takes_grid` lone coloured squares."""
    header = None
    last = None
    titles = 0
    headers = 0
    for line_number, line in _lines(game, text):
        try:
            if len(line) > (longest := longest_row(game.rules.boards) // 2):
                raise InputError(f"{show(line)} is longer than {longest:,} characters")
            if _LINK.fullmatch(line.strip()):
                warn(f"line {line_number}, {show(line)}, is taken for a link")
            elif not line.startswith("{") and (found := _header(game, line)):
                header = found
                headers = headers + 1
                if headers > _MOST_HEADERS:
                    raise InputError(f"there are more than {_MOST_HEADERS} headers; keep one")
            elif last or header or titles == _MOST_TITLE_LINES or resembles_row(game, line):
                reading = _read_or_grid(header, game, line, may_be_alone, takes_grid)
                if not (last or reading.row.feedbacks) and role_of(line) == "probe":
                    raise InputError(f"{show(line)} can be a header or a probe; number the rows")
                _check_numbering(last, reading)
                last = reading
                yield reading.row
            else:
                titles += 1
                warn(f"line {line_number}, {show(line)}, is taken for a title")
        except InputError as error:
            is_first = not (last or header or error.reason is Reason.SHARED_GRID)
            hint = "; if the line is a title, start it with #" if is_first else ""
            raise InputError(f"line {line_number}: {error.problem}{hint}") from None
    if titles and not (last or header):
        raise InputError("has no line that is a row of this game; write each as PROBE=FEEDBACK")


def _lines(game: Game, text: str) -> Iterator[tuple[int, str]]:
    """Number the lines, and drop empty ones and comments. A game's own symbols are kept."""
    symbols = set("".join(game.rules.alphabet))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    number = 1
    start = 0
    for count, found in enumerate(_NOT_BLANK.finditer(text)):
        if count == MOST_LINES:
            raise InputError(f"has more than {MOST_LINES:,} lines, which is the limit")
        number = number + text.count("\n", start, found.start())
        start = found.start()
        line = found[0].strip(" \ufeff")
        if len(line) > _LONGEST_WITH_COMMENT:
            raise InputError(f"line {number} is longer than {_LONGEST_WITH_COMMENT:,} characters")
        for mark, comment in _COMMENTS.items():
            if mark in line and mark not in symbols and not line.startswith("{"):
                line = comment.sub("", line)
        if not _FILLER.fullmatch(line) or _may_hold_probe(game, line):
            yield number, line


def _may_hold_probe(game: Game, filler: str) -> bool:
    """Say whether a line of punctuation may be a row. In Nerdle, a table's rule is none."""
    symbols = set("".join(game.rules.alphabet))
    if not any(char in symbols and not char.isalnum() for char in set(filler)):
        return False
    return game.rules.words is None or has_probe(game, filler, game.rules.probe_space.__contains__)


def _header(game: Game, line: str) -> _Header | None:
    delimiter = next((mark for mark in "\t;,|" if mark in line), " ")
    if delimiter == " ":
        line = re.sub(r"(?i)\bin place\b", "inplace", SEPARATOR.sub(" ", line))
    names = _cells(line, delimiter)
    unused = {"total"} if game.rules.feedback_rule.tells_win else set()
    unused |= {"won"} if tells_win(game.rules) else set()
    roles = [role if (role := role_in(game.rules, name)) not in unused else "" for name in names]
    values = [role for role in roles if role not in ("", "number")]
    if not ({"in_place", "elsewhere"} <= set(values) or ("probe" in values and len(values) > 1)):
        return None
    # Black and white are also colours and marks, and "guess" is a word, so a row may have them.
    is_row = (
        roles.count("in_place") > 1
        or any(re.search(r"(?<![^\W\d_])\d", name) for name in names)
        or _is_code(game, line)
        or has_feedback(game, line)
    )
    return None if is_row else _Header(delimiter, roles)


def _read_or_grid(
    header: _Header | None, game: Game, line: str, may_be_alone: bool, takes_grid: bool
) -> Line:
    try:
        return _read(header, game, line, may_be_alone)
    except InputError:
        if takes_grid and (row := read_grid_line(game, line)):
            return Line(None, row)
        raise


def _read(header: _Header | None, game: Game, line: str, may_be_alone: bool) -> Line:
    """Read a line by its header's columns or, if they are in the usual order, as any other text."""
    if header is None:
        if (value := parse_row(game, line)) is not None:
            return Line(None, read_row(game, value, may_be_alone=may_be_alone))
        return read_line(game, line, in_file=True, may_be_alone=may_be_alone)
    # Spreadsheets write a count as 1.0.
    cells = [re.sub(r"^(\d+)\.0+$", r"\1", cell) for cell in _cells(line, header.delimiter)]
    roles = list(filter(None, header.roles))
    fits = "probe" in roles and len(cells) <= len(header.roles)
    try:
        if fits:
            record = list(zip(header.roles, cells, strict=False))
            return Line(None, read_record(game, record, may_be_alone=may_be_alone))
        columns = "one column for the probe, and one value in each column"
        raise InputError(f"{show(line)} does not follow its header, whose order needs {columns}")
    except InputError:
        if roles != sorted(roles, key=_usual_order(game).index):
            raise
        # The probe or its feedback may contain the delimiter. Columns that fit explain best.
        with suppress(InputError) if fits else nullcontext():
            return Line(None, read_line(game, line, in_file=True).row)
        raise


def _usual_order(game: Game) -> list[str]:
    counts = [role_in(game.rules, each.name) for each in game.rules.feedback_description.counts]
    return [*(role for role in NAMES if role != "won"), *counts, "won"]


def _check_numbering(last: Line | None, reading: Line) -> None:
    """Check the row numbers, so that a probe's extra symbol is not mistaken for one."""
    number = reading.number
    if last is None:
        if number is not None and number > 1:
            raise InputError(f"the first row starts with {number}, which is not its number")
    elif (number is None) != (last.number is None):
        raise InputError(
            "only one of this row and the last starts with a number; number all or none"
        )
    elif number is not None and last.number is not None and number <= last.number:
        raise InputError(f"row {number} follows row {last.number}; put the oldest first")


def _cells(line: str, delimiter: str) -> list[str]:
    reader = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    return [cell.strip() for cell in next(reader)]


def _is_code(game: Game, text: str) -> bool:
    with suppress(InputError):
        return bool(read_code(game, text))
    return False
