"""Reads a word list from a file: lines of words, a table of words and weights, or a JSON array."""

import csv
import io
import json
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from nextprobe_solver.game.errors import InputError, counted, show
from nextprobe_solver.game.limits import Limits
from nextprobe_solver.game.spelling import fold
from nextprobe_solver.game.text_files import read_text_file
from nextprobe_solver.game.word_lists import MAX_TYPED_WORD

_DEFAULT_LIMITS = Limits()
_WORD_HEADINGS = {"word", "words", "secret", "secrets", "answer", "answers"}
_WEIGHT_HEADINGS = {"weight", "weights", "frequency", "freq", "count", "probability"}
_NUMBER = re.compile(r"[-+]?[.,]?\d")
_SAMPLE_LINES = 50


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


class _Entry(NamedTuple):
    line: int
    word: str
    weight: float | None = None


def read_word_file(
    path: str | PathLike[str], length: int | None = None, limits: Limits = _DEFAULT_LIMITS
) -> dict[str, Any]:
    """The `words` of a game's rules: `secrets`, and `weights` where the file has them.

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
        first = words.setdefault(_spelling(entry.word), entry)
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


def _spelling(word: str) -> str:
    return fold(word) if len(word) <= MAX_TYPED_WORD else word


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
    lines = _split(text)
    top = list(islice(lines, _SAMPLE_LINES))
    start, columns = _layout(top, length)
    for line in chain(top[start:], lines):
        if columns is None:
            yield from (_Entry(line.number, cell) for cell in line.cells if cell)
            continue
        word = line.cell(columns.word)
        if not word or len(line.cells) > columns.width:
            raise InputError(
                f"line {line.number}: {show(line.cells)} does not match the file's "
                f"{counted(columns.width, 'column')}, with a word in column {columns.word + 1}"
            )
        weight = None if columns.weight is None else _read_weight(line, columns.weight)
        yield _Entry(line.number, word, weight)


def _split(text: str) -> Iterator[_Line]:
    """The cells of each line that is neither empty nor a # comment."""

    def content() -> Iterator[tuple[int, str]]:
        numbered = enumerate(io.StringIO(text), 1)
        return ((n, line) for n, line in numbered if line.strip()[:1] not in ("", "#"))

    sample = [line for _, line in islice(content(), _SAMPLE_LINES)]
    common = (char for char in "\t;,|" if 2 * sum(char in line for line in sample) >= len(sample))
    delimiter = next(common, " ")
    for number, line in content():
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
    sizes = Counter(len(_spelling(c)) for line in top[1:] for c in line.cells if c.isalpha())
    length = length or max(sizes, key=sizes.__getitem__, default=0)
    for index, line in enumerate(top):
        filled = [cell for cell in line.cells if cell]
        all_words = all(len(_spelling(cell)) == length for cell in filled)
        if all_words and len(filled) == 1 and filled[0].lower() in _WORD_HEADINGS:
            raise InputError(
                f"line {line.number}: {show(filled[0])} could be a header or a word; delete it "
                "if it is a header, or move it below another word"
            )
        if not all_words and (columns := _read_header(line)):
            return index + 1, columns
        if all_words or (len(_spelling(filled[0])) == length and _has_weight(line)):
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


def _read_weight(line: _Line, column: int) -> float:
    text = line.cell(column)
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise InputError(
            f"line {line.number}: the weight {show(text)} can mean {text.replace(',', '')} or "
            f"{text.replace(',', '.')}; write one of those"
        )
    try:
        weight = float(text.replace(",", "."))
    except ValueError:
        weight = math.nan
    if not 0 < weight < math.inf:
        raise InputError(
            f"line {line.number}: {show(text)} is not a weight; each word needs a finite, positive "
            "number such as 2.5, and a header is word,weight"
        )
    return weight
