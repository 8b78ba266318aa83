"""Applies rejected and known words to a game's word list, so that no engine has to handle them."""

import threading
from collections.abc import Collection, Hashable, Iterable
from dataclasses import replace

import numpy as np
from cachetools import LRUCache, cached

from nextprobe_solver.base.codes import Code, Codes, are_among, in_order, places_in
from nextprobe_solver.base.errors import InputError, show
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.rules import Dictionary, WordList
from nextprobe_solver.words.dictionaries import keep_expected_size, weights_once_accepted
from nextprobe_solver.words.lists import EditableWords, bytes_held
from nextprobe_solver.words.spelling import (
    WordFields,
    check_word_count,
    check_words,
    content_key,
    first_true,
    spell_words,
)

_CACHE = LRUCache[Hashable, tuple[WordList, Codes]](
    32 * 2**20, lambda entry: bytes_held(entry[0]) + entry[1].nbytes
)


def read_rejected_and_known(
    rejected_words: Iterable[str], known_words: Iterable[str], limits: Limits
) -> WordFields:
    """Check the types and sizes of the two lists, which can be done without the game."""
    lists = {"rejected_words": rejected_words, "known_words": known_words}
    sized = {field: _collection(value, field) for field, value in lists.items()}
    if not any(map(len, sized.values())):
        return dict.fromkeys(lists, ())
    check_word_count(sized, limits)
    given = {field: tuple(words) for field, words in sized.items()}
    check_words(given, limits)
    return given


def with_rejected_and_known(
    game: Game, rejected_words: Iterable[str], known_words: Iterable[str], limits: Limits
) -> tuple[Game, Codes]:
    """Give the game with its word list adjusted, and the sorted codes of the rejected words."""
    given = read_rejected_and_known(rejected_words, known_words, limits)
    if not any(given.values()):
        return game, _no_codes(game)
    for field, words in given.items():
        if words and not game.rules.words:
            problem = f"{show(words[0])} is given, but the game has no words; leave this field out"
            raise InputError(problem, field)
    adjusted, rejected = _spell_and_adjust(game, given, limits)
    return _with_words(game, adjusted), rejected


def with_winners(game: Game, winners: Iterable[Code]) -> Game:
    """Make the winning words secrets, if a guessed dictionary lacked them.

    The game accepted the other rows' probes too, but none can be the secret or is worth playing
    again. Leaving them out lets the list, and all that is cached for it, last from turn to turn.
    """
    if not (game.rules.words and game.dictionary):
        return game
    if not (lacking := [word for word in winners if word not in game.rules.secret_space]):
        return game
    return _with_words(game, _adjust(game, _no_codes(game), in_order(np.array(lacking, np.uint8))))


def _collection(value: Iterable[str], field: str) -> Collection[str]:
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise InputError(f"{show(value)} is not a list of words", field)
    return value if isinstance(value, Collection) else tuple(value)


def _content_key(game: Game, given: WordFields, limits: Limits) -> Hashable:
    rules = game.rules
    assert rules.words
    unlisted = rules.without_words
    allowed = rules.alphabet, unlisted.secret_space.key, unlisted.probe_space.key
    words = content_key(given, limits)
    return rules.words.digest, game.dictionary, game.spelling, allowed, words, limits


@cached(_CACHE, key=_content_key, lock=threading.Lock())
def _spell_and_adjust(game: Game, given: WordFields, limits: Limits) -> tuple[WordList, Codes]:
    rules = game.rules
    _, codes = spell_words(given, game.spelling, rules.length, rules.alphabet, None, limits)
    count = len(given["rejected_words"])
    rejected = in_order(codes[:count])
    known = codes[count:]
    if (index := first_true(are_among(rejected, known))) is not None:
        raise InputError(
            f"{show(given['known_words'][index])} is among the rejected words too; "
            "give a word as known or as rejected, not both",
            f"known_words[{index}]",
        )
    return _adjust(game, rejected, in_order(known)), rejected


def _adjust(game: Game, rejected: Codes, known: Codes) -> WordList:
    """Give the game's list without the rejected words, and with the known ones as probes.

    Under a guessed dictionary, the words' chances of being secrets change too.
    """
    rules = game.rules
    assert rules.words
    edited = EditableWords.of(rules.words, np.concatenate([rejected, known]))
    size = float(edited.weights.sum())
    refused = places_in(edited.words, rejected)
    edited.weights[refused] = edited.acceptance[refused] = 0
    edited = edited.accept(known, are_secrets=game.dictionary is Dictionary.NARROW)
    if game.dictionary:
        secrets = known[rules.without_words.secret_space.allows(known)]
        weights = weights_once_accepted(game.dictionary, secrets)
        edited.weights[places_in(edited.words, secrets)] = weights
        if game.dictionary is Dictionary.NARROW:
            keep_expected_size(edited, size)
    return edited.to_word_list(rules)


def _with_words(game: Game, words: WordList) -> Game:
    return replace(game, rules=replace(game.rules, words=words))


def _no_codes(game: Game) -> Codes:
    return np.empty((0, game.rules.length), np.uint8)
