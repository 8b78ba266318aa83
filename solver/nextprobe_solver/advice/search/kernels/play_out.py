"""Plays a strategy out against every candidate, and records its tree and how each game ends."""

from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.search.kernels.one_step import choose
from nextprobe_solver.advice.search.kernels.solve import descend, solve
from nextprobe_solver.advice.search.kernels.split import (
    distribute,
    is_too_deep,
    measure,
    members_of,
    set_rank_bounds,
)
from nextprobe_solver.advice.search.kernels.state import (
    FULL_WIDTH,
    NO_PROBE,
    UNBOUNDED,
    Search,
    recall,
)
from nextprobe_solver.advice.search.kernels.symmetry import narrow
from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.compiler import Record, entry, inline, kernel

SEARCHED = -1
"""Given in place of a one-step rule, this plays the best probe that the search has found."""

NODE = np.dtype([("parent", np.int32), ("probe", np.int32), ("feedback", np.int64)])
"""This is a node of a strategy's tree. `feedback` is the packed feedback to the parent's probe."""
ENDING = np.dtype([("node", np.int32), ("probes", np.int16), ("in_place", np.int16)])
"""This is a candidate's last node, its probes played and its best count in place (all, if won)."""


class Playout(NamedTuple):
    rule: int
    ratings: Array
    """This is room for a one-step rule's ratings."""
    nodes: Array
    """[i] is a NODE record. Parents come before their children."""
    endings: Array
    """[secret] is an ENDING record."""


@entry
def play_from_root(search: Search, playout: Playout, probe: int) -> int:
    """Play `probe`, or with NO_PROBE the best, and go on by the rule. Count the nodes."""
    root = search.stack.parts[0, 0]
    playout.nodes[0].parent = -1
    playout.nodes[0].feedback = 0
    if probe == NO_PROBE:
        solve(search, root, UNBOUNDED)
        probe = root.probe
    return 0 if search.control[0].halted else _visit(search, playout, root, probe, 0)


@kernel
def _visit(search: Search, playout: Playout, position: Record, probe: int, node: int) -> int:
    """Fill in a node and those below it. Return the next free one."""
    matrix = search.matrix
    stack = search.stack
    control = search.control[0]
    playout.nodes[node].probe = probe
    for member in members_of(stack, position):
        _set_ending(playout.endings[member], node, position.level + 1, matrix.secrets.shape[1])
    set_rank_bounds(stack, control, position)
    measure(matrix, stack, control, position, probe)
    distribute(matrix, stack, control, position, probe)
    symmetries = narrow(
        search.symmetries, position.level, position.symmetries, matrix.probes[probe]
    )
    free = node + 1
    for index in range(position.parts):
        part = descend(search, position, probe, index)
        part.symmetries = symmetries
        chosen = NO_PROBE
        if part.left:
            control.halted |= is_too_deep(stack, part)
            chosen = NO_PROBE if control.halted else _choose_probe(search, playout, part)
            control.halted |= control.work > control.budget
            if control.halted:
                break
        if chosen == NO_PROBE:
            for member in members_of(stack, part):
                _set_ending(playout.endings[member], node, part.level + part.left, part.in_place)
        else:
            playout.nodes[free].parent = node
            playout.nodes[free].feedback = part.feedback
            free = _visit(search, playout, part, chosen, free)
    return free


@inline
def _choose_probe(search: Search, playout: Playout, position: Record) -> int:
    """Return the probe that the playout's rule, or else the search, plays in a position."""
    if playout.rule != SEARCHED:
        return choose(search, position, playout.rule, playout.ratings)
    # After an eviction the memo may hold a probe that is not the best, which a proof cannot take.
    control = search.control[0]
    if control.width == FULL_WIDTH or recall(search.memo, control, position) == UNBOUNDED:
        solve(search, position, UNBOUNDED)
    return int(position.probe)


@inline
def _set_ending(ending: Record, node: int, probes: int, in_place: int) -> None:
    ending.node = node
    ending.probes = probes
    ending.in_place = in_place
