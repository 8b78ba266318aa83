"""Exhaustive twins of the search and the one-step rules, on the plain feedback function alone."""

import math
from collections import defaultdict
from fractions import Fraction
from functools import cache, lru_cache

from nextprobe_solver import ProbeRule, Row
from nextprobe_solver.model.notebook import probe_objection
from support.random_games import all_probes, all_secrets, naive_candidates


@lru_cache(1 << 16)
def reuses_hints(probe, played, marks):
    marked = list(zip(played, marks, strict=True))
    shown = [symbol for symbol, mark in marked if mark in "YG"]
    kept = all(
        own == symbol for own, (symbol, mark) in zip(probe, marked, strict=True) if mark == "G"
    )
    return kept and all(probe.count(symbol) >= shown.count(symbol) for symbol in shown)


@lru_cache(1 << 16)
def _row(rule, secret, probe):
    return Row(probe, rule.feedback(secret, probe))


class NaiveSearch:
    """A value is (what is lost, probes played), summed over the candidates by weight.

    What is lost is the negated score or, with no scoring, the weight that is not found in time.
    """

    def __init__(self, notebook):
        self.game, self.rules, self.rows = notebook.game, notebook.rules, notebook.rows
        self.candidates = tuple(naive_candidates(self.rules, self.rows))
        self.probes = tuple(
            p for p in all_probes(self.rules) if not probe_objection(self.game, self.rows, p)
        )
        self.left = notebook.probes_left or len(self.candidates)
        self.scoring = self.rules.scoring if self.rules.max_probes else None
        self.weight = defaultdict(lambda: Fraction(1))
        if self.rules.words and self.rules.words.weights is not None:
            weights = map(Fraction, self.rules.words.weights.tolist())
            self.weight = dict(zip(all_secrets(self.rules), weights, strict=True))
        self.total = sum(self.weight[secret] for secret in self.candidates)
        self._scale = math.lcm(*(weight.denominator for weight in self.weight.values()))
        self._may_pay = bool(self.scoring and self.scoring.loss_points_per_in_place)
        for name in "_best", "_value", "_moves", "_split", "_allowed", "_units", "_paid":
            setattr(self, name, cache(getattr(self, name)))

    def parts(self, probe, candidates=None):
        parts = defaultdict(list)
        for secret in candidates or self.candidates:
            parts[self._shown(secret, probe).feedback].append(secret)
        return parts

    def value(self, probe, left=None):
        """The value of playing the probe now, and the best after it."""
        move = self._move(probe, self.candidates, frozenset(self.probes))
        return self._by_weight(self._value(move, left or self.left, 0))

    def best(self, left):
        """The value of the best play with so many probes left."""
        probes = frozenset(self.probes)
        return self._by_weight(self._best(self.candidates, probes, left, 0))

    def rating(self, rule, probe):
        """Lower is better."""
        parts = self.parts(probe).values()
        chances = [sum(self.weight[secret] for secret in part) / self.total for part in parts]
        return {
            "knuth": lambda: max(map(len, parts)),
            "most-parts": lambda: -len(parts),
            "entropy": lambda: round(math.fsum(c * math.log2(c) for c in chances), 9),
            "expected-size": lambda: round(
                math.fsum(c * len(part) for c, part in zip(chances, parts, strict=True)), 9
            ),
        }[rule]()

    def _best(self, candidates, probes, left, in_place):
        weight = self._units(candidates)
        if left == 0 and self._may_pay:
            paid = sum(self._units((each,)) * self._paid(each, in_place) for each in candidates)
            return -paid, 0
        if left == 0:
            return 0 if self.scoring else weight, 0
        if not (moves := self._moves(candidates, probes)):
            return self._best(candidates, probes, 0, in_place)[0], left * weight
        return min(self._value(move, left, in_place) for move in moves)

    def _paid(self, secret, in_place):
        """A loss is paid by the true counts in place, whatever the notebook's rows show."""
        earlier = [self._shown(secret, row.probe).feedback.in_place for row in self.rows]
        return self.scoring.loss_points_per_in_place * max([in_place, *earlier])

    def _value(self, move, left, in_place):
        lost = played = 0
        for part, wins, legal, placed in move:
            weight = self._units(part)
            played += weight
            if not wins:
                rest = self._best(part, legal, left - 1, max(in_place, placed))
                lost, played = lost + rest[0], played + rest[1]
            elif self.scoring:
                spare = self.scoring.points_per_spare_probe * (left - 1)
                lost -= (self.scoring.last_probe_points + spare) * weight
        return lost, played

    def _moves(self, candidates, probes):
        """Probes of use, as what they lead to. Those that lead to the same count once."""
        return {
            self._move(probe, candidates, probes)
            for probe in probes
            if self._may_pay or probe in candidates or len(self._split(probe, candidates)) > 1
        }

    def _move(self, probe, candidates, probes):
        """Each part, whether it wins, the probes that stay legal, and its paid count in place."""
        return tuple(
            (part, part == (probe,), probes if legal is None else probes & legal, placed)
            for part, legal, placed in self._split(probe, candidates)
        )

    def _split(self, probe, candidates):
        parts = defaultdict(list)
        for secret in candidates:
            parts[self._shown(secret, probe)].append(secret)
        return [
            (tuple(part), self._allowed(row), row.feedback.in_place if self._may_pay else 0)
            for row, part in parts.items()
        ]

    def _shown(self, secret, probe):
        return _row(self.rules.feedback_rule, secret, probe)

    def _allowed(self, row):
        if self.rules.probe_rule is ProbeRule.CONSISTENT:
            return frozenset(p for p in self.probes if self._shown(p, row.probe) == row)
        if self.rules.probe_rule is ProbeRule.REUSE_HINTS:
            marks = str(row.feedback)
            return frozenset(p for p in self.probes if reuses_hints(p, row.probe, marks))
        return None

    def _by_weight(self, value):
        return tuple(Fraction(units, self._scale) for units in value)

    def _units(self, candidates):
        """The weight as a whole number, since sums of fractions are slow."""
        return int(sum(self.weight[secret] for secret in candidates) * self._scale)
