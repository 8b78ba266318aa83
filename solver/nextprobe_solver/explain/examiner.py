"""The three questions from which every explanation is built, and the engine that answers them.

Here, and up to the `Check` itself, a row is known by its index from 0.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from nextprobe_solver.answers import Engine
from nextprobe_solver.game.faults import Variant
from nextprobe_solver.game.feedback import Feedback
from nextprobe_solver.game.notebook import Row
from nextprobe_solver.game.rules import Rules
from nextprobe_solver.stop import Stop
from nextprobe_solver.table.capacity import can_list


class Trial(NamedTuple):
    """Whether some secret gives all the rows tried: None if the budget ran out first."""

    holds: bool | None
    core: Sequence[int] = ()
    """Where they do not hold, some of them that do not either, in order."""


class Feedbacks(NamedTuple):
    """In order. `is_complete` is a proof that there are no others."""

    found: tuple[Feedback, ...]
    is_complete: bool


class Examiner(Protocol):
    """One notebook's rows, under rules that are never in doubt. Its answers share a budget."""

    def try_rows(self, rows: Sequence[int]) -> Trial: ...

    def feedbacks(self, row: int, given: Sequence[int], most: int) -> Feedbacks:
        """Up to `most` feedbacks to the row's probe, from the secrets that fit the given rows."""

    def explains(self, variant: Variant) -> bool | None:
        """Whether the variant gives all the rows for some secret. None if unknown."""


def new_examiner(
    rules: Rules, rows: Sequence[Row], engine: Engine | None, budget: float, stop: Stop
) -> Examiner:
    """The budget is CP-SAT's, in its deterministic seconds. The table has its own."""
    if engine is not Engine.CP_SAT and can_list(rules, rules.distinct_secret_symbols):
        from nextprobe_solver.explain.by_table import TableExaminer

        return TableExaminer(rules, rows, stop)
    from nextprobe_solver.explain.by_cp_sat import CpSatExaminer

    return CpSatExaminer(rules, rows, budget, stop)
