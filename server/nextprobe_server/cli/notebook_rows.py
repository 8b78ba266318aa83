"""Reads the rows of a notebook file: JSON values, or lines of text with or without a header.

A JSON object and a line under a header are both records, whose values have names. Any other line
goes to `split_row`. `csv` cannot split that, as commas and spaces also occur inside probes and
feedback, so the line is split at each separator in turn and the game's notation decides.
"""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from nextprobe_server.conversion import to_enum
from nextprobe_solver import Feedback, Game, InputError, Mark, Rules
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import show, within
from nextprobe_solver.base.spelling import MAX_TYPED
from nextprobe_solver.formats.notation import read_code, read_feedback
from nextprobe_solver.formats.row_text import SOLVED, split_boards

Record = list[tuple[str, Any]]
_Value = TypeVar("_Value")

_MOST_TITLE_LINES = 10
_ARROW = re.compile(r"-{1,2}>|=>|→|=")
_SEPARATOR = re.compile(rf"(?:{_ARROW.pattern}|[\s,;:|])+")
_NUMBER = re.compile(
    r'[|\s"]*(?:(?:row|guess|probe|turn|try)\s*)?#?(\d{1,3})(?:[.)]|"?[\s,;:|])[\s,;:|]*', re.I
)
# A line such as `#1 0012=1,1` is a numbered row, not a comment.
_COMMENTS = {
    "#": re.compile(r"^#(?!\d{1,3}[.):]?\s|[,;\t]).*|(?<=\s)#(?!\d|\s*\|).*"),
    "/": re.compile(r"(?:^|(?<=\s))//.*"),
}
_FILLER = re.compile(r'[-\s,;:|"=+_]*|sep=.|```\w*')

# This maps each role of a named value to its names. A row without names has the roles in order.
_NAMES = {
    "number": "# n no number row turn try attempt",
    "probe": "probe guess word symbols code",
    "feedback": "feedback marks result response pattern feedbacks boardfeedbacks",
    "in_place": "inplace black blacks blackpegs bulls exact",
    "elsewhere": "elsewhere white whites whitepegs cows misplaced",
    "total": "total jots",
    "won": "won",
}
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}


def key(name: str) -> str:
    """Normalise a name, so that `in_place`, `inPlace` and `In place` are equal."""
    return re.sub(r"[\s_.-]", "", name).lower()


class Row(NamedTuple):
    """A row has a feedback for each board, which is None for a board that is solved."""

    probe: Code
    feedbacks: tuple[Feedback | None, ...]

    def text(self, game: Game) -> str:
        shown = (SOLVED if each is None else str(each) for each in self.feedbacks)
        return f"{game.text(self.probe)}={'/'.join(shown)}"


class _Reading(NamedTuple):
    number: int | None
    row: Row


class _Header(NamedTuple):
    """A header has the role of each column, which is "" for a column that is ignored."""

    delimiter: str
    roles: list[str]


def json_rows(game: Game, items: list[Any]) -> Iterator[Row]:
    for index, item in enumerate(items):
        with within("rows", index):
            match item:
                case str():
                    row = split_row(game, item, may_be_numbered=False).row
                case dict():
                    row = _read_record(game, list(item.items()))
                case [probe, feedback]:
                    row = _read_record(game, [("probe", probe), ("feedback", feedback)])
                case [probe, int() | "?", int() | "?"]:
                    row = _read_record(game, [("probe", probe), ("feedback", item[1:])])
                case _:
                    forms = '"PROBE=FEEDBACK", a pair of the two, or an object'
                    raise InputError(f"{show(item)} is not {forms}")
        yield row


def text_rows(game: Game, text: str, warn: Callable[[str], None]) -> Iterator[Row]:
    header, last, titles = None, None, 0
    for line_number, line in _lines(game, text):
        try:
            if len(line) > MAX_TYPED:
                raise InputError(f"{show(line)} is longer than {MAX_TYPED:,} characters")
            if found := _header(game, line):
                header = found
            elif last or header or titles == _MOST_TITLE_LINES or _resembles_row(game, line):
                reading = _read_under(header, game, line) if header else split_row(game, line)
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


def split_row(game: Game, line: str, *, may_be_numbered: bool = True) -> _Reading:
    """Split one line into a probe and its feedback. It must have exactly one such reading."""
    readings: dict[Row, _Reading] = {}
    errors = []
    for number, rest in _starts(line) if may_be_numbered else [(None, line)]:
        for probe, feedback in _splits(rest):
            try:
                row = Row(read_code(game, probe), _read_feedbacks(game.rules, feedback))
                readings.setdefault(row, _Reading(number, row))
            except InputError as error:
                # If one half of the line can be read, this error is about the other half.
                if _half_is_readable(game, probe, feedback):
                    errors.append(error)
    if len(readings) > 1:
        meanings = " or ".join(row.text(game) for row in readings)
        raise InputError(f"{show(line)} can mean {meanings}; write the one that is meant")
    if not readings:
        errors.append(InputError(f"{show(line)} is not a row; write it as PROBE=FEEDBACK"))
        raise errors[0]
    return readings.popitem()[1]


