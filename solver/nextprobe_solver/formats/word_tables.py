"""Reads the words on plain lines, or in a spreadsheet's table with their weights."""

import csv
import math
import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, filterfalse, islice
from typing import NamedTuple

from nextprobe_solver.base.errors import InputError, counted, show
from nextprobe_solver.formats.word_entries import Entries, letter_count, line_error, weight_error

_WORD_HEADINGS = {"word", "words", "secret", "secrets", "answer", "answers"}
_WEIGHT_HEADINGS = {"weight", "weights", "frequency", "freq", "count", "probability"}
_NUMBER = re.compile(r"[-+]?[.,]?\d(?!.*=)")  # An equation is a word, though it starts as a number.
_NO_CONTENT = re.compile(r"\s*+(#|$|sep=.$)")  # Excel names its delimiter in a `sep=` line.
_COMMAS_IN_WEIGHT = re.compile(r'[^,]*[\t;| ]"?\d[\d.,]*+"?\s*+')
_ENDS_IN_NUMBER = re.compile(r"[\t;|, ]\d[\d.]*+\s*+$")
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


_Line = tuple[int, list[str]]
"""This is a line's number and its cells. A named tuple is too slow for a large file."""


class _Columns(NamedTuple):
    """These are the columns of the words and weights, and the most cells that a line may have."""

    word: int
    weight: int | None
    width: int


def read_table_entries(text: str, length: int | None) -> Entries:
    """`length`, if it is known, helps to tell a title from a word."""
    texts = text.split("\n")
    sample = islice(filterfalse(_NO_CONTENT.match, texts), _SAMPLE_LINES)
    delimiter = _delimiter(list(sample))
    rest = _split(texts, delimiter)
    top = list(islice(rest, _SAMPLE_LINES))
    start, columns = _layout(top, length)
    lines: Iterable[_Line] = chain(top[start:], rest)
    if columns:
        if delimiter == " " and columns == (0, 1, 2):
            lines = map(_with_weighted_phrase, lines)
        return _read_columns(lines, columns, point_may_group=delimiter == ";")
    _check_numbers(top)
    if delimiter == " ":
        lines = _with_phrases(top, lines)
    else:
        _check_headings(top)
    entries = Entries()
    for number, cells in lines:
        for cell in cells:
            if cell:
                entries.add(number, cell)
    return entries


def has_weight_header(text: str) -> bool:
    """Say whether a line near the top heads columns of words and weights."""
    top = text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    rows = ([cell.strip() for cell in re.split("[\t;|,]", line, maxsplit=100)] for line in top)
    return any(columns and columns.weight is not None for columns in map(_read_header, rows))


def _delimiter(sample: list[str]) -> str:
    """Give the first delimiter that half of the lines have, or else a space."""
    lines = [
        line.replace(",", "") if _COMMAS_IN_WEIGHT.fullmatch(line) else line for line in sample
    ]
    counts = {char: sum(char in line for line in lines) for char in "\t;|,"}
    order = "\t;|," if counts["|"] > counts[","] else "\t;,|"
    return next((char for char in order if 2 * counts[char] >= len(lines)), " ")


def _split(texts: list[str], delimiter: str) -> Iterator[_Line]:
    # Each line is parsed alone, so that a stray quote cannot swallow the lines below it.
    dialect = csv.reader([], delimiter=delimiter, skipinitialspace=True).dialect
    for number, line in enumerate(texts, 1):
        if line.isalnum():
            yield number, [line]
        elif not _NO_CONTENT.match(line):
            try:
                cells = list(map(str.strip, next(csv.reader([line], dialect))))
                if line.count('"') % 2 and len(cells) == 1 and _ENDS_IN_NUMBER.search(line):
                    cells = line.strip().rsplit(delimiter, 1)  # The quote is part of the entry.
            except csv.Error:
                raise line_error(number, f"{show(line)} is too long to be a word") from None
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield number, cells


def _with_phrases(top: list[_Line], lines: Iterable[_Line]) -> Iterator[_Line]:
    """Keep a title or a phrase whole, so that no part of it passes for a word of the list.

    It has words of several lengths, and heads lines that do not, or stands among single words.
    """
    among_singles = 2 * sum(len(cells) == 1 for _, cells in top) > len(top)
    has_title = len(top) > 1 and not any(_is_mixed(cells) for _, cells in top[1:])
    for line in lines:
        number, cells = line
        may_be_phrase = len(cells) > 1 and (among_singles or (has_title and line is top[0]))
        yield (number, [" ".join(cells)]) if may_be_phrase and _is_mixed(cells) else line


def _with_weighted_phrase(line: _Line) -> _Line:
    """Keep a phrase whole before its weight, as in `new york 500`."""
    number, cells = line
    if len(cells) > 2 and _NUMBER.match(cells[-1]) and not any(map(_NUMBER.match, cells[1:-1])):
        return number, [" ".join(cells[:-1]), cells[-1]]
    return line


def _is_mixed(cells: list[str]) -> bool:
    return len(set(map(letter_count, filter(None, cells)))) > 1


