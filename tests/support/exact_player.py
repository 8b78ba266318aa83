"""A naive player that searches every strategy of a tiny game, whatever its rules.

It takes the secrets to be the candidates, by their chances, and further rows to be answered as the
referees answer them. It knows nothing of the solver but the plain feedback function.
"""

import itertools
import math
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from support.knowledge import shown_by
from support.naive_search import reuses_hints

WRONG_CHANCE = Fraction(1, 3)
WON = "won"


class Hidden(NamedTuple):
    """What a board may be hiding."""

    secret: tuple
    spare_rows: int
    in_place: int
    """The best true count so far, where a loss is paid by it."""


class ExactPlayer:
    """A value is a pair: the aim, and minus the expected probes. Larger is better.

    The aim is the score or, with no scoring or no limit, the chance to win. A belief is a set of
    pairs of a Hidden and its chance, and a position has a belief for each open board.
    """

    def __init__(self, known, left=None, by_wins=False):
        notebook = known.notebook
        self.known = known
        self.probes = frozenset(known.probes)
        self.scoring = notebook.rules.scoring if notebook.probes_left and not by_wins else None
        self._is_paid = bool(self.scoring and self.scoring.loss_points_per_in_place)
        self.root = tuple(self._belief(board) for board in known.open)
        self.left = left or notebook.probes_left or sum(map(len, self.root)) + 1
        for name in "_best", "_value", "_outcomes", "_decoys", "_still_legal":
            setattr(self, name, cache(getattr(self, name)))

    def value(self, probe):
        """The value of playing the probe now, and the best after it."""
        return self._value(self.root, self.probes, probe, self.left)

    def best(self):
        return max(map(self.value, self.probes))

    def wasted(self):
        """The value of a turn that tells nothing, and the best after it."""
        aim, probes = self._best(self.root, self.probes, self.left - 1)
        return aim, probes - 1

    def reward(self, probe):
        """The share that the probe keeps of the best probe's advantage over a wasted turn."""
        if self.is_useless(probe):
            return 0
        own = self.value(probe)
        if own >= self.best():
            return 1
        for ours, most, least in zip(own, self.best(), self.wasted(), strict=True):
            if most > least:
                return float(min(max((ours - least) / (most - least), 0), 1))
            if ours < most:
                break
        return 0

    def is_useless(self, probe):
        """Whether it solves no board, parts no candidates and secures no points."""
        for belief in self.root:
            states = [hidden for hidden, _ in belief]
            if len({self._true(each.secret, probe) for each in states} | {WON}) != 2:
                return False
            if any(self._in_place(e.secret, [probe]) > e.in_place for e in states):
                return False
            if any(each.secret == probe for each in states):
                return False
        return True

    def _belief(self, board):
        played = [row.probe for row in board.rows]
        belief = {}
        for secret, chance in board.chances().items():
            wrong = sum(not board.is_right(row, secret) for row in board.rows)
            belief[Hidden(secret, board.most_wrong - wrong, self._in_place(secret, played))] = (
                chance
            )
        return frozenset(belief.items())

    def _in_place(self, secret, probes):
        if not self._is_paid:
            return 0
        return max((sum(map(int.__eq__, secret, probe)) for probe in probes), default=0)

    def _best(self, position, probes, left):
        if not position:
            return self.scoring.for_win(left) if self.scoring else 1, 0
        lost = self._lost(position), -left
        if not left:
            return lost
        secrets = {hidden.secret for belief in position for hidden, _ in belief}
        values = [self._value(position, probes, probe, left) for probe in probes & secrets]
        # Any other probe does no better than to win with the next one.
        bound = self._best((), probes, left - 2)[0], -2
        if values and not self._is_paid and (left == 1 or max(values) >= bound):
            return max(values)
        for probe in probes - secrets:
            if any(self._changes(belief, probe) for belief in position):
                values.append(self._value(position, probes, probe, left))
        return max(values, default=lost)

    def _lost(self, position):
        if not self._is_paid:
            return 0
        return sum(chance * self.scoring.for_loss(each.in_place) for each, chance in position[0])

    def _changes(self, belief, probe):
        return any(after != belief for _, _, after in self._outcomes(belief, probe))

    def _value(self, position, probes, probe, left):
        aim = 0
        length = -1
        for outcomes in itertools.product(*(self._outcomes(each, probe) for each in position)):
            chance = math.prod(chance for _, chance, _ in outcomes)
            rest = tuple(after for shown, _, after in outcomes if shown != WON)
            legal = self._still_legal(probes, probe, outcomes[0][0])
            later = self._best(rest, legal, left - 1)
            aim += chance * later[0]
            length += chance * later[1]
        return aim, length

    def _outcomes(self, belief, probe):
        """Each thing that a board may show, with its chance and the belief that follows."""
        parts = defaultdict(Counter)
        for hidden, chance in belief:
            in_place = max(hidden.in_place, self._in_place(hidden.secret, [probe]))
            for shown, share, spent in self._answers(hidden, probe):
                after = Hidden(hidden.secret, hidden.spare_rows - spent, in_place)
                parts[shown][after] += chance * share
        return [
            (shown, part.total(), frozenset((h, c / part.total()) for h, c in part.items()))
            for shown, part in parts.items()
        ]

    def _answers(self, hidden, probe):
        """Each answer has a chance, and spends one wrong row or none."""
        true = self._true(hidden.secret, probe)
        if true == WON:
            return [(WON, 1, 0)]
        if hidden.spare_rows and (decoys := self._decoys(probe, true)):
            wrong = [(shown, WRONG_CHANCE * n / decoys.total(), 1) for shown, n in decoys.items()]
            return [(true, 1 - WRONG_CHANCE, 0), *wrong]
        every = self.known.first.may_show(hidden.secret, probe)
        return [(shown, Fraction(1, len(every)), 0) for shown in every]

    def _decoys(self, probe, true):
        board = self.known.first
        codes = board.secrets if "words" in board.fields else board.unconstrained_secrets
        feedbacks = (self._true(code, probe) for code in codes)
        return Counter(each for each in feedbacks if each not in (true, WON))

    def _true(self, secret, probe):
        return WON if secret == probe else shown_by(self.known.first.kind, secret, probe)

    def _still_legal(self, probes, played, shown):
        rule = self.known.first.fields.get("probe_rule", "any")
        if rule == "any" or shown == WON:
            return probes
        if rule == "consistent":
            return frozenset(each for each in probes if self._true(each, played) == shown)
        return frozenset(each for each in probes if reuses_hints(each, played, shown))
