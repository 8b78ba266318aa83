"""Reads a word list from a file of plain lines, a spreadsheet's table or a JSON array."""

import csv
import io
import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from nextprobe_solver.base.errors import InputError, counted, show
from nextprobe_solver.base.files import read_text_file
from nextprobe_solver.base.limits import CEILINGS, Limits
from nextprobe_solver.base.spelling import fold

_DEFAULT_LIMITS = Limits()
_MOST_TYPED_LETTERS = 4 * CEILINGS["max_word_length"]
"""A letter is at most four characters until it is composed, which is slow on long text."""

_WORD_HEADINGS = {"word", "words", "secret", "secrets", "answer", "answers"}
_WEIGHT_HEADINGS = {"weight", "weights", "frequency", "freq", "count", "probability"}
_NUMBER = re.compile(r"[-+]?[.,]?\d(?!.*=)")  # An equation is a word, though it starts as a number.
_NO_CONTENT = re.compile(r"\s*(#|$|sep=.$)")  # Excel names its delimiter in a `sep=` line.
_SAMPLE_LINES = 50

_WITH_POINT, _WITH_COMMA = (
    re.compile(
        rf"\+?([0-9]*|[1-9][0-9]{{0,2}}(?:[{thousands}\s'][0-9]{{3}})+)"
        rf"(?:[{decimal}]([0-9]*))?([eE][-+]?[0-9]+)?"
    )
    for decimal, thousands in [(".", ","), (",", ".")]
)


class _Entry(NamedTuple):
    line: int
    word: str
    weight: float | None = None


class _Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class _Columns(NamedTuple):
    """These are the columns of the words and weights, and the most cells that a line may have."""

    word: int
    weight: int | None
    width: int


def read_word_file(
    path: str | PathLike[str], length: int | None = None, limits: Limits = _DEFAULT_LIMITS
) -> dict[str, Any]:
    """Read a file into the `words` of a game's rules: `secrets`, and `weights` if it has them.

    With no `length`, the words must have the length that most of them have.
    """
    try:
        text = read_text_file(Path(path), limits.max_message_bytes)
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        is_json = text.lstrip().startswith(("[", "{"))
        entries = _json_entries(text) if is_json else _table_entries(text, length)
        return _collect(entries, length, limits)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _collect(entries: Iterator[_Entry], length: int | None, limits: Limits) -> dict[str, Any]:
    words: dict[str, _Entry] = {}
    for entry in entries:
        if len(entry.word) > _MOST_TYPED_LETTERS:
            raise InputError(f"line {entry.line}: {show(entry.word)} is too long to be a word")
        first = words.setdefault(fold(entry.word), entry)
        if first.weight != entry.weight:
            raise InputError(
                f"line {entry.line}: {show(entry.word)} has the weight {entry.weight} here and "
                f"{first.weight} on line {first.line}; give each word one weight"
            )
        if len(words) > limits.max_words:
            raise InputError(f"holds more than {limits.max_words:,} words, which is the limit")
    if not words:
        raise InputError("holds no words; write one on each line")

    needed = length or Counter(map(len, words)).most_common(1)[0][0]
    for word, entry in words.items():
        if len(word) != needed:
            source = "the game's length is" if length else "most of the words have"
            raise InputError(
                f"line {entry.line}: {show(entry.word)} has {counted(len(word), 'letter')}, "
                f"but {source} {needed}"
            )
    weights = [entry.weight for entry in words.values() if entry.weight is not None]
    return {"secrets": list(words)} | ({"weights": weights} if weights else {})


def _json_entries(text: str) -> Iterator[_Entry]:
    try:
        words = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from None
    if not isinstance(words, list):
        raise InputError('a JSON word list is an array, such as ["about", "above"]')
    for number, word in enumerate(words, 1):
        if not isinstance(word, str):
            raise InputError(f"item {number}: {show(word)} is not a word in quotes")
    # The json module keeps no positions, but the strings of a valid array never span lines.
    lines = (
        number
        for number, line in enumerate(text.split("\n"), 1)
        for _ in re.finditer(r'"(?:[^"\\]|\\.)*+"', line)
    )
    for line, word in zip(lines, words, strict=True):
        if word.strip():
            yield _Entry(line, word.strip())


def _table_entries(text: str, length: int | None) -> Iterator[_Entry]:
    """Read plain lines or a table. `length`, if it is known, helps to tell a title from a word."""
    sample = [line for _, line in islice(_content(text), _SAMPLE_LINES)]
    common = (char for char in "\t;,|" if 2 * sum(char in line for line in sample) >= len(sample))
    delimiter = next(common, " ")
    rest = _split(text, delimiter)
    top = list(islice(rest, _SAMPLE_LINES))
    start, columns = _layout(top, length)
    lines = chain(top[start:], rest)
    if columns is None:
        return (_Entry(line.number, cell) for line in lines for cell in line.cells if cell)
    return iter(_read_columns(lines, columns, point_may_group=delimiter == ";"))


def _content(text: str) -> Iterator[tuple[int, str]]:
    numbered = enumerate(io.StringIO(text), 1)
    return ((number, line) for number, line in numbered if not _NO_CONTENT.match(line))


