"""A notebook as text, one row to a line.

Commas and spaces also occur inside probes and feedback, so no separator can be trusted. A line is
cut at each in turn, and the game's notation decides which cut makes a row.
"""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from nextprobe_server.cli.notebook_files.records import Record, Role, read_record, role_of
from nextprobe_solver import Game, InputError, Row
from nextprobe_solver.game.errors import show
from nextprobe_solver.game.notation import read_code, read_feedback
from nextprobe_solver.game.spelling import MAX_TYPED

_MOST_TITLE_LINES = 10
_ARROW = re.compile(r"-{1,2}>|=>|→|=")
_CUT = re.compile(rf"(?:{_ARROW.pattern}|[\s,;:|])+")
_NUMBER = re.compile(
    r'[|\s"]*(?:(?:row|guess|probe|turn|try)\s*)?#?(\d{1,3})(?:[.)]|"?[\s,;:|])[\s,;:|]*', re.I
)
# `#1 0012=1,1` is a numbered row.
_COMMENT = re.compile(r"^#(?!\d{1,3}[.):]?\s|[,;\t]).*|(?<=\s)#(?!\d|\s*\|).*|(?:^|(?<=\s))//.*")
_FILLER = re.compile(r'[-\s,;:|"=+_]*|sep=.|```\w*')


class _Reading(NamedTuple):
    number: int | None
    row: Row


class _Header(NamedTuple):
    delimiter: str
    names: list[str]

    @property
    def is_in_usual_order(self) -> bool:
        roles = [role for name in self.names if (role := role_of(name)) is not None]
        return roles == sorted(roles)

    def record(self, cells: list[str]) -> Record:
        """Spreadsheets write a count as 1.0."""
        plain = (re.sub(r"^(\d+)\.0+$", r"\1", cell) for cell in cells)
        return list(zip(self.names, plain, strict=False))


def rows(game: Game, text: str, warn: Callable[[str], None]) -> Iterator[Row]:
    header, last, titles = None, None, 0
    for line_number, line in _lines(game, text):
        try:
            if len(line) > MAX_TYPED:
                raise InputError(f"{show(line)} is longer than {MAX_TYPED:,} characters")
            if found := _header(game, line):
                header = found
            elif last or header or titles == _MOST_TITLE_LINES or _resembles_row(game, line):
                reading = _read_under(header, game, line)
                _check_numbering(last, reading)
                last = reading
                yield reading.row
            else:
                titles += 1
                warn(f"line {line_number}, {show(line)}, is taken for a title")
        except InputError as error:
            hint = "" if last or header else "; if the line is a title, start it with #"
            raise InputError(f"line {line_number}: {error}{hint}") from None
    if titles and not (last or header):
        raise InputError("has no line that is a row of this game; write each as PROBE=FEEDBACK")


def read_line(game: Game, line: str) -> Row:
    return _read(game, line, may_be_numbered=False).row


def _lines(game: Game, text: str) -> Iterator[tuple[int, str]]:
    """Without comments and empty lines. Their marks are plain symbols in a game that has them."""
    symbols = set("".join(game.rules.alphabet))
    for number, whole in enumerate(io.StringIO(text, newline=None), 1):
        line = whole.strip("\n \ufeff")
        if not symbols & set("#/"):
            line = _COMMENT.sub("", line)
        if not _FILLER.fullmatch(line) or any(c in symbols and not c.isalnum() for c in line):
            yield number, line


def _header(game: Game, line: str) -> _Header | None:
    delimiter = next((mark for mark in "\t;,|" if mark in line), " ")
    if delimiter == " ":
        line = re.sub(r"(?i)\bin place\b", "inplace", _CUT.sub(" ", line))
    names = _cells(line, delimiter)
    roles = [role for name in names if (role := role_of(name))]
    has_counts = Role.IN_PLACE in roles and Role.ELSEWHERE in roles
    if not (has_counts or (Role.PROBE in roles and len(roles) > 1)):
        return None
    # Black and white are also colours and marks, and "guess" is a word, so a row may have them.
    is_row = (
        roles.count(Role.IN_PLACE) > 1
        or any(re.search(r"(?<![^\W\d_])\d", name) for name in names)
        or _is_probe(game, line)
        or any(_is_feedback(game, feedback) for _, feedback in _cuts(line))
    )
    return None if is_row else _Header(delimiter, names)


