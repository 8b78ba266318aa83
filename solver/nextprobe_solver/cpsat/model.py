"""The CP-SAT model whose solutions are the candidates, one for one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import Self

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import IntVar, LinearExpr

from nextprobe_solver.game.feedback import Mark
from nextprobe_solver.game.notebook import Row
from nextprobe_solver.game.rules import Code, FeedbackKind, Rules
from nextprobe_solver.stop import Stop

Condition = tuple[LinearExpr | int, int]
"""A sum, and the value that it must have."""

_MOST_IMPLIED_TERMS = 1 << 16
"""In constraints that only help the search. CP-SAT heeds no stop while it loads a model."""


class SecretModel:
    """A secret that obeys the rules and agrees with the rows.

    `holds[position][symbol]` is true where the secret has that symbol in that position. These
    must determine every other variable, or CP-SAT would list one candidate several times.

    A stop leaves constraints out. No search with that stop solves the model then.
    """

    def __init__(self, rules: Rules, rows: Iterable[Row], stop: Stop | None = None) -> None:
        self.rules, self.stop = rules, stop or Stop()
        self.implied_terms = 0
        self.cp = cp_model.CpModel()
        self.holds = [self._new_booleans(rules.alphabet_size) for _ in range(rules.length)]
        self.symbols = [LinearExpr.weighted_sum(own, range(len(own))) for own in self.holds]
        self._one_symbol_per_position()
        if rules.words:
            self._listed_words_only(rules.words.secrets.tolist())
        elif rules.distinct_secret_symbols:
            self._distinct_symbols()
        for row in dict.fromkeys(rows):
            self.add(row)

    def add(self, row: Row) -> None:
        for total, value in self._conditions(row):
            self.cp.add(total == value)

    def add_soft(self, row: Row) -> IntVar:
        """A literal under which the row holds. The secret does not determine it."""
        is_right = self.cp.new_bool_var("")
        for total, value in self._conditions(row):
            self.cp.add(total == value).only_enforce_if(is_right)
        return is_right

    def forbid(self, row: Row) -> None:
        """Keep the secrets that give the probe other feedback. One may then be listed twice."""
        conditions = list(self._conditions(row))
        failures = self._new_booleans(len(conditions))
        for fails, (total, value) in zip(failures, conditions, strict=True):
            self.cp.add(total != value).only_enforce_if(fails)
        self.cp.add_bool_or(failures)

    def has_copy(self, symbol: int, earlier: int) -> IntVar:
        """True where the secret has the symbol more than `earlier` times."""
        return self._copies[symbol][earlier]

    def start_after(self, code: Code) -> None:
        """Keep the secrets that follow `code` in lexicographic order."""
        for position, symbol in enumerate(code):
            lowest = symbol + 1 if position == len(code) - 1 else symbol
            self._continue_with(code[:position], range(lowest, self.rules.alphabet_size))

    def starting_with(self, prefix: Code) -> Self:
        """A copy that keeps the secrets with this prefix."""
        narrowed = copy(self)
        narrowed.cp = self.cp.clone()
        narrowed.cp.add_bool_and(self._spells(prefix))
        return narrowed

    def minimize_symbol(self, position: int) -> None:
        self.cp.minimize(self.symbols[position])

    def branch_in_order(self) -> None:
        """Make a fixed search try the lowest symbol in the leftmost open position."""
        self.cp.add_decision_strategy(
            [literal for position in self.holds for literal in position],
            cp_model.CHOOSE_FIRST,
            cp_model.SELECT_MAX_VALUE,
        )

    # The rules of the game.

    def _one_symbol_per_position(self) -> None:
        for position in self.holds:
            self.cp.add_exactly_one(position)

    def _distinct_symbols(self) -> None:
        for places in self._places():
            self.cp.add_at_most_one(places)

    def _listed_words_only(self, words: list[list[int]], prefix: Code = ()) -> None:
        """The list as a trie: each prefix goes on only as some word does."""
        position = len(prefix)
        if self.stop.is_set:
            return
        if len(words) == 1:
            whole = self._spells(words[0])
            self.cp.add_bool_and(whole[position:]).only_enforce_if(whole[:position])
            return
        branches = defaultdict(list)
        for word in words:
            branches[word[position]].append(word)
        self._continue_with(prefix, branches)
        if position + 1 < self.rules.length:
            for symbol, branch in branches.items():
                self._listed_words_only(branch, (*prefix, symbol))

    # What a row says.

    def _conditions(self, row: Row) -> Iterator[Condition]:
        probe, feedback = row
        if self.stop.is_set:
            return
        match self.rules.feedback_kind:
            case FeedbackKind.IN_PLACE_ONLY:
                yield self._in_place(probe), feedback.in_place
            case FeedbackKind.COUNTS:
                assert feedback.elsewhere is not None
                yield self._in_place(probe), feedback.in_place
                yield from self._in_common(probe, feedback.in_place + feedback.elsewhere)
            case FeedbackKind.MARKS:
                yield from self._marked_positions(probe, feedback.marks)
                yield from self._marked_copies(probe, feedback.marks)

    def _in_place(self, probe: Code) -> LinearExpr:
        return LinearExpr.sum(self._spells(probe))

    def _in_common(self, probe: Code, count: int) -> Iterator[Condition]:
        """The secret's k-th copy of a symbol is matched if the probe has a k-th copy too."""
        matched, unmatched = [], []
        for symbol, own in enumerate(self._copies):
            played = probe.count(symbol)
            matched += own[:played]
            unmatched += own[played:]
        yield LinearExpr.sum(matched), count
        # Implied, but on a large board the search does not see without it that a prefix has
        # left too few positions for the matches.
        if self.implied_terms < _MOST_IMPLIED_TERMS:
            self.implied_terms += len(unmatched)
            yield LinearExpr.sum(unmatched), len(probe) - count

    def _marked_positions(self, probe: Code, marks: Sequence[Mark]) -> Iterator[Condition]:
        for in_place, mark in zip(self._spells(probe), marks, strict=True):
            yield in_place, int(mark == Mark.CORRECT)

    def _marked_copies(self, probe: Code, marks: Sequence[Mark]) -> Iterator[Condition]:
        """The secret has each copy that is shown, and no more of a symbol once one is absent."""
        for symbol in set(probe):
            own = [mark for played, mark in zip(probe, marks, strict=True) if played == symbol]
            shown = len(own) - own.count(Mark.ABSENT)
            if shown:
                yield self._copies[symbol][shown - 1], 1
            if Mark.ABSENT in own:
                yield self._copies[symbol][shown], 0
                # Present marks go to the leftmost copies, so none can follow an absent one.
                yield own[own.index(Mark.ABSENT) :].count(Mark.PRESENT), 0

    # Building blocks.

    @cached_property
    def _copies(self) -> list[list[IntVar]]:
        """`_copies[symbol][k]` is true where the secret has the symbol more than k times."""
        length = self.rules.length
        counts = [self.cp.new_int_var(0, length, "") for _ in self.rules.alphabet]
        self.cp.add(LinearExpr.sum(counts) == length)
        copies = [self._new_booleans(length) for _ in counts]
        for count, own, places in self.stop.until_set(
            zip(counts, copies, self._places(), strict=True)
        ):
            self.cp.add(count == LinearExpr.sum(places))
            for k, has_copy in enumerate(own):
                self.cp.add(count > k).only_enforce_if(has_copy)
                self.cp.add(count <= k).only_enforce_if(~has_copy)
        return copies

    def _places(self) -> Iterator[tuple[IntVar, ...]]:
        """`holds`, by symbol and then by position."""
        return zip(*self.holds, strict=True)

    def _continue_with(self, prefix: Code, symbols: Iterable[int]) -> None:
        """A secret that starts with `prefix` has one of `symbols` next."""
        following = self.holds[len(prefix)]
        choices = [following[symbol] for symbol in symbols]
        self.cp.add_bool_or(choices).only_enforce_if(self._spells(prefix))

    def _spells(self, prefix: Sequence[int]) -> list[IntVar]:
        return [self.holds[position][symbol] for position, symbol in enumerate(prefix)]

    def _new_booleans(self, count: int) -> list[IntVar]:
        return [self.cp.new_bool_var("") for _ in range(count)]
