"""A game with its rows so far."""

from dataclasses import dataclass, field
from typing import NamedTuple

from nextprobe_solver.game.feedback import Feedback
from nextprobe_solver.game.game import Game
from nextprobe_solver.game.rules import Code, Codes, Rules


class Row(NamedTuple):
    probe: Code
    feedback: Feedback

    @property
    def wins(self) -> bool:
        return self.feedback.in_place == len(self.probe) and not self.feedback.elsewhere


@dataclass(frozen=True)
class Notebook:
    """Well-formed rows, which need not be true. `warnings` holds the game's and the rows'."""

    game: Game
    rows: tuple[Row, ...] = ()
    warnings: tuple[str, ...] = ()
    rejected: Codes | None = field(default=None, compare=False, repr=False)
    """The rejected words, in order. The game's word list is already without them."""

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def is_won(self) -> bool:
        return bool(self.rows) and self.rows[-1].wins

    @property
    def best_in_place(self) -> int:
        return max((row.feedback.in_place for row in self.rows), default=0)

    @property
    def probes_left(self) -> int | None:
        """None where the game has no limit."""
        return max(self.rules.max_probes - len(self.rows), 0) if self.rules.max_probes else None
