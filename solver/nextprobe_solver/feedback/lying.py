"""Works out what a game may show when its feedback lies.

For false marks, `lies_about` is the specification, and `shown_for` does the same for many packed
feedbacks at once.
"""

import math
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from nextprobe_solver.base.codes import Array
from nextprobe_solver.feedback.value import Feedback, Mark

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


def lie_count(length: int, false_marks: int) -> int:
    """Count the ways to lie about one row."""
    return math.comb(length, false_marks) << false_marks


def lies_about(feedback: Feedback, false_marks: int) -> Iterator[Feedback]:
    """Give each feedback that may be shown in place of the true one."""
    for positions in combinations(range(len(feedback.marks)), false_marks):
        for steps in product((1, 2), repeat=false_marks):
            marks = list(map(int, feedback.marks))
            for position, step in zip(positions, steps, strict=True):
                marks[position] += step
            yield _as_lie(marks)


def random_lie(feedback: Feedback, false_marks: int, rng: np.random.Generator) -> Feedback:
    """Draw one of the lies about the feedback, each as likely as any other."""
    length = len(feedback.marks)
    is_false = rng.permutation(length) < false_marks
    steps = is_false * rng.integers(1, 3, length)
    return _as_lie((feedback.marks + steps).tolist())


def packed_lies(packed: Array, length: int, false_marks: int) -> Array:
    """Give a row for each of some packed true marks, which lists all the lies about them."""
    powers = 3 ** np.arange(length)
    marks = (packed[:, None] // powers % 3)[:, :, None]
    changes = ((marks + np.array([1, 2])) % 3 - marks) * powers[:, None]
    positions = np.array(list(combinations(range(length), false_marks)), np.uint8)
    steps = np.array(list(product((0, 1), repeat=false_marks)), np.uint8)
    lies = np.zeros((len(packed), len(positions), len(steps)), np.int64) + packed[:, None, None]
    for position, step in zip(positions.T, steps.T, strict=True):
        lies += changes[:, position[:, None], step]
    return lies.reshape(len(packed), len(positions) * len(steps))


def shown_for(packed: Array, length: int, false_marks: int) -> Shown | None:
    """Find what lies can show for some packed true marks, or give None if they are too many."""
    if max(len(packed), 1) * lie_count(length, false_marks) > MAX_LIES:
        return None
    lies = packed_lies(packed, length, false_marks)
    different, places = np.unique(lies, return_inverse=True)
    return Shown(different, places.reshape(lies.shape))


def unpacked_lie(packed: int, length: int) -> Feedback:
    """Turn packed marks that a lie shows into feedback."""
    return _as_lie([packed // 3**power for power in reversed(range(length))])


def _as_lie(numbers: list[int]) -> Feedback:
    """Make marks of the numbers, modulo 3. A lie that looks like a win says that it is none."""
    marks = tuple(Mark(number % 3) for number in numbers)
    in_place = marks.count(Mark.CORRECT)
    return Feedback(in_place, marks=marks, won=False if in_place == len(marks) else None)
