"""Checks words against the limits, and spells many at once in a game's symbols."""

import hashlib
import string
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence, Sized
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver.base.codes import Codes
from nextprobe_solver.base.errors import InputError, counted, show
from nextprobe_solver.base.limits import CEILINGS, Limits
from nextprobe_solver.base.phrases import joined, named, phrased
from nextprobe_solver.base.spelling import Spelling, compose, fold

WordFields = Mapping[str, Sequence[str]]
"""This maps each field's name to its words. An index counts through all the fields in turn."""

_CURES = {
    "HANGUL": "each Korean syllable is one, so write the words in jamo, as ㅎㅏㄴ for 한",
    "CJK": "each Chinese character or kanji is one, so write the words in pinyin or kana",
}
"""This maps the first word of a character's Unicode name to a way to need fewer symbols."""


def latin_alphabet(used: Iterable[str] = ()) -> tuple[str, ...]:
    """Give A to Z, followed by the other letters in `used` in the order of their code points."""
    return (*string.ascii_uppercase, *sorted(set(used) - set(string.ascii_uppercase)))


def resize_alphabet(names: tuple[str, ...], size: int) -> tuple[str, ...]:
    """Give the first `size` names. If there are too few, add numbers that are not names yet."""
    chosen: dict[str, str] = {}
    spare_numbers = map(str, count(len(names)))
    for name in chain(names, spare_numbers):
        if len(chosen) == size:
            break
        chosen.setdefault(fold(name), name)
    return tuple(chosen.values())


def check_word_count(given: Mapping[str, Sized], limits: Limits) -> None:
    if (count := sum(map(len, given.values()))) > limits.max_words:
        problem = f"there are {count:,} words; the limit is {limits.max_words:,} in "
        raise InputError(phrased(problem, joined(" and ", map(named, given))))


def check_words(given: WordFields, limits: Limits) -> None:
    """Refuse too many words, a word that is not text, and a word that is too long."""
    check_word_count(given, limits)
    words = list(chain(*given.values()))
    try:
        "".join(words)  # Joining is the quickest way to check that they are all text.
    except TypeError:
        index = next(i for i, word in enumerate(words) if not isinstance(word, str))
        raise _word_error(given, index, "is not text") from None
    longest = limits.longest_word
    typed = np.fromiter(map(len, words), np.int64, len(words))
    for index in np.flatnonzero(typed > longest).tolist():
        if (length := len(_letters_of(words[index]))) > longest:
            raise _length_error(given, index, length, limits)


def first_true(flags: NDArray[np.bool_]) -> int | None:
    """Give the index of the first true flag, or None if there is none."""
    return int(flags.argmax()) if flags.any() else None


def _letters_of(word: str) -> str:
    return compose(word.strip())


def _length_error(given: WordFields, index: int, length: int, limits: Limits) -> InputError:
    problem = f"has {counted(length, 'letter')}; a word has 1 to {limits.longest_word}"
    return _word_error(given, index, problem)


def _word_error(given: WordFields, index: int, problem: str) -> InputError:
    """Give the error about a word, with the field that holds it and its index there."""
    for field, words in given.items():
        if index < len(words):
            return InputError(f"{show(words[index])} {problem}", f"{field}[{index}]")
        index -= len(words)
    raise IndexError(index)


def content_key(given: WordFields, limits: Limits) -> Hashable:
    """Give a cache key for the words. The limits are checked first, to bound the work."""
    check_words(given, limits)
    # No valid word holds a NUL, so valid lists never share a key.
    text = "\0".join(chain(*given.values())).encode(errors="surrogatepass")
    return hashlib.sha256(text).digest(), tuple(map(len, given.values()))


