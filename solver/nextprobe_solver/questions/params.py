"""Holds the thresholds of the questions, and gathers all those of one `Solver`."""

from dataclasses import dataclass

from nextprobe_solver.advice.params import DEFAULT_PARAMS, AdviceParams


@dataclass(frozen=True)
class ReviewParams:
    """How much work a review may take."""

    rows_in_full: int = 12
    """More rows share the budget of this many. Proofs share the budget of one."""
    few_candidates: int = 2_048
    """A row with more candidates is heavy, as is any row that is sampled or rolled out."""
    heavy_row_symbols: int = 256
    """Where a heavy row is sampled, it counts once for so many positions times symbols."""
    max_heavy_rows: int = 48
    """Figures end once so many have been counted."""


@dataclass(frozen=True)
class Params:
    """Every threshold of a `Solver`. A test gives it others, to send tiny games down every path."""

    advice: AdviceParams = DEFAULT_PARAMS
    review: ReviewParams = ReviewParams()
    max_parts: int = 20_000
    """One answer lists at most this many parts, over all its suggestions."""
