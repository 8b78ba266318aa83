"""Turns words into the sorted arrays of a WordList, once for each distinct list."""

import hashlib
import math
import threading
from collections.abc import Hashable
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from nextprobe_solver.base.codes import Codes, are_distinct, sortable
from nextprobe_solver.base.errors import InputError, counted, show
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.model.rules import WordList
from nextprobe_solver.words.word_arrays import bytes_held, first_true, freeze
from nextprobe_solver.words.word_sizes import WordFields
from nextprobe_solver.words.word_spelling import content_key, spell_words

_CACHE_BYTES = 32 * 2**20


@dataclass(frozen=True)
class Words:
    """A word list as it was given. Its items are checked when it is first prepared."""

    secrets: tuple[str, ...] = ()
    extra_probes: tuple[str, ...] = ()
    weights: tuple[float, ...] = ()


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


def _fields(given: Words) -> WordFields:
    return {"secrets": given.secrets, "extra_probes": given.extra_probes}


def _content_key(given: Words, rules: WordRules, limits: Limits) -> Hashable:
    words = content_key(_fields(given), limits)
    return words, hashlib.sha256(_read_weights(given).tobytes()).digest(), rules, limits


def _size(prepared: PreparedWords) -> int:
    return bytes_held(prepared.words)


@cached(LRUCache(_CACHE_BYTES, _size), key=_content_key, lock=threading.Lock())
def prepare_words(given: Words, rules: WordRules, limits: Limits) -> PreparedWords:
    alphabet, codes = spell_words(
        _fields(given), rules.length, rules.alphabet, rules.alphabet_size, limits
    )
    secrets, weights = _merge_repeats(given, codes[: len(given.secrets)])
    probes = codes[np.unique(sortable(codes), return_index=True)[1]]

    warnings = []
    if rules.distinct_secret_symbols:
        kept = are_distinct(secrets)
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
        probes = probes[are_distinct(probes)]
        if not len(probes):
            raise InputError(
                "every word repeats a symbol, which distinct_probe_symbols forbids", "secrets"
            )
    return PreparedWords(freeze(secrets, probes, weights), alphabet, tuple(warnings))


def _read_weights(given: Words) -> NDArray[np.float64]:
    weights = given.weights
    if set(map(type, weights)) <= {float}:
        array = np.array(weights, np.float64)
    else:
        array = np.array([_as_float(weight) for weight in weights], np.float64)
    if (index := first_true(~(np.isfinite(array) & (array > 0)))) is not None:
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
    _, first, place = np.unique(sortable(secrets), return_index=True, return_inverse=True)
    earlier = weights[first[place]]
    if (index := first_true(weights != earlier)) is not None:
        raise InputError(
            f"{show(given.secrets[index])} has the weights {earlier[index]} and {weights[index]}; "
            "give each word one weight",
            f"weights[{index}]",
        )
    return secrets[first], weights[first]
