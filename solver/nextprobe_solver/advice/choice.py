"""Defines what every way of choosing hands back: a probe with the exact value of playing it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from nextprobe_solver.base.codes import Array, Code
from nextprobe_solver.model.answers import Basis, Outlook
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool

_CERTAIN, _NEARLY_ONE = Fraction(1), math.nextafter(1, 0)


@dataclass(frozen=True)
class Value:
    """These are an `Outlook`'s figures as fractions, so that ties stay ties. None is unknown."""

    basis: Basis
    probes: Fraction
    score: Fraction | None = None
    win_chance: Fraction | None = None
    worst_case: int | None = None

    @staticmethod
    def mean(values: Sequence["Value"], weights: Sequence[int]) -> "Value":
        """Average the values of some parts. The result has the weakest basis among them."""

        def average(figures: list[Fraction | None]) -> Fraction | None:
            terms = [f * w for f, w in zip(figures, weights, strict=True) if f is not None]
            return sum(terms, Fraction()) / sum(weights) if len(terms) == len(figures) else None

        return Value(
            weakest(value.basis for value in values),
            average([value.probes for value in values]) or Fraction(),
            average([value.score for value in values]),
            average([value.win_chance for value in values]),
        )

    def outlook(self) -> Outlook:
        """Round the figures. A win that is not certain is never rounded up to one that is."""
        chance = None if self.win_chance is None else float(self.win_chance)
        chance = _NEARLY_ONE if chance == 1 and self.win_chance != 1 else chance
        score = None if self.score is None else float(self.score)
        return Outlook(self.basis, float(self.probes), score, chance, self.worst_case)


class Choice(NamedTuple):
    probe: Code
    value: Value | None
    rival: Code | None = None
    """This is the best candidate by the same measure, where that is known."""


def weakest(bases: Iterable[Basis]) -> Basis:
    return max(bases, key=list(Basis).index)


def score_key(value: Value | None) -> tuple[Fraction, ...]:
    """Return a sort key that is larger for the values that STRATEGY_BEST_SCORE prefers."""
    if value is None:
        return ()
    aim = value.win_chance if value.score is None else value.score
    return aim or Fraction(), -value.probes


def worst_case_key(value: Value | None) -> tuple[float | Fraction, ...]:
    """Return a sort key that is larger for the values that STRATEGY_FEWEST_WORST_CASE prefers."""
    if value is None:
        return ()
    is_sure = value.win_chance == 1 and value.worst_case
    return -(value.worst_case or 0) if is_sure else -math.inf, *score_key(value)


def value_of(endings: Array, notebook: Notebook, pool: CandidatePool, basis: Basis) -> Value | None:
    """Average the candidates' endings by their exact weights.

    There is no value if a strategy was not followed to the end of every game.
    """

    def mean(figures: Array) -> Fraction:
        if pool.weights is None:
            return Fraction(int(np.add.reduce(figures, dtype=np.int64)), len(figures))
        return Fraction(pool.exact_weights @ figures.astype(object), pool.exact_weights.sum())

    scoring, left, score = notebook.rules.scoring, notebook.probes_left, None
    probes, in_place = endings["probes"].astype(np.int64), endings["in_place"]
    is_won, longest = in_place == notebook.rules.length, int(probes[probes.argmax()])
    if np.count_nonzero(is_won) == len(is_won):
        expected = mean(probes)
        score = scoring.for_win(left - expected) if scoring and left is not None else None
        return Value(basis, expected, score, _CERTAIN, longest)
    if longest != left:
        return None
    if scoring and left is not None:
        score = mean(
            np.where(
                is_won, scoring.for_win(left - probes), scoring.for_loss(in_place.astype(np.int64))
            )
        )
    return Value(basis, mean(probes), score, mean(is_won.astype(np.int64)), longest)
