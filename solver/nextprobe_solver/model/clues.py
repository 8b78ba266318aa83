"""Clues are what is known of a code. Every engine takes them, and none asks what sort they are."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np

from nextprobe_solver.base.codes import Array, Code, Codes, pack_codes
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.feedback.rule import Condition
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.model.rules import ProbeRule, Rules
from nextprobe_solver.model.space import blocks_of

_MOST_PASSES = 16


class Row(NamedTuple):
    probe: Code
    feedback: Feedback

    @property
    def wins(self) -> bool:
        if self.feedback.won is not None:
            return self.feedback.won
        return self.feedback.in_place == len(self.probe) and not self.feedback.elsewhere


class Clue(Protocol):
    """A statement about a code. Equal clues say the same, and `str` gives a short, stable text."""

    def admits(self, code: Code) -> bool:
        """Test one code, in plain Python."""

    def select(self, codes: Codes, among: Array) -> Array:
        """Give those of the indices `among` whose packed codes pass. It may overwrite `among`."""

    def conditions(self) -> Iterable[Condition]:
        """Give the conditions that a code meets just when it passes."""


@dataclass(frozen=True)
class RowClue:
    """The code, as the secret, would have given the row's feedback."""

    rules: Rules = field(compare=False, repr=False)
    row: Row

    def admits(self, code: Code) -> bool:
        return self.rules.feedback(code, self.row.probe) == self.row.feedback

    def select(self, codes: Codes, among: Array) -> Array:
        from nextprobe_solver.feedback.kernels import keep_giving

        probe, feedback = np.array([self.row.probe], np.uint8), self.rules.pack(self.row.feedback)
        return among[: keep_giving(self.rules.packing, codes, pack_codes(probe), feedback, among)]

    def conditions(self) -> Iterable[Condition]:
        return self.rules.feedback_rule.conditions(*self.row)

    def __str__(self) -> str:
        return f"{self.row.probe}={self.row.feedback}"


@dataclass(frozen=True)
class Hint:
    """The code holds the symbol in a position or, with no position, at least `count` times."""

    symbol: int
    position: int | None = None
    count: int = 1

    def admits(self, code: Code) -> bool:
        if self.position is None:
            return code.count(self.symbol) >= self.count
        return code[self.position] == self.symbol

    def select(self, codes: Codes, among: Array) -> Array:
        if self.position is None:
            return np.asarray(among[(codes[among] == self.symbol).sum(axis=1) >= self.count])
        return np.asarray(among[codes[among, self.position] == self.symbol])

    def conditions(self) -> Iterable[Condition]:
        if self.position is None:
            return [Condition(1, 1, copies=[(self.symbol, self.count - 1)])]
        return [Condition(1, 1, holds=[(self.position, self.symbol)])]


def row_clues(rules: Rules, rows: Iterable[Row]) -> list[Clue]:
    """Give what each row says of the secret."""
    return [RowClue(rules, row) for row in rows]


def probe_clues(rules: Rules, rows: Iterable[Row]) -> list[Clue]:
    """Give what the probe rule demands of a probe that follows the rows."""
    if rules.probe_rule is ProbeRule.REUSE_HINTS:
        return [hint for row in rows for hint in _hints(rules, row)]
    return row_clues(rules, rows) if rules.probe_rule is ProbeRule.CONSISTENT else []


def _hints(rules: Rules, row: Row) -> list[Hint]:
    """Hints are what a row shows to be true. What it shows to be false may be played again."""
    shown = [each for each in rules.feedback_rule.encode(*row) if each.least]
    placed = [Hint(symbol, position) for each in shown for position, symbol in each.holds]
    used = [Hint(symbol, None, k + 1) for each in shown for symbol, k in each.copies]
    return placed + sorted(used, key=lambda hint: row.probe.index(hint.symbol))


def fitting(clues: Sequence[Clue], codes: Codes, stop: Stop | None = None) -> Array:
    """Give the indices of the packed codes that pass every clue."""
    kept, different = np.arange(len(codes), dtype=np.uint32), dict.fromkeys(clues)
    for clue in different:
        blocks = blocks_of(len(kept), codes.shape[1], stop, min(len(different), _MOST_PASSES))
        kept = np.concatenate([clue.select(codes, kept[block]) for block in blocks])
    return kept
