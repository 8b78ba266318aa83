"""What can be asked of the solver, and what it answers."""

from dataclasses import dataclass
from enum import StrEnum

from nextprobe_solver.base.codes import Code
from nextprobe_solver.feedback.faults import Fault
from nextprobe_solver.feedback.value import Feedback


class Engine(StrEnum):
    CP_SAT = "cp-sat"
    TABLE = "table"
    SAMPLE = "sample"


class Strategy(StrEnum):
    BEST_SCORE = "best-score"
    FEWEST_WORST_CASE = "fewest-worst-case"
    KNUTH = "knuth"
    ENTROPY = "entropy"
    MOST_PARTS = "most-parts"
    EXPECTED_SIZE = "expected-size"


class Effort(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    PROVE = "prove"


class NotebookState(StrEnum):
    CONTRADICTORY = "contradictory"
    SOLVED = "solved"
    UNDECIDED = "undecided"
    OUT_OF_PROBES = "out-of-probes"
    NOT_IN_WORD_LIST = "not-in-word-list"
    OPEN = "open"


class Precision(StrEnum):
    EXACT = "exact"
    ESTIMATE = "estimate"
    AT_LEAST = "at-least"


class Basis(StrEnum):
    OPTIMAL = "optimal"
    ACHIEVABLE = "achievable"
    ESTIMATE = "estimate"


class Verdict(StrEnum):
    VALID = "valid"
    INVALID = "invalid"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Count:
    value: float
    precision: Precision = Precision.EXACT


@dataclass(frozen=True)
class Status:
    """The part that every answer about a notebook has."""

    state: NotebookState
    message: str
    warnings: tuple[str, ...] = ()
    cut_short: bool = False


@dataclass(frozen=True)
class CandidatePage:
    """`has_more` means that candidates may follow the last one listed."""

    status: Status
    candidates: tuple[Code, ...]
    candidate_count: Count
    has_more: bool
    engine: Engine


@dataclass(frozen=True)
class Outlook:
    """How the game goes on from a probe, that probe included. None means not computed."""

    basis: Basis
    expected_probes: float
    expected_score: float | None = None
    win_chance: float | None = None
    worst_case_probes: int | None = None


@dataclass(frozen=True)
class Suggestion:
    probe: Code
    is_candidate: bool
    outlook: Outlook | None
    largest_part: Count | None
    entropy_bits: float | None
    """Both are None where the candidates that are known cannot measure them."""
    reason: str
    acceptance_chance: float | None = None
    """That the game knows the word. None in a game without words."""


@dataclass(frozen=True)
class Advice:
    status: Status
    suggestions: tuple[Suggestion, ...]
    candidate_count: Count
    proven_optimal: bool
    engine: Engine


@dataclass(frozen=True)
class Repair:
    """Every feedback that, in place of this row's, would let some secret fit. Rows count from 1."""

    row: int
    feedbacks: tuple[Feedback, ...]


@dataclass(frozen=True)
class Mismatch:
    row: int
    expected: Feedback


@dataclass(frozen=True)
class Check:
    """`witness` is a candidate, and `unique` whether it is the only one: None if unknown."""

    status: Status
    verdict: Verdict
    witness: Code | None = None
    unique: bool | None = None
    conflict_rows: tuple[int, ...] = ()
    repairs: tuple[Repair, ...] = ()
    mismatches: tuple[Mismatch, ...] = ()
    suspected_faults: tuple[Fault, ...] = ()


@dataclass(frozen=True)
class Possibility:
    """`chance` is None where the candidates could be neither listed nor sampled."""

    symbol: int
    chance: float | None


@dataclass(frozen=True)
class Occurrences:
    symbol: int
    min_count: int
    max_count: int


@dataclass(frozen=True)
class Facts:
    """Only what is proven impossible is left out of `positions`, which has one entry for each."""

    status: Status
    positions: tuple[tuple[Possibility, ...], ...]
    symbols: tuple[Occurrences, ...]
    candidate_count: Count


@dataclass(frozen=True)
class Grade:
    """A probe beside the best, which it is if none was better. `regret` is in probes."""

    best_probe: Code
    basis: Basis
    regret: float
    win_chance_lost: float | None = None


@dataclass(frozen=True)
class RowReview:
    """None means not computed. Luck is `bits_gained` less `bits_expected`.

    A probe that the rules forbid has no `grade`, and `problem` says why they do.
    """

    was_candidate: bool
    candidates_before: Count | None = None
    candidates_after: Count | None = None
    bits_expected: float | None = None
    bits_gained: float | None = None
    grade: Grade | None = None
    legal: bool | None = None
    """None where a guessed dictionary cannot tell."""
    problem: str = ""
    best_probe: Code | None = None
    """That of the grade or, for an illegal probe, the best legal one."""


@dataclass(frozen=True)
class Review:
    """`rows` has one entry for each of the notebook's."""

    status: Status
    rows: tuple[RowReview, ...]
