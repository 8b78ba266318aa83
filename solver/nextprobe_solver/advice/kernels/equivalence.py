"""Taking probes from a position's queue, less the useless ones and the twins of those before.

Twins are sure to cost the same: they mirror each other, or they make the same parts.
"""

from typing import Any

import numpy as np

from nextprobe_solver.advice.kernels.memo import is_safe, mix
from nextprobe_solver.advice.kernels.queue import pop
from nextprobe_solver.advice.kernels.split import distribute, measure, members_of
from nextprobe_solver.advice.kernels.state import ANY, NO_PROBE, UNBOUNDED, Search
from nextprobe_solver.advice.kernels.symmetry import class_of, symbols_in
from nextprobe_solver.base.compiler import Record, inline


@inline
def begin_visit(search: Search, position: Record) -> tuple[int, Any]:
    """A key for this visit's entries in `tried`, and the symbols that tell probes apart."""
    control, live = search.control[0], ~np.uint64(0)
    control.serial += 1
    if position.symmetries and control.probe_rule == ANY:
        live = symbols_in(search.matrix.secrets, members_of(search.stack, position))
    return mix(control.serial, 0), live


@inline
def next_probe(search: Search, position: Record, visit: int, live: Any) -> tuple[int, int]:
    """The next probe, measured, and its bound. A stop halts it once a probe is passed over."""
    matrix, stack, control = search.matrix, search.stack, search.control[0]
    probe = NO_PROBE
    while True:
        if probe != NO_PROBE and search.stop[0]:
            control.halted = True
            return NO_PROBE, UNBOUNDED
        probe = pop(search.queue, position.level)
        control.work += 15
        if probe == NO_PROBE:
            return NO_PROBE, UNBOUNDED
        if position.symmetries:
            code, count = matrix.probes[probe], position.symmetries
            control.work += 3 * count * len(code)
            kind = class_of(search.symmetries, position.level, count, code, live)
            if _has_twin(search, position, probe, visit ^ kind):
                continue
        bound = measure(matrix, stack, control, position, probe)
        if _is_useless(search, position, probe):
            continue
        # Under a probe rule, the same parts may come with different legal probes.
        if control.probe_rule != ANY or not _has_twin(
            search, position, probe, visit ^ _partition(search, position)
        ):
            return probe, bound


@inline
def _is_useless(search: Search, position: Record, probe: int) -> bool:
    """Whether the measured probe neither splits the set nor makes a loss pay more."""
    control, first = search.control[0], search.stack.parts[position.level + 1, 0]
    if position.parts != 1 or first.size < position.size:
        return False
    if not control.losses_differ or is_safe(control, position):
        return True
    distribute(search.matrix, search.stack, control, position, probe)
    return bool(first.in_place == position.in_place)


@inline
def _partition(search: Search, position: Record) -> int:
    """A hash of the measured parts, and of their feedback where a loss would be paid by it."""
    control = search.control[0]
    feedback_matters = control.losses_differ and not is_safe(control, position)
    key = 0
    for part in search.stack.parts[position.level + 1, : position.parts]:
        key ^= mix(mix(part.key, part.feedback * feedback_matters), part.check)
    return key


@inline
def _has_twin(search: Search, position: Record, probe: int, kind: int) -> bool:
    """Whether a probe of this kind came before. If none did, this one stands for the kind."""
    queue, kind = search.queue, kind | 1 << 62  # An empty slot holds 0.
    tried = queue.tried[kind & (len(queue.tried) - 1)]
    if tried.kind != kind:
        tried.kind, tried.probe = kind, probe
        return False
    if position.level == 0:
        queue.twins[probe] = tried.probe
    return True
