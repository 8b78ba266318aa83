"""Defines a job, which is a checked request that is ready to run, and estimates its load."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

from google.protobuf.message import Message

from nextprobe_server.errors import refusing_bad_input
from nextprobe_solver import Engine, Notebook, Rules, Stop

_SHORT_CODES = 1 << 16
"""A job that passes this size, or one of the next three, is not short."""
_SHORT_ROWS = 32
_SHORT_CONSTRAINTS = 8
_SHORT_BOARDS = 8
_TINY_CODES = 2_048

_Response = TypeVar("_Response", bound=Message, covariant=True)


class Load(StrEnum):
    """A load says how long a job may take. A server has a queue for each."""

    SHORT = "short"
    LONG = "long"
    PROOF = "proof"
    BRIEF = "brief"
    """Any job moves here once its deadline is too near for it to wait."""


@dataclass(frozen=True)
class Job(Generic[_Response]):
    load: Load | None
    """A job with no load needs no search, so a server runs it without queueing it."""
    work: Callable[[Stop], _Response]
    is_tiny: bool = False
    """A tiny job is short, and most likely over sooner than another thread could take it."""

    @refusing_bad_input()
    def run(self, stop: Stop | None = None) -> _Response:
        """Computes the response. Setting `stop` makes it return the best answer so far."""
        return self.work(stop or Stop())


def load_of_play(rules: Rules, probes: int) -> Load:
    """Rates a refereed game. Only constraints can make it slow to draw the secrets."""
    has_constraints = rules.secret_constraints or rules.probe_constraints
    return Load.LONG if has_constraints or probes > _SHORT_ROWS else Load.SHORT


def is_tiny(notebook: Notebook) -> bool:
    """Say whether a short search of the notebook is tiny: a small, plain game under way."""
    rules = notebook.rules
    is_plain = rules.boards == 1 and not rules.lies and not rules.words
    return is_plain and bool(notebook.rows) and rules.alphabet_size**rules.length <= _TINY_CODES


def load_of(
    notebook: Notebook, engine: Engine | None = None, *, is_demanding: bool = False
) -> Load:
    """Rates a search. A small game is short, unless CP-SAT is forced or advice is demanding."""
    rules = notebook.rules
    codes = len(rules.words.probes) if rules.words else rules.alphabet_size**rules.length
    # Scoring one pair at a time is many times slower. Guessing does so unless it has a table.
    is_quick = rules.packing.fits_a_byte if rules.guesses_words else rules.packing.is_vectorised
    is_quick &= rules.length < 16
    is_quick &= rules.guesses_words or not is_demanding
    is_small = codes <= (_SHORT_CODES if is_quick else _SHORT_CODES // 16)
    # CP-SAT decides whether any string of letters fits, and is slow with counts on long words.
    has_counts = not rules.feedback_rule.gives_hints
    is_hard = engine is Engine.CP_SAT or (rules.words and rules.length > 5 and has_counts)
    constraints = *rules.secret_constraints, *rules.probe_constraints, *notebook.constraints
    is_hard = is_hard or len(constraints) > _SHORT_CONSTRAINTS
    is_opening_of_many = rules.boards > 1 and not notebook.rows
    is_hard = is_hard or is_opening_of_many or rules.boards > _SHORT_BOARDS
    is_short = is_small and len(notebook.rows) <= _SHORT_ROWS and not is_hard
    return Load.SHORT if is_short else Load.LONG
