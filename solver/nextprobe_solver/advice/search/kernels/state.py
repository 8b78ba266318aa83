"""Defines the memory of one search, including its memo (a transposition table).

A *position* in the search is a game position: a node, with its candidates and probes left. Only an
index into a code is a code's position. Arrays indexed by `level` are stacks, with the root at 0.

The search minimises a cost: each candidate pays its weight times `step` for every probe played, and
its weight times a penalty if the probes run out before it is found.
"""

from typing import Any, NamedTuple

import numpy as np

from nextprobe_solver.advice.kernels.matrix import Matrix, Tally
from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.compiler import Record, inline

UNBOUNDED = 1 << 62
"""This is more than any cost."""
FULL_WIDTH = 32_767
"""At this width every probe is tried, so a search that ends is a proof."""
NO_PROBE = -1
ANY, REUSE_HINTS, CONSISTENT = range(3)


def _record(*integers: str) -> np.dtype[np.void]:
    return np.dtype([(name, np.int64) for name in integers])


POSITION = _record(
    "level",
    "start",  # The candidates are members[level, start : start + size], heaviest first.
    "size",
    "weight",
    "feedback",  # This feedback led to the position.
    "left",  # This many probes may still be played.
    "in_place",  # This is the best count so far, where a loss is paid by it.
    "key",  # This and `check` are independent sums of random keys that identify the set.
    "check",
    "branching",  # No probe splits the set into more non-winning parts than this.
    "bound",  # The size of the set gives this lower bound on the cost.
    "known",  # This is the best lower bound known, from the memo or from searching.
    "probe",  # This is the best probe, once the position is solved.
    "parts",  # The probe being tried has this many non-winning parts, in parts[level + 1].
    "pending",  # This many of those parts need a search. They are in pending[level + 1].
    "legal_key",  # This hash identifies the set of legal probes.
    "symmetries",  # This many symmetries still hold. They are listed in the level's `Symmetries`.
)

CONTROL = _record(
    "step",
    "probe_rule",
    "is_weighted",
    "losses_differ",  # It is set if the penalty depends on the best count in place.
    "has_unplayable",  # It is set if some candidate is no legal probe, and so can only be lost.
    "width",  # At most this many probes are tried at one position.
    "enough",  # No further probe is tried at a position whose best cost is under this.
    "cuts",  # This counts the times the width left a probe out. A proof adds none.
    "work",  # This much work has been done, in units of about two nanoseconds.
    "budget",
    "halted",  # The budget, a stop or a full stack sets this. Later results mean nothing.
    "serial",  # This counter tells the visits to positions apart in `tried`.
)

SECRET = _record("weight", "key", "check", "probe")
"""`probe` is the secret's own index among the probes, or NO_PROBE."""

TRIED = _record("kind", "probe")

MEMO = np.dtype(
    [
        ("key", np.int64),  # The position's key decides its slot in the memo.
        ("check", np.int64),
        ("lower", np.int64),  # No strategy within `width` costs less.
        ("upper", np.int64),  # This is the cost of a strategy that starts with `probe`.
        ("probe", np.int32),
        ("width", np.int16),
        ("size", np.uint16),
    ]
)

BREAKPOINT = np.dtype([("rank", np.int64), ("bound", np.float32), ("heuristic", np.float32)])
"""A candidate whose rank is at least `rank` adds this much to a probe's bound and heuristic."""


class Stack(NamedTuple):
    """The positions on the current path, and their siblings."""

    secrets: Array
    """[secret] is a SECRET record."""
    penalties: Array
    """[best count in place] is the penalty for a loss. It never rises with the count."""
    members: Array
    """[level, i] is a secret."""
    parts: Array
    """[level, i] is a POSITION record."""
    pending: Array
    """[level, i] indexes `parts`. Small parts come first, as they raise the bound most cheaply."""
    rank_bounds: Array
    """[level, rank] is a lower bound on what a part's candidate of that rank costs afterwards."""
    slots: Array
    """This hash table maps a feedback to its part. It is all -1 between uses."""
    part_of: Array
    """[i] is the part of a position's i-th member."""


