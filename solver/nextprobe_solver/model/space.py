"""The codes that a game allows. A game has one such space for secrets and one for probes."""

import hashlib
import itertools
import math
import threading
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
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
    packed_array,
)
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.model.constraints import Constraint

MAX_LISTED = 1 << 22
"""A space with more codes than this is never listed, unless it is a list of words."""

_LISTED_FOR_SAMPLES = 1 << 18
_CACHE_BYTES = 128 << 20
_ENTRY_BYTES = 1 << 12
"""An entry of the cache takes at most this much besides its codes."""
_SYMBOLS_AT_ONCE = 1 << 22
"""Scoring so many takes about ten milliseconds."""
_CODES_AT_ONCE = 1 << 14
"""A constraint is tried on this many codes at once, so that its arrays stay in the cache."""
_CONSTRAINTS_AT_ONCE = 16


class SpaceEncoder(Protocol):
    """A constraint model that a space can be posted to."""

    def require_distinct_symbols(self) -> None: ...

    def require_one_of(self, words: Codes) -> None: ...

    def require(self, clue: Constraint) -> None: ...


@dataclass(frozen=True, eq=False)
class CodeSpace:
    """The codes of one length that some rules allow."""

    length: int
    alphabet_size: int
    is_distinct: bool = False
    """Whether a code's symbols must all differ."""
    words: Codes | None = None
    """If this is set, it holds every allowed code, in order."""
    constraints: tuple[Constraint, ...] = ()

    @cached_property
    def size(self) -> int:
        """The number of codes. Without words, constraints may leave fewer."""
        if self.words is not None:
            return len(self.words)
        if self.is_distinct:
            return math.perm(self.alphabet_size, self.length)
        return int(self.alphabet_size**self.length)

    @property
    def can_be_listed(self) -> bool:
        return self.can_be_listed_within(MAX_LISTED)

    def can_be_listed_within(self, max_codes: int) -> bool:
        """Say whether the space is a list of words, or has no more than so many codes."""
        return self.words is not None or self.size <= max_codes

    @property
    def is_symmetric(self) -> bool:
        """Whether renaming symbols or moving positions turns an allowed code into another."""
        return self.words is None and not self.constraints

    @cached_property
    def key(self) -> Hashable:
        """A cache key for a space without words. It keeps no constraint's tree alive."""
        texts = [(each.portable_text, each.values) for each in self.constraints]
        digest = hashlib.sha256(repr(texts).encode()).digest()
        return self.length, self.alphabet_size, self.is_distinct, digest

    def __contains__(self, code: Code) -> bool:
        is_unlisted = self.words is not None and not is_listed(self.words, code)
        if is_unlisted or (self.is_distinct and len(set(code)) < len(code)):
            return False
        return all(each.admits(code) for each in self.constraints)

    def __iter__(self) -> Iterator[Code]:
        """Give every code in order, in plain Python."""
        if self.words is not None:
            return map(tuple, self.words.tolist())
        if self.constraints:
            return map(tuple, self.listed().tolist())
        if self.is_distinct:
            return itertools.permutations(range(self.alphabet_size), self.length)
        return itertools.product(range(self.alphabet_size), repeat=self.length)

    def objection(self, code: Code, alphabet: Sequence[str], noun: str = "code") -> str | None:
        """Say which rule on symbols the code breaks, in words that follow the code itself."""
        return self.objections([code], alphabet, noun)[0]

    def objections(
        self, codes: Sequence[Code], alphabet: Sequence[str], noun: str
    ) -> list[str | None]:
        """Give each code's objection. Many take little longer than one."""
        found: list[str | None] = [None] * len(codes)
        if self.constraints:
            array = np.array(codes, np.uint8).reshape(-1, self.length)
            for constraint in reversed(self.constraints):
                objection = f"breaks the rule {constraint} for a {noun}"
                for index in np.flatnonzero(~constraint.allows(array)).tolist():
                    found[index] = objection
        for index, code in enumerate(codes if self.is_distinct else ()):
            if repeats := [symbol for symbol in code if code.count(symbol) > 1]:
                name = alphabet[repeats[0]] if alphabet else repeats[0]
                found[index] = f"repeats {name}, and a {noun}'s symbols must all differ"
        return found

    def allows(self, codes: Codes, stop: Stop | None = None) -> NDArray[np.bool_]:
        """Say of each code whether it is in the space."""
        if self.words is not None:
            return are_among(self.words, codes)
        allowed = are_distinct(codes) if self.is_distinct else np.ones(len(codes), np.bool_)
        if not self.constraints:
            return allowed
        stop = stop or Stop()
        for block in stop.blocks(len(codes), _CODES_AT_ONCE):
            kept = allowed[block]
            for some in stop.blocks(len(self.constraints), _CONSTRAINTS_AT_ONCE):
                for constraint in self.constraints[some]:
                    if kept.any():
                        kept[kept] = constraint.allows(codes[block][kept])
        return allowed

    def as_array(self, codes: Sequence[Code]) -> Codes:
        """Put codes of this length in an array, even if there are none."""
        return np.array(codes, np.uint8).reshape(-1, self.length)

    def listed(self, stop: Stop | None = None) -> Codes:
        """Give every code in order, packed. The array may be shared, and must not be changed."""
        if self.words is not None:
            return pack_codes(self.words)
        return _cached_codes(self, stop)

    def sample(self, count: int, rng: np.random.Generator, stop: Stop | None = None) -> Codes:
        """Draw codes at random, each as likely as any other. Constraints may leave fewer."""
        if self.words is not None or (self.constraints and self.size <= _LISTED_FOR_SAMPLES):
            every = self.listed(stop) if self.words is None else self.words
            return every[rng.integers(len(every), size=count)] if len(every) else every
        if self.is_distinct:
            codes = rng.random((count, self.alphabet_size)).argsort()[:, : self.length]
        else:
            codes = rng.integers(self.alphabet_size, size=(count, self.length))
        drawn = np.ascontiguousarray(codes, np.uint8)
        return drawn[self.allows(drawn, stop)] if self.constraints else drawn

    def resembling(self, codes: Codes, kept: Array, rng: np.random.Generator) -> Codes:
        """Give allowed codes that are like these, by putting unused symbols in place of repeats.

        Of a symbol's copies, one at a position that is true in `kept` is the one that stays.
        """
        if self.is_distinct:
            everyone = np.arange(len(codes))
            is_repeat = np.zeros(codes.shape, np.bool_)
            is_used = np.zeros((len(codes), self.alphabet_size), np.bool_)
            for positions in (rng.random(codes.shape) - kept).argsort().T:
                is_repeat[everyone, positions] = is_used[everyone, codes[everyone, positions]]
                is_used[everyone, codes[everyone, positions]] = True
            unused = (rng.random(is_used.shape) + is_used).argsort()
            spare = np.take_along_axis(unused, is_repeat.cumsum(axis=1) - 1, axis=1)
            codes = np.where(is_repeat, spare, codes).astype(np.uint8)
        return codes[self.allows(codes)]

    def encode(self, model: SpaceEncoder) -> None:
        """Restrict a constraint model's secret to the codes of the space."""
        if self.words is not None:
            model.require_one_of(self.words)
            return
        if self.is_distinct:
            model.require_distinct_symbols()
        for constraint in self.constraints:
            model.require(constraint)


