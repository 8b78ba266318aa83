from collections import Counter, namedtuple
from dataclasses import dataclass
from enum import Enum, IntEnum
from types import SimpleNamespace

import numpy as np
import pytest

from nextprobe_server.testing.feedback_forms import WrongShapeError, read_returned
from nextprobe_solver import Feedback, InputError, Mark, Rules
from nextprobe_solver.feedback import FEEDBACK_RULES

COUNTS, IN_PLACE, MARKS, TOTAL = (Rules(4, tuple("ABCD"), kind) for kind in FEEDBACK_RULES)

Tile = IntEnum("Tile", "GREEN YELLOW GRAY")
Peg = Enum("Peg", "BLACK WHITE")


@dataclass
class Letter:
    letter: str
    status: Tile


@pytest.mark.parametrize(
    "value",
    [
        (1, 2),
        np.array([1, 2]),
        "1,2",
        "1A2B",
        "2 white, 1 black",
        "BWW",
        "wbw-",
        "black white white",
        ["black", "white", "white", None],
        [Peg.WHITE, Peg.WHITE, Peg.BLACK],
        ["present", "correct", "absent", "present"],
        {"whitePegs": 2, "blackPegs": 1},
        {"exact_matches": 1, "num_misplaced": 2, "correct": False},
        Counter(white=2, black=1),
        namedtuple("Score", "cows bulls")(2, 1),
        namedtuple("Score", "first second")(1, 2),
        SimpleNamespace(in_place=1, elsewhere=2),
        Feedback(1, 2),
    ],
    ids=repr,
)
def test_counts(value):
    assert read_returned(COUNTS, value) == Feedback(1, 2)


@pytest.mark.parametrize(
    ("value", "text"),
    [([], "0,0"), ("", "0,0"), (Counter(white=2), "0,2"), ((4, -3), "4,-3"), ("4,-3", "4,-3")],
)
def test_counts_of_nothing_and_below(value, text):
    assert str(read_returned(COUNTS, value)) == text


@pytest.mark.parametrize("value", [2, "2", (2,), {"correct": 2}, "BB"], ids=repr)
def test_in_place_only(value):
    assert read_returned(IN_PLACE, value) == Feedback(2)


@pytest.mark.parametrize(
    "value",
    [
        "GYBB",
        "gy--",
        "CPAA",
        "2100",
        "🟩🟨⬛⬛",
        "correct, present, absent, absent",
        [2, 1, 0, 0],
        np.array([2, 1, 0, 0], np.uint8),
        ["🟩", "🟨", "⬜️", "⬜️"],
        ["G", "Y", "_", "_"],
        ("Green", "Yellow", "Grey", "Grey"),
        [Tile.GREEN, Tile.YELLOW, Tile.GRAY, Tile.GRAY],
        [("a", "correct"), ("b", "present"), ("c", "absent"), ("d", "absent")],
        [{"letter": "a", "state": state} for state in ("hit", "near", "miss", "miss")],
        [Letter("a", Tile(number)) for number in (1, 2, 3, 3)],
        {"feedback": ["correct", "present", "absent", "absent"], "won": False},
        Feedback.from_marks(map(Mark, (2, 1, 0, 0))),
    ],
    ids=repr,
)
def test_marks(value):
    assert str(read_returned(MARKS, value)) == "GYBB"


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        (COUNTS, 12),
        (COUNTS, "2B"),
        (COUNTS, (1, 2, 1)),
        (COUNTS, {1, 2}),
        (COUNTS, (True, False)),
        (COUNTS, {"black": 1}),
        (COUNTS, {"correct_position": 1, "correct_color": 3}),
        (COUNTS, {"exact": 1, "correct": 3, "white": 2}),
        (MARKS, 63),
        (MARKS, [1, 0, -1, -1]),
        (MARKS, [True, False, False, False]),
        (MARKS, {"a": "correct", "b": "present", "c": "absent", "d": "absent"}),
        (MARKS, ["green", "orange", "gray", "gray"]),
    ],
)
def test_refuses_what_has_no_sure_reading(rules, value):
    with pytest.raises(InputError) as raised:
        read_returned(rules, value)
    assert not isinstance(raised.value, WrongShapeError)


@pytest.mark.parametrize("value", [None, "GYB", [2, 1, 0], ["G", "Y", None, None]])
def test_too_few_marks_are_wrong_and_not_ambiguous(value):
    with pytest.raises(WrongShapeError):
        read_returned(MARKS, value)
