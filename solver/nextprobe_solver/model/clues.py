"""Clues are what is known of a code. Every engine takes them, and none asks what sort they are."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

import numpy as np

from nextprobe_solver.base.codes import Array, Code, Codes, are_among, in_order, pack_codes
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.feedback.faults import Statement
from nextprobe_solver.feedback.kernels import feedbacks_to, those_giving
from nextprobe_solver.feedback.lying import Liar
from nextprobe_solver.feedback.rule import Condition, is_probe
from nextprobe_solver.feedback.value import UNKNOWN, Feedback, agrees, is_partial
from nextprobe_solver.model.constraints import ConstraintEncoder
from nextprobe_solver.model.rules import ProbeRule, Rules
from nextprobe_solver.model.space import blocks_of

_MOST_PASSES = 16
"""Blocks are cut shorter as the clues grow in number, up to this many."""


class Row(NamedTuple):
    """A probe, and the feedback that it got."""

    probe: Code
    feedback: Feedback

    @property
    def wins(self) -> bool:
        if self.feedback.won is not None:
            return self.feedback.won
        return self.feedback.in_place == len(self.probe) and not self.feedback.elsewhere


class ClueEncoder(ConstraintEncoder, Protocol):
    """A constraint model that gives literals about clues, each determined by the secret."""

    def passes(self, clue: "Clue") -> Statement: ...

    def at_least(self, count: int, statements: Sequence[Statement]) -> Statement: ...

    def is_one_of(self, codes: Codes) -> Statement: ...


class Clue(Protocol):
    """A statement about a code. Equal clues say the same, and `str` gives a stable text."""

    @property
    def is_linear(self) -> bool:
        """Whether its conditions are equalities that say all of it, as the sampler likes them."""

    def admits(self, code: Code) -> bool:
        """Test one code."""

    def select(self, codes: Codes, among: Array) -> Array:
        """Give those of the indices `among` whose packed codes pass. It may overwrite `among`."""

    def conditions(self) -> Iterable[Condition]:
        """Give linear conditions that every code which passes meets."""

    def statements(self, model: ClueEncoder) -> Iterable[Statement]:
        """Give literals that, with the conditions, are all true just when the code passes."""


@dataclass(frozen=True)
class LinearClue:
    """A clue that the code meets some conditions."""

    required: tuple[Condition, ...]

    @property
    def is_linear(self) -> bool:
        return all(each.least == each.most for each in self.required)

    def admits(self, code: Code) -> bool:
        return all(each.is_met_by(code) for each in self.required)

    def select(self, codes: Codes, among: Array) -> Array:
        for least, most, holds, copies, misses in self.required:
            columns = codes[among].T
            true = np.zeros(len(among), np.int16)
            for position, symbol in holds:
                true += columns[position] == symbol
            for position, symbol in misses:
                true += columns[position] != symbol
            counts = {symbol: (columns == symbol).sum(axis=0) for symbol in dict(copies)}
            for symbol, k in copies:
                true += counts[symbol] > k
            among = among[(true >= least) & (true <= most)]
        return among

    def conditions(self) -> Iterable[Condition]:
        return self.required

    def statements(self, model: ClueEncoder) -> Iterable[Statement]:
        return ()


@dataclass(frozen=True)
class NoneOf:
    """A clue that the code is none of some probes."""

    probes: tuple[Code, ...]

    is_linear = False

    def admits(self, code: Code) -> bool:
        return code not in self.probes

    def select(self, codes: Codes, among: Array) -> Array:
        probes = in_order(np.array(self.probes, np.uint8))
        return np.asarray(among[~are_among(probes, codes[among])])

    def conditions(self) -> Iterable[Condition]:
        return [is_probe(probe, False) for probe in self.probes]

    def statements(self, model: ClueEncoder) -> Iterable[Statement]:
        return ()


@dataclass(frozen=True)
class RowClue:
    """A clue that the code, as the secret, would give a row's feedback, as far as that is known."""

    rules: Rules = field(compare=False, repr=False)
    row: Row
    says_if_won: bool = True
    """If this is false, the clue is the feedback alone. A row with a `?` is otherwise no win."""

    @property
    def is_linear(self) -> bool:
        return not is_partial(self.row.feedback)

    def admits(self, code: Code) -> bool:
        probe, given = self.row
        if self.says_if_won and (code == probe) != self.row.wins:
            return False
        return agrees(self.rules.feedback_rule.compare(code, probe), given)

    def select(self, codes: Codes, among: Array) -> Array:
        probe, feedback = self.row
        if is_partial(feedback) or not self._is_packed_alone:
            return LinearClue(tuple(self.conditions())).select(codes, among)
        return those_giving(self.rules.packing, codes, probe, self.rules.pack(feedback), among)

    def conditions(self) -> Iterable[Condition]:
        probe, feedback = self.row
        yield from self.rules.feedback_rule.encode(probe, feedback)
        if self.says_if_won and (feedback.won is not None or is_partial(feedback)):
            yield is_probe(probe, self.row.wins)

    def statements(self, model: ClueEncoder) -> Iterable[Statement]:
        return ()

    @property
    def _is_packed_alone(self) -> bool:
        """Whether one packed feedback says all that this clue does."""
        rule = self.rules.feedback_rule
        probe, feedback = self.row
        if feedback.won is None:
            return self.says_if_won or rule.tells_win or not rule.looks_won(probe, feedback)
        return self.says_if_won and not rule.tells_win and rule.looks_won(probe, feedback)

    def __str__(self) -> str:
        return f"{self.row.probe}={self.row.feedback}"


