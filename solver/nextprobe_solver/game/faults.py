"""The known wrong ways of giving feedback."""

from enum import StrEnum


class Fault(StrEnum):
    DUPLICATES_OVERCOUNTED = "duplicates-overcounted"
    PRESENT_BEFORE_CORRECT = "present-before-correct"
    COUNTS_SWAPPED = "counts-swapped"
    ELSEWHERE_INCLUDES_IN_PLACE = "elsewhere-includes-in-place"