def _read_feedbacks(rules: Rules, text: str) -> tuple[Feedback | None, ...]:
    pieces = split_boards(rules.boards, text) if rules.boards > 1 else [text]
    return tuple(None if each is None else read_feedback(rules, each) for each in pieces)


def _starts(line: str) -> list[tuple[int | None, str]]:
    """List the line as it is and, if it may start with a row number, that number and the rest."""
    found = _NUMBER.match(line)
    return [(None, line), (int(found[1]), line[found.end() :])] if found else [(None, line)]


def _splits(line: str) -> list[tuple[str, str]]:
    if len(line) > MAX_TYPED:
        return []
    splits = [(line[: gap.start()], line[gap.end() :]) for gap in _SEPARATOR.finditer(line)]
    probe, _, feedback = line.rpartition("=")  # The characters before it may be symbols.
    return [halves for halves in [*splits, (probe, feedback)] if all(halves)]


def _lines(game: Game, text: str) -> Iterator[tuple[int, str]]:
    """Number the lines, and drop empty ones and comments. A game's own symbols are kept."""
    symbols = set("".join(game.rules.alphabet))
    for number, whole in enumerate(io.StringIO(text, newline=None), 1):
        line = whole.strip("\n \ufeff")
        for mark, comment in _COMMENTS.items():
            line = line if mark in symbols else comment.sub("", line)
        if not _FILLER.fullmatch(line) or _may_hold_probe(game, line):
            yield number, line


def _may_hold_probe(game: Game, filler: str) -> bool:
    """Say whether a line of punctuation may be a row. In Nerdle, a table's rule is none."""
    if game.rules.words is None:
        symbols = set("".join(game.rules.alphabet))
        return any(char in symbols and not char.isalnum() for char in filler)
    readable = (text for text, _ in _splits(filler) if _can_read(read_code, game, text))
    return any(read_code(game, text) in game.rules.probe_space for text in readable)


def _header(game: Game, line: str) -> _Header | None:
    delimiter = next((mark for mark in "\t;,|" if mark in line), " ")
    if delimiter == " ":
        line = re.sub(r"(?i)\bin place\b", "inplace", _SEPARATOR.sub(" ", line))
    names = _cells(line, delimiter)
    unused = {"total"} if game.rules.feedback_rule.tells_win else set()
    unused |= {"won"} if _tells_win(game) else set()
    roles = [role if (role := _ROLES.get(key(name), "")) not in unused else "" for name in names]
    values = [role for role in roles if role not in ("", "number")]
    if not ({"in_place", "elsewhere"} <= set(values) or ("probe" in values and len(values) > 1)):
        return None
    # Black and white are also colours and marks, and "guess" is a word, so a row may have them.
    is_row = (
        roles.count("in_place") > 1
        or any(re.search(r"(?<![^\W\d_])\d", name) for name in names)
        or _can_read(read_code, game, line)
        or any(_can_read(_read_feedbacks, game.rules, feedback) for _, feedback in _splits(line))
    )
    return None if is_row else _Header(delimiter, roles)


def _read_under(header: _Header, game: Game, line: str) -> _Reading:
    """Read a line by its header's columns or, if they are in the usual order, by `split_row`."""
    # Spreadsheets write a count as 1.0.
    cells = [re.sub(r"^(\d+)\.0+$", r"\1", cell) for cell in _cells(line, header.delimiter)]
    roles = list(filter(None, header.roles))
    try:
        if "probe" in roles and len(cells) <= len(header.roles):
            return _Reading(None, _read_record(game, list(zip(header.roles, cells, strict=False))))
        columns = "one column for the probe, and one value in each column"
        raise InputError(f"{show(line)} does not follow its header, whose order needs {columns}")
    except InputError:
        if roles != sorted(roles, key=list(_NAMES).index):
            raise
    # The probe or its feedback may contain the delimiter.
    return _Reading(None, split_row(game, line).row)


def _resembles_row(game: Game, line: str) -> bool:
    """Say whether a line may be a mistyped row, which must not be skipped as a title."""
    splits = [each for _, rest in _starts(line) for each in [(rest, rest), *_splits(rest)]]
    return bool(_ARROW.search(line)) or any(_half_is_readable(game, *each) for each in splits)


def _check_numbering(last: _Reading | None, reading: _Reading) -> None:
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


def _can_read(read: Callable[[_Value, str], object], notation: _Value, text: str) -> bool:
    with suppress(InputError):
        return bool(read(notation, text))
    return False


def _half_is_readable(game: Game, probe: str, feedback: str) -> bool:
    return _can_read(read_code, game, probe) or _can_read(_read_feedbacks, game.rules, feedback)


