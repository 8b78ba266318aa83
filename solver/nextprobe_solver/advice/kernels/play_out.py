"""Playing a strategy out against every candidate."""

from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.kernels.memo import recall
from nextprobe_solver.advice.kernels.one_step import choose
from nextprobe_solver.advice.kernels.solve import descend, solve
from nextprobe_solver.advice.kernels.split import (
    distribute,
    is_too_deep,
    measure,
    members_of,
    set_floors,
)
from nextprobe_solver.advice.kernels.state import FULL_WIDTH, NO_PROBE, UNBOUNDED, Search
from nextprobe_solver.advice.kernels.symmetry import narrow
from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.compiler import Record, entry, inline, kernel

SEARCHED = -1
"""In place of a one-step rule: play the best probe that the search has found."""

NODE = np.dtype([("parent", np.int32), ("probe", np.int32), ("feedback", np.int64)])
"""`feedback` is the packed answer to the parent's probe."""
ENDING = np.dtype([("node", np.int32), ("probes", np.int16), ("in_place", np.int16)])
"""A candidate's last probe, how many it took, and its best count in place: all, for a win."""


class Walk(NamedTuple):
    rule: int
    ratings: Array
    """Room for a one-step rule's ratings."""
    nodes: Array
    """[i]: NODE, parents first."""
    endings: Array
    """[secret]: ENDING."""


@entry
def walk_from_root(search: Search, walk: Walk, probe: int) -> int:
    """Play `probe` and go on by the walk's rule. Return the number of nodes."""
    walk.nodes[0].parent, walk.nodes[0].feedback = -1, 0
    return _visit(search, walk, search.stack.parts[0, 0], probe, 0)


@kernel
def _visit(search: Search, walk: Walk, position: Record, probe: int, node: int) -> int:
    """Fill in a node and those below it. Return the next free one."""
    matrix, stack, control = search.matrix, search.stack, search.control[0]
    walk.nodes[node].probe = probe
    for member in members_of(stack, position):
        _end(walk.endings[member], node, position.level + 1, matrix.secrets.shape[1])
    set_floors(stack, control, position)
    measure(matrix, stack, control, position, probe)
    distribute(matrix, stack, control, position, probe)
    symmetries = narrow(
        search.symmetries, position.level, position.symmetries, matrix.probes[probe]
    )
    free = node + 1
    for index in range(position.parts):
        part = descend(search, position, probe, index)
        part.symmetries = symmetries
        answer = NO_PROBE
        if part.left:
            control.halted |= is_too_deep(stack, part)
            answer = NO_PROBE if control.halted else _answer(search, walk, part)
            control.halted |= control.work > control.budget
            if control.halted:
                break
        if answer == NO_PROBE:
            for member in members_of(stack, part):
                _end(walk.endings[member], node, part.level + part.left, part.in_place)
        else:
            walk.nodes[free].parent, walk.nodes[free].feedback = node, part.feedback
            free = _visit(search, walk, part, answer, free)
    return free


@inline
def _answer(search: Search, walk: Walk, position: Record) -> int:
    if walk.rule != SEARCHED:
        return choose(search, position, walk.rule, walk.ratings)
    # After an eviction the memo may hold a probe that is not the best, which a proof cannot take.
    control = search.control[0]
    if control.width == FULL_WIDTH or recall(search.memo, control, position) == UNBOUNDED:
        solve(search, position, UNBOUNDED)
    return int(position.probe)


@inline
def _end(ending: Record, node: int, probes: int, in_place: int) -> None:
    ending.node, ending.probes, ending.in_place = node, probes, in_place