def blocks_of(count: int, length: int, stop: Stop | None, passes: int = 1) -> Iterator[slice]:
    """Cut so many codes into slices that can be gone over so often between looks at the stop."""
    return (stop or Stop()).blocks(count, _SYMBOLS_AT_ONCE // (length * passes) or 1)


def taken(codes: Codes, indices: Array, stop: Stop | None = None) -> Codes:
    """Give the packed codes at some rising indices. If that is all of them, they are not copied."""
    if len(indices) == len(codes):
        return codes
    chosen = packed_array((len(indices), codes.shape[1]))
    for block in blocks_of(len(chosen), codes.shape[1], stop):
        chosen[block] = codes.take(indices[block], axis=0)
    return chosen


@cached(
    LRUCache(_CACHE_BYTES, lambda codes: codes.nbytes + _ENTRY_BYTES),
    key=lambda space, _: space.key,
    lock=threading.Lock(),
)
def _cached_codes(space: CodeSpace, stop: Stop | None) -> Codes:
    codes = _all_codes(space.length, space.alphabet_size, space.is_distinct, stop)
    if not space.constraints:
        return codes
    allowed = replace(space, is_distinct=False).allows(codes, stop)
    return taken(codes, np.flatnonzero(allowed), stop)


def _all_codes(length: int, size: int, distinct: bool, stop: Stop | None) -> Codes:
    """List all the codes in order, by following each first half by every second half."""
    if length < 2:
        return pack_codes(np.arange(size, dtype=np.uint8)[:, None])
    half = length // 2
    heads = _all_codes(half, size, distinct, None)
    tails = _all_codes(length - half, size - half if distinct else size, distinct, None)
    codes = aligned((len(heads), len(tails), length), np.uint8)
    for block in blocks_of(len(heads), len(tails) * length, stop, 2):
        own = codes[block]
        own[:, :, :half] = heads[block, None]
        own[:, :, half:] = tails
        # A distinct tail counts among the symbols that its head has left.
        for symbols in np.sort(heads[block]).T if distinct else ():
            own[:, :, half:] += own[:, :, half:] >= symbols[:, None, None]
    return codes.reshape(-1, length)
