"""The rules of a game, as frozen values that are valid by the time anything reads them."""

import math
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

Code = tuple[int, ...]
"""A secret or a probe: one symbol per position."""

Codes = NDArray[np.uint8]
"""Many codes, one per row."""


class FeedbackKind(StrEnum):
    COUNTS = "counts"
    IN_PLACE_ONLY = "in-place-only"
    MARKS = "marks"


class ProbeRule(StrEnum):
    ANY = "any"
    REUSE_HINTS = "reuse-hints"
    CONSISTENT = "consistent"


class Dictionary(StrEnum):
    """What to assume of a game that keeps its words to itself."""

    NARROW = "narrow"
    """A few hundred common words are both the secrets and the only probes."""
    WIDE = "wide"
    """The secrets are fairly common words, and most words are probes."""


@dataclass(frozen=True)
class Scoring:
    last_probe_points: int
    points_per_spare_probe: int
    loss_points_per_in_place: int = 0


@dataclass(frozen=True)
class WordList:
    """The words of a game. Two lists are equal when their contents are.

    `secrets` and `probes` are read-only, sorted and free of repeats, and each obeys its own rule
    on distinct symbols. `probes` holds every secret that may be played: all of them, unless only
    the probes must have distinct symbols. `weights` go with `secrets`; None means all alike.

    Under a guessed dictionary, `weights` are each word's chance of being among the game's secrets,
    and `acceptance` is each probe's chance of being taken. A known list has no `acceptance`.
    """

    secrets: Codes = field(compare=False, repr=False)
    probes: Codes = field(compare=False, repr=False)
    weights: NDArray[np.float64] | None = field(compare=False, repr=False)
    digest: str
    acceptance: NDArray[np.float64] | None = field(default=None, compare=False, repr=False)

    @property
    def is_guessed(self) -> bool:
        return self.acceptance is not None


@dataclass(frozen=True)
class Rules:
    """`max_probes` is 0 for no limit, and `words` is None where any string of symbols is a code."""

    length: int
    alphabet: tuple[str, ...]
    feedback_kind: FeedbackKind = FeedbackKind.COUNTS
    distinct_secret_symbols: bool = False
    distinct_probe_symbols: bool = False
    probe_rule: ProbeRule = ProbeRule.ANY
    max_probes: int = 0
    scoring: Scoring | None = None
    words: WordList | None = None

    @property
    def alphabet_size(self) -> int:
        return len(self.alphabet)

    @property
    def pays_for_losses(self) -> bool:
        return self.scoring is not None and self.scoring.loss_points_per_in_place > 0

    @property
    def secret_count(self) -> int:
        if self.words:
            return len(self.words.secrets)
        if self.distinct_secret_symbols:
            return math.perm(self.alphabet_size, self.length)
        return int(self.alphabet_size**self.length)
