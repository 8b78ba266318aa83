"""Turns words into the sorted arrays of a WordList, once for each distinct list."""

import hashlib
import math
import sys
import threading
from collections.abc import Hashable
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple, Self

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from nextprobe_solver.base.codes import (
    Codes,
    are_among,
    are_distinct,
    in_order,
    places_in,
    sortable,
)
from nextprobe_solver.base.errors import InputError, counted, show
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.spelling import ListedSpellings, Spelling
from nextprobe_solver.model.rules import Rules, WordList
from nextprobe_solver.model.word_classes import WordClasses
from nextprobe_solver.words.homographs import merge_homographs
from nextprobe_solver.words.spelling import WordFields, content_key, first_true, spell_words

Chances = NDArray[np.float64]

_ENTRY_BYTES = 64 * 2**10
"""A cache entry may take this much beyond its arrays, mostly for an alphabet of long names."""

_CACHE = LRUCache[Hashable, "PreparedWords"](32 * 2**20, lambda each: each.bytes_held)


class EditableWords(NamedTuple):
    """A word list in a form whose weights and acceptance chances can be changed.

    The words are sorted and free of repeats. A word with a weight of 0 is not a secret, and one
    with an acceptance of 0 is not a probe. Only a guessed dictionary has `classes`.
    """

    words: Codes
    weights: Chances
    acceptance: Chances
    classes: WordClasses | None

    @classmethod
    def of(cls, listed: WordList, more: Codes) -> Self:
        """Copy a list and add `more`. New words start as neither secrets nor probes."""
        words = in_order(np.concatenate([listed.secrets, listed.probes, more]))
        weights, acceptance = np.zeros((2, len(words)))
        weights[places_in(words, listed.secrets)] = 1 if listed.weights is None else listed.weights
        acceptance[places_in(words, listed.probes)] = (
            1 if listed.acceptance is None else listed.acceptance
        )
        return cls(words, weights, acceptance, listed.classes if listed.is_guessed else None)

    def accept(self, words: Codes, *, are_secrets: bool = False) -> Self:
        """Make some of the words probes for certain, and so standard and familiar.

        Those that `are_secrets` for certain become plausible too, unless they are offensive.
        """
        self.acceptance[places_in(self.words, words)] = 1
        if not (old := self.classes):
            return self
        secrets = words[~old.are_offensive(words) & are_secrets]
        standard = in_order(np.concatenate([old.standard, words]))
        familiar = in_order(np.concatenate([old.familiar, words]))
        plausible = in_order(np.concatenate([old.plausible, secrets]))
        return self._replace(classes=WordClasses(standard, familiar, plausible, old.offensive))

    def to_word_list(self, rules: Rules) -> WordList:
        """Build the WordList, leaving out the words that the other rules forbid."""
        is_secret = (self.weights > 0) & rules.without_words.secret_space.allows(self.words)
        is_probe = (self.acceptance > 0) & rules.without_words.probe_space.allows(self.words)
        secrets = self.words[is_secret]
        probes = self.words[is_probe]
        if not self.classes:
            return _freeze(secrets, probes, self.weights[is_secret])
        kept = self.words[is_secret | is_probe]
        classes = WordClasses(
            _among(kept, self.classes.standard),
            _among(kept, self.classes.familiar),
            _among(secrets, self.classes.plausible),
            self.classes.offensive,
        )
        return _freeze(secrets, probes, self.weights[is_secret], self.acceptance[is_probe], classes)


def _among(kept: Codes, words: Codes) -> Codes:
    return words[are_among(kept, words)]


def _freeze(
    secrets: Codes,
    probes: Codes,
    weights: Chances,
    acceptance: Chances | None = None,
    classes: WordClasses | None = None,
) -> WordList:
    """Build a read-only WordList. A guessed dictionary has `acceptance` and `classes`."""
    kept = _ratios(weights) if acceptance is None else weights
    digest = hashlib.sha256(f"{secrets.shape}{probes.shape}".encode())
    for array in secrets, probes, kept, acceptance, *(classes.arrays if classes else ()):
        if array is not None:
            array.flags.writeable = False
            digest.update(array.tobytes())
    return WordList(secrets, probes, kept, digest.hexdigest(), acceptance, classes)


def bytes_held(words: WordList) -> int:
    """Estimate the memory that a cache entry for the list takes."""
    classes = words.classes.arrays if words.classes else ()
    arrays = words.secrets, words.probes, words.weights, words.acceptance, *classes
    return _ENTRY_BYTES + sum(array.nbytes for array in arrays if array is not None)


