"""The questions that every engine answers about the secrets of one game."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from nextprobe_solver.base.codes import Code, Codes, as_code
from nextprobe_solver.engines.claims import Claim
from nextprobe_solver.feedback.faults import Variant
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.model.clues import Clue, Row
from nextprobe_solver.model.pool import CandidatePool


class Found(NamedTuple):
    codes: list[Code]
    is_complete: bool
    """Whether it is proved that there is no other code, or under an objective no better one."""


class Trial(NamedTuple):
    holds: bool | None
    """Whether some secret passes all the clues. It is None if the budget ran out first."""
    core: Sequence[int] = ()
    """If no secret does, these are the indices of some clues that no secret passes either."""


class Feedbacks(NamedTuple):
    found: tuple[Feedback, ...]
    is_complete: bool


class Refuted(NamedTuple):
    claims: set[Claim]
    is_complete: bool
    """Whether some candidate bears out each of the other claims."""


class CandidateEngine(Protocol):
    """Answers questions about the secrets that pass some clues.

    When its budget or its stop ends the work, an engine says that its answer is incomplete.
    """

    @property
    def seconds_spent(self) -> float:
        """Its work on `some` so far, counted and not timed, as seconds of one core."""

    def candidates(self, clues: Sequence[Clue]) -> CandidatePool:
        """Find all the secrets that pass the clues or, if they are too many, some of them."""

    def page(self, clues: Sequence[Clue], after: Code | None, count: int) -> Found:
        """Find up to so many candidates that follow `after`, in order and with no gap."""

    def some(self, clues: Sequence[Clue], count: int) -> Found:
        """Find up to so many candidates, whichever come soonest."""

    def trial(self, clues: Sequence[Clue]) -> Trial:
        """Find whether the clues can all hold and, if not, which are to blame."""

    def feedbacks(self, clues: Sequence[Clue], probe: Code, most: int) -> Feedbacks:
        """Find up to `most` of the feedbacks that the candidates give the probe, in order."""

    def explains(
        self, rows: Sequence[Row], variant: Variant, clues: Sequence[Clue] = ()
    ) -> bool | None:
        """Say whether the faulty variant gives the rows for a secret that passes the clues."""

    def refute(self, clues: Sequence[Clue], known: Codes) -> Refuted:
        """Find the claims that no candidate bears out, as far as that can be proved.

        `known` holds any candidates that the caller has already, which may save work.
        """


def page_of(pool: CandidatePool, after: Code | None, count: int) -> Found:
    """Give up to so many of the pool's codes that follow `after`."""
    start = bisect_right(pool.codes, after, key=as_code) if after else 0
    codes = list(map(tuple, pool.codes[start : start + count].tolist()))
    return Found(codes, pool.is_complete and start + count >= len(pool))
