"""Reads the words on plain lines, or in a spreadsheet's table with their weights."""

import csv
import math
import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from nextprobe_solver.base.errors import InputError, counted, show
from nextprobe_solver.formats.word_entries import Entries, letter_count, line_error, weight_error

_WORD_HEADINGS = {"word", "words", "secret", "secrets", "answer", "answers"}
_WEIGHT_HEADINGS = {"weight", "weights", "frequency", "freq", "count", "probability"}
_NUMBER = re.compile(r"[-+]?[.,]?\d(?!.*=)")  # An equation is a word, though it starts as a number.
_CONTENT = re.compile(r"^(?![^\S\n]*+(?:#|$|sep=.$)).+", re.MULTILINE)
"""This finds a line, unless it is blank, a comment, or Excel's note of its delimiter."""
_COMMAS_IN_WEIGHT = re.compile(r'[^,]*[\t;| ]"?\d[\d.,]*+"?\s*+')
_SAMPLE_LINES = 50
_UNREAD = -1.0
"""This stands for a cell that is not a finite number with the decimal mark that was tried."""

_WITH_POINT, _WITH_COMMA = (
    re.compile(
        rf"\+?(?=[{decimal}]?[0-9])([0-9]*|[1-9][0-9]{{0,2}}(?:[{thousands}\s'][0-9]{{3}})+)"
        rf"(?:[{decimal}]([0-9]*))?([eE][-+]?[0-9]+)?"
    )
    for decimal, thousands in [(".", ","), (",", ".")]
)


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


def read_table_entries(text: str, length: int | None) -> Entries:
    """`length`, if it is known, helps to tell a title from a word."""
    delimiter = _delimiter([line for _, line in islice(_content(text), _SAMPLE_LINES)])
    rest = _split(text, delimiter)
    top = list(islice(rest, _SAMPLE_LINES))
    start, columns = _layout(top, length)
    lines = chain(top[start:], rest)
    if columns:
        return _read_columns(lines, columns, point_may_group=delimiter == ";")
    _check_numbers(top)
    entries = Entries()
    for number, cells in _with_phrases(top, lines) if delimiter == " " else lines:
        for cell in filter(None, cells):
            entries.add(number, cell)
    return entries


def _content(text: str) -> Iterator[tuple[int, str]]:
    number, place = 1, 0
    for found in _CONTENT.finditer(text):
        start = found.start()
        number, place = number + text.count("\n", place, start), start
        yield number, found[0]


def _delimiter(sample: list[str]) -> str:
    """Give the delimiter that the most lines have, or a space if none is in half of them."""
    lines = [
        line.replace(",", "") if _COMMAS_IN_WEIGHT.fullmatch(line) else line for line in sample
    ]
    counts = {char: sum(char in line for line in lines) for char in "\t;|,"}
    commonest = max(counts, key=counts.__getitem__)
    return commonest if 2 * counts[commonest] >= len(lines) else " "


def _split(text: str, delimiter: str) -> Iterator[_Line]:
    # Each line is parsed alone, so that a stray quote cannot swallow the lines below it.
    dialect = csv.reader([], delimiter=delimiter, skipinitialspace=True).dialect
    for number, line in _content(text):
        try:
            cells = [cell.strip() for cell in next(csv.reader([line], dialect))]
        except csv.Error:
            raise line_error(number, f"{show(line)} is too long to be a word") from None
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield _Line(number, cells)


def _with_phrases(top: list[_Line], lines: Iterable[_Line]) -> Iterator[_Line]:
    """Keep a title or a phrase whole, so that no part of it passes for a word of the list.

    It has words of several lengths, and heads lines that do not, or stands among single words.
    """

    def is_mixed(line: _Line) -> bool:
        return len(line.cells) > 1 and len(set(map(letter_count, filter(None, line.cells)))) > 1

    among_singles = 2 * sum(len(line.cells) == 1 for line in top) > len(top)
    has_title = len(top) > 1 and not any(map(is_mixed, top[1:]))
    for line in lines:
        is_phrase = (among_singles or (has_title and line is top[0])) and is_mixed(line)
        yield _Line(line.number, [" ".join(line.cells)]) if is_phrase else line


