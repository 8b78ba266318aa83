"""Guessed dictionaries: the word list of a game that keeps its own to itself."""

import threading
from collections.abc import Hashable

import numpy as np
from cachetools import LRUCache, cached

from nextprobe_solver.base.codes import Codes, are_among, places_in
from nextprobe_solver.base.errors import InputError
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.spelling import fold
from nextprobe_solver.model.rules import Dictionary, Rules, WordList
from nextprobe_solver.words import alphabets
from nextprobe_solver.words.lexicon import LENGTHS, read_lexicon
from nextprobe_solver.words.word_arrays import Chances, Draft, bytes_held
from nextprobe_solver.words.word_spelling import content_key, spell_words

GUESSED_WARNING = (
    "No word list was given, so the dictionary is guessed. "
    "If the game refuses a word, add it to the rejected words and ask again."
)

_CACHE_BYTES = 16 * 2**20

_NEW_WORD_CHANCE = 0.01
"""That a wide dictionary hides a word which it accepts and the lexicon lacks."""

_LEAST_UNKNOWN_SHARE = 0.1
"""Of a narrow dictionary's expected size: the game may have more words than the lexicon expects."""


def _content_key(
    dictionary: Dictionary, rules: Rules, extra_probes: tuple[str, ...], limits: Limits
) -> Hashable:
    distinct = rules.distinct_secret_symbols, rules.distinct_probe_symbols
    words = content_key({"extra_probes": extra_probes}, limits)
    return dictionary, rules.length, rules.alphabet, distinct, words, limits


@cached(LRUCache(_CACHE_BYTES, bytes_held), key=_content_key, lock=threading.Lock())
def guess_words(
    dictionary: Dictionary, rules: Rules, extra_probes: tuple[str, ...], limits: Limits
) -> WordList:
    """The lexicon of the rules' length. The extra probes are accepted for certain."""
    _check_lexicon_serves(rules)
    lexicon = read_lexicon(rules.length)
    if dictionary is Dictionary.NARROW:
        draft = Draft(lexicon.words, lexicon.narrow, lexicon.narrow)
    else:
        draft = Draft(lexicon.words, lexicon.wide, lexicon.accepted)
    if extra_probes:
        given = {"extra_probes": extra_probes}
        _, extra = spell_words(given, rules.length, rules.alphabet, None, limits)
        draft = Draft.of(draft.finish(rules, is_guessed=True), extra)
        draft.acceptance[places_in(draft.words, extra)] = 1
    return draft.finish(rules, is_guessed=True)


def weights_once_accepted(dictionary: Dictionary, words: Codes) -> Chances:
    """The chance that each word is among the secrets, given that the game takes it."""
    if dictionary is Dictionary.NARROW:
        return np.ones(len(words))
    lexicon = read_lexicon(words.shape[1])
    weights = np.full(len(words), _NEW_WORD_CHANCE)
    is_listed = are_among(lexicon.words, words)
    listed = places_in(lexicon.words, words[is_listed])
    weights[is_listed] = np.minimum(lexicon.wide[listed] / lexicon.accepted[listed], 1)
    return weights


def keep_size(draft: Draft, size: float) -> None:
    """Each word found in a narrow dictionary leaves less room for the others.

    Lowers the odds of all the uncertain words by one factor, until `size` words are expected.
    """
    room = max(size - int((draft.weights == 1).sum()), _LEAST_UNKNOWN_SHARE * size)
    chances = draft.weights[(draft.weights > 0) & (draft.weights < 1)]
    if chances.sum() <= room:
        return
    low, high = 0.0, 1.0
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (low, middle) if _scaled(chances, middle).sum() > room else (middle, high)
    for column in draft.weights, draft.acceptance:
        column[:] = _scaled(column, high)


def _scaled(chances: Chances, factor: float) -> Chances:
    """With their odds multiplied by a positive factor, which leaves 0 and 1 as they are."""
    scaled = chances * factor
    return np.asarray(scaled / (scaled + (1 - chances)))


def _check_lexicon_serves(rules: Rules) -> None:
    if rules.length not in LENGTHS:
        lack = f"{LENGTHS[0]} to {LENGTHS[-1]} letters, not {rules.length}"
    elif tuple(map(fold, rules.alphabet)) != alphabets.letters():
        lack = "the alphabet A to Z, not another"
    else:
        return
    raise InputError(
        f"missing; a dictionary can be guessed for {lack}; give the words that the secret may be",
        "secrets",
    )
