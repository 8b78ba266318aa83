"""The table engine's list of candidates: every code of the game, filtered by the rows."""

import threading
from collections.abc import Iterator, Sequence

import numpy as np
from cachetools import LRUCache, cached

from nextprobe_solver.game.feedback import pack_feedback
from nextprobe_solver.game.notebook import Row
from nextprobe_solver.game.rules import Code, Codes, Rules
from nextprobe_solver.stop import Stop
from nextprobe_solver.table.compiler import Array, entry
from nextprobe_solver.table.packing import KINDS, aligned, pack_codes, score

_CACHE_BYTES = 128 << 20
_SYMBOLS_AT_ONCE = 1 << 22
"""Scoring so many takes about ten milliseconds."""


def all_secrets(rules: Rules, stop: Stop | None = None) -> Codes:
    """Packed, and in order."""
    if rules.words:
        return pack_codes(rules.words.secrets)
    return _all_codes(rules.length, rules.alphabet_size, rules.distinct_secret_symbols, stop)


def all_probes(rules: Rules, stop: Stop | None = None) -> Codes:
    """Packed, and in order. The probe rule may forbid some of them later in a game."""
    if rules.words:
        return pack_codes(rules.words.probes)
    return _all_codes(rules.length, rules.alphabet_size, rules.distinct_probe_symbols, stop)


def blocks_of(codes: Codes, stop: Stop | None, passes: int = 1) -> Iterator[slice]:
    """Slices short enough to go over so many times between two looks at the stop."""
    return (stop or Stop()).blocks(len(codes), _SYMBOLS_AT_ONCE // (codes.shape[1] * passes) or 1)


def taken(codes: Codes, indices: Array, stop: Stop | None = None) -> Codes:
    """The packed codes at some rising indices. If those are all of them, they are not copied."""
    if len(indices) == len(codes):
        return codes
    chosen = aligned((len(indices), codes.shape[1]), np.uint8)
    for block in blocks_of(chosen, stop):
        chosen[block] = codes.take(indices[block], axis=0)
    return chosen


def fitting(rules: Rules, rows: Sequence[Row], codes: Codes, stop: Stop | None = None) -> Array:
    """The indices of the packed codes that, as the secret, would have given every row."""
    rows, kind = list(dict.fromkeys(rows)), KINDS[rules.feedback_kind]
    probes = pack_codes(np.array([row.probe for row in rows], np.uint8).reshape(-1, rules.length))
    feedbacks = np.array([pack_feedback(rules, row.feedback) for row in rows], np.int64)
    kept, count = np.empty(len(codes), np.uint32), 0
    for block in blocks_of(codes, stop, len(rows) or 1):
        count += _filter(kind, codes[block], probes, feedbacks, kept[count:], block.start)
    return kept[:count]


def candidates_of(
    rules: Rules, rows: Sequence[Row], stop: Stop | None = None
) -> tuple[Codes, Array | None]:
    """In order, with their weights if the game has any."""
    secrets = all_secrets(rules, stop)
    kept = fitting(rules, rows, secrets, stop)
    weights = rules.words.weights if rules.words else None
    return taken(secrets, kept, stop), None if weights is None else weights[kept]


def feedbacks_to(rules: Rules, probes: Code | Codes, codes: Codes) -> Array:
    """The packed feedback of each packed code, as the secret, to one probe or to its own."""
    feedbacks, packed = np.empty(len(codes), np.int64), pack_codes(np.atleast_2d(probes))
    _score_all(KINDS[rules.feedback_kind], codes, packed, feedbacks)
    return feedbacks


@entry
def _score_all(kind: int, codes: Codes, probes: Codes, feedbacks: Array) -> None:
    for code in range(len(codes)):
        feedbacks[code] = score(kind, codes, code, probes, min(code, len(probes) - 1))


@entry
def _filter(
    kind: int, codes: Codes, probes: Codes, feedbacks: Array, kept: Array, first: int
) -> int:
    count = 0
    for code in range(len(codes)):
        row = 0
        while row < len(probes) and score(kind, codes, code, probes, row) == feedbacks[row]:
            row += 1
        kept[count] = first + code
        count += row == len(probes)
    return count


@cached(
    LRUCache(_CACHE_BYTES, lambda codes: codes.nbytes),
    key=lambda *arguments: arguments[:-1],
    lock=threading.Lock(),
)
def _all_codes(length: int, size: int, distinct: bool, stop: Stop | None) -> Codes:
    return _codes(length, size, distinct, stop)


def _codes(length: int, size: int, distinct: bool, stop: Stop | None) -> Codes:
    """Each first half of a code, followed by every second half."""
    if length < 2:
        return pack_codes(np.arange(size, dtype=np.uint8)[:, None])
    half = length // 2
    heads = _codes(half, size, distinct, None)
    tails = _codes(length - half, size - half * distinct, distinct, None)
    codes = aligned((len(heads), len(tails), length), np.uint8)
    for block in blocks_of(codes.reshape(len(heads), -1), stop, 2):
        own = codes[block]
        own[:, :, :half], own[:, :, half:] = heads[block, None], tails
        # A distinct tail counts among the symbols that its head has left.
        for symbols in np.sort(heads[block]).T if distinct else ():
            own[:, :, half:] += own[:, :, half:] >= symbols[:, None, None]
    return codes.reshape(-1, length)
