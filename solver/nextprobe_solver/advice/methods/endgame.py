"""Searches every strategy for a few boards with few candidates, in whole numbers.

A *state* has, for each open board, the set of its candidates, as a bit for each. The search follows
the combinations of the boards' parts, and never those of their candidates.
"""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, cached_property
from itertools import accumulate, product
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.method import Method, Offer, Task, Values
from nextprobe_solver.advice.objective import expected_score, prices_of
from nextprobe_solver.advice.problem import are_unplayed
from nextprobe_solver.advice.value import Choice, Value, score_key, worst_case_key
from nextprobe_solver.base.codes import Code, as_code, in_order, pack_codes
from nextprobe_solver.base.stop import StoppedError
from nextprobe_solver.feedback.kernels import feedbacks_to
from nextprobe_solver.model.answers import Basis, Strategy

_PAIRS_PER_STEP = 500

_State = tuple[int, ...]


class Endgame(Method):
    """Its answers are optimal. If its budget ends first, it has none."""

    def applies(self, task: Task) -> bool:
        position = task.position
        if position.is_single or not task.looks_ahead or not position.is_certain:
            return False
        params = task.params.endgame
        combinations = math.prod(len(board.pool) for board in position.boards)
        steps = task.budget.search // params.work_per_step
        return (
            all(board.is_listed for board in position.boards)
            and position.size <= params.max_candidates
            and position.shared.rules.probe_space.size <= params.max_probes
            and params.steps_per_combination * combinations <= steps
        )

    def choose(self, task: Task) -> Offer:
        return Offer(_Search(task, task.budget.search).choose(task.strategy, task.limit))

    def values(self, task: Task, best: Choice, probes: Sequence[Code]) -> Values:
        values: Values = {}
        for probe in task.stop.until_set(probes):
            with suppress(StoppedError):
                values[probe] = _Search(task, task.budget.search).value(probe)
        return values


class _Totals(NamedTuple):
    """These are sums over the combinations of secrets, by weight, and the longest game."""

    probes: int
    losses: int
    longest: int


class _Turns(NamedTuple):
    left: int
    are_scored: bool
    """Otherwise the aim is to win. A score may prefer a quick win to a certain one."""


