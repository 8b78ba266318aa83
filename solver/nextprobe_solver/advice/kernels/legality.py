"""Which probes stay legal after a row, where the probe rule restricts them."""

from typing import Any

import numpy as np

from nextprobe_solver.advice.kernels.matrix import Matrix
from nextprobe_solver.advice.kernels.memo import mix
from nextprobe_solver.advice.kernels.state import REUSE_HINTS, Queue
from nextprobe_solver.base.codes import LANES, Array
from nextprobe_solver.base.compiler import Record, inline, kernel
from nextprobe_solver.base.lanes import ONE, bit_count, first_bit, lanes_of, load, to_bits
from nextprobe_solver.feedback.kernels import hinted_positions, score


@kernel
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
    """The probes of a block that keep the correct symbols and use every shown one as often."""
    reuses = lanes_of(0, np.uint8) == 0
    for position in range(len(played)):
        if correct & (ONE << np.uint64(position)):
            reuses &= load(planes, (position, 0)) == played[position]
        if shown & (ONE << np.uint64(position)):
            copies = 0
            for earlier in range(position):
                is_shown = shown & (ONE << np.uint64(earlier)) != 0
                copies += is_shown and played[earlier] == played[position]
            reuses &= load(planes, (len(played) + played[position], 0)) > copies
    return to_bits(reuses)


@inline
def _consistent(matrix: Matrix, block: int, legal: Any, probe: int, feedback: int) -> Any:
    """Those of a block's legal probes that, as the secret, would have given the feedback."""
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
