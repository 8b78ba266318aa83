"""Holds the thresholds of building and proving a book, as frozen values."""

from dataclasses import dataclass

from nextprobe_solver.advice.params import SECOND


@dataclass(frozen=True)
class BookParams:
    """How much a build searches, and how a proof is cut into rounds and jobs."""

    finalists: int = 3
    """So many of the openings that were drafted are searched at the full width."""
    proof_work: int = SECOND // 5
    """After its pass at the width, a build's job gets this much more work to try for a proof."""
    max_openings_by_parts: int = 64
    """With up to this many openings, each part is a job of a proof. With more, each opening is."""
    gap_divisor: int = 3
    """A round of a proof closes the gap between the bound and the book's cost, divided by this."""
    last_gap_divisor: int = 200
    """A round closes the whole gap once that is less than the book's cost divided by this."""
    memo_slots: int = 1 << 21
    """The memo of a proof's job grows to this size, which is a power of two."""


DEFAULT_BOOK_PARAMS = BookParams()
