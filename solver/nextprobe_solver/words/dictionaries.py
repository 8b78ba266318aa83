"""Guesses the dictionary of a game that does not publish one, from a built-in English lexicon."""

import gzip
import threading
from collections.abc import Hashable
from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from nextprobe_solver.base.codes import Codes, are_among, places_in
from nextprobe_solver.base.errors import InputError, counted
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.spelling import fold
from nextprobe_solver.model.rules import Dictionary, Rules, WordList
from nextprobe_solver.model.word_classes import WordClasses
from nextprobe_solver.words.lists import Chances, EditableWords, bytes_held
from nextprobe_solver.words.spelling import content_key, latin_alphabet, spell_words

LENGTHS = range(4, 9)

_HEADER = ["# format 2", "word narrow wide accepted class"]

GUESSED_WARNING = (
    "No word list was given, so the dictionary is guessed. "
    "If the game refuses a word, add it to the rejected words and ask again."
)

_CACHE_BYTES = 16 * 2**20

_NEW_WORD_CHANCE = 0.01
"""This is the chance that a wide dictionary's secrets hold an accepted word not in the lexicon."""

_MIN_PLAUSIBLE_CHANCE = {Dictionary.NARROW: 0.04, Dictionary.WIDE: 0.1}
"""A familiar word is plausible if it has this chance of being among the secrets."""

_UNFAMILIAR_FACTOR = 3
"""Another standard word needs so many times that chance."""

_MIN_UNCERTAIN_SHARE = 0.1
"""Uncertain words may keep this share of a narrow dictionary, which can be larger than expected."""


class Lexicon(NamedTuple):
    """The built-in words of one length, sorted and read-only, with 0 to 25 for A to Z."""

    words: Codes
    narrow: Chances
    """This is each word's chance of being in a narrow dictionary."""
    wide: Chances
    """This is its chance of being among the secrets of a wide dictionary."""
    accepted: Chances
    """This is the chance that a wide dictionary accepts it as a probe."""
    classes: NDArray[np.bytes_]
    """This is F for a familiar word, S for another standard one, O for an offensive one, or -."""

    @property
    def offensive(self) -> Codes:
        return self.words[np.flatnonzero(self.classes == b"O")]


@cache
def read_lexicon(length: int) -> Lexicon:
    """Read the built-in English words of one length."""
    file = resources.files("nextprobe_seeds") / "words" / f"english-{length}.tsv.gz"
    lines = gzip.decompress(file.read_bytes()).decode().splitlines()
    if [" ".join(line.split()) for line in lines[:2]] != _HEADER:
        raise ValueError(f"{file} is not a lexicon in this release's format")
    table = np.loadtxt(lines[2:], f"S{length},f8,f8,f8,S1", delimiter="\t", unpack=True)
    words, *columns = map(np.ascontiguousarray, table)
    lexicon = Lexicon(words.view(np.uint8).reshape(-1, length) - ord("a"), *columns)
    for array in lexicon:
        array.flags.writeable = False
    return lexicon


def _content_key(
    dictionary: Dictionary, rules: Rules, extra_probes: tuple[str, ...], limits: Limits
) -> Hashable:
    distinct = rules.distinct_secret_symbols, rules.distinct_probe_symbols
    words = content_key({"extra_probes": extra_probes}, limits)
    return dictionary, rules.length, rules.alphabet, rules.spelling, distinct, words, limits


@cached(LRUCache(_CACHE_BYTES, bytes_held), key=_content_key, lock=threading.Lock())
def guess_words(
    dictionary: Dictionary, rules: Rules, extra_probes: tuple[str, ...], limits: Limits
) -> WordList:
    """Build a word list from the lexicon, in which the extra probes are accepted for certain."""
    _check_lexicon_covers(rules)
    lexicon = read_lexicon(rules.length)
    classes = _classes(lexicon, dictionary)
    if dictionary is Dictionary.NARROW:
        edited = EditableWords(lexicon.words, lexicon.narrow, lexicon.narrow, classes)
    else:
        edited = EditableWords(lexicon.words, lexicon.wide, lexicon.accepted, classes)
    if extra_probes:
        given = {"extra_probes": extra_probes}
        _, extra = spell_words(given, rules.spelling, rules.length, rules.alphabet, None, limits)
        edited = EditableWords.of(edited.to_word_list(rules), extra).accept(extra)
    return edited.to_word_list(rules)


def _classes(lexicon: Lexicon, dictionary: Dictionary) -> WordClasses:
    chances = lexicon.narrow if dictionary is Dictionary.NARROW else lexicon.wide
    is_familiar = lexicon.classes == b"F"
    is_standard = is_familiar | (lexicon.classes == b"S")
    least = _MIN_PLAUSIBLE_CHANCE[dictionary] * np.where(is_familiar, 1, _UNFAMILIAR_FACTOR)
    return WordClasses(
        standard=lexicon.words[is_standard],
        familiar=lexicon.words[is_familiar],
        plausible=lexicon.words[is_standard & (chances >= least)],
        offensive=lexicon.offensive,
    )


def weights_once_accepted(dictionary: Dictionary, words: Codes) -> Chances:
    """Give each word's chance of being among the secrets, given that the game accepts it."""
    if dictionary is Dictionary.NARROW:
        return np.ones(len(words))
    lexicon = read_lexicon(words.shape[1])
    weights = np.full(len(words), _NEW_WORD_CHANCE)
    is_listed = are_among(lexicon.words, words)
    listed = places_in(lexicon.words, words[is_listed])
    weights[is_listed] = np.minimum(lexicon.wide[listed] / lexicon.accepted[listed], 1)
    return weights


def keep_expected_size(edited: EditableWords, size: float) -> None:
    """Lower the odds of all the uncertain words by one factor, until `size` words are expected.

    A narrow dictionary is small, so each word that is found in it leaves less room for the others.
    """
    room = max(size - int((edited.weights == 1).sum()), _MIN_UNCERTAIN_SHARE * size)
    chances = edited.weights[(edited.weights > 0) & (edited.weights < 1)]
    if chances.sum() <= room:
        return
    low, high = 0.0, 1.0
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (low, middle) if _scaled(chances, middle).sum() > room else (middle, high)
    for column in edited.weights, edited.acceptance:
        column[:] = _scaled(column, high)


def _scaled(chances: Chances, factor: float) -> Chances:
    """Multiply the odds of each chance by a positive factor, which leaves 0 and 1 as they are."""
    scaled = chances * factor
    return np.asarray(scaled / (scaled + (1 - chances)))


def _check_lexicon_covers(rules: Rules) -> None:
    """Refuse rules whose length or alphabet the lexicon has no words for."""
    if rules.length not in LENGTHS:
        lack = f"{LENGTHS[0]} to {LENGTHS[-1]} letters, not {rules.length}"
    elif tuple(map(fold, rules.alphabet)) != latin_alphabet():
        lack = "the alphabet A to Z, not another"
    else:
        return
    raise InputError(
        f"missing; a dictionary can be guessed for {lack}; give the words that the secret may be",
        "secrets",
    )


def plausible_text(plausible: int, candidates: int) -> str:
    """Count a guessed dictionary's candidates in words, with the plausible secrets first."""
    if not plausible and candidates:
        return f"no plausible secret but {counted(candidates, 'rare word')}"
    among = f" among {counted(candidates, 'candidate')}" if candidates > plausible else ""
    return counted(plausible, "plausible secret") + among
