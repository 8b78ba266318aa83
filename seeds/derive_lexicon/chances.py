"""The model that turns a word's signals into its three chances."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

Signals = Mapping[str, float]

# Log-odds of being in a small game's dictionary, as --fit printed them for nine such games.
WEIGHTS = {
    "level 10 or less": 0.16,
    "level 20 or less": 0.45,
    "level 35 or less": 0.51,
    "level 50 or less": 0.75,
    "level 60 or less": 1.94,
    "level 70 or less": 1.36,
    "level 80 or less": 1.50,
    "name": 0.15,
    "frequency as a name": 0.25,
    "variant spelling": -1.32,
    "-s": -3.63,
    "-ed": -1.82,
    "senses": 0.30,
    "tagged uses": 0.22,
    "concrete": 0.04,
    "t5 token": 0.04,
    "gpt2 token": 0.48,
    "bert token": 0.48,
    "t5 frequency": 0.69,
    "gpt2 frequency": 0.53,
    "bert frequency": 0.83,
    "mean frequency squared": -0.37,
    "capitalized t5 token": 0.29,
    "familiar": 1.08,
    "repeated letter": -0.18,
    "rare initial": 0.76,
}
NARROW_SIZE = 500
WIDE_SIZE = 2300

# The rest are estimates from how Wordle-like games are made, fitted to no list.
# Their secrets are the familiar words: nearly all base forms, and these shares of the others.
WIDE_BASE = 0.97
WIDE_FORMS = {"-s": 0.01, "-ed": 0.08, "name": 0.02, "variant spelling": 0.2}
# Their probes are a word-game dictionary, much like SCOWL up to level 80.
ACCEPTED_LEVELS = {35: 0.998, 60: 0.98, 70: 0.95, 80: 0.92}
ACCEPTED_RAREST = 0.3
ACCEPTED_NAME = 0.05

LEAST = 1e-6


class Chances(NamedTuple):
    narrow: float
    wide: float
    accepted: float


class Bars(NamedTuple):
    """The scores at which a word has an even chance."""

    narrow: float
    wide: float


def chances(signals: Signals, bars: Bars) -> Chances:
    found = narrow(signals, bars.narrow), wide(signals, bars.wide), accepted(signals)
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
        low, high = -20.0, 20.0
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