def _read_record(game: Game, record: Record) -> Row:
    """Read a row from named values. Unknown names are ignored, and repeated values must agree."""
    with within("probe"):
        probe = read_saved_code(game, _values(record, "probe"))
    with within("feedback"):
        if game.rules.boards == 1:
            return Row(probe, (_one_feedback(game, record),))
        values = _values(record, "feedback")
        # A table may have a column of feedback for each board.
        given = values[0] if len(values) == 1 else values
        boards = split_boards(game.rules.boards, given)
        return Row(probe, tuple(_board_feedback(game, value) for value in boards))


def _board_feedback(game: Game, value: Any) -> Feedback | None:
    is_solved = value in (None, {}, {"text": SOLVED})
    return None if is_solved else _one_feedback(game, [("feedback", value)])


def _one_feedback(game: Game, record: Record) -> Feedback:
    feedbacks = list(_feedbacks(game, record))
    bare = _only((replace(each, won=None) for each in feedbacks), "feedback, marks, or both counts")
    said = [each.won for each in feedbacks if each.won is not None] + _said_won(game, record)
    return replace(bare, won=_only(said, "won") if said else None)


def _tells_win(game: Game) -> bool:
    return game.rules.feedback_rule.tells_win and not game.rules.lies


def _said_won(game: Game, record: Record) -> list[bool]:
    """Read `won`, which is ignored like any unknown name where the feedback tells a win itself."""
    values = [] if _tells_win(game) else _values(record, "won")
    for value in values:
        if str(value).lower() not in _FLAGS:
            raise InputError(f"{show(value)} is neither true nor false", "won")
    return [_FLAGS[str(value).lower()] for value in values]


def read_saved_code(game: Game, values: list[Any]) -> Code:
    """Read the code on which all the values agree. Each is text, a list or a `Code` message."""
    names = "text or symbols" if values else "probe, guess, word or symbols"
    return _only((code for value in values for code in _codes(game, value)), names)


def _codes(game: Game, value: Any) -> Iterator[Code]:
    match value:
        case dict():
            for name, form in value.items():
                if key(name) in ("text", "symbols") and _is_set(form):
                    yield read_code(game, form)
        case [str(), *_]:
            yield read_code(game, " ".join(map(str, value)))
        case int() | float():
            raise InputError(f"{show(value)} is a number; write it in quotes, with any leading 0")
        case _:
            yield read_code(game, value)


def _feedbacks(game: Game, record: Record) -> Iterator[Feedback]:
    for value in _values(record, "feedback"):
        if isinstance(value, dict):
            fields = [_from_message(*field) for field in value.items()]
            fields += _unknown_counts(game, fields)
            for feedback in _feedbacks(game, fields):
                yield from [replace(feedback, won=won) for won in _said_won(game, fields)] or [
                    feedback
                ]
        else:
            yield _feedback(game, value)
    if "total" in game.rules.feedback_rule.fields:
        yield from (_feedback(game, value) for value in _values(record, "total"))
    in_place, elsewhere = _values(record, "in_place"), _values(record, "elsewhere")
    if len(in_place) > 1 or len(elsewhere) > len(in_place):
        raise InputError("give the count in place once, even if it is 0, and elsewhere once")
    if in_place:
        if not game.rules.feedback_rule.tells_in_place:
            raise InputError("this game tells no count in place; give the total")
        yield _feedback(game, in_place + elsewhere)


def _unknown_counts(game: Game, message: Record) -> Record:
    """Supply the counts that a `Feedback` message leaves out because its text has a `?`."""
    texts = [text for text in _values(message, "feedback") if isinstance(text, str) and "?" in text]
    names = _feedback(game, texts[0]).unknown if texts else ()
    return [(name, "?") for name in names if not _values(message, name)]


def _from_message(name: str, value: Any) -> tuple[str, Any]:
    """Convert a field of a `Feedback` message, which has its own numbers for marks."""
    if key(name) == "marks" and isinstance(value, list):
        value = [to_enum(Mark, mark).name if type(mark) is int else mark for mark in value]
    is_nested = isinstance(value, dict)
    return "" if is_nested else "feedback" if key(name) == "text" else name, value


def _feedback(game: Game, value: Any) -> Feedback:
    if isinstance(value, list) and any(isinstance(part, str) for part in value):
        value = " ".join(str(part).removeprefix("MARK_") for part in value)
    return read_feedback(game.rules, value)


def _values(record: Record, role: str) -> list[Any]:
    return [value for name, value in record if _ROLES.get(key(name)) == role and _is_set(value)]


def _is_set(value: object) -> bool:
    return value not in (None, "", [])


def _only(values: Iterable[_Value], names: str) -> _Value:
    distinct = set(values)
    if len(distinct) > 1:
        raise InputError("given twice, with values that differ")
    if not distinct:
        raise InputError(f"missing; give {names}")
    return distinct.pop()
