"""The memory of one search. Arrays indexed by `level` are stacks, with the root at level 0.

The search minimises a cost: each candidate pays its weight times `step` for every probe played,
and its weight times a penalty if the probes run out before it is found.
"""

from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.kernels.matrix import Matrix
from nextprobe_solver.advice.kernels.tally import Tally
from nextprobe_solver.base.codes import Array

UNBOUNDED = 1 << 62
"""More than any cost."""
FULL_WIDTH = 32_767
NO_PROBE = -1
ANY, REUSE_HINTS, CONSISTENT = range(3)


def _record(*integers: str) -> np.dtype[np.void]:
    return np.dtype([(name, np.int64) for name in integers])


POSITION = _record(
    "level",
    "start",  # The candidates are members[level, start : start + size], heaviest first.
    "size",
    "weight",
    "feedback",  # What led here.
    "left",  # Probes left.
    "in_place",  # The best count so far, where a loss is paid by it.
    "key",  # Two independent sums over the candidates' random keys, which name the set.
    "check",
    "branching",  # No probe splits the set into more non-winning parts than this.
    "bound",  # The cost is at least this, by the size of the set.
    "known",  # The same, raised by the memo.
    "probe",  # The best probe, once the position is solved.
    "parts",  # How many non-winning parts the probe being tried has, in parts[level + 1].
    "pending",  # How many of those need a search, in pending[level + 1].
    "legal_key",  # Names the legal probes.
    "symmetries",  # How many are left, in symmetries[level].
)

CONTROL = _record(
    "step",
    "probe_rule",
    "is_weighted",
    "losses_differ",  # Whether the penalty depends on the best count in place.
    "has_unplayable",  # Whether some candidate is no probe, and so can only be lost.
    "width",  # The most probes to try at one position.
    "cuts",  # How often the width has left something out. A result is proven if it adds none.
    "work",  # Done so far, in units of about two nanoseconds.
    "budget",
    "halted",  # By the budget, the stop or the stack's end. From then on results mean nothing.
    "serial",  # Tells the visits to positions apart in `tried`.
)

SECRET = _record("weight", "key", "check", "probe")
"""`probe` is the secret's own index among the probes, or NO_PROBE."""

TRIED = _record("kind", "probe")

MEMO = np.dtype(
    [
        ("key", np.int64),  # The position's, which places it in the memo.
        ("check", np.int64),
        ("lower", np.int64),  # No strategy within `width` costs less.
        ("upper", np.int64),  # The cost of a strategy that starts with `probe`.
        ("probe", np.int32),
        ("width", np.int16),
        ("size", np.uint16),
    ]
)

RUNG = np.dtype([("rank", np.int64), ("bound", np.float32), ("promise", np.float32)])
"""What a candidate adds to a probe's bound and promise if its rank is at least `rank`."""


class Stack(NamedTuple):
    """The positions on the current path, and their siblings."""

    secrets: Array
    """[secret]: SECRET."""
    penalties: Array
    """[best count in place]. It never rises."""
    members: Array
    """[level, i]: a secret."""
    parts: Array
    """[level, i]: POSITION."""
    pending: Array
    """[level, i]: an index into `parts`, smallest first: those raise the bound most cheaply."""
    floors: Array
    """[level, rank]: the least that a candidate of that rank in a part can cost after the probe."""
    slots: Array
    """A hash table from feedback to part, all -1 between uses."""
    part_of: Array
    """[i]: the part of a position's i-th member."""


class Queue(NamedTuple):
    """The probes that each position on the path has yet to try."""

    legal: Array
    """[level, block]: a bit per probe."""
    bounds: Array
    """[level, probe]: the probe costs at least this."""
    promises: Array
    """[level, probe]: a guess at the probe's cost, or infinity once it is out of the queue."""
    leaders: Array
    """[level, block]: the block's best promise."""
    ladder: Array
    """[i]: RUNG."""
    tried: Array
    """[slot]: TRIED. A hash table that may forget, which only costs a second try."""
    twins: Array
    """[probe]: the earlier probe for whose sake the root passed over this one, else itself."""


class Symmetries(NamedTuple):
    """Pairs of a permutation of positions and a map of symbols that fix every probe so far."""

    permutations: Array
    """[permutation, position]."""
    chosen: Array
    """[level, i]: a permutation."""
    maps: Array
    """[level, i, symbol]: its image, or -1 while it is unplayed and may stand for any such."""


class Search(NamedTuple):
    matrix: Matrix
    tally: Tally
    stack: Stack
    queue: Queue
    symmetries: Symmetries
    control: Array
    """One CONTROL."""
    stop: Array
    memo: Array
    """[slot]: MEMO."""
