"""The options of a question to the solver, and the parts of its answers."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from nextprobe_solver.base.codes import Code
from nextprobe_solver.feedback.faults import Fault
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.model.notebook import Notebook


class Engine(StrEnum):
    """An engine finds candidates, by a constraint model, a table of all secrets or sampling."""

    CP_SAT = "cp-sat"
    TABLE = "table"
    SAMPLE = "sample"


class Strategy(StrEnum):
    """A strategy ranks probes. The first two search the rest of the game, the others one step."""

    BEST_SCORE = "best-score"
    FEWEST_WORST_CASE = "fewest-worst-case"
    KNUTH = "knuth"
    ENTROPY = "entropy"
    MOST_PARTS = "most-parts"
    EXPECTED_SIZE = "expected-size"


class Effort(StrEnum):
    """The effort sets how much work an answer may take."""

    QUICK = "quick"
    NORMAL = "normal"
    PROVE = "prove"


class Order(StrEnum):
    """Candidates are listed by their symbols, or by falling chance and then by their symbols."""

    LEXICOGRAPHIC = "lexicographic"
    LIKELIEST = "likeliest"


class NotebookState(StrEnum):
    """The state says where a game stands. A notebook has the first of these that applies."""

    CONTRADICTORY = "contradictory"
    SOLVED = "solved"
    UNDECIDED = "undecided"
    OUT_OF_PROBES = "out-of-probes"
    NOT_IN_WORD_LIST = "not-in-word-list"
    OPEN = "open"


class Precision(StrEnum):
    """The precision says whether a count is exact, an estimate or a lower bound."""

    EXACT = "exact"
    ESTIMATE = "estimate"
    AT_LEAST = "at-least"


class Basis(StrEnum):
    """The basis says whether figures are of the best play, of one way to play, or estimates."""

    OPTIMAL = "optimal"
    ACHIEVABLE = "achievable"
    ESTIMATE = "estimate"


class Verdict(StrEnum):
    """The verdict says whether a notebook can be right, or that the search could not tell."""

    VALID = "valid"
    INVALID = "invalid"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Count:
    """A number of codes. It is a float because it can exceed any 64-bit integer."""

    value: float
    precision: Precision = Precision.EXACT


@dataclass(frozen=True)
class Status:
    """The state of a notebook, which every answer has. `cut_short` says that a stop ended it."""

    state: NotebookState
    message: str
    warnings: tuple[str, ...] = ()
    cut_short: bool = False


@dataclass(frozen=True)
class CandidatePage:
    """One page of candidates. `has_more` means that others may follow the last one."""

    status: Status
    candidates: tuple[Code, ...]
    candidate_count: Count
    has_more: bool
    engine: Engine
    chances: tuple[float, ...] = ()
    """Each candidate has one under `Order.LIKELIEST`, unless the count is only a lower bound."""
    plausible_count: int | None = None
    """Under a guessed dictionary, so many of the candidates are plausible secrets."""


@dataclass(frozen=True)
class Outlook:
    """A forecast of the game from a probe on, counting that probe. None is not computed."""

    basis: Basis
    expected_probes: float
    expected_score: float | None = None
    win_chance: float | None = None
    worst_case_probes: int | None = None


@dataclass(frozen=True)
class Part:
    """The candidates that would give a probe one feedback, as a count.

    `board` counts from 1, and is 0 in a game of one board.
    """

    feedback: Feedback
    count: Count
    board: int = 0
    chance: float | None = None
    """This is the chance of the feedback, unless the count is only a lower bound."""
    plausible_count: int | None = None


@dataclass(frozen=True)
class Suggestion:
    """A suggestion is a probe to play, with what to expect of it.

    `largest_part` and `entropy_bits` are None if the known candidates are too few to measure them.
    `acceptance_chance` is the chance that the game knows the word, or None in a game without words.
    """

    probe: Code
    is_candidate: bool
    outlook: Outlook | None
    largest_part: Count | None
    entropy_bits: float | None
    reason: str
    acceptance_chance: float | None = None
    parts: tuple[Part, ...] = ()
    most_plausible_left: int | None = None
    """Under a guessed dictionary, its feedback leaves at most so many on any one board."""


@dataclass(frozen=True)
class BoardState:
    """The state of one board of several, and the number of its candidates."""

    state: NotebookState
    candidate_count: Count
    plausible_count: int | None = None


@dataclass(frozen=True)
class Advice:
    """Advice lists the suggested probes, best first. A game of one board has no `boards`."""

    status: Status
    suggestions: tuple[Suggestion, ...]
    candidate_count: Count
    proven_optimal: bool
    engine: Engine
    boards: tuple[BoardState, ...] = ()
    plausible_count: int | None = None
    """Under a guessed dictionary, so many of the candidates are plausible secrets."""


@dataclass(frozen=True)
class Repair:
    """A repair lists the feedbacks for one row, numbered from 1, that would let some secret fit."""

    row: int
    feedbacks: tuple[Feedback, ...]


@dataclass(frozen=True)
class Mismatch:
    """A row, numbered from 1, and the feedback that the given secret would have given it."""

    row: int
    expected: Feedback


@dataclass(frozen=True)
class Check:
    """A check says whether a notebook can be right, and what is wrong if it cannot.

    `witness` is a candidate, and `unique` says whether it is the only one, or is None if unknown.
    """

    status: Status
    verdict: Verdict
    witness: Code | None = None
    unique: bool | None = None
    conflict_rows: tuple[int, ...] = ()
    repairs: tuple[Repair, ...] = ()
    mismatches: tuple[Mismatch, ...] = ()
    suspected_faults: tuple[Fault, ...] = ()
    conflict_constraints: tuple[int, ...] = ()
    board: int = 0
    """In a game of several boards, the fields above are about this one, or none if it is 0."""
    conflict_possible_secrets: bool = False


@dataclass(frozen=True)
class Possibility:
    """A symbol that a position may hold. `chance` is None if no candidates were found."""

    symbol: int
    chance: float | None


@dataclass(frozen=True)
class Occurrences:
    """The fewest and the most times that the secret can hold a symbol."""

    symbol: int
    min_count: int
    max_count: int


class Cell(NamedTuple):
    """A cell is a symbol in a position. In a step, the position counts from 1."""

    position: int
    symbol: int


@dataclass(frozen=True)
class Step:
    """A step says what some rows and constraints, by number, rule out after earlier steps."""

    rows: tuple[int, ...]
    constraints: tuple[int, ...]
    ruled_out: tuple[Cell, ...]
    reason: str
    uses_possible_secrets: bool = False


@dataclass(frozen=True)
class ExportedModel:
    """A serialized `CpModelProto`, and the index of the variable for each position's symbol."""

    model: bytes
    position_variables: tuple[int, ...]
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Puzzle:
    """A notebook with one candidate. Its difficulty is the size of its largest step."""

    notebook: Notebook
    secret: Code
    difficulty: int


