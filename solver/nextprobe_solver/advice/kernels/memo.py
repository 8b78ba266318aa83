"""What is known of the positions that a search has met."""

from typing import Any

import numpy as np

from nextprobe_solver.advice.kernels.state import FULL_WIDTH, UNBOUNDED
from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.compiler import Record, inline


@inline
def mix(key: Any, value: Any) -> Any:
    """A 62-bit hash of two numbers."""
    mixed = np.uint64(key) * np.uint64(0xBF58476D1CE4E5B9) + np.uint64(value)
    mixed = (mixed ^ (mixed >> np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    return np.int64((mixed ^ (mixed >> np.uint64(32))) >> np.uint64(2))


@inline
def is_safe(control: Record, position: Record) -> bool:
    """Whether every candidate can be played in turn, so that neither limit nor penalty matters."""
    return bool(position.left >= position.size and not control.has_unplayable)


@inline
def identity(control: Record, position: Record) -> Any:
    """A hash of all that a position's cost depends on."""
    risk = 0 if is_safe(control, position) else 64 * position.left + position.in_place + 1
    return mix(mix(position.check, position.legal_key), position.key + (risk << 46)) | 1


@inline
def recall(memo: Array, control: Record, position: Record) -> int:
    """Set the position's `known` bound and best known probe. Return that probe's cost."""
    check, slot = identity(control, position), position.key & (len(memo) - 2)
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
    """Keep the position's bound and its best known cost. Of two slots, the smaller set's goes."""
    check, slot = identity(control, position), position.key & (len(memo) - 2)
    first, second = memo[slot], memo[slot + 1]
    takes_second = first.check != check and (second.check == check or second.size < first.size)
    known = second if takes_second else first
    known.key, known.check, known.size = position.key, check, position.size
    known.lower, known.width = position.known, width
    known.upper, known.probe = cost, position.probe
