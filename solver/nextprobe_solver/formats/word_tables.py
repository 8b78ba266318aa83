"""Finds the words, and any weights, in plain lines or in a table that a spreadsheet saved."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from nextprobe_solver.base.errors import InputError, counted, show
from nextprobe_solver.base.spelling import fold
from nextprobe_solver.formats.weight_columns import read_weights

_WORD_HEADINGS = {"word", "words", "secret", "secrets", "answer", "answers"}
_WEIGHT_HEADINGS = {"weight", "weights", "frequency", "freq", "count", "probability"}
_NUMBER = re.compile(r"[-+]?[.,]?\d")
_NO_CONTENT = re.compile(r"\s*(#|$|sep=.$)")  # sep= is Excel's note of the delimiter
_SAMPLE_LINES = 50


class Entry(NamedTuple):
    line: int
    word: str
    weight: float | None = None


class _Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class _Columns(NamedTuple):
    """`width` is the most cells that a line may have."""

    word: int
    weight: int | None
    width: int


def table_entries(text: str, length: int | None) -> Iterator[Entry]:
    """`length`, where it is known, helps to tell a title from a word."""
    sample = [line for _, line in islice(_content(text), _SAMPLE_LINES)]
    common = (char for char in "\t;,|" if 2 * sum(char in line for line in sample) >= len(sample))
    delimiter = next(common, " ")
    rest = _split(text, delimiter)
    top = list(islice(rest, _SAMPLE_LINES))
    start, columns = _layout(top, length)
    lines = chain(top[start:], rest)
    if columns is None:
        return (Entry(line.number, cell) for line in lines for cell in line.cells if cell)
    return iter(_read_columns(lines, columns, point_may_group=delimiter == ";"))


def _content(text: str) -> Iterator[tuple[int, str]]:
    numbered = enumerate(io.StringIO(text), 1)
    return ((number, line) for number, line in numbered if not _NO_CONTENT.match(line))


def _split(text: str, delimiter: str) -> Iterator[_Line]:
    # Line by line, so that a stray quote cannot swallow the lines below it.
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
    """Where the words start, and their columns; None where every cell is a word."""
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
            break  # The words have begun, so what came before was no title.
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


def _read_columns(lines: Iterable[_Line], columns: _Columns, point_may_group: bool) -> list[Entry]:
    entries, cells = [], []
    for line in lines:
        word = line.cell(columns.word)
        if not word or len(line.cells) > columns.width:
            raise InputError(
                f"line {line.number}: {show(line.cells)} does not match the file's "
                f"{counted(columns.width, 'column')}, with a word in column {columns.word + 1}"
            )
        entries.append(Entry(line.number, word))
        if columns.weight is not None:
            if not line.cell(columns.weight):
                raise InputError(
                    f"line {line.number}: {show(word)} has no weight; give every word one, and "
                    "put any title above a header word,weight"
                )
            cells.append((line.number, line.cell(columns.weight)))
    if not cells:
        return entries
    weights = read_weights(cells, point_may_group)
    weighted = [Entry(e.line, e.word, weight) for e, weight in zip(entries, weights, strict=True)]
    is_sum = len(weights) > 2 and math.isclose(weights[-1], sum(weights[:-1]), rel_tol=1e-3)
    return weighted[:-1] if is_sum and fold(entries[-1].word) == "TOTAL" else weighted
