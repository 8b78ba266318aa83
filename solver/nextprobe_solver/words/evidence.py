"""Rejected and known words, applied to a game's word list so that no engine has to know them."""

import threading
from collections.abc import Collection, Hashable, Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from nextprobe_solver.base.codes import Code, Codes, are_among, in_order, places_in
from nextprobe_solver.base.errors import InputError, show
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.rules import Dictionary, WordList
from nextprobe_solver.words.dictionaries import keep_size, weights_once_accepted
from nextprobe_solver.words.word_arrays import Draft, bytes_held, first_true
from nextprobe_solver.words.word_sizes import WordFields, check_word_count, check_words
from nextprobe_solver.words.word_spelling import content_key, spell_words

_CACHE_BYTES = 32 * 2**20


class _Adjusted(NamedTuple):
    words: WordList
    rejected: Codes


def read_evidence_words(
    rejected_words: Iterable[str], known_words: Iterable[str], limits: Limits
) -> WordFields:
    """Checks what can be checked without the game."""
    lists = {"rejected_words": rejected_words, "known_words": known_words}
    sized = {field: _collection(value, field) for field, value in lists.items()}
    if not any(map(len, sized.values())):
        return dict.fromkeys(lists, ())
    check_word_count(sized, limits)
    given = {field: tuple(words) for field, words in sized.items()}
    check_words(given, limits)
    return given


def with_evidence(
    game: Game, rejected_words: Iterable[str], known_words: Iterable[str], limits: Limits
) -> tuple[Game, Codes]:
    """The game with its word list adjusted, and the rejected words in order."""
    given = read_evidence_words(rejected_words, known_words, limits)
    if not any(given.values()):
        return game, _no_codes(game)
    _check_game_has_words(game, given)
    words, rejected = _read_evidence(game, given, limits)
    return _with_words(game, words), rejected


def with_winner(game: Game, winner: Code) -> Game:
    """A word that won is a secret, even if a guessed dictionary lacked it.

    The probes of other rows were accepted too, but need no entry: none can be the secret or is
    worth playing again. So the list, and all that is cached for it, lasts from turn to turn.
    """
    if not (game.rules.words and game.dictionary) or winner in game.rules.secret_space:
        return game
    return _with_words(game, _adjust(game, _no_codes(game), np.array([winner], np.uint8)))


def _collection(value: Iterable[str], field: str) -> Collection[str]:
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise InputError(f"{show(value)} is not a list of words", field)
    return value if isinstance(value, Collection) else tuple(value)


def _check_game_has_words(game: Game, given: WordFields) -> None:
    for field, words in given.items():
        if words and not game.rules.words:
            problem = f"{show(words[0])} is given, but the game has no words; leave this field out"
            raise InputError(problem, field)


def _content_key(game: Game, given: WordFields, limits: Limits) -> Hashable:
    rules = game.rules
    assert rules.words
    distinct = rules.distinct_secret_symbols, rules.distinct_probe_symbols
    evidence = content_key(given, limits)
    return rules.words.digest, game.dictionary, rules.alphabet, distinct, evidence, limits


def _size(adjusted: _Adjusted) -> int:
    return bytes_held(adjusted.words) + adjusted.rejected.nbytes


@cached(LRUCache(_CACHE_BYTES, _size), key=_content_key, lock=threading.Lock())
def _read_evidence(game: Game, given: WordFields, limits: Limits) -> _Adjusted:
    _, codes = spell_words(given, game.rules.length, game.rules.alphabet, None, limits)
    count = len(given["rejected_words"])
    rejected, known = in_order(codes[:count]), codes[count:]
    if (index := first_true(are_among(rejected, known))) is not None:
        raise InputError(
            f"{show(given['known_words'][index])} is among the rejected words too; "
            "give a word as known or as rejected, not both",
            f"known_words[{index}]",
        )
    return _Adjusted(_adjust(game, rejected, in_order(known)), rejected)


def _adjust(game: Game, rejected: Codes, known: Codes) -> WordList:
    rules = game.rules
    assert rules.words
    draft = Draft.of(rules.words, np.concatenate([rejected, known]))
    size = float(draft.weights.sum())
    refused = places_in(draft.words, rejected)
    draft.weights[refused] = draft.acceptance[refused] = 0
    draft.acceptance[places_in(draft.words, known)] = 1
    if game.dictionary:
        secrets = known[rules.without_words.secret_space.allows(known)]
        weights = weights_once_accepted(game.dictionary, secrets)
        draft.weights[places_in(draft.words, secrets)] = weights
        if game.dictionary is Dictionary.NARROW:
            keep_size(draft, size)
    return draft.finish(rules, is_guessed=rules.words.is_guessed)


def _with_words(game: Game, words: WordList) -> Game:
    return replace(game, rules=replace(game.rules, words=words))


def _no_codes(game: Game) -> Codes:
    return np.empty((0, game.rules.length), np.uint8)
