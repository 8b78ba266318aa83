"""What a referee shows its player."""

from dataclasses import dataclass
from enum import StrEnum

from nextprobe_solver.base.codes import Code
from nextprobe_solver.model.clues import Row


class Phase(StrEnum):
    """A game of one round goes straight from PLAYING to ENDED."""

    PLAYING = "playing"
    SOLVED = "solved"
    REVEALED = "revealed"
    ENDED = "ended"


class Result(StrEnum):
    WIN = "win"
    LOSE = "lose"


@dataclass(frozen=True, kw_only=True)
class Observation:
    """All of a game's state but its random generator and a secret that is still hidden."""

    phase: Phase = Phase.PLAYING
    result: Result | None = None
    """None until the game ends."""
    legal_actions: tuple[str, ...] = ()
    """The game's own menu, ready to send. It never lists a probe."""

    round: int = 1
    alphabet: tuple[str, ...]
    rows: tuple[Row, ...] = ()
    probes_left: int
    draft: Code = ()
    secret: Code | None = None
    """None until the round is solved or revealed."""
    round_points: int = 0

    score: int = 0
    rounds_solved: int = 0
    rounds_revealed: int = 0
