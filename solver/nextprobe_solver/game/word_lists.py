"""Turns words into the sorted arrays of a WordList, once for each distinct list."""

import hashlib
import math
import sys
import threading
import unicodedata
from collections.abc import Hashable
from numbers import Real
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from nextprobe_solver.game import alphabets
from nextprobe_solver.game.errors import InputError, counted, show
from nextprobe_solver.game.limits import Limits
from nextprobe_solver.game.rule_fields import Words
from nextprobe_solver.game.rules import Codes, WordList
from nextprobe_solver.game.spelling import MAX_TYPED, fold

_CACHE_BYTES = 32 * 2**20
_ENTRY_BYTES = 8192  # what a cache entry may hold besides its arrays


class WordRules(NamedTuple):
    """What a game asks of its words. The words themselves settle whatever is None."""

    length: int | None
    alphabet: tuple[str, ...] | None
    alphabet_size: int | None
    distinct_secret_symbols: bool
    distinct_probe_symbols: bool


class PreparedWords(NamedTuple):
    words: WordList
    alphabet: tuple[str, ...]
    warnings: tuple[str, ...]


def _content_key(given: Words, rules: WordRules, limits: Limits) -> Hashable:
    """Hashes the list, and refuses what cannot be hashed: too many words, or the wrong types."""
    words = given.secrets + given.extra_probes
    if len(words) > limits.max_words:
        raise InputError(f"there are {len(words):,} words; the limit is {limits.max_words:,}")
    try:
        text = "\0".join(words)  # No valid word holds a NUL, so valid lists never share a key.
    except TypeError:
        index = next(i for i, word in enumerate(words) if not isinstance(word, str))
        raise _word_error(given, index, "is not text") from None
    digest = hashlib.sha256(text.encode(errors="surrogatepass")).digest()
    weights = hashlib.sha256(_read_weights(given).tobytes()).digest()
    return digest, weights, len(given.secrets), len(words), rules, limits


def _size(prepared: PreparedWords) -> int:
    arrays = prepared.words.secrets, prepared.words.probes, prepared.words.weights
    return _ENTRY_BYTES + sum(array.nbytes for array in arrays if array is not None)


@cached(LRUCache(_CACHE_BYTES, _size), key=_content_key, lock=threading.Lock())
def prepare_words(given: Words, rules: WordRules, limits: Limits) -> PreparedWords:
    points = _code_points(given, rules.length, limits)
    alphabet, codes = _spell(given, points, rules, limits)
    secrets, weights = _merge_repeats(given, codes[: len(given.secrets)])
    probes = codes[np.unique(_as_bytes(codes), return_index=True)[1]]

    warnings = []
    if rules.distinct_secret_symbols:
        kept = _all_differ(secrets)
        if not kept.any():
            raise InputError(
                "every word repeats a symbol, which distinct_secret_symbols forbids", "secrets"
            )
        if dropped := int((~kept).sum()):
            warnings.append(
                f"A secret's symbols must all differ, which rules out {counted(dropped, 'word')}."
            )
        secrets, weights = secrets[kept], weights[kept]
    if rules.distinct_probe_symbols:
        probes = probes[_all_differ(probes)]
        if not len(probes):
            raise InputError(
                "every word repeats a symbol, which distinct_probe_symbols forbids", "secrets"
            )
    return PreparedWords(_freeze(secrets, probes, weights), alphabet, tuple(warnings))


def _code_points(given: Words, length: int | None, limits: Limits) -> NDArray[np.uint32]:
    """One row of Unicode code points for each word, secrets first."""
    words = [
        unicodedata.normalize("NFC", word.strip()) if len(word) <= MAX_TYPED else word
        for word in given.secrets + given.extra_probes
    ]
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    longest = min(limits.max_word_length, limits.max_length)
    if (index := _first((lengths == 0) | (lengths > longest))) is not None:
        found = counted(lengths[index], "letter")
        raise _word_error(given, index, f"has {found}; a word has 1 to {longest}")
    needed = length or int(np.bincount(lengths).argmax())
    if (index := _first(lengths != needed)) is not None:
        source = "the game's length is" if length else "most of the words have"
        found = counted(lengths[index], "letter")
        raise _word_error(given, index, f"has {found}, but {source} {needed}")
    encoded = "".join(words).encode("utf-32-le", errors="surrogatepass")
    return np.frombuffer(encoded, "<u4").reshape(len(words), needed)


