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
        self._scale = math.lcm(*(weight.denominator for weight in self.weight.values()))
        self._may_pay = bool(self.scoring and self.scoring.loss_points_per_in_place)
        for name in "_best", "_value", "_moves", "_split", "_shown", "_allowed", "_units":
            setattr(self, name, cache(getattr(self, name)))

    def parts(self, probe, candidates=None):
        parts = defaultdict(list)
        for secret in candidates or self.candidates:
            parts[self._shown(secret, probe).feedback].append(secret)
        return parts

    def value(self, probe, left=None):
        """The value of playing the probe now, and the best after it."""
        in_place = max((row.feedback.in_place for row in self.rows), default=0)
        move = self._move(probe, self.candidates, frozenset(self.probes))
        value = self._value(move, left or self.left, in_place if self._may_pay else 0)
        return tuple(Fraction(part, self._scale) for part in value)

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
        if left == 0:
            paid = self.scoring.loss_points_per_in_place * in_place if self.scoring else -1
            return -paid * weight, 0
        if not (moves := self._moves(candidates, probes)):
            return self._best(candidates, probes, 0, in_place)[0], left * weight
        return min(self._value(move, left, in_place) for move in moves)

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
        return Row(probe, compute_feedback(self.rules.feedback_kind, secret, probe))

    def _allowed(self, row):
        is_free = self.rules.probe_rule is ProbeRule.ANY
        return None if is_free else frozenset(self._legal(self.probes, [row]))

    def _units(self, candidates):
        """The weight as a whole number, since sums of fractions are slow."""
        return int(sum(self.weight[secret] for secret in candidates) * self._scale)

    def _legal(self, probes, rows):
        return tuple(probe for probe in probes if not probe_objection(self.game, rows, probe))
