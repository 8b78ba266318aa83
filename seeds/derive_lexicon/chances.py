"""The model that turns a word's signals into its three chances."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

Signals = Mapping[str, float]

# Log-odds of being in a small game's dictionary, as --fit printed them for thirteen such lists.
WEIGHTS = {
    "level 10 or less": 0.11,
    "level 20 or less": 0.32,
    "level 35 or less": 0.79,
    "level 50 or less": 0.92,
    "level 60 or less": 2.25,
    "level 70 or less": 1.40,
    "level 80 or less": 1.55,
    "name": 0.27,
    "frequency as a name": 0.62,
    "variant spelling": -1.74,
    "-s": -3.48,
    "-ed": -1.70,
    "senses": 0.17,
    "tagged uses": 0.14,
    "concrete": 0.14,
    "t5 token": 0.19,
    "gpt2 token": 0.43,
    "bert token": 0.49,
    "t5 frequency": 0.39,
    "gpt2 frequency": 0.33,
    "bert frequency": 0.53,
    "mean frequency squared": -0.24,
    "capitalized t5 token": 0.23,
    "familiar": 1.24,
    "repeated letter": -0.13,
    "rare initial": 0.51,
}
NARROW_SIZE = 500
WIDE_SIZE = 2300

# The rest are estimates from how Wordle-like games are made, fitted to no list.
# Their secrets are the familiar words: nearly all base forms, and these shares of the others.
WIDE_BASE = 0.97
WIDE_FORMS = {"-s": 0.01, "-ed": 0.08, "name": 0.02, "variant spelling": 0.2}
WIDE_OFFENSIVE = 0.2
# Their probes are a word-game dictionary, much like SCOWL up to level 80.
ACCEPTED_LEVELS = {35: 0.998, 60: 0.98, 70: 0.95, 80: 0.92}
ACCEPTED_RAREST = 0.3
ACCEPTED_NAME = 0.05
# Where SCOWL lists a word and the word game does not, its chance is this share of the above.
UNCONFIRMED = 0.2

LEAST = 1e-6


class Chances(NamedTuple):
    narrow: float
    wide: float
    accepted: float


class Bars(NamedTuple):
    """The scores at which a word has an even chance."""

    narrow: float
    wide: float


def chances(signals: Signals, bars: Bars, *, is_confirmed: bool, is_offensive: bool) -> Chances:
    taken = 1 if is_confirmed else UNCONFIRMED
    hidden = taken * (WIDE_OFFENSIVE if is_offensive else 1)
    found = (
        narrow(signals, bars.narrow),
        hidden * wide(signals, bars.wide),
        taken * accepted(signals),
    )
    return Chances(*(max(chance, LEAST) for chance in found))


def narrow(signals: Signals, bar: float) -> float:
    return logistic(score(signals) - bar)


def wide(signals: Signals, bar: float) -> float:
    familiar = logistic(score({**signals, **dict.fromkeys(WIDE_FORMS, 0)}) - bar)
    kept = math.prod(share for form, share in WIDE_FORMS.items() if signals[form])
    return familiar * WIDE_BASE * kept * accepted(signals)


def accepted(signals: Signals) -> float:
    for level, share in ACCEPTED_LEVELS.items():
        if signals[f"level {level} or less"]:
            return share
    return ACCEPTED_NAME if signals["name"] else ACCEPTED_RAREST


def bars_for(lexicon: Mapping[str, Signals]) -> Bars:
    """The bars at which these words' chances sum to the sizes of the two kinds of game."""

    def bar(chance: Callable[[Signals, float], float], size: int) -> float:
        low = -20.0
        high = 20.0
        while high - low > 1e-3:
            middle = (low + high) / 2
            too_many = sum(chance(signals, middle) for signals in lexicon.values()) > size
            low, high = (middle, high) if too_many else (low, middle)
        return low

    return Bars(bar(narrow, NARROW_SIZE), bar(wide, WIDE_SIZE))


def score(signals: Signals) -> float:
    return sum(WEIGHTS[name] * value for name, value in signals.items())


def logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
