"""nextprobe as a library. The names here are its whole public surface."""

from nextprobe_solver.base.errors import InputError, PreconditionError, UnknownGameError
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines.cpsat.public import NotebookModel
from nextprobe_solver.feedback import FeedbackKind, compute_feedback
from nextprobe_solver.feedback.faults import Fault
from nextprobe_solver.feedback.value import Feedback, Mark
from nextprobe_solver.formats.catalog import Catalog
from nextprobe_solver.model.answers import (
    Advice,
    Basis,
    BoardState,
    CandidatePage,
    Cell,
    Check,
    Count,
    Effort,
    Engine,
    ExportedModel,
    Facts,
    Mismatch,
    NotebookState,
    Occurrences,
    Order,
    Outlook,
    Part,
    Play,
    Possibility,
    Precision,
    Puzzle,
    PuzzleSet,
    Reading,
    Repair,
    Status,
    Step,
    Strategy,
    Suggestion,
    Verdict,
)
from nextprobe_solver.model.clues import Row
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.grades import Grade, Grades, ProbeGrade, Review, RowReview
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.rules import Lies, ProbeRule, Rules, Scoring
from nextprobe_solver.solver import Solver

__all__ = [
    "Advice",
    "Basis",
    "BoardState",
    "CandidatePage",
    "Catalog",
    "Cell",
    "Check",
    "Count",
    "Effort",
    "Engine",
    "ExportedModel",
    "Facts",
    "Fault",
    "Feedback",
    "FeedbackKind",
    "Game",
    "Grade",
    "Grades",
    "InputError",
    "Lies",
    "Limits",
    "Mark",
    "Mismatch",
    "Notebook",
    "NotebookModel",
    "NotebookState",
    "Occurrences",
    "Order",
    "Outlook",
    "Part",
    "Play",
    "Possibility",
    "Precision",
    "PreconditionError",
    "ProbeGrade",
    "ProbeRule",
    "Puzzle",
    "PuzzleSet",
    "Reading",
    "Repair",
    "Review",
    "Row",
    "RowReview",
    "Rules",
    "Scoring",
    "Solver",
    "Status",
    "Step",
    "Stop",
    "Strategy",
    "Suggestion",
    "UnknownGameError",
    "Verdict",
    "compute_feedback",
]
