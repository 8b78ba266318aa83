"""Spells many words at once in a game's symbols, and names the first that cannot be spelled."""

import hashlib
import unicodedata
from collections.abc import Hashable
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver.base.codes import Codes
from nextprobe_solver.base.errors import InputError, counted, show
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.spelling import fold
from nextprobe_solver.words import alphabets
from nextprobe_solver.words.word_arrays import first_true
from nextprobe_solver.words.word_sizes import (
    WordFields,
    check_words,
    length_error,
    letters_of,
    word_error,
)


def content_key(given: WordFields, limits: Limits) -> Hashable:
    """Hashes the words, once they are found to be within the limits."""
    check_words(given, limits)
    # No valid word holds a NUL, so valid lists never share a key.
    text = "\0".join(chain(*given.values())).encode(errors="surrogatepass")
    return hashlib.sha256(text).digest(), tuple(map(len, given.values()))


def spell_words(
    given: WordFields,
    length: int | None,
    alphabet: tuple[str, ...] | None,
    alphabet_size: int | None,
    limits: Limits,
) -> tuple[tuple[str, ...], Codes]:
    """The alphabet, and each word in its symbols. The words settle whatever is None."""
    return _spell(given, _code_points(given, length, limits), alphabet, alphabet_size, limits)


def _code_points(given: WordFields, length: int | None, limits: Limits) -> NDArray[np.uint32]:
    """One row of Unicode code points for each word."""
    words = list(map(letters_of, chain(*given.values())))
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    if (index := first_true((lengths == 0) | (lengths > limits.longest_word))) is not None:
        raise length_error(given, index, lengths[index], limits)
    needed = length or int(np.bincount(lengths).argmax())
    if (index := first_true(lengths != needed)) is not None:
        source = "the game's length is" if length else "most of the words have"
        found = counted(lengths[index], "letter")
        raise word_error(given, index, f"has {found}, but {source} {needed}")
    encoded = "".join(words).encode("utf-32-le", errors="surrogatepass")
    return np.frombuffer(encoded, "<u4").reshape(len(words), needed)


def _spell(
    given: WordFields,
    points: NDArray[np.uint32],
    named: tuple[str, ...] | None,
    size: int | None,
    limits: Limits,
) -> tuple[tuple[str, ...], Codes]:
    is_used = np.zeros(int(points.max(initial=0)) + 1, np.bool_)
    is_used[points] = True
    used = np.flatnonzero(is_used).tolist()
    if len(used) > 4 * limits.max_alphabet_size:  # No letter has more than four cases.
        raise _too_many_letters(limits)
    folded = {point: fold(chr(point)) for point in used}
    alphabet = named or _infer_alphabet(set(folded.values()), size)
    if len(alphabet) > limits.max_alphabet_size:
        raise _too_many_letters(limits)

    symbols = {fold(name): symbol for symbol, name in enumerate(alphabet)}
    table = np.full(len(is_used), -1, np.int16)
    table[used] = [symbols.get(letter, -1) for letter in folded.values()]
    codes = table[points]
    if (place := first_true(codes.ravel() < 0)) is not None:
        stray = show(chr(points.flat[place]))
        allowed = (
            f"none of the symbols {' '.join(alphabet)}"
            if named or size
            else "no letter; give an alphabet to play with other symbols"
        )
        raise word_error(given, place // points.shape[1], f"holds {stray}, which is {allowed}")
    return alphabet, codes.astype(np.uint8)


def _infer_alphabet(used: set[str], size: int | None) -> tuple[str, ...]:
    if used <= set("0123456789"):
        return alphabets.resized((), size or 10)
    # Marks count as letters: many scripts write vowels with marks that NFC does not compose.
    names = alphabets.letters(char for char in used if unicodedata.category(char[0])[0] in "LM")
    return alphabets.resized(names, size or len(names))


def _too_many_letters(limits: Limits) -> InputError:
    return InputError(
        f"the words need more than {limits.max_alphabet_size} symbols, which is the limit; "
        "A to Z count among them unless an alphabet is given"
    )
