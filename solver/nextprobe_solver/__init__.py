"""nextprobe as a library. The names here are its whole public surface."""

from nextprobe_solver.answers import (
    Advice,
    Basis,
    CandidatePage,
    Check,
    Count,
    Effort,
    Engine,
    Facts,
    Grade,
    Mismatch,
    NotebookState,
    Occurrences,
    Outlook,
    Possibility,
    Precision,
    Repair,
    Review,
    RowReview,
    Status,
    Strategy,
    Suggestion,
    Verdict,
)
from nextprobe_solver.game.catalog import Catalog
from nextprobe_solver.game.errors import InputError, PreconditionError, UnknownGameError
from nextprobe_solver.game.faults import Fault
from nextprobe_solver.game.feedback import Feedback, Mark, compute_feedback
from nextprobe_solver.game.game import Game
from nextprobe_solver.game.limits import Limits
from nextprobe_solver.game.notebook import Notebook, Row
from nextprobe_solver.game.rules import FeedbackKind, ProbeRule, Rules, Scoring
from nextprobe_solver.solver import Solver
from nextprobe_solver.stop import Stop

__all__ = [
    "Advice",
    "Basis",
    "CandidatePage",
    "Catalog",
    "Check",
    "Count",
    "Effort",
    "Engine",
    "Facts",
    "Fault",
    "Feedback",
    "FeedbackKind",
    "Game",
    "Grade",
    "InputError",
    "Limits",
    "Mark",
    "Mismatch",
    "Notebook",
    "NotebookState",
    "Occurrences",
    "Outlook",
    "Possibility",
    "Precision",
    "PreconditionError",
    "ProbeRule",
    "Repair",
    "Review",
    "Row",
    "RowReview",
    "Rules",
    "Scoring",
    "Solver",
    "Status",
    "Stop",
    "Strategy",
    "Suggestion",
    "UnknownGameError",
    "Verdict",
    "compute_feedback",
]
