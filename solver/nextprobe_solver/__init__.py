"""nextprobe as a library. The names here are its whole public surface."""

from nextprobe_solver.answers import (
    Advice,
    Basis,
    CandidatePage,
    Count,
    Effort,
    Engine,
    NotebookState,
    Outlook,
    Precision,
    Status,
    Strategy,
    Suggestion,
)
from nextprobe_solver.game.catalog import Catalog
from nextprobe_solver.game.errors import InputError, PreconditionError, UnknownGameError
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
    "Count",
    "Effort",
    "Engine",
    "Feedback",
    "FeedbackKind",
    "Game",
    "InputError",
    "Limits",
    "Mark",
    "Notebook",
    "NotebookState",
    "Outlook",
    "Precision",
    "PreconditionError",
    "ProbeRule",
    "Row",
    "Rules",
    "Scoring",
    "Solver",
    "Status",
    "Stop",
    "Strategy",
    "Suggestion",
    "UnknownGameError",
    "compute_feedback",
]
