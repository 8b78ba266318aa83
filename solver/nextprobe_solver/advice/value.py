"""Defines what every method hands back: a probe with the value of playing it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.objective import expected_score
from nextprobe_solver.base.codes import Array, Code
from nextprobe_solver.model.answers import Basis, Outlook
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool

_STRONGEST_FIRST = list(Basis)
_CERTAIN = Fraction(1)
_NEARLY_ONE = math.nextafter(1, 0)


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

    def as_estimate(self) -> "Value":
        """Withdraw the claims of a value that rests on something which may not be so."""
        return replace(self, basis=Basis.ESTIMATE, worst_case=None)

    def outlook(self) -> Outlook:
        """Round the figures. Neither rounding nor an estimate ever shows a win as certain."""
        chance = None if self.win_chance is None else float(self.win_chance)
        if chance == 1 and self.basis is Basis.ESTIMATE:
            chance = None
        elif chance == 1 and self.win_chance != 1:
            chance = _NEARLY_ONE
        score = None if self.score is None else float(self.score)
        return Outlook(self.basis, float(self.probes), score, chance, self.worst_case)


class Choice(NamedTuple):
    """A probe that a method offers. It has no value if the method could not work one out."""

    probe: Code
    value: Value | None
    rival: Code | None = None
    """This is the best candidate by the same measure, where that is known."""


def weakest(bases: Iterable[Basis]) -> Basis:
    """Give the basis that claims the least."""
    return max(bases, key=_STRONGEST_FIRST.index)


def score_key(value: Value | None) -> tuple[Fraction, ...]:
    """Give a sort key that is larger for the values that STRATEGY_BEST_SCORE prefers."""
    if value is None:
        return ()
    aim = value.win_chance if value.score is None else value.score
    return aim or Fraction(), -value.probes


def worst_case_key(value: Value | None) -> tuple[float | Fraction, ...]:
    """Give a sort key that is larger for the values that STRATEGY_FEWEST_WORST_CASE prefers."""
    if value is None:
        return ()
    is_sure = value.win_chance == 1 and value.worst_case
    return -(value.worst_case or 0) if is_sure else -math.inf, *score_key(value)


def comparable(one: Value, other: Value) -> tuple[Value, Value]:
    """Leave out of two values each figure that only one of them has."""
    if (one.score is None) != (other.score is None):
        one = replace(one, score=None)
        other = replace(other, score=None)
    if (one.win_chance is None) != (other.win_chance is None):
        one = replace(one, win_chance=None)
        other = replace(other, win_chance=None)
    return one, other


def value_of(endings: Array, notebook: Notebook, pool: CandidatePool, basis: Basis) -> Value | None:
    """Average the candidates' endings by their exact weights.

    There is no value if a strategy was not followed to the end of every game.
    """
    probes = endings["probes"].astype(np.int64)
    in_place = endings["in_place"]
    is_won = in_place == notebook.rules.length
    longest = int(probes[probes.argmax()])
    expected = pool.mean(probes)
    if np.count_nonzero(is_won) == len(is_won):
        return Value(
            basis, expected, expected_score(notebook, expected, _CERTAIN), _CERTAIN, longest
        )
    if longest != notebook.probes_left:
        return None
    chance = pool.mean(is_won)
    score = expected_score(notebook, expected, chance, pool.mean(in_place * ~is_won))
    return Value(basis, expected, score, chance, longest)


def as_estimates(choices: Iterable[Choice]) -> list[Choice]:
    """Withdraw the claims of a search that assumed too much, with its chances to win."""
    return [
        each._replace(value=each.value and replace(each.value.as_estimate(), win_chance=None))
        for each in choices
    ]
