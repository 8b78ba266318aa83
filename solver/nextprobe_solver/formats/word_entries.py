"""Every form of a word file is read into entries: its words, with their lines and any weights."""

from array import array
from collections.abc import Sequence
from itertools import compress, count
from operator import not_

from nextprobe_solver.base.errors import InputError, show
from nextprobe_solver.base.limits import CEILINGS
from nextprobe_solver.base.spelling import Spelling, compose

_MOST_TYPED_LETTERS = 4 * CEILINGS["max_word_length"]
"""A letter is at most four characters until it is composed, which is slow on long text."""


class Entries:
    """These are columns, as a file may have millions of entries. `weights` is full or empty."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self.lines = array("I")
        self.weights = array("d")

    def add(self, line: int, word: str) -> None:
        self.words.append(word)
        self.lines.append(line)


def letter_count(word: str) -> int:
    return len(word if len(word) > _MOST_TYPED_LETTERS else compose(word))


def letter_counts(words: Sequence[str], spelling: Spelling) -> Sequence[int]:
    """Count each word's letters. An accent that is ignored is none, even if it stands alone."""
    counts = array("I", map(len, words))
    for index in compress(count(), map(not_, map(str.isascii, words))):
        if len(word := words[index]) <= _MOST_TYPED_LETTERS:
            counts[index] = len(spelling.key(word) if spelling.ignore_accents else compose(word))
    return counts


def line_error(line: int, problem: str) -> InputError:
    return InputError(f"line {line}: {problem}")


def weight_error(line: int, value: object, hint: str = "") -> InputError:
    allowed = "a finite number of 0 or more, such as 2.5"
    return line_error(line, f"{show(value)} is not a weight, which is {allowed}{hint}")
