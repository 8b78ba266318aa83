"""Scoring and tallying in vectorised NumPy: what the kernels are measured against.

Whatever depends on the secrets alone is computed once, as rows of bytes. Probes then go in blocks
that stay in the processor's cache. Nothing here calls the solver.
"""

import itertools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver import FeedbackKind, Rules
from nextprobe_solver.base.codes import Codes

_PAIRS_IN_A_BLOCK = 1 << 20

Scorer = Callable[[Codes], NDArray[np.uint8]]
"""From some probes to [probe, secret]: the counts in base length + 1, or the marks in base 3."""


def all_codes(rules: Rules, distinct: bool) -> Codes:
    symbols = range(rules.alphabet_size)
    if distinct:
        return np.array(list(itertools.permutations(symbols, rules.length)), np.uint8)
    return np.array(list(itertools.product(symbols, repeat=rules.length)), np.uint8)


def part_sizes(rules: Rules, secrets: Codes, probes: Codes) -> NDArray[np.int64]:
    """[probe, feedback]: how many secrets give it, of at most 65,535."""
    score = scorer(rules, secrets)
    step = max(_PAIRS_IN_A_BLOCK // len(secrets), 1)
    win = int(score(secrets[:1])[0, 0])
    sizes = np.zeros((len(probes), win + 1), np.int64)
    for start in range(0, len(probes), step):
        feedbacks = score(probes[start : start + step])
        block = sizes[start : start + step]
        if rules.feedback_kind is FeedbackKind.COUNTS:  # So few that comparing beats bincount.
            for feedback in range(win + 1):
                if sum(divmod(feedback, rules.length + 1)) <= rules.length:
                    bits = np.packbits(feedbacks == feedback, axis=1)
                    block[:, feedback] = np.bitwise_count(bits).sum(axis=1, dtype=np.uint16)
        else:
            for row, tally in zip(feedbacks, block, strict=True):
                tally[:] = np.bincount(row, minlength=len(tally))
    return sizes


def scorer(rules: Rules, secrets: Codes) -> Scorer:
    """For counts, and for marks on up to five positions."""
    positions = np.arange(rules.length)
    symbols = np.arange(rules.alphabet_size, dtype=np.uint8)
    is_at = (np.ascontiguousarray(secrets.T)[:, None] == symbols[:, None]).view(np.uint8)
    held = is_at.sum(axis=0, dtype=np.uint8)

    def copies_before(probes: Codes, position: int) -> NDArray[np.uint8]:
        return np.asarray((probes[:, :position] == probes[:, position, None]).sum(axis=1), np.uint8)

    # A probe's k-th copy of a symbol adds 1 if the secret has k, and `length` more if in place.
    worth = (held > positions[:, None, None]) + is_at[:, None] * np.uint8(rules.length)

    def counts(probes: Codes) -> NDArray[np.uint8]:
        feedback = np.zeros((len(probes), len(secrets)), np.uint8)
        for position in range(rules.length):
            feedback += worth[position, copies_before(probes, position), probes[:, position]]
        return feedback

    def marks(probes: Codes) -> NDArray[np.uint8]:
        feedback = np.zeros((len(probes), len(secrets)), np.uint8)
        correct = is_at[positions[:, None], probes.T]
        for position, played in enumerate(probes.T):
            spare = held[played].view(np.int8)
            for later in range(position + 1, rules.length):
                repeats = probes[:, later] == played
                spare[repeats] -= correct[later, repeats].view(np.int8)
            is_shown = spare > copies_before(probes, position).view(np.int8)[:, None]
            feedback *= 3
            feedback += (is_shown.view(np.uint8) | correct[position]) + correct[position]
        return feedback

    return {FeedbackKind.COUNTS: counts, FeedbackKind.MARKS: marks}[rules.feedback_kind]
