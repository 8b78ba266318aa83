"""What advice plays for."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver.game.rules import Codes


@dataclass(frozen=True)
class Aim:
    codes: Codes
    """In order, and at least one."""
    weights: NDArray[np.float64] | None = None
    are_candidates: bool = True
    """False for what stands in for them: words of the wider list, or codes that nearly fit."""
    is_complete: bool = True
    estimate: float | None = None
    """Of how many there are in all, where these are a near-uniform sample."""