@dataclass(frozen=True)
class LyingRow:
    """A clue that the code is not a row's probe, and makes just so many of its marks false."""

    rules: Rules = field(compare=False, repr=False)
    row: Row

    is_linear = False

    @property
    def liar(self) -> Liar:
        assert self.rules.liar
        return self.rules.liar

    def admits(self, code: Code) -> bool:
        probe, given = self.row
        return code != probe and self.liar.may_show(self.liar.rule.compare(code, probe), given)

    def select(self, codes: Codes, among: Array) -> Array:
        return np.asarray(among[self.likelihoods(codes[among]) > 0])

    def likelihoods(self, codes: Codes) -> Array:
        """Count, for each code, the lies that would show these marks. Only a `?` makes it vary."""
        probe, given = self.row
        rule = self.liar.rule
        packed = feedbacks_to(self.rules.packing, probe, pack_codes(codes))
        is_open = packed != self.rules.packing.win
        false = np.zeros(len(codes), np.uint8)
        for digit in reversed(rule.digits(given)):
            rest = packed // rule.base  # NumPy's own remainder is several times slower.
            actual = packed - rule.base * rest
            packed = rest
            false += (actual != digit) & (digit != UNKNOWN)
        lies = [self.liar.ways_to_hide(given, seen) for seen in range(len(probe) + 1)]
        return np.asarray(np.array(lies, np.float64)[false] * is_open)

    def conditions(self) -> Iterable[Condition]:
        return [is_probe(self.row.probe, False)]

    def statements(self, model: ClueEncoder) -> Iterable[Statement]:
        probe, given = self.row
        rule = self.liar.rule
        digits = rule.digits(given)
        unknown = (UNKNOWN,) * len(probe)
        true = []
        for position, digit in enumerate(digits):
            if digit != UNKNOWN:
                alone = rule.from_digits([*unknown[:position], digit, *unknown[position + 1 :]])
                true.append(model.passes(RowClue(self.rules, Row(probe, alone), False)))
        false = [~each for each in true]
        most = self.rules.false_marks
        least = most - digits.count(UNKNOWN)
        return [model.at_least(len(true) - most, true), model.at_least(least, false)]

    def __str__(self) -> str:
        return f"{self.row.probe}={self.row.feedback} lying"


