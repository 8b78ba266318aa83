"""The codes that a game allows. A game has one such space for secrets and one for probes."""

import itertools
import math
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from nextprobe_solver.base.codes import (
    Array,
    Code,
    Codes,
    aligned,
    are_among,
    are_distinct,
    is_listed,
    pack_codes,
)
from nextprobe_solver.base.stop import Stop

MAX_LISTED = 1 << 22
"""A space with more codes than this is never listed, unless it is a list of words."""

_CACHE_BYTES = 128 << 20
_SYMBOLS_AT_ONCE = 1 << 22
"""Scoring so many takes about ten milliseconds."""


class SpaceEncoder(Protocol):
    """A constraint model that a space can be posted to."""

    def require_distinct_symbols(self) -> None: ...

    def require_one_of(self, words: Codes) -> None: ...


@dataclass(frozen=True, eq=False)
class CodeSpace:
    length: int
    alphabet_size: int
    is_distinct: bool = False
    """Whether a code's symbols must all differ."""
    words: Codes | None = None
    """If this is set, it holds every allowed code, in order."""

    @property
    def size(self) -> int:
        if self.words is not None:
            return len(self.words)
        if self.is_distinct:
            return math.perm(self.alphabet_size, self.length)
        return int(self.alphabet_size**self.length)

    @property
    def can_be_listed(self) -> bool:
        return self.words is not None or self.size <= MAX_LISTED

    @property
    def is_symmetric(self) -> bool:
        """Whether renaming symbols or moving positions turns an allowed code into another."""
        return self.words is None

    def __contains__(self, code: Code) -> bool:
        is_unlisted = self.words is not None and not is_listed(self.words, code)
        return not is_unlisted and self.forbidden_repeat(code) is None

    def __iter__(self) -> Iterator[Code]:
        """Give every code in order, in plain Python."""
        if self.words is not None:
            return map(tuple, self.words.tolist())
        if self.is_distinct:
            return itertools.permutations(range(self.alphabet_size), self.length)
        return itertools.product(range(self.alphabet_size), repeat=self.length)

    def forbidden_repeat(self, code: Code) -> int | None:
        """Give the first symbol that the code repeats, if it may repeat none."""
        return next((s for s in code if code.count(s) > 1), None) if self.is_distinct else None

    def allows(self, codes: Codes) -> NDArray[np.bool_]:
        if self.words is not None:
            return are_among(self.words, codes)
        return are_distinct(codes) if self.is_distinct else np.ones(len(codes), np.bool_)

    def listed(self, stop: Stop | None = None) -> Codes:
        """Give every code in order, packed. The array may be shared, and must not be changed."""
        if self.words is not None:
            return pack_codes(self.words)
        return _cached_codes(self.length, self.alphabet_size, self.is_distinct, stop)

    def sample(self, count: int, rng: np.random.Generator) -> Codes:
        """Draw codes at random, each as likely as any other."""
        if self.words is not None:
            return self.words[rng.integers(len(self.words), size=count)]
        if self.is_distinct:
            codes = rng.random((count, self.alphabet_size)).argsort()[:, : self.length]
        else:
            codes = rng.integers(self.alphabet_size, size=(count, self.length))
        return np.ascontiguousarray(codes, np.uint8)

    def resembling(self, codes: Codes, kept: Array, rng: np.random.Generator) -> Codes:
        """Give allowed codes that are like these, by putting unused symbols in place of repeats.

        Of a symbol's copies, one at a position that is true in `kept` is the one that stays.
        """
        if self.is_distinct:
            everyone, is_repeat = np.arange(len(codes)), np.zeros(codes.shape, np.bool_)
            is_used = np.zeros((len(codes), self.alphabet_size), np.bool_)
            for positions in (rng.random(codes.shape) - kept).argsort().T:
                is_repeat[everyone, positions] = is_used[everyone, codes[everyone, positions]]
                is_used[everyone, codes[everyone, positions]] = True
            unused = (rng.random(is_used.shape) + is_used).argsort()
            spare = np.take_along_axis(unused, is_repeat.cumsum(axis=1) - 1, axis=1)
            codes = np.where(is_repeat, spare, codes).astype(np.uint8)
        return codes[self.allows(codes)]

    def encode(self, model: SpaceEncoder) -> None:
        if self.words is not None:
            model.require_one_of(self.words)
        elif self.is_distinct:
            model.require_distinct_symbols()


def blocks_of(count: int, length: int, stop: Stop | None, passes: int = 1) -> Iterator[slice]:
    """Cut so many codes into slices that can be gone over so often between looks at the stop."""
    return (stop or Stop()).blocks(count, _SYMBOLS_AT_ONCE // (length * passes) or 1)


def taken(codes: Codes, indices: Array, stop: Stop | None = None) -> Codes:
    """Give the packed codes at some rising indices. If that is all of them, they are not copied."""
    if len(indices) == len(codes):
        return codes
    chosen = aligned((len(indices), codes.shape[1]), np.uint8)
    for block in blocks_of(len(chosen), codes.shape[1], stop):
        chosen[block] = codes.take(indices[block], axis=0)
    return chosen


@cached(
    LRUCache(_CACHE_BYTES, lambda codes: codes.nbytes),
    key=lambda *arguments: arguments[:-1],
    lock=threading.Lock(),
)
def _cached_codes(length: int, size: int, distinct: bool, stop: Stop | None) -> Codes:
    return _codes(length, size, distinct, stop)


def _codes(length: int, size: int, distinct: bool, stop: Stop | None) -> Codes:
    """Follow each first half of a code by every second half."""
    if length < 2:
        return pack_codes(np.arange(size, dtype=np.uint8)[:, None])
    half = length // 2
    heads = _codes(half, size, distinct, None)
    tails = _codes(length - half, size - half * distinct, distinct, None)
    codes = aligned((len(heads), len(tails), length), np.uint8)
    for block in blocks_of(len(heads), len(tails) * length, stop, 2):
        own = codes[block]
        own[:, :, :half], own[:, :, half:] = heads[block, None], tails
        # A distinct tail counts among the symbols that its head has left.
        for symbols in np.sort(heads[block]).T if distinct else ():
            own[:, :, half:] += own[:, :, half:] >= symbols[:, None, None]
    return codes.reshape(-1, length)
