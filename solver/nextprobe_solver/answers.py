"""What can be asked of the solver, and what it answers."""

from dataclasses import dataclass
from enum import StrEnum

from nextprobe_solver.game.rules import Code


class Engine(StrEnum):
    CP_SAT = "cp-sat"
    TABLE = "table"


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
    largest_part: Count
    entropy_bits: float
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
