"""What each way of choosing probes hands back."""

from typing import NamedTuple

from nextprobe_solver.answers import Outlook
from nextprobe_solver.game.rules import Code


class Choice(NamedTuple):
    probe: Code
    outlook: Outlook | None
    rival: Code | None = None
    """The best candidate by the same measure, where that is known."""


def merit(outlook: Outlook | None) -> tuple[float, ...]:
    """What STRATEGY_BEST_SCORE prefers more of."""
    if outlook is None:
        return ()
    aim = outlook.win_chance if outlook.expected_score is None else outlook.expected_score
    return round(aim or 0, 9), -round(outlook.expected_probes, 9)
