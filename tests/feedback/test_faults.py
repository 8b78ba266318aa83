import itertools

import pytest

from nextprobe_solver import Fault, FeedbackKind, compute_feedback
from nextprobe_solver.feedback.faults import describe
from support.random_games import faulty_feedbacks

COUNTS, MARKS = FeedbackKind.COUNTS, FeedbackKind.MARKS


@pytest.mark.parametrize(
    ("fault", "kind", "secret", "probe", "answers"),
    [
        (Fault.DUPLICATES_OVERCOUNTED, COUNTS, "1234", "1122", "1,3 1,2 1,1 1,1"),
        (Fault.DUPLICATES_OVERCOUNTED, COUNTS, "1122", "1234", "1,1 1,1 1,3 1,2"),
        (Fault.DUPLICATES_OVERCOUNTED, MARKS, "ELDER", "ERROR", "GYYBG GBBBG"),
        (Fault.PRESENT_BEFORE_CORRECT, MARKS, "WEDGE", "DODGE", "YBGGG YBBGG"),
        (Fault.PRESENT_BEFORE_CORRECT, COUNTS, "WEDGE", "DODGE", "3,1 2,1"),
        (Fault.COUNTS_SWAPPED, COUNTS, "RRGB", "RGRR", "2,1"),
        (Fault.ELSEWHERE_INCLUDES_IN_PLACE, COUNTS, "RRGB", "RGRR", "1,3"),
        (Fault.PRESENT_ON_LAST_COPY, MARKS, "ABIDE", "SPEED", "BBBYY"),
        (Fault.SYMBOL_COUNTED_ONCE, MARKS, "ERASE", "SPEED", "YBYBB YBYBB"),
        (Fault.SYMBOL_COUNTED_ONCE, COUNTS, "1112", "1121", "2,0 2,0 2,1 2,2"),
        (Fault.SYMBOL_COUNTED_ONCE, COUNTS, "1111", "1111", "4,-3 4,0 4,0 4,0"),
        (Fault.COUNTS_SWAPPED, MARKS, "RRGB", "RGRR", ""),
        (Fault.DUPLICATES_OVERCOUNTED, FeedbackKind.IN_PLACE_ONLY, "RRGB", "RGRR", ""),
    ],
)
def test_what_each_variant_answers(fault, kind, secret, probe, answers):
    given = faulty_feedbacks(fault, kind, tuple(secret.encode()), tuple(probe.encode()))
    assert list(map(str, given)) == answers.split()


@pytest.mark.parametrize("fault", [Fault.DUPLICATES_OVERCOUNTED, Fault.PRESENT_BEFORE_CORRECT])
@pytest.mark.parametrize("kind", [COUNTS, MARKS])
def test_faults_of_duplicates_hide_where_nothing_repeats(fault, kind):
    for secret, probe in itertools.product(itertools.permutations(range(4), 3), repeat=2):
        true = compute_feedback(kind, secret, probe)
        assert set(faulty_feedbacks(fault, kind, secret, probe)) == {true}


def test_each_fault_has_a_sentence_of_its_own():
    assert len({describe(fault) for fault in Fault}) == len(Fault)
