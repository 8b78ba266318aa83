"""The marks that a game may show when it makes exactly some number of them false."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

import numpy as np

from nextprobe_solver.feedback.value import Feedback, Mark


def changes_of(length: int, false_marks: int) -> Iterator[list[int]]:
    """Give every lie, as what it adds to each mark, modulo 3."""
    for positions in combinations(range(length), false_marks):
        for steps in product((1, 2), repeat=false_marks):
            changed = dict(zip(positions, steps, strict=True))
            yield [changed.get(position, 0) for position in range(length)]


def falsified(feedback: Feedback, change: Sequence[int]) -> Feedback:
    """A lie can look like a win, and then it has to say that it is none."""
    marks = [Mark((mark + step) % 3) for mark, step in zip(feedback.marks, change, strict=True)]
    in_place = marks.count(Mark.CORRECT)
    return Feedback(in_place, marks=tuple(marks), won=False if in_place == len(marks) else None)


def random_lie(feedback: Feedback, false_marks: int, rng: np.random.Generator) -> Feedback:
    length = len(feedback.marks)
    is_false = rng.permutation(length) < false_marks
    return falsified(feedback, (is_false * rng.integers(1, 3, length)).tolist())
