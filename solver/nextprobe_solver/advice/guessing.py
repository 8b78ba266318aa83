"""Advice under a guessed dictionary.

A word that the game refuses costs no turn. So a probe is judged by what it costs *if it is
accepted*, plus a small charge for the refusals to expect on the way, and the ranking is also the
order in which to fall back. The search for known lists does not apply: it would charge a turn for
every wrong candidate, though most unlikely ones are ruled out for free.
"""

import math
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.choice import Choice
from nextprobe_solver.advice.kernels.expectation import GROWTH, PART, Odds, rate_probes
from nextprobe_solver.advice.problem import legal_among
from nextprobe_solver.answers import Basis, Outlook
from nextprobe_solver.game.codes import places_in
from nextprobe_solver.game.feedback import compute_feedback
from nextprobe_solver.game.notebook import Notebook, Row
from nextprobe_solver.game.rules import Code, Codes
from nextprobe_solver.stop import Stop
from nextprobe_solver.table.board import make_board
from nextprobe_solver.table.compiler import Array
from nextprobe_solver.table.space import all_probes, feedbacks_to

_REFUSAL = 0.02
"""The charge for one refusal, in probes."""
_UNSCORED_LOSS = 30.0
"""The charge for a loss where the game gives no points, in probes."""

_MOST_SECRETS, _MOST_PROBES = 4_000, 4_000
_NEGLIGIBLE = 1e-3
"""The share of the chances, from the unlikeliest up, that is left out of account."""
_UNLIKELY = 0.1
"""A probe that cannot win needs a better chance than this of being accepted."""
_SHORTLIST = 24
_CROWDED = 2.5
"""From this mass up, a part's own best probe is looked for."""


class _Ratings(NamedTuple):
    costs: Array
    """In probes, summed over the secrets."""
    charges: Array
    """For refusals."""


class Guesser:
    """Secrets and probes are indices into its board, where the secrets stand likeliest first."""

    def __init__(self, notebook: Notebook, candidates: Codes, stop: Stop) -> None:
        self._notebook, self._stop = notebook, stop
        rules, words = notebook.rules, notebook.rules.words
        assert words is not None
        assert words.weights is not None
        assert words.acceptance is not None
        chances = words.weights[places_in(words.secrets, candidates)]
        order = np.argsort(-chances, kind="stable")[:_MOST_SECRETS]
        before = np.cumsum(chances[order]) - chances[order]
        order = order[before < chances.sum() * (1 - _NEGLIGIBLE)]
        own = places_in(words.probes, candidates[order])
        legal = legal_among(rules, notebook.rows, all_probes(rules))
        legal = legal[words.acceptance[legal] > _UNLIKELY]
        legal = legal[np.argsort(-words.acceptance[legal], kind="stable")[:_MOST_PROBES]]
        # The secrets come first among the probes, so that each has one index as both.
        probes = np.concatenate([own, np.setdiff1d(legal, own)])
        self._acceptances = words.acceptance[probes]
        self._board = make_board(rules, candidates[order], words.probes[probes])
        parts = np.zeros(max(256, 2 << min(len(own), self._board.win).bit_length()), PART)
        used = np.empty(len(own), np.int64)
        self._odds = Odds(chances[order], self._acceptances[: len(own)], parts, used)

    def choose(self, limit: int, budget: int) -> list[Choice]:
        """Rate every probe, then the best of them again by the best reply to each feedback."""
        members, probes = np.arange(len(self._board.secrets)), np.arange(len(self._board.probes))
        costs, charges = self._rate(members, probes, 0)
        order = np.argsort(costs + charges, kind="stable")[: np.isfinite(costs).sum()]
        affordable = min(budget // (2 * len(members) * len(probes)), max(_SHORTLIST, limit))
        shortlist = order[:affordable]
        replies = [self._saved_by_replies(probe) for probe in shortlist if not self._stop.is_set]
        if replies and len(replies) == len(shortlist):
            saved, charged = np.array(replies).T
            costs[shortlist] -= saved
            charges[shortlist] += charged
            order[: len(shortlist)] = shortlist[np.argsort((costs + charges)[shortlist])]
        return [Choice(self._probe(each), self._outlook(costs[each])) for each in order[:limit]]

    def _rate(self, members: Array, probes: Array, played: int) -> _Ratings:
        """Of some probes, in order, for some secrets, after `played` more probes than the rows."""
        prices, costs = self._prices(played), np.empty(len(probes))
        rate_probes(self._board, self._odds, members, probes, prices, costs)
        chances, acceptances = self._odds.chances[members], self._odds.acceptances[members]
        mass, own = chances.sum(), np.searchsorted(probes, members)
        costs += mass
        # A candidate that is accepted is likelier to be a secret. That adds a secret which it
        # finds at once, and which any other probe would have had to find at the going rate.
        refused = np.maximum(1 - acceptances, 1e-9)
        others_accepted = 1 - np.exp(np.log(refused).sum() - np.log(refused))
        crowding = GROWTH * (math.log2(mass / 2) + 1) if mass > 1 else 0
        going_rate = prices[0] * others_accepted + prices[1] * crowding
        costs[own] -= (chances / acceptances - chances) * going_rate
        waiting = np.full(len(probes), mass)
        waiting[own] -= chances
        return _Ratings(costs, _REFUSAL * waiting * (1 / self._acceptances[probes] - 1))

    def _saved_by_replies(self, probe: int) -> tuple[float, float]:
        """By how much the crowded parts cost less than was assumed, and their charges."""
        if self._notebook.probes_left == 1:
            return 0, 0
        rules, board, code = self._notebook.rules, self._board, self._probe(probe)
        _, part_of = np.unique(feedbacks_to(rules, code, board.secrets), return_inverse=True)
        saved = charged = 0.0
        for part in np.flatnonzero(np.bincount(part_of, self._odds.chances) >= _CROWDED):
            members = np.flatnonzero(part_of == part)
            feedback = compute_feedback(rules.feedback_kind, self._probe(members[0]), code)
            legal = legal_among(rules, [Row(code, feedback)], board.probes).astype(np.int64)
            costs, charges = self._rate(members, legal, 1)
            best = np.argmin(costs + charges)
            saved += self._assumed_cost(members, probe) - costs[best]
            charged += charges[best]
        return saved, charged

    def _assumed_cost(self, members: Array, probe: int) -> float:
        cost = np.empty(1)
        rate_probes(self._board, self._odds, members, np.array([probe]), self._prices(0), cost)
        return float(cost[0])

    def _prices(self, played: int) -> Array:
        """Of each of the three probes after the next: 1, the charge for a loss, or nothing more."""
        scoring, left = self._notebook.rules.scoring, self._notebook.probes_left
        loss = _UNSCORED_LOSS
        if scoring and scoring.points_per_spare_probe:
            loss = scoring.last_probe_points / scoring.points_per_spare_probe
        spare = 3 if left is None else min(left - played - 1, 3)
        return np.array([*[1.0] * spare, loss, 0.0, 0.0][:3])

    def _outlook(self, cost: float) -> Outlook:
        scoring, left = self._notebook.rules.scoring, self._notebook.probes_left
        turns = max(float(cost / self._odds.chances.sum()), 1.0)
        score = None
        if scoring and left and scoring.points_per_spare_probe:
            score = scoring.last_probe_points + scoring.points_per_spare_probe * (left - turns)
        return Outlook(Basis.ESTIMATE, min(turns, left or turns), score and max(score, 0.0))

    def _probe(self, index: int) -> Code:
        return tuple(self._board.probes[index].tolist())
