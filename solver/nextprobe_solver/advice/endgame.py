"""Searches every strategy for a few boards with few candidates, in whole numbers.

A *position* has, for each open board, the set of its candidates, as a bit for each. The search
follows the combinations of the boards' parts, and never those of their candidates.
"""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.budget import Budget
from nextprobe_solver.advice.choice import Choice, Value, score_key, worst_case_key
from nextprobe_solver.advice.problem import are_unplayed
from nextprobe_solver.base.codes import Code, as_code, in_order, pack_codes
from nextprobe_solver.base.stop import Stop, StoppedError
from nextprobe_solver.feedback.kernels import feedbacks_to
from nextprobe_solver.model.answers import Basis, Strategy
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool

_WORK_PER_STEP = 40_000
_MOST_CANDIDATES, _MOST_PROBES, _PAIRS_PER_STEP = 63, 1 << 17, 500

_Position = tuple[int, ...]


class _Totals(NamedTuple):
    """These are sums over the combinations of secrets, by weight, and the longest game."""

    probes: int
    losses: int
    longest: int


class _Turns(NamedTuple):
    left: int
    are_scored: bool
    """Otherwise the aim is to win. A score may prefer a quick win to a certain one."""


def can_search(notebook: Notebook, pools: Sequence[CandidatePool], budget: Budget) -> bool:
    rules, sizes = notebook.rules, list(map(len, pools))
    is_known = all(pool.is_complete and pool.are_candidates for pool in pools)
    is_small = sum(sizes) <= _MOST_CANDIDATES and rules.probe_space.size <= _MOST_PROBES
    is_affordable = 64 * math.prod(sizes) <= budget.search // _WORK_PER_STEP
    return is_known and is_small and is_affordable and not (rules.lies or rules.guesses_words)


