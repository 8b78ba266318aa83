"""Splits a position by a probe, and finds each part's lower bound and legal probes."""

from typing import Any

import numpy as np

from nextprobe_solver.advice.kernels.matrix import Matrix, feedback_of
from nextprobe_solver.advice.search.kernels.state import NO_PROBE, REUSE_HINTS, Queue, Stack, mix
from nextprobe_solver.base.codes import LANES, Array
from nextprobe_solver.base.compiler import Record, deferred, inline, kernel, view
from nextprobe_solver.base.lanes import ONE, bit_count, first_bit, load, to_bits
from nextprobe_solver.feedback.kernels import hinted_positions, matching_positions, score


@view
def members_of(stack: Stack, position: Record) -> Array:
    return stack.members[position.level, position.start : position.start + position.size]


@inline
def is_too_deep(stack: Stack, position: Record) -> bool:
    """Say whether the stack has no level for the position's parts."""
    return bool(position.level + 1 >= len(stack.parts))


@inline
def least_cost(stack: Stack, control: Record, depth: int, left: int) -> int:
    """Return the least that a unit of weight pays if no probe before number `depth` finds it."""
    return int(control.step * min(depth, left) + stack.penalties[-1] * (depth > left))


@kernel
def set_rank_bounds(stack: Stack, control: Record, position: Record) -> None:
    """Bound the cost by rank: with branching k, a part's next probes find at most 1, k, k²..."""
    rank_bounds = stack.rank_bounds[position.level]
    depth = 1
    room = 1
    free = 1
    for rank in range(position.size):
        if free == 0:
            room = min(room * max(position.branching, 1), position.size)
            depth = depth + 1
            free = room
        rank_bounds[rank] = least_cost(stack, control, depth, position.left - 1)
        free -= 1


@kernel
def measure(matrix: Matrix, stack: Stack, control: Record, position: Record, probe: int) -> int:
    """Find the sizes, weights, keys and bounds of a probe's parts. Return the probe's bound."""
    members = members_of(stack, position)
    rank_bounds = stack.rank_bounds[position.level]
    parts = stack.parts[position.level + 1]
    slots = stack.slots
    count = 0
    bound = control.step * position.weight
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
            part.feedback = feedback
            part.start = slot
            part.size = part.weight = part.bound = part.key = part.check = 0
            count += 1
        stack.part_of[index] = slots[slot]
        part = parts[np.uint32(slots[slot])]
        secret = stack.secrets[members[index]]
        least = secret.weight * rank_bounds[np.uint32(part.size)]
        bound += least
        part.bound += least
        part.size += 1
        part.weight += secret.weight
        part.key += secret.key
        part.check += secret.check
    for index in range(count):
        slots[parts[index].start] = -1
    position.parts = count
    control.work += 20 + 4 * count + len(members) * (2 if len(matrix.table) else 6)
    return int(bound)


@kernel
def distribute(matrix: Matrix, stack: Stack, control: Record, position: Record, probe: int) -> None:
    """Make whole positions of the parts that `measure` has just found."""
    members = members_of(stack, position)
    level = position.level + 1
    parts = stack.parts[level]
    end = 0
    for index in range(position.parts):
        part = parts[index]
        end += part.size
        part.start = end
        part.level = level
        part.left = position.left - 1
        part.in_place = position.in_place
        part.branching = position.branching
        part.probe = NO_PROBE
        part.legal_key = 0
        part.symmetries = 0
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
def collisions(matrix: Matrix, stack: Stack, members: Array, probe: int, enough: int) -> int:
    """Count the members that share their feedback with an earlier one, up to `enough`."""
    feedbacks = stack.part_of
    count = 0
    for index in range(len(members)):
        feedback = feedback_of(matrix, members[index], probe)
        is_taken = False
        for earlier in range(index):
            is_taken |= feedbacks[earlier] == feedback
        feedbacks[index] = feedback
        count += is_taken
        if count == enough:
            break
    return count


@deferred
def restrict(matrix: Matrix, queue: Queue, control: Record, part: Record, probe: int) -> None:
    """Set the legal probes of a part from its parent's, and name them in its `legal_key`."""
    shown, correct = hinted_positions(part.feedback, matrix.probes.shape[1])
    key = 0
    for block in range(len(matrix.planes)):
        legal = queue.legal[part.level - 1, block]
        if legal and control.probe_rule == REUSE_HINTS:
            legal &= _reusing(matrix.planes[block], matrix.probes[probe], shown, correct)
            control.work += 12
        elif legal:
            control.work += 6 * bit_count(legal)
            legal = _consistent(matrix, block, legal, probe, part.feedback)
        queue.legal[part.level, block] = legal
        if legal:
            key = mix(mix(key, block), legal)
    part.legal_key = key
    control.work += 20 + len(matrix.planes)


@inline
def _reusing(planes: Array, played: Array, shown: Any, correct: Any) -> Any:
    """Find the block's probes that keep the correct symbols and use every shown one as often."""
    reuses = ~np.uint64(0)
    for position in range(len(played)):
        if correct & (ONE << np.uint64(position)):
            reuses &= to_bits(load(planes, (position, 0)) == played[position])
        if shown & (ONE << np.uint64(position)):
            copies = 0
            for earlier in range(position):
                is_shown = shown & (ONE << np.uint64(earlier)) != 0
                copies += is_shown and played[earlier] == played[position]
            reuses &= to_bits(load(planes, (len(played) + played[position], 0)) > copies)
    return reuses


@inline
def _consistent(matrix: Matrix, block: int, legal: Any, probe: int, feedback: int) -> Any:
    """Keep those of a block's legal probes that, as the secret, would have given the feedback."""
    kept = np.uint64(0)
    while legal:
        lane = first_bit(legal)
        legal &= legal - ONE
        if (
            score(matrix.packing, matrix.probes, block * LANES + lane, matrix.probes, probe)
            == feedback
        ):
            kept |= ONE << np.uint64(lane)
    return kept
