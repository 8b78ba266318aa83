"""Exhaustive twins of the search and the one-step rules, on the plain feedback function alone."""

import math
from collections import defaultdict
from fractions import Fraction
from functools import cache

from nextprobe_solver import ProbeRule, Row, compute_feedback
from nextprobe_solver.model.notebook import probe_objection
from support.random_games import all_probes, all_secrets, naive_candidates


class NaiveSearch:
    """A value is (what is lost, probes played), summed over the candidates by weight.

    What is lost is the negated score or, with no scoring, the weight that is not found in time.
    """

    def __init__(self, notebook):
        self.game, self.rules, self.rows = notebook.game, notebook.rules, notebook.rows
        self.candidates = tuple(naive_candidates(self.rules, self.rows))
        self.probes = self._legal(all_probes(self.rules), self.rows)
        self.left = notebook.probes_left or len(self.candidates)
        self.scoring = self.rules.scoring if self.rules.max_probes else None
        self.weight = defaultdict(lambda: Fraction(1))
        if self.rules.words and self.rules.words.weights is not None:
            weights = map(Fraction, self.rules.words.weights.tolist())
            self.weight = dict(zip(all_secrets(self.rules), weights, strict=True))
        self.total = sum(self.weight[secret] for secret in self.candidates)
        self._feedback = cache(compute_feedback)
        self._best = cache(self._best)
        self._after = cache(self._after)

    def parts(self, probe, candidates=None):
        parts = defaultdict(list)
        for secret in candidates or self.candidates:
            parts[self._feedback(self.rules.feedback_kind, secret, probe)].append(secret)
        return parts

    def value(self, probe, left=None):
        """The value of playing the probe now, and the best after it."""
        in_place = max((row.feedback.in_place for row in self.rows), default=0)
        return self._value(probe, self.candidates, self.probes, left or self.left, in_place)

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
        weight = sum(self.weight[secret] for secret in candidates)
        if left == 0:
            paid = self.scoring.loss_points_per_in_place * in_place if self.scoring else -1
            return -paid * weight, 0
        may_pay = self.scoring and self.scoring.loss_points_per_in_place
        probes_of_use = [
            p for p in probes if may_pay or p in candidates or len(self.parts(p, candidates)) > 1
        ]
        if not probes_of_use:
            return self._best(candidates, probes, 0, in_place)[0], left * weight
        return min(
            self._value(probe, candidates, probes, left, in_place if may_pay else 0)
            for probe in probes_of_use
        )

    def _value(self, probe, candidates, probes, left, in_place):
        lost, played = 0, sum(self.weight[secret] for secret in candidates)
        for feedback, part in self.parts(probe, candidates).items():
            if part != [probe]:
                legal = self._after(probes, Row(probe, feedback))
                rest = self._best(tuple(part), legal, left - 1, max(in_place, feedback.in_place))
                lost, played = lost + rest[0], played + rest[1]
            elif self.scoring:
                spare = self.scoring.points_per_spare_probe * (left - 1)
                lost -= (self.scoring.last_probe_points + spare) * self.weight[probe]
        return lost, played

    def _after(self, probes, row):
        return probes if self.rules.probe_rule is ProbeRule.ANY else self._legal(probes, [row])

    def _legal(self, probes, rows):
        return tuple(probe for probe in probes if not probe_objection(self.game, rows, probe))
