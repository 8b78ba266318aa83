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
            warnings = [each for each in outcome.warnings if "it has no rows" not in each]
            assert [case.warning in each for each in warnings] == [True] * bool(case.warning), front
