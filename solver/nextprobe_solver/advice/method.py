"""Defines the protocol of a method of advice, with what it is asked and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Protocol

from nextprobe_solver.advice.books.files import BookIndex
from nextprobe_solver.advice.budget import Budget
from nextprobe_solver.advice.kernels.rules import RULES
from nextprobe_solver.advice.params import AdviceParams
from nextprobe_solver.advice.position import Board, Position
from nextprobe_solver.advice.value import Choice, Value
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines.params import EngineParams
from nextprobe_solver.model.answers import Strategy

Values = dict[Code, Value | None]


@dataclass(frozen=True)
class Task:
    """A request for advice, with the means to answer it. Its position has an open board."""

    position: Position
    strategy: Strategy
    limit: int
    budget: Budget
    params: AdviceParams
    books: BookIndex
    threads: int
    stop: Stop
    engines: EngineParams

    @property
    def board(self) -> Board:
        """Give the first open board, which is the only one in a single position."""
        return self.position.boards[0]

    @property
    def looks_ahead(self) -> bool:
        """Whether the strategy aims at the end of the game, and is no one-step rule."""
        return self.strategy not in RULES

    @property
    def is_usual(self) -> bool:
        """Whether it asks just for the probe of the best score, as by default."""
        return self.strategy is Strategy.BEST_SCORE and self.limit == 1


class Offer(NamedTuple):
    """A method's probes, best first, and its warnings about them."""

    choices: Sequence[Choice]
    warnings: tuple[str, ...] = ()
    is_final: bool = True
    """If this is false, the next method that applies is asked too, and the values decide."""


class Method(Protocol):
    """One way to choose and value probes.

    A method that runs out of budget, or is stopped before it has anything, raises StoppedError.
    The next one in the table is then asked, as it is after an offer of nothing.
    """

    sees_unwinnable: ClassVar[bool] = False
    """Unless this is set, it is given only `Position.winnable`, in which no pool is empty, and
    under a guessed dictionary only the preferred words of that."""
    is_instant: ClassVar[bool] = False
    """Unless this is set, it is passed over once a stop has come in a large position."""

    def applies(self, task: Task) -> bool:
        """Say, with next to no work, whether this method is one for the task."""

    def choose(self, task: Task) -> Offer:
        """Offer up to `task.limit` legal probes that no row has played."""

    def values(self, task: Task, best: Choice, probes: Sequence[Code]) -> Values:
        """Value some probes that the rules allow, for comparison with the best one.

        No value may depend on which other probes are asked for. If the values do not compare with
        `best.value`, they include one for the best probe. A probe that is left out passes to the
        next method, and one whose value is None is graded by its bits.
        """
        return {}