def spell_words(
    given: WordFields,
    spelling: Spelling,
    length: int | None,
    named: tuple[str, ...] | None,
    alphabet_size: int | None,
    limits: Limits,
) -> tuple[tuple[str, ...], Codes]:
    """Give the alphabet and each word's code, or name the first word that cannot be spelled.

    `named` is the game's alphabet. Whichever of it, the length and the size is None is inferred.
    """
    words = list(map(_letters_of, chain(*given.values())))
    # Only an ignored accent can change a word's length. Other keys are found letter by letter.
    words = spelling.keys(words) if spelling.ignore_accents else words
    points = _code_points(given, words, length, limits)
    is_used = np.zeros(int(points.max(initial=0)) + 1, np.bool_)
    is_used[points] = True
    used = np.flatnonzero(is_used).tolist()
    # No letter has more than four cases.
    if len(used) > 4 * (limits.max_alphabet_size + len("".join(spelling.same_symbols))):
        raise _too_many_symbols(used, None, limits)
    keys = spelling.keys(map(chr, used))
    alphabet = named or _infer_alphabet(set(keys), alphabet_size, spelling)
    if len(alphabet) > limits.max_alphabet_size:
        raise _too_many_symbols(used, len(set(keys)), limits)

    symbols = spelling.symbols(alphabet)
    table = np.full(len(is_used), -1, np.int16)
    table[used] = [symbols.get(key, -1) for key in keys]
    codes = table[points]
    if (place := first_true(codes.ravel() < 0)) is not None:
        stray = show(chr(points.flat[place]))
        allowed = (
            f"none of the symbols {' '.join(alphabet)}"
            if named or alphabet_size
            else "no letter; give an alphabet to play with other symbols"
        )
        raise _word_error(given, place // points.shape[1], f"holds {stray}, which is {allowed}")
    return alphabet, codes.astype(np.uint8)


def _code_points(
    given: WordFields, words: list[str], length: int | None, limits: Limits
) -> NDArray[np.uint32]:
    """Give one row of Unicode code points for each word, and refuse a word of another length."""
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    if (index := first_true((lengths == 0) | (lengths > limits.longest_word))) is not None:
        raise _length_error(given, index, lengths[index], limits)
    needed = length or int(np.bincount(lengths).argmax())
    if (index := first_true(lengths != needed)) is not None:
        source = "the game's length is" if length else "most of the words have"
        found = counted(lengths[index], "letter")
        raise _word_error(given, index, f"has {found}, but {source} {needed}")
    encoded = "".join(words).encode("utf-32-le", errors="surrogatepass")
    return np.frombuffer(encoded, "<u4").reshape(len(words), needed)


def _infer_alphabet(used: set[str], size: int | None, spelling: Spelling) -> tuple[str, ...]:
    """Give digits for words of digits, and otherwise A to Z followed by the other letters used.

    Where no alphabet could hold all those, the unused of A to Z are left out.
    """
    if used <= set("0123456789"):
        return spelling.distinct(resize_alphabet((), size or 10))
    # Marks count as letters: many scripts write vowels with marks that NFC does not compose.
    letters = [char for char in used if unicodedata.category(char[0])[0] in "LM"]
    if spelling.is_turkish:
        letters.append("İ")
    names = spelling.distinct(latin_alphabet(letters))
    if len(names) > CEILINGS["max_alphabet_size"] and not size:
        return tuple(name for name in names if spelling.key(name) in used)
    return resize_alphabet(names, size or len(names))


def _too_many_symbols(points: Sequence[int], symbols: int | None, limits: Limits) -> InputError:
    """Give the error about words with these code points. `symbols` is None if not yet counted."""
    most = limits.max_alphabet_size
    if symbols is not None and symbols <= most:
        return InputError(
            f"with A to Z the words need more than {most} symbols, which is the limit; "
            "give an alphabet of only those that they use"
        )
    scripts = Counter(unicodedata.name(chr(point), "").split(" ")[0] for point in points)
    [(script, _)] = scripts.most_common(1)
    cure = _CURES.get(script, "leave out the words with the rarest ones")
    found = f"{symbols or len(points):,} different characters"
    return InputError(f"the words hold {found}, but a game has at most {most} symbols; {cure}")