class _Search:
    """A search with a memo. Its methods raise StoppedError when the work ends."""

    def __init__(self, task: Task, work: int) -> None:
        pools = [board.pool for board in task.position.boards]
        self._notebook = task.position.shared
        self._stop = task.stop
        self._steps = work // task.params.endgame.work_per_step
        self._codes = pack_codes(np.concatenate([pool.codes for pool in pools]))
        self._words = list(map(as_code, self._codes))
        self._weights = [int(weight) for pool in pools for weight in pool.exact_weights]
        ends = accumulate(map(len, pools))
        self._root = tuple((1 << e) - (1 << e - len(p)) for e, p in zip(ends, pools, strict=True))
        self._left = self._notebook.probes_left or len(self._words) + 1
        self._are_apart = len(set(self._words)) == len(self._words)
        self._prices = prices_of(self._notebook)
        self._all_turns = _Turns(self._left, are_scored=True)
        self._solved = cache(self._solve)
        self._parts = cache(self._split)
        self._masses = cache(self._mass)
        self._feedbacks = cache(self._score)
        self._scale = self._weight(self._root) * self._left

    def choose(self, strategy: Strategy, limit: int) -> list[Choice]:
        """Give the best probes by the strategy."""
        is_worst_case = strategy is Strategy.FEWEST_WORST_CASE
        guarantees = [_Turns(left, False) for left in range(1, self._left + 1) if is_worst_case]
        plans = (self._solved(self._root, turns) for turns in guarantees)
        sure = (probe for totals, probe in plans if not totals.losses)
        best = next(sure, None) or self._solved(self._root, self._all_turns)[1]
        choices = [Choice(best, self.value(best, guarantees))]
        if limit > 1:
            others = (p for p in self._probes if p != best and self._tells(self._root, p))
            runners_up = [Choice(probe, self.value(probe, guarantees)) for probe in others]
            key = worst_case_key if is_worst_case else score_key
            choices += sorted(runners_up, key=lambda each: key(each.value), reverse=True)
        return choices[:limit]

    def value(self, probe: Code, guarantees: Sequence[_Turns] = ()) -> Value:
        """Value a probe within the first of the guarantees that it keeps, or else for the score."""
        kept = (turns for turns in guarantees if not self._after(self._root, probe, turns).losses)
        totals = self._after(self._root, probe, next(kept, self._all_turns))
        mass = self._weight(self._root)
        probes = Fraction(totals.probes, mass)
        chance = 1 - Fraction(totals.losses, mass)
        score = expected_score(self._notebook, probes, chance)
        return Value(Basis.OPTIMAL, probes, score, chance, totals.longest)

    def _solve(self, state: _State, turns: _Turns) -> tuple[_Totals, Code]:
        """Find the best probe in a state, and its totals."""
        # A board's only candidate must be played some time, and tells more the sooner it is.
        if sure := [own for own in state if own.bit_count() == 1]:
            probe = self._words[sure[0].bit_length() - 1]
            return self._after(state, probe, turns), probe
        candidates = [word for index, word in enumerate(self._words) if sum(state) >> index & 1]
        best = self._best(state, turns, candidates, 0)
        # Any other probe solves no board, so it costs at least one probe more than the boards need.
        fewest = 1 + (len(state) if self._are_apart else 1)
        mass = self._weight(state)
        at_best = _Totals(min(fewest, turns.left) * mass, mass if fewest > turns.left else 0, 0)
        bound = self._cost(at_best, turns)
        if self._cost(best[0], turns) > bound:
            others = (probe for probe in self._probes if self._tells(state, probe))
            best = self._best(state, turns, [best[1], *others], bound)
        return best

    def _best(
        self, state: _State, turns: _Turns, probes: Iterable[Code], bound: int
    ) -> tuple[_Totals, Code]:
        """Find the cheapest of the probes, or the first that costs no more than the bound."""
        found = []
        for probe in probes:
            totals = self._after(state, probe, turns)
            found.append((totals, probe))
            if self._cost(totals, turns) <= bound:
                break
        return min(found, key=lambda each: self._cost(each[0], turns))

    def _after(self, state: _State, probe: Code, turns: _Turns) -> _Totals:
        """Give the totals of playing the probe, and the best after it."""
        later = _Turns(turns.left - 1, turns.are_scored)
        probes = 0
        losses = 0
        longest = 0
        for parts in product(*(self._parts(own, probe) for own in state)):
            self._spend(1)
            rest = tuple(part for part, is_won in parts if not is_won)
            mass = math.prod(self._masses(part) for part, _ in parts)
            probes += mass
            if not rest:
                continue
            if not later.left or (self._are_apart and len(rest) > later.left):
                probes += mass * later.left
                losses += mass
                longest = later.left
            else:
                totals = self._solved(rest, later)[0]
                solved_mass = mass // self._weight(rest)
                probes += solved_mass * totals.probes
                losses += solved_mass * totals.losses
                longest = max(longest, totals.longest)
        return _Totals(probes, losses, longest + 1)

    def _split(self, candidates: int, probe: Code) -> list[tuple[int, bool]]:
        """Give a board's parts, each with whether it is the probe itself."""
        parts = dict[int, int]()
        for index, feedback in enumerate(self._feedbacks(probe)):
            if candidates >> index & 1:
                parts[feedback] = parts.get(feedback, 0) | 1 << index
        win = self._notebook.rules.packing.win
        return [(part, feedback == win) for feedback, part in parts.items()]

    def _tells(self, state: _State, probe: Code) -> bool:
        """Say whether the probe splits or solves any board."""
        self._spend(1)
        return any(self._parts(own, probe) != [(own, False)] for own in state)

    @cached_property
    def _probes(self) -> list[Code]:
        """Give the candidates, and one other probe for each way to split them, the finest first."""
        rules = self._notebook.rules
        probes = rules.probe_space.listed(self._stop)
        probes = pack_codes(probes[are_unplayed(self._notebook, probes)])
        self._spend(len(probes) * len(self._codes) // _PAIRS_PER_STEP)
        secrets = (pack_codes(np.broadcast_to(code, probes.shape)) for code in self._codes)
        table = np.array([feedbacks_to(rules.packing, probes, each) for each in secrets])
        # Each candidate is labelled by the first one of its board that gets the same feedback.
        labels = np.empty(table.shape, np.uint8)
        for own in self._root:
            members = slice((own & -own).bit_length() - 1, own.bit_length())
            labels[members] = [(table[members] == row).argmax(axis=0) for row in table[members]]
        rows = np.ascontiguousarray(labels.T).view(f"V{len(labels)}")
        different = np.sort(np.unique(rows, return_index=True)[1])
        fineness = labels[:, different].sum(axis=0, dtype=np.int64)
        others = probes[different[np.argsort(-fineness, kind="stable")]]
        return list(dict.fromkeys(map(as_code, [*in_order(self._codes), *others])))

    def _score(self, probe: Code) -> list[int]:
        return list(feedbacks_to(self._notebook.rules.packing, probe, self._codes).tolist())

    def _mass(self, candidates: int) -> int:
        return sum(weight for i, weight in enumerate(self._weights) if candidates >> i & 1)

    def _weight(self, state: _State) -> int:
        return math.prod(map(self._masses, state))

    def _cost(self, totals: _Totals, turns: _Turns) -> int:
        """Price some totals so that the aim outweighs any number of probes, which break ties."""
        aim = totals.losses
        if turns.are_scored:
            aim = self._prices.probe * totals.probes + self._prices.losses[0] * totals.losses
        return self._scale * aim + totals.probes

    def _spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0 or self._stop.is_set:
            raise StoppedError
