"""One table of word files and languages, through every front."""

import pytest

from support.fronts import FRONTS
from support.word_cases import WORD_CASES


@pytest.mark.parametrize("case", WORD_CASES.values(), ids=WORD_CASES)
def test_every_front_reads_a_word_file_alike(fronts, case):
    for front in FRONTS:
        outcome = fronts.candidates(front, case.game, case.rules, case.rows)
        if case.error:
            assert case.error in (outcome.error or ""), front
        else:
            assert outcome.candidates == list(case.candidates), (front, outcome)
            assert len(outcome.warnings) == bool(case.warning), (front, outcome)
            assert case.warning in "".join(outcome.warnings), front
