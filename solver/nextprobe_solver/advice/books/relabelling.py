"""Seeing that two lists of probes differ only in the names of symbols and order of positions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nextprobe_solver.base.codes import Code, Codes
from nextprobe_solver.model.rules import Rules

_Column = tuple[int, ...]


@dataclass(frozen=True)
class Relabelling:
    """The book's position i is the player's `positions[i]`; the player's s is its `symbols[s]`."""

    positions: list[int]
    symbols: list[int]

    def to_book(self, codes: Codes) -> Codes:
        return np.array(self.symbols, np.uint8)[codes[:, self.positions]]

    def from_book(self, code: Code) -> Code:
        by_position = sorted(zip(self.positions, code, strict=True))
        return tuple(self.symbols.index(symbol) for _, symbol in by_position)


def find_relabelling(
    rules: Rules, played: Sequence[Code], in_book: Sequence[Code]
) -> Relabelling | None:
    """One that turns each probe played into the book's, and leaves the game as it is."""
    positions, symbols = list(range(rules.length)), list(range(rules.alphabet_size))
    if list(played) == list(in_book):
        return Relabelling(positions, symbols)
    if not rules.is_symmetric:
        return None
    ours, theirs = (list(zip(*probes, strict=True)) for probes in (played, in_book))
    found = _match(dict(enumerate(ours)), theirs, {}, rules.feedback_rule.may_move_positions)
    if found is None:
        return None
    positions, images = found
    unplayed = iter(sorted(set(symbols) - set(images.values())))
    return Relabelling(positions, [images[s] if s in images else next(unplayed) for s in symbols])


def _match(
    ours: dict[int, _Column], theirs: list[_Column], images: dict[int, int], may_move: bool
) -> tuple[list[int], dict[int, int]] | None:
    """Pair the book's other columns with the player's, extending a one-to-one map of symbols."""
    if not theirs:
        return [], images
    unlike = {column: position for position, column in reversed(ours.items())}
    for position in sorted(unlike.values()) if may_move else [min(ours)]:
        pairs = {*images.items(), *zip(ours[position], theirs[0], strict=True)}
        if len(pairs) == len(dict(pairs)) == len({image for _, image in pairs}):
            rest = {other: column for other, column in ours.items() if other != position}
            if found := _match(rest, theirs[1:], dict(pairs), may_move):
                return [position, *found[0]], found[1]
    return None