def _check_numbers(top: list[_Line]) -> None:
    """Refuse numbers with no header, if the second of each line may be a weight."""
    rows = [(number, list(filter(None, cells))) for number, cells in top]
    rows = [(number, cells) for number, cells in rows if _NUMBER.match(cells[0])]
    if rows and all(
        len(cells) > 1
        and _NUMBER.match(cells[1])
        and (len(cells) == 2 or (len(rows) > 1 and _is_mixed(cells)))
        for _, cells in rows
    ):
        number, (word, other, *_) = rows[0]
        raise line_error(
            number,
            f"{show(word)} and {show(other)} are ambiguous: two words, or a word and its weight; "
            "put a header word,weight above them, or write one word on each line",
        )


def _check_headings(top: list[_Line]) -> None:
    """Refuse a table whose header has words and no weights, as its other columns may be either."""
    if len(top) < 2 or len({len(cells) for _, cells in top}) > 1:
        return
    number, cells = top[0]
    if _is_mixed(cells) and _WORD_HEADINGS & {cell.lower() for cell in cells}:
        problem = f"the header {show(cells)} has a column of unknown use"
        raise line_error(number, f"{problem}; keep only the words, and any weights")


def _layout(top: list[_Line], length: int | None) -> tuple[int, _Columns | None]:
    """Find the line where the words start, and their columns, or None if every cell is a word."""
    below = (cell for _, cells in top[1:] for cell in cells if cell.lower() not in _WORD_HEADINGS)
    if not length:
        sizes = Counter(letter_count(cell) for cell in below if cell.isalpha())
        length = max(sizes, key=sizes.__getitem__, default=0)
    for index, (number, cells) in enumerate(top):
        filled = list(filter(None, cells))
        all_words = all(letter_count(cell) == length for cell in filled)
        if all_words and len(filled) == 1 and filled[0].lower() in _WORD_HEADINGS:
            raise line_error(
                number,
                f"{show(filled[0])} could be a header or a word; delete it if it is a header, "
                "or move it below another word",
            )
        if not all_words and (columns := _read_header(cells)):
            return index + 1, columns
        if all_words or (letter_count(filled[0]) == length and _has_weight(cells)):
            break  # The words have begun, so no header can follow.
    if any(_has_weight(cells) for _, cells in top):
        margin = min(next(i for i, cell in enumerate(cells) if cell) for _, cells in top)
        return 0, _Columns(margin, margin + 1, margin + 2)
    return 0, None


def _read_header(cells: list[str]) -> _Columns | None:
    names = [cell.lower() for cell in cells]
    word = next((i for i, name in enumerate(names) if name in _WORD_HEADINGS), None)
    weight = next((i for i, name in enumerate(names) if name in _WEIGHT_HEADINGS), None)
    # Beside anything but a weight, "word" is part of a title, or heads a column of unknown use.
    if word is None or (weight is None and sum(map(bool, names)) > 1):
        return None
    return _Columns(word, weight, len(names))


def _has_weight(cells: list[str]) -> bool:
    filled = list(islice(filter(None, cells), 2))
    return len(filled) > 1 and bool(_NUMBER.match(filled[1])) and not _NUMBER.match(filled[0])


def _read_columns(lines: Iterable[_Line], columns: _Columns, point_may_group: bool) -> Entries:
    entries = Entries()
    weights = []
    word, weight, width = columns
    for number, cells in lines:
        if not word < len(cells) <= width or not cells[word]:
            raise line_error(
                number,
                f"{show(cells)} does not match the file's {counted(width, 'column')}, "
                f"with a word in column {word + 1}",
            )
        entries.add(number, cells[word])
        if weight is not None:
            if weight >= len(cells) or not cells[weight]:
                raise line_error(
                    number,
                    f"{show(cells[word])} has no weight; give every word one, and put any title "
                    "above a header word,weight",
                )
            weights.append(cells[weight])
    if weights:
        entries.weights.extend(_read_weights(entries.lines, weights, point_may_group))
    return entries


def _read_weights(lines: Sequence[int], cells: list[str], point_may_group: bool) -> Sequence[float]:
    """Read the weights on these lines, all with a decimal point or all with a comma.

    `1,234` is refused unless another cell shows which mark that is. So is `1.234` if
    `point_may_group`, which says that the file may come from a country that groups thousands with
    points.
    """
    by_point = _parse_weights(_WITH_POINT, cells)
    if _UNREAD not in by_point and not point_may_group and not any("," in text for text in cells):
        return by_point
    by_comma = _parse_weights(_WITH_COMMA, cells)
    for line, text, one, other in zip(lines, cells, by_point, by_comma, strict=True):
        if one == other == _UNREAD:
            raise weight_error(line, text, "; a header, if there is one, is word,weight")
    if _UNREAD in by_point and _UNREAD in by_comma:
        comma_line = lines[by_point.index(_UNREAD)]
        point_line = lines[by_comma.index(_UNREAD)]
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


def _parse_weights(pattern: re.Pattern[str], cells: list[str]) -> Sequence[float]:
    weights = {text: _parse_weight(pattern, text) for text in set(cells)}
    return array("d", map(weights.__getitem__, cells))


def _parse_weight(pattern: re.Pattern[str], text: str) -> float:
    if not (match := pattern.fullmatch(text)):
        return _UNREAD
    whole, fraction, exponent = match.groups("")
    weight = float(f"0{''.join(filter(str.isdigit, whole))}.{fraction}{exponent}")
    return weight if math.isfinite(weight) else _UNREAD
