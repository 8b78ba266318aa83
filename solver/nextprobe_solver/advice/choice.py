"""What each way of choosing probes hands back."""

from typing import NamedTuple

from nextprobe_solver.answers import Outlook
from nextprobe_solver.game.rules import Code


class Choice(NamedTuple):
    probe: Code
    outlook: Outlook | None
    rival: Code | None = None
    """The best candidate by the same measure, where that is known."""
