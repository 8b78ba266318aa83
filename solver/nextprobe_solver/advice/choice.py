"""What each way of choosing probes hands back."""

import math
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


def assurance(outlook: Outlook | None) -> tuple[float, ...]:
    """What STRATEGY_FEWEST_WORST_CASE prefers more of."""
    if outlook is None:
        return ()
    is_sure = outlook.win_chance == 1 and outlook.worst_case_probes
    return -(outlook.worst_case_probes or 0) if is_sure else -math.inf, *merit(outlook)
