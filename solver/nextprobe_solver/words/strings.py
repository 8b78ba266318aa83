"""Guesses at a word that the lexicon lacks, by how its words string their letters together."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nextprobe_solver.base.codes import Array, Codes, pack_codes
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.model.clues import Clue
from nextprobe_solver.model.rules import Rules

_SMOOTHING = 3
"""The chances after a shorter context count as so many sightings after a longer one."""

_CAUTION = 0.6
"""Likelihoods are raised to this power, since a word that the lexicon lacks tends to be odd."""

_BEAM = 20_000
"""So many of the likeliest beginnings are kept at each position."""


class KnownLetters(NamedTuple):
    """What single clues say outright of the secret's letters."""

    allowed: Array
    """[position, letter] is false if the secret cannot have that letter there."""
    copies: Array
    """[letter] is the fewest copies that the secret holds."""

    @classmethod
    def of(cls, clues: Sequence[Clue], rules: Rules) -> "KnownLetters":
        allowed = np.ones((rules.length, rules.alphabet_size), np.bool_)
        copies = np.zeros(rules.alphabet_size, np.int64)
        for condition in (each for clue in clues for each in clue.conditions()):
            all_hold = condition.least == condition.size
            for position, letter in condition.holds:
                if all_hold:
                    allowed[position] &= np.arange(rules.alphabet_size) == letter
                elif not condition.most:
                    allowed[position, letter] = False
            for letter, fewer in condition.copies:
                if all_hold:
                    copies[letter] = max(copies[letter], fewer + 1)
                elif not condition.most and not fewer:
                    allowed[:, letter] = False
        return cls(allowed, copies)


class LetterModel:
    """The chance of each letter after two others, as a guessed dictionary's words have them."""

    def __init__(self, rules: Rules) -> None:
        assert rules.words is not None
        assert rules.words.acceptance is not None
        self._edge = rules.alphabet_size
        """This symbol stands before the first letter of a word, and after its last."""
        counts = np.zeros((self._edge + 1,) * 3)
        np.add.at(counts, self._triples(rules.words.probes), rules.words.acceptance[:, None])
        chances = np.full(self._edge + 1, 1 / (self._edge + 1))
        for seen in counts.sum(axis=(0, 1)), counts.sum(axis=0), counts:
            total = seen.sum(axis=-1, keepdims=True)
            chances = (seen + _SMOOTHING * chances) / (total + _SMOOTHING)
        self._log_chances = np.log(chances)

    def likelihoods(self, strings: Codes) -> Array:
        """Say how much each string looks like a word."""
        return np.asarray(np.exp(_CAUTION * self._log_chances[self._triples(strings)].sum(axis=1)))

    def wordlike_strings(self, known: KnownLetters, stop: Stop) -> Codes:
        """Give many of the strings that look most like words, of those with the known letters.

        This is a beam search. It may miss some, and the caller must still hold them to the clues.
        """
        length = len(known.allowed)
        strings = np.full((1, 2), self._edge, np.uint8)
        scores = np.zeros(1)
        for position in stop.until_set(range(length)):
            letters = np.flatnonzero(known.allowed[position]).astype(np.uint8)
            steps = self._log_chances[strings[:, -2], strings[:, -1]][:, letters]
            scores = (scores[:, None] + steps).ravel()
            beginnings = strings.repeat(len(letters), axis=0)
            strings = np.column_stack([beginnings, np.tile(letters, len(strings))])
            lacking = np.zeros(len(strings), np.int64)
            for letter in np.flatnonzero(known.copies):
                lacking += np.maximum(known.copies[letter] - (strings == letter).sum(axis=1), 0)
            kept = np.flatnonzero(lacking < length - position)
            kept = kept[np.argsort(-scores[kept], kind="stable")[:_BEAM]]
            strings = strings[kept]
            scores = scores[kept]
        is_whole = strings.shape[1] == length + 2
        return pack_codes(strings[:, 2:] if is_whole else np.empty((0, length), np.uint8))

    def _triples(self, strings: Codes) -> tuple[Array, Array, Array]:
        """Give each letter and each end of the strings, after the two symbols before it."""
        padded = np.pad(strings, ((0, 0), (2, 1)), constant_values=self._edge)
        return padded[:, :-2], padded[:, 1:-1], padded[:, 2:]
