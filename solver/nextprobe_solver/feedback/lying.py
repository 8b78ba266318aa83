"""Works out what a game may show when its feedback lies.

For false marks, `lies_about` is the specification, and `shown_for` does the same for many packed
feedbacks at once.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from nextprobe_solver.base.codes import Array, Code
from nextprobe_solver.feedback.marking import MarkingRule
from nextprobe_solver.feedback.value import UNKNOWN, Feedback

MAX_LIES = 1 << 22
"""At most this many pairs of true marks and a lie about them are worked out at once."""

ROWS_PER_WRONG_ROW = 3
"""The referees get one row in so many wrong while any may be, and advice expects as much.

A wrong row shows the feedback of another code, drawn at random.
"""


class Shown(NamedTuple):
    """The marks that lies can show for some true marks."""

    packed: Array
    """Each of them stands once, in order."""
    places: Array
    """[true marks, lie] is the index in `packed` of what that lie shows."""

    def sums(self, amounts: Array) -> Array:
        """Add up, for each of the shown marks, the amounts of the true marks that may show it."""
        return np.bincount(self.places.ravel(), amounts.repeat(self.places.shape[1]))


@dataclass(frozen=True)
class Liar:
    """A liar makes just `false_marks` marks false in each row that does not win."""

    rule: MarkingRule
    length: int
    false_marks: int

    @property
    def lie_count(self) -> int:
        """The number of ways to lie about one row."""
        return self._ways(self.length, self.false_marks)

    @property
    def feedback_count(self) -> int:
        """The number of rows of marks, which are packed as the numbers below it."""
        return int(self.rule.base**self.length)

    def ways_to_hide(self, shown: Feedback, seen: int) -> int:
        """Count the lies that show these marks, if so many of the known ones are false."""
        hidden = self.false_marks - seen
        return self._ways(self.rule.digits(shown).count(UNKNOWN), hidden) if hidden >= 0 else 0

    def may_show(self, true: Feedback, shown: Feedback) -> bool:
        """Say whether some lie about the true marks agrees with those shown, but for any `?`."""
        pairs = zip(self.rule.digits(true), self.rule.digits(shown), strict=True)
        return self.ways_to_hide(shown, sum(own not in (mark, UNKNOWN) for mark, own in pairs)) > 0

    def lies_about(self, probe: Code, feedback: Feedback) -> Iterator[Feedback]:
        """Give each feedback that may be shown in place of the true one."""
        for positions in combinations(range(self.length), self.false_marks):
            for steps in product(range(1, self.rule.base), repeat=self.false_marks):
                digits = list(self.rule.digits(feedback))
                for position, step in zip(positions, steps, strict=True):
                    digits[position] += step
                yield self._as_lie(probe, digits)

    def random_lie(self, probe: Code, feedback: Feedback, rng: np.random.Generator) -> Feedback:
        """Draw one of the lies about the feedback, each as likely as any other."""
        is_false = rng.permutation(self.length) < self.false_marks
        steps = is_false * rng.integers(1, self.rule.base, self.length)
        return self._as_lie(probe, (self.rule.digits(feedback) + steps).tolist())

    def packed_lies(self, packed: Array) -> Array:
        """Give a row for each of some packed true marks, which lists all the lies about them."""
        base = self.rule.base
        powers = base ** np.arange(self.length)
        marks = (packed[:, None] // powers % base)[:, :, None]
        changes = ((marks + np.arange(1, base)) % base - marks) * powers[:, None]
        positions = np.array(list(combinations(range(self.length), self.false_marks)), np.uint8)
        steps = np.array(list(product(range(base - 1), repeat=self.false_marks)), np.uint8)
        lies = np.zeros((len(packed), len(positions), len(steps)), np.int64) + packed[:, None, None]
        for position, step in zip(positions.T, steps.T, strict=True):
            lies += changes[:, position[:, None], step]
        return lies.reshape(len(packed), len(positions) * len(steps))

    def shown_for(self, packed: Array) -> Shown | None:
        """Find what lies can show for some packed true marks, or give None if they are too many."""
        if max(len(packed), 1) * self.lie_count > MAX_LIES:
            return None
        lies = self.packed_lies(packed)
        different, places = np.unique(lies, return_inverse=True)
        return Shown(different, places.reshape(lies.shape))

    def unpacked_lie(self, probe: Code, packed: int) -> Feedback:
        """Turn packed marks that a lie shows into feedback."""
        powers = reversed(range(self.length))
        return self._as_lie(probe, [packed // self.rule.base**power for power in powers])

    def _ways(self, positions: int, false: int) -> int:
        return int(math.comb(positions, false) * (self.rule.base - 1) ** false)

    def _as_lie(self, probe: Code, numbers: list[int]) -> Feedback:
        """Make marks of the numbers' last digits. A lie that looks like a win says it is none."""
        lie = self.rule.from_digits(number % self.rule.base for number in numbers)
        return replace(lie, won=False) if self.rule.looks_won(probe, lie) else lie
