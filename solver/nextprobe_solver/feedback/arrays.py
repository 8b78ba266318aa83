"""Computes packed feedback with NumPy alone, for jobs too small to wait for a kernel."""

import numpy as np

from nextprobe_solver.base.codes import NO_SYMBOL, Array, Codes
from nextprobe_solver.feedback.rule import Packing


def score_arrays(packing: Packing, secrets: Codes, probes: Codes) -> Array:
    """Give the packed feedback of each secret, to one probe or to a probe of its own."""
    hidden = np.ascontiguousarray(secrets.T)
    played = np.ascontiguousarray(probes.T)
    correct = hidden == played
    in_place = correct.sum(axis=0, dtype=np.int64)
    packed = packing.per_in_place * in_place + packing.per_shared * in_place
    for position, pairs in enumerate(packing.pairs):
        packed += pairs[played[position], hidden[position]]
    hidden = np.where(correct, NO_SYMBOL, hidden)
    played = np.where(correct, NO_SYMBOL, played)
    for position, symbol in enumerate(played):
        copies = (hidden == symbol).sum(axis=0, dtype=np.uint8)
        is_present = copies > (played[:position] == symbol).sum(axis=0, dtype=np.uint8)
        is_present &= ~correct[position]
        if packing.by_marks:
            packed = 3 * packed + 2 * correct[position] + is_present
        else:
            packed += packing.per_shared * is_present
    return np.where(in_place == len(hidden), packing.win, packed)
