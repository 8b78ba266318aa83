"""Estimates the play left after a probe, when each word is in the dictionary only by some chance.

Figures are sums over the secrets, averaged over the dictionaries that the chances allow. A part's
*mass* is the number of secrets that it is expected to hold.
"""

import math
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.kernels.matrix import Matrix, feedback_of
from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.compiler import entry

PART = np.dtype(
    [
        ("feedback", np.int64),
        ("mass", np.float64),
        ("squares", np.float64),  # This is the sum of the squared chances.
        ("refused", np.float64),  # The game accepts none of the words so far with this chance.
        ("first", np.float64),  # Playing the likeliest accepted word finds this much mass.
    ]
)


class Priors(NamedTuple):
    chances: Array
    """[secret] is the chance that it is among the game's secrets."""
    acceptances: Array
    """[secret] is the chance that the game accepts it."""
    parts: Array
    """[slot] is a PART record. This is a hash table by feedback, with no mass between uses."""
    used: Array
    """This is room for the slots in use."""


@entry
def expect_remaining(
    matrix: Matrix, priors: Priors, members: Array, probes: Array, remaining: Array
) -> None:
    """Fill a row of `remaining` for each probe. The members must come likeliest first.

    It holds the mass that then needs one more probe, the mass that needs a second, the sum over
    the mass of how often its part doubles beyond two, and whether the probe tells anything.
    """
    parts = priors.parts
    mask = len(priors.parts) - 1
    for index, probe in enumerate(probes):
        count = 0
        may_win = False
        for member in members:
            feedback = feedback_of(matrix, member, probe)
            if feedback == matrix.packing.win:
                may_win = True
                continue
            slot = feedback & mask
            while parts[slot].mass > 0 and parts[slot].feedback != feedback:
                slot = (slot + 1) & mask
            part = parts[slot]
            chance = priors.chances[member]
            if part.mass == 0:
                part.feedback = feedback
                part.squares = 0
                part.refused = 1
                part.first = 0
                priors.used[count] = slot
                count += 1
            part.mass += chance
            part.squares += chance * chance
            part.first += chance * part.refused
            part.refused *= 1 - priors.acceptances[member]
        remaining[index] = 0
        remaining[index, 3] = may_win or count > 1
        for slot in priors.used[:count]:
            part = parts[slot]
            crowd = 1 + part.mass - part.squares / part.mass
            remaining[index, 0] += part.mass
            remaining[index, 1] += part.mass - part.first
            remaining[index, 2] += part.mass * math.log2(crowd / 2) if crowd > 2 else 0
            part.mass = 0