def _spell(
    given: Words, points: NDArray[np.uint32], rules: WordRules, limits: Limits
) -> tuple[tuple[str, ...], Codes]:
    """The alphabet, and each word in its symbols."""
    is_used = np.zeros(int(points.max()) + 1, np.bool_)
    is_used[points] = True
    used = np.flatnonzero(is_used).tolist()
    if len(used) > 4 * limits.max_alphabet_size:  # No letter has more than four cases.
        raise _too_many_letters(limits)
    folded = {point: fold(chr(point)) for point in used}
    alphabet = rules.alphabet or _infer_alphabet(set(folded.values()), rules.alphabet_size)
    if len(alphabet) > limits.max_alphabet_size:
        raise _too_many_letters(limits)

    symbols = {fold(name): symbol for symbol, name in enumerate(alphabet)}
    table = np.full(len(is_used), -1, np.int16)
    table[used] = [symbols.get(letter, -1) for letter in folded.values()]
    codes = table[points]
    if (place := _first(codes.ravel() < 0)) is not None:
        stray = show(chr(points.flat[place]))
        allowed = (
            f"none of the symbols {' '.join(alphabet)}"
            if rules.alphabet or rules.alphabet_size
            else "no letter; give an alphabet to play with other symbols"
        )
        raise _word_error(given, place // points.shape[1], f"holds {stray}, which is {allowed}")
    return alphabet, codes.astype(np.uint8)


def _infer_alphabet(used: set[str], size: int | None) -> tuple[str, ...]:
    if used <= set("0123456789"):
        return alphabets.resized((), size or 10)
    # Marks count as letters: many scripts write vowels with marks that NFC does not compose.
    names = alphabets.letters(char for char in used if unicodedata.category(char[0])[0] in "LM")
    return alphabets.resized(names, size or len(names))


def _read_weights(given: Words) -> NDArray[np.float64]:
    weights = given.weights
    if set(map(type, weights)) <= {float}:
        array = np.array(weights, np.float64)
    else:
        array = np.array([_as_float(weight) for weight in weights], np.float64)
    if (index := _first(~(np.isfinite(array) & (array > 0)))) is not None:
        problem = f"{show(weights[index])} is not a finite, positive number"
        raise InputError(problem, f"weights[{index}]")
    return array


def _as_float(value: object) -> float:
    try:
        return float(value) if isinstance(value, Real) and not isinstance(value, bool) else math.nan
    except OverflowError:
        return math.inf


def _merge_repeats(given: Words, secrets: Codes) -> tuple[Codes, NDArray[np.float64]]:
    """The secrets in order, each once, with their weights."""
    weights = _read_weights(given) if given.weights else np.ones(len(secrets))
    _, first, place = np.unique(_as_bytes(secrets), return_index=True, return_inverse=True)
    earlier = weights[first[place]]
    if (index := _first(weights != earlier)) is not None:
        raise InputError(
            f"{show(given.secrets[index])} has the weights {earlier[index]} and {weights[index]}; "
            "give each word one weight",
            f"weights[{index}]",
        )
    return secrets[first], weights[first]


def _freeze(secrets: Codes, probes: Codes, weights: NDArray[np.float64]) -> WordList:
    if not 1e-100 < weights.max() < 1e100:  # Only ratios matter, and sums must stay finite.
        weights = np.maximum(weights / weights.max(), sys.float_info.min)
    uneven = None if (weights == weights[0]).all() else weights
    digest = hashlib.sha256(f"{secrets.shape}{probes.shape}".encode())
    for array in secrets, probes, uneven:
        if array is not None:
            array.flags.writeable = False
            digest.update(array.tobytes())
    return WordList(secrets, probes, uneven, digest.hexdigest())


def _as_bytes(codes: Codes) -> NDArray[np.bytes_]:
    """Each code as one value, which sorts as the code does."""
    return codes.view(f"S{codes.shape[1]}").ravel()


def _all_differ(codes: Codes) -> NDArray[np.bool_]:
    return np.asarray(np.diff(np.sort(codes, axis=1), axis=1).all(axis=1))


def _first(flags: NDArray[np.bool_]) -> int | None:
    return int(flags.argmax()) if flags.any() else None


def _word_error(given: Words, index: int, problem: str) -> InputError:
    """`index` counts through the secrets and on through the extra probes."""
    extra = index - len(given.secrets)
    if extra < 0:
        return InputError(f"{show(given.secrets[index])} {problem}", f"secrets[{index}]")
    return InputError(f"{show(given.extra_probes[extra])} {problem}", f"extra_probes[{extra}]")


def _too_many_letters(limits: Limits) -> InputError:
    return InputError(
        f"the words need more than {limits.max_alphabet_size} symbols, which is the limit; "
        "A to Z count among them unless an alphabet is given"
    )