@dataclass(frozen=True)
class PuzzleSet:
    """The puzzles that were made. A warning says if they are fewer than were asked for."""

    puzzles: tuple[Puzzle, ...]
    warnings: tuple[str, ...] = ()
    cut_short: bool = False


@dataclass(frozen=True)
class Facts:
    """Facts give each position's possible symbols, leaving out only those proven impossible."""

    status: Status
    positions: tuple[tuple[Possibility, ...], ...]
    symbols: tuple[Occurrences, ...]
    candidate_count: Count
    steps: tuple[Step, ...] = ()


RowPair = tuple[Code | None, Feedback | list[Feedback | None] | None]
"""This is a probe and its feedback, or each board's feedback with None for one that is solved."""


@dataclass(frozen=True)
class Reading:
    """The rows that were read from input. A probe or a feedback that was not given is None."""

    rows: tuple[RowPair, ...]
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Play:
    """The state of a refereed game. `problem` says why the last probe was refused, if it was.

    `secrets` and `score` are given once the game is over or given up.
    """

    status: Status
    notebook: Notebook
    problem: str = ""
    secrets: tuple[Code, ...] = ()
    score: int | None = None

    @property
    def rejected_words(self) -> tuple[str, ...]:
        """The words that the dictionary refused."""
        codes = () if self.notebook.rejected is None else self.notebook.rejected.tolist()
        return tuple(map(self.notebook.game.text, codes))