@dataclass(frozen=True)
class AllBut:
    """A clue that the code passes some clues, apart from at most `most_wrong` of them."""

    clues: tuple[Clue, ...]
    most_wrong: int

    is_linear = False

    def admits(self, code: Code) -> bool:
        return sum(not clue.admits(code) for clue in self.clues) <= self.most_wrong

    def select(self, codes: Codes, among: Array) -> Array:
        if len(self.clues) <= self.most_wrong:
            return among
        wrong = np.zeros(len(among), np.int16)
        for clue in self.clues:
            if not len(among):
                break
            wrong += 1
            wrong[np.searchsorted(among, clue.select(codes, among.copy()))] -= 1
            among = among[wrong <= self.most_wrong]
            wrong = wrong[wrong <= self.most_wrong]
        return among

    def conditions(self) -> Iterable[Condition]:
        return ()

    def statements(self, model: ClueEncoder) -> Iterable[Statement]:
        right = [model.passes(clue) for clue in self.clues]
        return [model.at_least(len(right) - self.most_wrong, right)]

    def __str__(self) -> str:
        return f"{' '.join(map(str, self.clues))} but {self.most_wrong}"


def row_clues(rules: Rules, rows: Iterable[Row]) -> list[Clue]:
    """Give what each row says of the secret if it is right."""
    lies = rules.false_marks
    return [LyingRow(rules, row) if lies and not row.wins else RowClue(rules, row) for row in rows]


def feedback_clues(rules: Rules, rows: Iterable[Row]) -> list[Clue]:
    """Give what each row's feedback says, apart from whether the row won."""
    return [RowClue(rules, Row(probe, replace(given, won=None)), False) for probe, given in rows]


def outcome_clue(row: Row) -> Clue:
    """Say that the code is the row's probe if the row won, and otherwise that it is not."""
    return LinearClue((is_probe(row.probe, True),)) if row.wins else NoneOf((row.probe,))


def probe_clues(rules: Rules, rows: Iterable[Row]) -> list[Clue]:
    """Give what the probe rule demands of a probe that follows the rows."""
    if rules.probe_rule is ProbeRule.REUSE_HINTS:
        return [LinearClue((hint,)) for row in rows for hint in hints_of(rules, row)]
    return row_clues(rules, rows) if rules.probe_rule is ProbeRule.CONSISTENT else []


def hints_of(rules: Rules, row: Row) -> list[Condition]:
    """Give the single statements that a row shows to be true, those on positions first."""
    shown = [each for each in rules.feedback_rule.encode(*row) if each.is_single and each.least]
    used = sorted(
        (each for each in shown if each.copies), key=lambda c: row.probe.index(c.copies[0][0])
    )
    return [each for each in shown if each.holds] + used


def fitting(
    clues: Sequence[Clue], codes: Codes, stop: Stop | None = None, among: Array | None = None
) -> Array:
    """Give the indices of the packed codes that pass every clue.

    With `among`, only those indices are tried, and it may be overwritten.
    """
    kept = np.arange(len(codes), dtype=np.uint32) if among is None else among
    different = [clue for clue in dict.fromkeys(clues) if not isinstance(clue, NoneOf)]
    # These rule out few codes, so they come last, and share one pass.
    if probes := [probe for clue in clues if isinstance(clue, NoneOf) for probe in clue.probes]:
        different.append(NoneOf(tuple(probes)))
    for clue in different:
        if not len(kept):
            break
        passes = min(len(different), _MOST_PASSES) if clue.is_linear else 4 * _MOST_PASSES
        blocks = blocks_of(len(kept), codes.shape[1], stop, passes)
        found = [clue.select(codes, kept[block]) for block in blocks]
        kept = found[0] if len(found) == 1 else np.concatenate(found)
    return kept
