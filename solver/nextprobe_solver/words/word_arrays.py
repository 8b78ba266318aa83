"""A word list's arrays: changing them, and freezing them into a WordList."""

import hashlib
import sys
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver.base.codes import Codes, in_order, places_in
from nextprobe_solver.model.rules import Rules, WordList

Chances = NDArray[np.float64]

_ENTRY_BYTES = 64 * 2**10
"""What a cache entry may hold besides its arrays: above all, 64 of the longest names."""


class Draft(NamedTuple):
    """A word list whose two columns may be changed. Its words are sorted and free of repeats.

    A word with a weight of 0 is no secret, and one with an acceptance of 0 is no probe.
    """

    words: Codes
    weights: Chances
    acceptance: Chances

    @classmethod
    def of(cls, listed: WordList, more: Codes) -> Self:
        """Those of `more` that are new to the list start as neither secrets nor probes."""
        words = in_order(np.concatenate([listed.secrets, listed.probes, more]))
        weights, acceptance = np.zeros((2, len(words)))
        weights[places_in(words, listed.secrets)] = 1 if listed.weights is None else listed.weights
        acceptance[places_in(words, listed.probes)] = (
            1 if listed.acceptance is None else listed.acceptance
        )
        return cls(words, weights, acceptance)

    def finish(self, rules: Rules, *, is_guessed: bool) -> WordList:
        """Leaves out the words that break the rules on distinct symbols."""
        is_secret = (self.weights > 0) & rules.without_words.secret_space.allows(self.words)
        is_probe = (self.acceptance > 0) & rules.without_words.probe_space.allows(self.words)
        acceptance = self.acceptance[is_probe] if is_guessed else None
        secrets, probes = self.words[is_secret], self.words[is_probe]
        return freeze(secrets, probes, self.weights[is_secret], acceptance)


def freeze(
    secrets: Codes, probes: Codes, weights: Chances, acceptance: Chances | None = None
) -> WordList:
    """With an `acceptance`, the list is a guessed dictionary."""
    kept = _ratios(weights) if acceptance is None else weights
    digest = hashlib.sha256(f"{secrets.shape}{probes.shape}".encode())
    for array in secrets, probes, kept, acceptance:
        if array is not None:
            array.flags.writeable = False
            digest.update(array.tobytes())
    return WordList(secrets, probes, kept, digest.hexdigest(), acceptance)


def bytes_held(words: WordList) -> int:
    """By a cache entry for the list."""
    arrays = words.secrets, words.probes, words.weights, words.acceptance
    return _ENTRY_BYTES + sum(array.nbytes for array in arrays if array is not None)


def first_true(flags: NDArray[np.bool_]) -> int | None:
    return int(flags.argmax()) if flags.any() else None


def _ratios(weights: Chances) -> Chances | None:
    """A known list's weights, of which only the ratios matter. None where all are alike."""
    if (weights == weights[:1]).all():
        return None
    if 1e-100 < weights.max() < 1e100:  # Sums must stay finite.
        return weights
    return np.asarray(np.maximum(weights / weights.max(), sys.float_info.min))
