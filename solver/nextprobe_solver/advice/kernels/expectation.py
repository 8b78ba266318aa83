"""What probes leave to do when each word is in the game's dictionary only by some chance.

Figures are sums over the secrets, averaged over the dictionaries that the chances allow. A part's
*mass* is the number of secrets that it is expected to hold.
"""

import math
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.kernels.matrix import Matrix, feedback_of
from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.compiler import entry

GROWTH = 0.08
"""About the further probes that each secret needs when its part doubles in size beyond two."""

PART = np.dtype(
    [
        ("feedback", np.int64),
        ("mass", np.float64),
        ("squares", np.float64),  # The sum of the squared chances.
        ("refused", np.float64),  # The chance that the game accepts none of the words so far.
        ("first", np.float64),  # The mass that is found by playing the likeliest accepted word.
    ]
)


class Odds(NamedTuple):
    chances: Array
    """[secret]: that it is among the game's secrets."""
    acceptances: Array
    """[secret]: that the game accepts it."""
    parts: Array
    """[slot]: PART. A hash table by feedback, with no mass between uses."""
    used: Array
    """Room for the slots in use."""


@entry
def count_needs(matrix: Matrix, odds: Odds, members: Array, probes: Array, needs: Array) -> None:
    """Fill a row of `needs` for each probe, given the members, likeliest first.

    It holds the mass that then needs one more probe, the mass that needs a second, the probes that
    are needed after those, and whether the probe tells anything.
    """
    parts, mask = odds.parts, len(odds.parts) - 1
    for index, probe in enumerate(probes):
        count, may_win = 0, False
        for member in members:
            feedback = feedback_of(matrix, member, probe)
            if feedback == matrix.packing.win:
                may_win = True
                continue
            slot = feedback & mask
            while parts[slot].mass > 0 and parts[slot].feedback != feedback:
                slot = (slot + 1) & mask
            part, chance = parts[slot], odds.chances[member]
            if part.mass == 0:
                part.feedback, part.squares, part.refused, part.first = feedback, 0, 1, 0
                odds.used[count] = slot
                count += 1
            part.mass += chance
            part.squares += chance * chance
            part.first += chance * part.refused
            part.refused *= 1 - odds.acceptances[member]
        needs[index] = 0
        needs[index, 3] = may_win or count > 1
        for slot in odds.used[:count]:
            part = parts[slot]
            crowd = 1 + part.mass - part.squares / part.mass
            needs[index, 0] += part.mass
            needs[index, 1] += part.mass - part.first
            needs[index, 2] += part.mass * GROWTH * math.log2(crowd / 2) if crowd > 2 else 0
            part.mass = 0
