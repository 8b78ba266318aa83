import random
from collections import Counter

import pytest

from nextprobe_solver import Feedback, FeedbackKind, compute_feedback
from nextprobe_solver.formats.notation import read_code


@pytest.mark.parametrize(
    ("name", "secret", "probe", "expected"),
    [
        ("mastermind", "1234", "1122", "1,1"),
        ("codebreaker", "RRGB", "RGRR", "1,2"),
        ("wordle", "WEDGE", "DODGE", "BBGGG"),
        ("wordle", "ELDER", "ERROR", "GBBBG"),
        ("wordle", "THOSE", "GEESE", "BBBGG"),
        ("wordle", "ABIDE", "SPEED", "BBYBY"),
    ],
)
def test_each_copy_of_a_symbol_counts_once(catalog, name, secret, probe, expected):
    game = catalog.game(name, words_optional=True)
    codes = read_code(game, secret), read_code(game, probe)
    assert str(compute_feedback(game.rules.feedback_kind, *codes)) == expected


def test_counts_agree_with_the_multiset_formula():
    rng = random.Random(1)
    for _ in range(500):
        secret, probe = (tuple(rng.choices(range(4), k=5)) for _ in range(2))
        in_place = sum(a == b for a, b in zip(secret, probe, strict=True))
        common = (Counter(secret) & Counter(probe)).total()
        counts = compute_feedback(FeedbackKind.COUNTS, secret, probe)
        assert counts == Feedback(in_place, common - in_place)
        assert compute_feedback(FeedbackKind.IN_PLACE_ONLY, secret, probe) == Feedback(in_place)
