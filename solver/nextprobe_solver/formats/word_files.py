"""Reads a word list from a file: lines of words, a table of words and weights, or a JSON array."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from nextprobe_solver.base.errors import InputError, counted, show
from nextprobe_solver.base.files import read_text_file
from nextprobe_solver.base.limits import CEILINGS, Limits
from nextprobe_solver.base.spelling import fold
from nextprobe_solver.formats.word_tables import Entry, table_entries

_DEFAULT_LIMITS = Limits()
_MOST_TYPED_LETTERS = 4 * CEILINGS["max_word_length"]
"""A letter is at most four characters until it is composed, which is slow on long text."""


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
        entries = _json_entries(text) if is_json else table_entries(text, length)
        return _collect(entries, length, limits)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _collect(entries: Iterator[Entry], length: int | None, limits: Limits) -> dict[str, Any]:
    words: dict[str, Entry] = {}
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


def _json_entries(text: str) -> Iterator[Entry]:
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
            yield Entry(line, word.strip())
