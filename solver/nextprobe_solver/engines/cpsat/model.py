"""The CP-SAT model whose solutions are the candidates, one for one."""

import copy
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Self

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import Domain, IntVar, LinearExpr

from nextprobe_solver.base.codes import Code, Codes
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines.cpsat.expressions import ExpressionEncoder
from nextprobe_solver.engines.params import DEFAULT_ENGINE_PARAMS, CpSatParams
from nextprobe_solver.feedback.faults import Statement
from nextprobe_solver.model.clues import Clue
from nextprobe_solver.model.constraints import Constraint, Expression
from nextprobe_solver.model.space import CodeSpace


class SecretModel:
    """A secret that lies in a space and passes some clues.

    `cells[position][symbol]` is true where the secret has that symbol in that position. The cells
    must determine every other variable, or CP-SAT would list one candidate several times.

    A stop leaves constraints out. No search with that stop solves the model then.
    """

    def __init__(
        self,
        space: CodeSpace,
        clues: Iterable[Clue],
        stop: Stop | None = None,
        params: CpSatParams = DEFAULT_ENGINE_PARAMS.cpsat,
    ) -> None:
        self.space = space
        self.stop = stop or Stop()
        self.params = params
        self.implied_terms = 0
        self._disjunctions: dict[frozenset[int], IntVar] = {}
        self.parts: dict[Expression, Any] = {}
        self.cp = cp_model.CpModel()
        self.cells = [self._new_booleans(space.alphabet_size) for _ in range(space.length)]
        self.symbols = [LinearExpr.weighted_sum(own, range(len(own))) for own in self.cells]

        self.require_one_symbol_per_position()
        space.encode(self)
        for clue in dict.fromkeys(clues):
            self.require(clue)

    def copy(self) -> Self:
        """Give a copy, to which constraints can be added without changing this model."""
        other = copy.copy(self)
        other.cp = self.cp.clone()
        other.parts = dict(self.parts)
        other._disjunctions = dict(self._disjunctions)
        return other

    # These are the rules of the game.

    def require_one_symbol_per_position(self) -> None:
        for position in self.cells:
            self.cp.add_exactly_one(position)

    def require_distinct_symbols(self) -> None:
        for places in self._cells_by_symbol():
            self.cp.add_at_most_one(places)

    def require_one_of(self, words: Codes) -> None:
        self._require_trie(words.tolist(), ())

    # These are the ways to post a clue.

    def require(self, clue: Clue) -> None:
        for total, allowed in self._linear(clue):
            self.cp.add_linear_expression_in_domain(total, allowed)

    def assume(self, clue: Clue) -> IntVar:
        """Give a literal under which the clue holds. The secret does not determine it."""
        holds = self.cp.new_bool_var("")
        for total, allowed in self._linear(clue):
            self.cp.add_linear_expression_in_domain(total, allowed).only_enforce_if(holds)
        return holds

    def forbid(self, clue: Clue) -> None:
        """Keep the secrets that fail the clue. One may then be listed twice."""
        conditions = list(self._linear(clue))
        failures = self._new_booleans(len(conditions))
        for fails, (total, allowed) in zip(failures, conditions, strict=True):
            self.cp.add_linear_expression_in_domain(total, allowed.complement()).only_enforce_if(
                fails
            )
        self.cp.add_bool_or(failures)

    # These make statements about the secret.

    def passes(self, clue: Clue) -> Statement:
        """Give a literal that is true just where the secret passes the clue."""
        return ~self.any_of([~self._is_within(*each) for each in self._linear(clue)])

    def at_least(self, count: int, statements: Sequence[Statement]) -> Statement:
        return self._is_within(LinearExpr.sum(statements), Domain(count, len(statements)))

    def truth_of(self, constraint: Constraint) -> Statement:
        return ExpressionEncoder(self, constraint).encode(constraint.expression)

    def is_one_of(self, codes: Codes) -> Statement:
        differences = ([~cell for cell in self.spells(code)] for code in codes.tolist())
        return self.any_of([~self.any_of(each) for each in self.stop.until_set(differences)])

    def holds(self, position: int, symbol: int) -> IntVar:
        return self.cells[position][symbol]

    def has_copy(self, symbol: int, earlier: int) -> IntVar:
        """State that the secret has the symbol more than `earlier` times."""
        return self._copies[symbol][earlier]

    def any_of(self, statements: Sequence[Statement]) -> Statement:
        """Give a literal that is true where any statement is. Equal sets share one literal."""
        if len(statements) == 1:
            return statements[0]
        key = frozenset(statement.index for statement in statements)
        if key not in self._disjunctions:
            some = self._disjunctions[key] = self.cp.new_bool_var("")
            self.cp.add_bool_or([~some, *statements])
            self.cp.add_bool_and([~statement for statement in statements]).only_enforce_if(~some)
        return self._disjunctions[key]

    # These list the candidates in order.

    def start_after(self, code: Code) -> None:
        """Keep the secrets that follow `code` in lexicographic order."""
        for position, symbol in enumerate(code):
            lowest = symbol + 1 if position == len(code) - 1 else symbol
            self._continue_with(code[:position], range(lowest, self.space.alphabet_size))

    def starting_with(self, prefix: Code) -> Self:
        """Give a copy that keeps the secrets with this prefix."""
        narrowed = self.copy()
        narrowed.cp.add_bool_and(self.spells(prefix))
        return narrowed

    def branch_in_order(self) -> None:
        """Make a fixed search try the lowest symbol in the leftmost open position."""
        literals = [literal for position in self.cells for literal in position]
        self.cp.add_decision_strategy(literals, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)

    def spells(self, prefix: Sequence[int]) -> list[IntVar]:
        """Give the cells that are all true where the secret starts with the prefix."""
        return [self.cells[position][symbol] for position, symbol in enumerate(prefix)]

    def _linear(self, clue: Clue) -> Iterator[tuple[LinearExpr, Domain]]:
        """Give the clue as some sums, each with the values that it may have."""
        if self.stop.is_set:
            return
        length = self.space.length
        yield from ((statement, Domain(1, 1)) for statement in clue.statements(self))
        for least, most, holds, copies, misses in clue.conditions():
            terms: list[Statement] = [self.holds(*each) for each in holds]
            terms += [*(self.has_copy(*c) for c in copies), *(~self.holds(*m) for m in misses)]
            yield LinearExpr.sum(terms), Domain(least, most)
            # The other copies fill the other positions. That is implied, but without it a search
            # on a long code does not see that a prefix has left too few positions for the matches.
            has_room = self.implied_terms < self.params.max_implied_terms
            if len(terms) == len(copies) > 1 and has_room:
                counted = {term.index for term in terms}
                others = [each for own in self._copies for each in own if each.index not in counted]
                self.implied_terms += len(others)
                yield LinearExpr.sum(others), Domain(length - most, length - least)

    def _is_within(self, total: LinearExpr, allowed: Domain) -> IntVar:
        """Give a literal that is true just where the sum has one of the allowed values."""
        is_within = self.cp.new_bool_var("")
        for domain, literal in (allowed, is_within), (allowed.complement(), ~is_within):
            self.cp.add_linear_expression_in_domain(total, domain).only_enforce_if(literal)
        return is_within

    def _require_trie(self, words: list[list[int]], prefix: Code) -> None:
        """Require one of the words, by letting each prefix go on only as some word does."""
        position = len(prefix)
        if self.stop.is_set:
            return
        if len(words) == 1:
            whole = self.spells(words[0])
            self.cp.add_bool_and(whole[position:]).only_enforce_if(whole[:position])
            return
        branches = defaultdict(list)
        for word in words:
            branches[word[position]].append(word)
        self._continue_with(prefix, branches)
        if position + 1 < self.space.length:
            for symbol, branch in branches.items():
                self._require_trie(branch, (*prefix, symbol))

    @cached_property
    def _copies(self) -> list[list[IntVar]]:
        """`_copies[symbol][k]` is true where the secret has the symbol more than k times."""
        length = self.space.length
        counts = [self.cp.new_int_var(0, length, "") for _ in range(self.space.alphabet_size)]
        self.cp.add(LinearExpr.sum(counts) == length)
        copies = [self._new_booleans(length) for _ in counts]
        by_symbol = zip(counts, copies, self._cells_by_symbol(), strict=True)
        for count, own, places in self.stop.until_set(by_symbol):
            self.cp.add(count == LinearExpr.sum(places))
            for k, has_copy in enumerate(own):
                self.cp.add(count > k).only_enforce_if(has_copy)
                self.cp.add(count <= k).only_enforce_if(~has_copy)
        return copies

    def _cells_by_symbol(self) -> Iterator[tuple[IntVar, ...]]:
        return zip(*self.cells, strict=True)

    def _continue_with(self, prefix: Code, symbols: Iterable[int]) -> None:
        """Make a secret that starts with `prefix` have one of `symbols` next."""
        choices = [self.cells[len(prefix)][symbol] for symbol in symbols]
        self.cp.add_bool_or(choices).only_enforce_if(self.spells(prefix))

    def _new_booleans(self, count: int) -> list[IntVar]:
        return [self.cp.new_bool_var("") for _ in range(count)]