def _read_under(header: _Header | None, game: Game, line: str) -> _Reading:
    if header is None:
        return _read(game, line)
    cells = _cells(line, header.delimiter)
    has_probe = Role.PROBE in map(role_of, header.names)
    is_aligned = has_probe and len(cells) <= len(header.names)
    try:
        if is_aligned:
            return _Reading(None, read_record(game, header.record(cells)))
        columns = "one column for the probe, and one value in each column"
        raise InputError(f"{show(line)} does not follow its header, whose order needs {columns}")
    except InputError:
        if not header.is_in_usual_order:
            raise
    # A probe or its feedback may hold the delimiter.
    return _Reading(None, _read(game, line).row)


def _read(game: Game, line: str, *, may_be_numbered: bool = True) -> _Reading:
    starts: list[tuple[int | None, str]] = [(None, line)]
    if may_be_numbered and (numbered := _NUMBER.match(line)):
        starts.append((int(numbered[1]), line[numbered.end() :]))
    readings: dict[Row, _Reading] = {}
    for number, rest in starts:
        for probe, feedback in _cuts(rest):
            with suppress(InputError):
                row = Row(read_code(game, probe), read_feedback(game.rules, feedback))
                readings.setdefault(row, _Reading(number, row))
    if len(readings) > 1:
        meanings = " or ".join(f"{game.text(row.probe)}={row.feedback}" for row in readings)
        raise InputError(f"{show(line)} can mean {meanings}; write the one that is meant")
    if not readings:
        raise _refusal(game, line, [cut for _, rest in starts for cut in _cuts(rest)])
    return readings.popitem()[1]


def _refusal(game: Game, line: str, cuts: list[tuple[str, str]]) -> InputError:
    """Where one half of the line makes sense, the fault is in the other."""
    try:
        for probe, feedback in cuts:
            if _is_probe(game, probe):
                read_feedback(game.rules, feedback)
            elif _is_feedback(game, feedback):
                read_code(game, probe)
    except InputError as error:
        return error
    return InputError(f"{show(line)} is not a row; write it as PROBE=FEEDBACK")


def _resembles_row(game: Game, line: str) -> bool:
    """A row with a slip in it must not pass for a title."""
    numbered = _NUMBER.match(line)
    starts = [line, line[numbered.end() :]] if numbered else [line]
    cuts = [cut for start in starts for cut in [(start, start), *_cuts(start)]]
    return bool(_ARROW.search(line)) or any(
        _is_probe(game, probe) or _is_feedback(game, feedback) for probe, feedback in cuts
    )


def _check_numbering(last: _Reading | None, reading: _Reading) -> None:
    """Or a probe with one symbol too many could pass for a numbered row."""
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


def _cuts(line: str) -> list[tuple[str, str]]:
    if len(line) > MAX_TYPED:
        return []
    cuts = [(line[: cut.start()], line[cut.end() :]) for cut in _CUT.finditer(line)]
    probe, _, feedback = line.rpartition("=")  # The characters before it may be symbols.
    return [cut for cut in [*cuts, (probe, feedback)] if all(cut)]


def _cells(line: str, delimiter: str) -> list[str]:
    reader = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    return [cell.strip() for cell in next(reader)]


def _is_probe(game: Game, text: str) -> bool:
    with suppress(InputError):
        return bool(read_code(game, text))
    return False


def _is_feedback(game: Game, text: str) -> bool:
    with suppress(InputError):
        return bool(read_feedback(game.rules, text))
    return False
