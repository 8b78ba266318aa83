"""The table engine's list of candidates: every code of the game, filtered by the rows."""

import threading
from collections.abc import Sequence

import numpy as np
from cachetools import LRUCache, cached

from nextprobe_solver.game.feedback import pack_feedback
from nextprobe_solver.game.notebook import Row
from nextprobe_solver.game.rules import Code, Codes, Rules
from nextprobe_solver.table.compiler import Array, entry
from nextprobe_solver.table.packing import KINDS, aligned, pack_codes, score

_CACHE_BYTES = 128 << 20


def all_secrets(rules: Rules) -> Codes:
    """Packed, and in order."""
    if rules.words:
        return pack_codes(rules.words.secrets)
    return _all_codes(rules.length, rules.alphabet_size, rules.distinct_secret_symbols)


def all_probes(rules: Rules) -> Codes:
    """Packed, and in order. The probe rule may forbid some of them later in a game."""
    if rules.words:
        return pack_codes(rules.words.probes)
    return _all_codes(rules.length, rules.alphabet_size, rules.distinct_probe_symbols)


def fitting(rules: Rules, rows: Sequence[Row], codes: Codes) -> Array:
    """The indices of the packed codes that, as the secret, would have given every row."""
    probes = np.array([row.probe for row in rows], np.uint8).reshape(-1, rules.length)
    feedbacks = np.array([pack_feedback(rules, row.feedback) for row in rows], np.int64)
    kept = np.empty(len(codes), np.uint32)
    count = _filter(KINDS[rules.feedback_kind], codes, pack_codes(probes), feedbacks, kept)
    return kept[:count]


def candidates_of(rules: Rules, rows: Sequence[Row]) -> tuple[Codes, Array | None]:
    """In order, with their weights if the game has any."""
    secrets = all_secrets(rules)
    kept = fitting(rules, rows, secrets)
    weights = rules.words.weights if rules.words else None
    return secrets[kept], None if weights is None else weights[kept]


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
def _filter(kind: int, codes: Codes, probes: Codes, feedbacks: Array, kept: Array) -> int:
    count = 0
    for code in range(len(codes)):
        row = 0
        while row < len(probes) and score(kind, codes, code, probes, row) == feedbacks[row]:
            row += 1
        kept[count] = code
        count += row == len(probes)
    return count


@cached(LRUCache(_CACHE_BYTES, lambda codes: codes.nbytes), lock=threading.Lock())
def _all_codes(length: int, alphabet_size: int, distinct: bool) -> Codes:
    codes = np.zeros((1, 0), np.uint8)
    for position in range(length):
        may_follow = np.ones((len(codes), alphabet_size), bool)
        if distinct:
            np.put_along_axis(may_follow, codes, False, axis=1)
        prefixes, symbols = np.nonzero(may_follow)
        longer = aligned((len(symbols), position + 1), np.uint8)
        longer[:, :-1], longer[:, -1] = codes[prefixes], symbols
        codes = longer
    return codes