class Queue(NamedTuple):
    """The probes that each position on the path has yet to try."""

    legal: Array
    """[level, block] has a bit set for each legal probe."""
    bounds: Array
    """[level, probe] is a lower bound on the probe's cost."""
    heuristics: Array
    """[level, probe] is the estimated cost that orders the probes, or infinity if not queued."""
    minima: Array
    """[level, block] is the lowest heuristic in the block."""
    breakpoints: Array
    """[i] is a BREAKPOINT record."""
    tried: Array
    """[slot] is a TRIED record. This hash table may forget, which only costs a second try."""
    representatives: Array
    """[probe] is the equivalent probe that the root tried in its place, or the probe itself."""


class Symmetries(NamedTuple):
    """The symmetries that hold at each level.

    A symmetry permutes a code's positions and maps its symbols, and fixes every probe so far.
    """

    permutations: Array
    """[permutation, position] is the position whose symbol moves there."""
    chosen: Array
    """[level, i] is the index of the i-th symmetry's permutation."""
    maps: Array
    """[level, i, symbol] is its image, or NO_SYMBOL if unplayed: it may map to any such one."""


class Prefilter(NamedTuple):
    """What the tests that turn away whole blocks of probes need."""

    common_symbols: Array
    """[block] has the bit of each symbol that all its probes hold, if symbols may be exchanged."""
    bits: Array
    """[row, probe] has one bit set, which stands for the feedback to that row's secret.

    The positions of a subtree share their secrets, so a few rows serve many scans. There are no
    rows if a game has more than 16 feedbacks.
    """
    row_of: Array
    """[secret] is its row, or -1. The last item counts the rows in use."""


class Search(NamedTuple):
    """All the memory of one search."""

    matrix: Matrix
    tally: Tally
    stack: Stack
    queue: Queue
    symmetries: Symmetries
    prefilter: Prefilter
    control: Array
    """This array holds one CONTROL record."""
    stop: Array
    memo: Array
    """[slot] is a MEMO record."""


@inline
def mix(key: Any, value: Any) -> Any:
    """Return a 62-bit hash of two numbers."""
    mixed = np.uint64(key) * np.uint64(0xBF58476D1CE4E5B9) + np.uint64(value)
    mixed = (mixed ^ (mixed >> np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    return np.int64((mixed ^ (mixed >> np.uint64(32))) >> np.uint64(2))


@inline
def is_safe(control: Record, position: Record) -> bool:
    """Say whether every candidate can be played in turn, so that no game need be lost."""
    return bool(position.left >= position.size and not control.has_unplayable)


@inline
def identity(control: Record, position: Record) -> Any:
    """Return a hash of all that a position's cost depends on."""
    risk = 0 if is_safe(control, position) else 64 * position.left + position.in_place + 1
    return mix(mix(position.check, position.legal_key), position.key + (risk << 46)) | 1


@inline
def recall(memo: Array, control: Record, position: Record) -> int:
    """Set the position's `known` bound and best known probe. Return that probe's cost."""
    check = identity(control, position)
    slot = position.key & (len(memo) - 2)
    known = memo[slot + (memo[slot].check != check)]
    position.known = position.bound
    if known.check != check:
        return UNBOUNDED
    if known.width >= control.width and known.lower > position.bound:
        position.known = known.lower
        control.cuts += known.width != FULL_WIDTH
    position.probe = known.probe
    return int(known.upper)


@inline
def remember(memo: Array, control: Record, position: Record, cost: int, width: int) -> None:
    """Store the position's bound and best known cost, evicting the smaller set of two slots."""
    check = identity(control, position)
    slot = position.key & (len(memo) - 2)
    first = memo[slot]
    second = memo[slot + 1]
    takes_second = first.check != check and (second.check == check or second.size < first.size)
    known = second if takes_second else first
    known.key = position.key
    known.check = check
    known.size = position.size
    known.lower = position.known
    known.width = width
    known.upper = cost
    known.probe = position.probe