def _split(text: str, delimiter: str) -> Iterator[_Line]:
    # Each line is parsed alone, so that a stray quote cannot swallow the lines below it.
    for number, line in _content(text):
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            raise InputError(f"line {number}: {show(line)} is too long to be a word") from None
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield _Line(number, cells)


def _layout(top: list[_Line], length: int | None) -> tuple[int, _Columns | None]:
    """Find the line where the words start, and their columns, or None if every cell is a word."""
    cells = (cell for line in top[1:] for cell in line.cells if cell.lower() not in _WORD_HEADINGS)
    sizes = Counter(len(fold(cell)) for cell in cells if cell.isalpha())
    length = length or max(sizes, key=sizes.__getitem__, default=0)
    for index, line in enumerate(top):
        filled = [cell for cell in line.cells if cell]
        all_words = all(len(fold(cell)) == length for cell in filled)
        if all_words and len(filled) == 1 and filled[0].lower() in _WORD_HEADINGS:
            raise InputError(
                f"line {line.number}: {show(filled[0])} could be a header or a word; delete it "
                "if it is a header, or move it below another word"
            )
        if not all_words and (columns := _read_header(line)):
            return index + 1, columns
        if all_words or (len(fold(filled[0])) == length and _has_weight(line)):
            break  # The words have begun, so no header can follow.
    if any(map(_has_weight, top)):
        margin = min(next(i for i, cell in enumerate(line.cells) if cell) for line in top)
        return 0, _Columns(margin, margin + 1, margin + 2)
    return 0, None


def _read_header(line: _Line) -> _Columns | None:
    names = [cell.lower() for cell in line.cells]
    word = next((i for i, name in enumerate(names) if name in _WORD_HEADINGS), None)
    weight = next((i for i, name in enumerate(names) if name in _WEIGHT_HEADINGS), None)
    # Beside anything but a weight, "word" is part of a title, or heads a column of unknown use.
    if word is None or (weight is None and sum(map(bool, names)) > 1):
        return None
    return _Columns(word, weight, len(names))


def _has_weight(line: _Line) -> bool:
    filled = [cell for cell in line.cells if cell]
    return len(filled) > 1 and bool(_NUMBER.match(filled[1])) and not _NUMBER.match(filled[0])


def _read_columns(lines: Iterable[_Line], columns: _Columns, point_may_group: bool) -> list[_Entry]:
    entries, cells = [], []
    for line in lines:
        word = line.cell(columns.word)
        if not word or len(line.cells) > columns.width:
            raise InputError(
                f"line {line.number}: {show(line.cells)} does not match the file's "
                f"{counted(columns.width, 'column')}, with a word in column {columns.word + 1}"
            )
        entries.append(_Entry(line.number, word))
        if columns.weight is not None:
            if not line.cell(columns.weight):
                raise InputError(
                    f"line {line.number}: {show(word)} has no weight; give every word one, and "
                    "put any title above a header word,weight"
                )
            cells.append((line.number, line.cell(columns.weight)))
    if not cells:
        return entries
    weights = _read_weights(cells, point_may_group)
    weighted = [_Entry(e.line, e.word, weight) for e, weight in zip(entries, weights, strict=True)]
    is_sum = len(weights) > 2 and math.isclose(weights[-1], sum(weights[:-1]), rel_tol=1e-3)
    return weighted[:-1] if is_sum and fold(entries[-1].word) == "TOTAL" else weighted


def _read_weights(cells: list[tuple[int, str]], point_may_group: bool) -> list[float]:
    """Read the weights in (line, text) cells, all with a decimal point or all with a comma.

    `1,234` is refused unless another cell shows which mark that is. So is `1.234` if
    `point_may_group`, which says that the file may come from a country that groups thousands with
    points.
    """
    by_point = [_parse_weight(_WITH_POINT, text) for _, text in cells]
    if all(by_point) and not point_may_group and not any("," in text for _, text in cells):
        return by_point
    by_comma = [_parse_weight(_WITH_COMMA, text) for _, text in cells]
    for (line, text), one, other in zip(cells, by_point, by_comma, strict=True):
        if not one and not other:
            raise InputError(
                f"line {line}: {show(text)} is not a weight, which is a finite, positive number "
                "such as 2.5; a header, if there is one, is word,weight"
            )
    if not all(by_point) and not all(by_comma):
        comma_line, point_line = cells[by_point.index(0)][0], cells[by_comma.index(0)][0]
        raise InputError(
            f"line {point_line} has a decimal point and line {comma_line} a decimal comma; "
            "keep to one"
        )
    if not all(by_point):
        return by_comma
    if all(by_comma):
        for (line, text), one, other in zip(cells, by_point, by_comma, strict=True):
            if one != other:
                raise InputError(
                    f"line {line}: the weight {show(text)} can mean {one:g} or {other:g}; "
                    "leave out the thousands separator, or write a fourth decimal"
                )
    return by_point


def _parse_weight(pattern: re.Pattern[str], text: str) -> float:
    """Give the weight, or 0 if the text is not a finite number in this pattern."""
    if not (match := pattern.fullmatch(text)):
        return 0
    whole, fraction, exponent = match.groups("")
    weight = float(f"0{''.join(filter(str.isdigit, whole))}.{fraction}{exponent}")
    return weight if math.isfinite(weight) else 0