def _ratios(weights: Chances) -> Chances | None:
    """Give weights in the same ratios and of a safe size, or None if they are all equal."""
    if (weights == weights[:1]).all():
        return None
    if 1e-100 < weights.max() < 1e100:  # Others are rescaled, so that sums stay finite.
        return weights
    return np.asarray(np.maximum(weights / weights.max(), sys.float_info.min))


@dataclass(frozen=True)
class Words:
    """A word list as the caller gave it. `prepare_words` checks its items."""

    secrets: tuple[str, ...] = ()
    extra_probes: tuple[str, ...] = ()
    weights: tuple[float, ...] = ()
    built_in_name: str = ""
    """This is set on an unchanged built-in list, which a cache can then know without reading it."""
    text: str | None = None
    """This is a word file's contents, which are read once the game's length is known."""

    @property
    def has_secrets(self) -> bool:
        return bool(self.secrets) or self.text is not None

    @property
    def fields(self) -> WordFields:
        return {"secrets": self.secrets, "extra_probes": self.extra_probes}


class WordRules(NamedTuple):
    """The rules that a word list must obey. Any that is None is inferred from the list."""

    length: int | None
    alphabet: tuple[str, ...] | None
    alphabet_size: int | None
    distinct_secret_symbols: bool
    distinct_probe_symbols: bool
    spelling: Spelling


class PreparedWords(NamedTuple):
    """A checked word list, with the alphabet and the spelling that were found for it."""

    words: WordList
    alphabet: tuple[str, ...]
    warnings: tuple[str, ...]
    spelling: Spelling
    listed: ListedSpellings

    @property
    def bytes_held(self) -> int:
        return bytes_held(self.words) + sys.getsizeof(self.listed.records)


def _content_key(given: Words, rules: WordRules, limits: Limits) -> Hashable:
    if given.built_in_name:
        return given.built_in_name, rules, limits
    words = content_key(given.fields, limits)
    return words, hashlib.sha256(_read_weights(given).tobytes()).digest(), rules, limits


@cached(_CACHE, key=_content_key, lock=threading.Lock())
def prepare_words(given: Words, rules: WordRules, limits: Limits) -> PreparedWords:
    """Check and spell the words, merge their repeats, and drop those that the rules forbid."""
    words = given.secrets + given.extra_probes
    spelling = rules.spelling.for_words(words)
    alphabet, codes = spell_words(
        given.fields, spelling, rules.length, rules.alphabet, rules.alphabet_size, limits
    )
    weights = _read_weights(given) if given.weights else np.ones(len(given.secrets))
    listed = ListedSpellings()
    warnings = list[str]()
    if spelling.merges_letters:
        written = spelling.all_capitals(word.strip() for word in words)
        _check_repeats(given, np.array(written[: len(weights)]), weights)
        sums, listed, warnings = merge_homographs(written, codes, weights, alphabet, spelling)
        weights = sums if given.weights else weights
    first = _check_repeats(given, sortable(codes[: len(weights)]), weights)
    secrets = codes[first]
    weights = weights[first]
    probes = in_order(codes)

    if rules.distinct_secret_symbols:
        kept = _require_distinct(secrets, "distinct_secret_symbols")
        if dropped := int((~kept).sum()):
            warnings.append(
                f"A secret's symbols must all differ, which rules out {counted(dropped, 'word')}."
            )
        secrets = secrets[kept]
        weights = weights[kept]
    if rules.distinct_probe_symbols:
        probes = probes[_require_distinct(probes, "distinct_probe_symbols")]
    frozen = _freeze(secrets, probes, weights)
    return PreparedWords(frozen, alphabet, tuple(warnings), spelling, listed)


def _require_distinct(words: Codes, rule: str) -> NDArray[np.bool_]:
    """Say of each word whether its symbols all differ, and refuse a list in which none do."""
    if not (kept := are_distinct(words)).any():
        raise InputError(f"every word repeats a symbol, which {rule} forbids", "secrets")
    return kept


def _read_weights(given: Words) -> Chances:
    """Give the weights as an array, and refuse any that is not finite and positive."""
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
    """Give a real number as a float, and anything else as NaN."""
    try:
        return float(value) if isinstance(value, Real) and not isinstance(value, bool) else math.nan
    except OverflowError:
        return math.inf


def _check_repeats(given: Words, secrets: NDArray[Any], weights: Chances) -> NDArray[np.intp]:
    """Require repeats to agree in weight. Give each secret's first index, in sorted order."""
    _, first, place = np.unique(secrets, return_index=True, return_inverse=True)
    earlier = weights[first[place]]
    if (index := first_true(weights != earlier)) is not None:
        raise InputError(
            f"{show(given.secrets[index])} has the weights {earlier[index]} and {weights[index]}; "
            "give each word one weight",
            f"weights[{index}]",
        )
    return first