class Endgame:
    """Its methods raise StoppedError when the budget ends. `notebook` is any open board's."""

    def __init__(
        self, notebook: Notebook, pools: Sequence[CandidatePool], budget: Budget, stop: Stop
    ) -> None:
        self._notebook, self._stop, self._steps = notebook, stop, budget.search // _WORK_PER_STEP
        self._codes = pack_codes(np.concatenate([pool.codes for pool in pools]))
        self._words = list(map(as_code, self._codes))
        self._weights = [int(weight) for pool in pools for weight in pool.exact_weights]
        ends = np.cumsum(list(map(len, pools))).tolist()
        self._root = tuple((1 << e) - (1 << e - len(p)) for e, p in zip(ends, pools, strict=True))
        self._left = notebook.probes_left or len(self._words) + 1
        self._are_apart = len(set(self._words)) == len(self._words)
        self._all_turns = _Turns(self._left, notebook.rules.scoring is not None)
        self._scale = math.prod(map(self._mass, self._root)) * self._left
        self._solved, self._parts = cache(self._solve), cache(self._split)
        self._masses, self._feedbacks = cache(self._mass), cache(self._score)

    def choose(self, strategy: Strategy, limit: int) -> list[Choice]:
        is_worst_case = strategy is Strategy.FEWEST_WORST_CASE
        plans = (self._solved(self._root, turns) for turns in self._guarantees(is_worst_case))
        sure = (probe for totals, probe in plans if not totals.losses)
        best = next(sure, None) or self._solved(self._root, self._all_turns)[1]
        choices = [Choice(best, self._value_for(best, is_worst_case))]
        if limit > 1:
            others = (p for p in self._probes if p != best and self._tells(self._root, p))
            ranked = [Choice(p, self._value_for(p, is_worst_case)) for p in others]
            worth = worst_case_key if is_worst_case else score_key
            choices += sorted(ranked, key=lambda each: worth(each.value), reverse=True)
        return choices[:limit]

    def compare(self, probes: Sequence[Code]) -> list[Choice]:
        return [Choice(probe, self._value(probe, self._all_turns)) for probe in probes]

    def _guarantees(self, is_wanted: bool) -> list[_Turns]:
        """List the limits within which to seek a certain win, the shortest first."""
        return [_Turns(left, False) for left in range(1, self._left + 1)] * is_wanted

    def _value_for(self, probe: Code, is_worst_case: bool) -> Value:
        limits = self._guarantees(is_worst_case)
        sure = (turns for turns in limits if not self._after(self._root, probe, turns).losses)
        return self._value(probe, next(sure, self._all_turns))

    def _value(self, probe: Code, turns: _Turns) -> Value:
        totals, mass = self._after(self._root, probe, turns), self._weight(self._root)
        probes, chance = Fraction(totals.probes, mass), 1 - Fraction(totals.losses, mass)
        scoring, score = self._notebook.rules.scoring, None
        if scoring:  # A lost game has used every probe, so it has no spare ones to take back.
            score = scoring.for_win(self._left - probes) - scoring.for_win(0) * (1 - chance)
        return Value(Basis.OPTIMAL, probes, score, chance, totals.longest)

    def _solve(self, position: _Position, turns: _Turns) -> tuple[_Totals, Code]:
        # A board's only candidate must be played some time, and tells more the sooner it is.
        if sure := [own for own in position if own.bit_count() == 1]:
            probe = self._words[sure[0].bit_length() - 1]
            return self._after(position, probe, turns), probe
        candidates = [word for i, word in enumerate(self._words) if sum(position) >> i & 1]
        best = self._best(position, turns, candidates, 0)
        # Any other probe solves no board, so it costs at least one probe more than the boards need.
        fewest = 1 + (len(position) if self._are_apart else 1)
        mass, left = self._weight(position), turns.left
        bound = self._cost(_Totals(min(fewest, left) * mass, mass * (fewest > left), 0), turns)
        if self._cost(best[0], turns) > bound:
            others = (p for p in self._probes if self._tells(position, p))
            best = self._best(position, turns, [best[1], *others], bound)
        return best

    def _best(
        self, position: _Position, turns: _Turns, probes: Iterable[Code], bound: int
    ) -> tuple[_Totals, Code]:
        found = []
        for probe in probes:
            found.append((self._after(position, probe, turns), probe))
            if self._cost(found[-1][0], turns) <= bound:
                break
        return min(found, key=lambda each: self._cost(each[0], turns))

    def _after(self, position: _Position, probe: Code, turns: _Turns) -> _Totals:
        probes = losses = longest = 0
        left, later = turns.left, _Turns(turns.left - 1, turns.are_scored)
        for parts in product(*(self._parts(own, probe) for own in position)):
            self._spend(1)
            rest = tuple(part for part, is_won in parts if not is_won)
            mass = math.prod(self._masses(part) for part, _ in parts)
            probes += mass
            if rest and (left == 1 or (self._are_apart and len(rest) >= left)):
                probes, losses, longest = probes + mass * (left - 1), losses + mass, left - 1
            elif rest:
                totals, found = self._solved(rest, later)[0], mass // self._weight(rest)
                probes, losses = probes + found * totals.probes, losses + found * totals.losses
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

    def _tells(self, position: _Position, probe: Code) -> bool:
        self._spend(1)
        return any(self._parts(own, probe) != [(own, False)] for own in position)

    @cached_property
    def _probes(self) -> list[Code]:
        """Give the candidates, and one other probe for each way to split them, the finest first."""
        rules = self._notebook.rules
        probes = rules.probe_space.listed()
        probes = pack_codes(probes[are_unplayed(self._notebook, probes)])
        self._spend(len(probes) * len(self._codes) // _PAIRS_PER_STEP)
        secrets = (pack_codes(np.broadcast_to(code, probes.shape)) for code in self._codes)
        table = np.array([feedbacks_to(rules.packing, probes, each) for each in secrets])
        # Each candidate is labelled by the first one of its board that gets the same feedback.
        labels = np.empty(table.shape, np.uint8)
        for own in self._root:
            board = table[(first := (own & -own).bit_length() - 1) : own.bit_length()]
            labels[first : own.bit_length()] = [(board == row).argmax(axis=0) for row in board]
        rows = np.ascontiguousarray(labels.T).view(f"V{len(labels)}")
        different = np.sort(np.unique(rows, return_index=True)[1])
        fineness = labels[:, different].sum(axis=0, dtype=np.int64)
        others = probes[different[np.argsort(-fineness, kind="stable")]]
        return list(dict.fromkeys(map(as_code, [*in_order(self._codes), *others])))

    def _score(self, probe: Code) -> list[int]:
        return list(feedbacks_to(self._notebook.rules.packing, probe, self._codes).tolist())

    def _mass(self, candidates: int) -> int:
        return sum(weight for i, weight in enumerate(self._weights) if candidates >> i & 1)

    def _weight(self, position: _Position) -> int:
        return math.prod(map(self._masses, position))

    def _cost(self, totals: _Totals, turns: _Turns) -> int:
        """The game's aim outweighs any number of probes, which only break its ties."""
        scoring, lost = self._notebook.rules.scoring, totals.losses
        if scoring and turns.are_scored:
            lost = scoring.points_per_spare_probe * totals.probes + scoring.last_probe_points * lost
        return self._scale * lost + totals.probes

    def _spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0 or self._stop.is_set:
            raise StoppedError