def _check_numbers(top: list[_Line]) -> None:
    """Refuse two columns of numbers with no header."""
    rows = [(line.number, [cell for cell in line.cells if cell]) for line in top]
    rows = [(number, cells) for number, cells in rows if _NUMBER.match(cells[0])]
    if rows and all(len(cells) == 2 and _NUMBER.match(cells[1]) for _, cells in rows):
        number, (word, other) = rows[0]
        raise line_error(
            number,
            f"{show(word)} and {show(other)} are ambiguous: two words, or a word and its weight; "
            "put a header word,weight above them, or write one word on each line",
        )


def _layout(top: list[_Line], length: int | None) -> tuple[int, _Columns | None]:
    """Find the line where the words start, and their columns, or None if every cell is a word."""
    cells = (cell for line in top[1:] for cell in line.cells if cell.lower() not in _WORD_HEADINGS)
    sizes = Counter(letter_count(cell) for cell in cells if cell.isalpha())
    length = length or max(sizes, key=sizes.__getitem__, default=0)
    for index, line in enumerate(top):
        filled = [cell for cell in line.cells if cell]
        all_words = all(letter_count(cell) == length for cell in filled)
        if all_words and len(filled) == 1 and filled[0].lower() in _WORD_HEADINGS:
            raise line_error(
                line.number,
                f"{show(filled[0])} could be a header or a word; delete it if it is a header, "
                "or move it below another word",
            )
        if not all_words and (columns := _read_header(line)):
            return index + 1, columns
        if all_words or (letter_count(filled[0]) == length and _has_weight(line)):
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


def _read_columns(lines: Iterable[_Line], columns: _Columns, point_may_group: bool) -> Entries:
    entries, cells = Entries(), []
    for line in lines:
        word = line.cell(columns.word)
        if not word or len(line.cells) > columns.width:
            raise line_error(
                line.number,
                f"{show(line.cells)} does not match the file's "
                f"{counted(columns.width, 'column')}, with a word in column {columns.word + 1}",
            )
        entries.add(line.number, word)
        if columns.weight is not None:
            if not line.cell(columns.weight):
                raise line_error(
                    line.number,
                    f"{show(word)} has no weight; give every word one, and put any title above "
                    "a header word,weight",
                )
            cells.append(line.cell(columns.weight))
    if cells:
        entries.weights.extend(_read_weights(entries.lines, cells, point_may_group))
    return entries


def _read_weights(lines: Sequence[int], cells: list[str], point_may_group: bool) -> Sequence[float]:
    """Read the weights on these lines, all with a decimal point or all with a comma.

    `1,234` is refused unless another cell shows which mark that is. So is `1.234` if
    `point_may_group`, which says that the file may come from a country that groups thousands with
    points.
    """
    by_point = array("d", (_parse_weight(_WITH_POINT, text) for text in cells))
    if _UNREAD not in by_point and not point_may_group and not any("," in text for text in cells):
        return by_point
    by_comma = array("d", (_parse_weight(_WITH_COMMA, text) for text in cells))
    for line, text, one, other in zip(lines, cells, by_point, by_comma, strict=True):
        if one == other == _UNREAD:
            raise weight_error(line, text, "; a header, if there is one, is word,weight")
    if _UNREAD in by_point and _UNREAD in by_comma:
        comma_line, point_line = lines[by_point.index(_UNREAD)], lines[by_comma.index(_UNREAD)]
        raise InputError(
            f"line {point_line} has a decimal point and line {comma_line} a decimal comma; "
            "keep to one"
        )
    if _UNREAD in by_point:
        return by_comma
    if _UNREAD not in by_comma:
        for line, text, one, other in zip(lines, cells, by_point, by_comma, strict=True):
            if one != other:
                raise line_error(
                    line,
                    f"the weight {show(text)} can mean {one:g} or {other:g}; "
                    "leave out the thousands separator, or write a fourth decimal",
                )
    return by_point


def _parse_weight(pattern: re.Pattern[str], text: str) -> float:
    if not (match := pattern.fullmatch(text)):
        return _UNREAD
    whole, fraction, exponent = match.groups("")
    weight = float(f"0{''.join(filter(str.isdigit, whole))}.{fraction}{exponent}")
    return weight if math.isfinite(weight) else _UNREAD
