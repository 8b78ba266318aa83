"""The limits on words, which are checked before any word is hashed or spelled."""

import unicodedata
from collections.abc import Mapping, Sequence, Sized
from itertools import chain

import numpy as np

from nextprobe_solver.base.errors import InputError, counted, show
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.spelling import MAX_TYPED

WordFields = Mapping[str, Sequence[str]]
"""Words as they were given, under the names of their fields. An index counts through them all."""


def check_word_count(given: Mapping[str, Sized], limits: Limits) -> None:
    if (count := sum(map(len, given.values()))) > limits.max_words:
        raise InputError(
            f"there are {count:,} words; the limit is {limits.max_words:,} in {' and '.join(given)}"
        )


def check_words(given: WordFields, limits: Limits) -> None:
    """Refuses too many words, one that is not text, and one that is too long."""
    check_word_count(given, limits)
    words = list(chain(*given.values()))
    try:
        "".join(words)  # The quickest check of their type.
    except TypeError:
        index = next(i for i, word in enumerate(words) if not isinstance(word, str))
        raise word_error(given, index, "is not text") from None
    longest, typed = limits.longest_word, np.fromiter(map(len, words), np.int64, len(words))
    for index in np.flatnonzero(typed > longest).tolist():
        if (length := len(letters_of(words[index]))) > longest:
            raise length_error(given, index, length, limits)


def check_word_length(length: int, limits: Limits) -> None:
    """Of a dictionary that the request did not bring."""
    if length > limits.longest_word:
        problem = f"the game's words have {length} letters; the limit is {limits.longest_word}"
        raise InputError(problem, "length")


def letters_of(word: str) -> str:
    return unicodedata.normalize("NFC", word.strip()) if len(word) <= MAX_TYPED else word


def length_error(given: WordFields, index: int, length: int, limits: Limits) -> InputError:
    problem = f"has {counted(length, 'letter')}; a word has 1 to {limits.longest_word}"
    return word_error(given, index, problem)


def word_error(given: WordFields, index: int, problem: str) -> InputError:
    for field, words in given.items():
        if index < len(words):
            return InputError(f"{show(words[index])} {problem}", f"{field}[{index}]")
        index -= len(words)
    raise IndexError(index)
