"""Splitting a position by a probe, and the bounds that the sizes of the parts give."""

import numpy as np

from nextprobe_solver.advice.kernels.matrix import Matrix, feedback_of
from nextprobe_solver.advice.kernels.state import NO_PROBE, Stack
from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.compiler import Record, inline, kernel, view
from nextprobe_solver.base.lanes import bit_count
from nextprobe_solver.feedback.kernels import matching_positions


@view
def members_of(stack: Stack, position: Record) -> Array:
    return stack.members[position.level, position.start : position.start + position.size]


@inline
def is_too_deep(stack: Stack, position: Record) -> bool:
    """Whether the stack has no level for the position's parts."""
    return bool(position.level + 1 >= len(stack.parts))


@inline
def least_cost(stack: Stack, control: Record, depth: int, left: int) -> int:
    """The least that a unit of weight pays if it cannot be found before probe number `depth`."""
    return int(control.step * min(depth, left) + stack.penalties[-1] * (depth > left))


@kernel
def set_floors(stack: Stack, control: Record, position: Record) -> None:
    """In a part, the next probe finds at most one candidate, the one after at most k, then k²..."""
    floors = stack.floors[position.level]
    depth, room, free = 1, 1, 1
    for rank in range(position.size):
        if free == 0:
            room = min(room * max(position.branching, 1), position.size)
            depth, free = depth + 1, room
        floors[rank] = least_cost(stack, control, depth, position.left - 1)
        free -= 1


@inline
def measure(matrix: Matrix, stack: Stack, control: Record, position: Record, probe: int) -> int:
    """Find the sizes, weights, keys and bounds of a probe's parts. Return the probe's bound."""
    members, floors = members_of(stack, position), stack.floors[position.level]
    parts, slots = stack.parts[position.level + 1], stack.slots
    count, bound = 0, control.step * position.weight
    for index in range(len(members)):
        feedback = feedback_of(matrix, members[index], probe)
        if feedback == matrix.packing.win:
            stack.part_of[index] = -1
            continue
        slot = feedback & (len(slots) - 1)
        while slots[slot] >= 0 and parts[slots[slot]].feedback != feedback:
            slot = (slot + 1) & (len(slots) - 1)
        if slots[slot] < 0:
            slots[slot] = count
            part = parts[count]
            part.feedback, part.start = feedback, slot
            part.size = part.weight = part.bound = part.key = part.check = 0
            count += 1
        stack.part_of[index] = slots[slot]
        part, secret = parts[np.uint32(slots[slot])], stack.secrets[members[index]]
        floor = secret.weight * floors[np.uint32(part.size)]
        bound += floor
        part.bound += floor
        part.size += 1
        part.weight += secret.weight
        part.key += secret.key
        part.check += secret.check
    for index in range(count):
        slots[parts[index].start] = -1
    position.parts = count
    control.work += 20 + 4 * count + len(members) * (2 if len(matrix.table) else 6)
    return int(bound)


@inline
def distribute(matrix: Matrix, stack: Stack, control: Record, position: Record, probe: int) -> None:
    """Make whole positions of the parts that `measure` has just found."""
    members, level = members_of(stack, position), position.level + 1
    parts, end = stack.parts[level], 0
    for index in range(position.parts):
        part = parts[index]
        end += part.size
        part.start, part.level, part.left = end, level, position.left - 1
        part.in_place, part.branching = position.in_place, position.branching
        part.probe, part.legal_key, part.symmetries = NO_PROBE, 0, 0
    for index in range(len(members) - 1, -1, -1):
        if stack.part_of[index] >= 0:
            part = parts[stack.part_of[index]]
            part.start -= 1
            stack.members[level, part.start] = members[index]
    if control.losses_differ:
        for index in range(position.parts):
            part = parts[index]
            secret = stack.members[level, part.start]
            in_place = bit_count(matching_positions(matrix.secrets, secret, matrix.probes, probe))
            part.in_place = max(part.in_place, in_place)
    control.work += 10 + 4 * position.parts + len(members)


@inline
def clashes(matrix: Matrix, stack: Stack, members: Array, probe: int, enough: int) -> int:
    """How many members share their feedback with an earlier one, counting up to `enough`."""
    feedbacks, count = stack.part_of, 0
    for index in range(len(members)):
        feedback, is_taken = feedback_of(matrix, members[index], probe), False
        for earlier in range(index):
            is_taken |= feedbacks[earlier] == feedback
        feedbacks[index] = feedback
        count += is_taken
        if count == enough:
            break
    return count
