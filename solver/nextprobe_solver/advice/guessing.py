"""Chooses probes when the game's dictionary is only guessed.

A word that the game refuses costs no turn. So a probe is judged by what it costs *if it is
accepted*, plus a small charge for the refusals to expect on the way, and the ranking is also the
order in which to fall back. The search for known lists does not apply: it would charge a turn for
every wrong candidate, though most unlikely ones are ruled out for free.
"""

import math
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.choice import Choice, Value
from nextprobe_solver.advice.kernels.expectation import GROWTH, PART, Priors, expect_remaining
from nextprobe_solver.advice.kernels.matrix import make_matrix
from nextprobe_solver.advice.problem import legal_among
from nextprobe_solver.base.codes import Array, Code, Codes, as_code, places_in
from nextprobe_solver.base.stop import Stop, StoppedError
from nextprobe_solver.feedback.kernels import feedbacks_to
from nextprobe_solver.model.answers import Basis
from nextprobe_solver.model.clues import Row, fitting, probe_clues
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool

_REFUSAL, _OPENING_REFUSAL = 0.004, 0.04
"""A refusal is charged this many probes. An opening pays more, as it is refused in every game."""
_LOSS = 200.0
"""A loss is charged this many probes. That is high because large parts are judged by averages."""

_MOST_SECRETS, _MOST_PROBES = 4_000, 4_000
_FEW_SECRETS, _NEGLIGIBLE = 100, 0.02
"""Past the likeliest few, this share of the chances is left out of account."""
_UNLIKELY = 0.1
"""A probe that cannot win needs a better chance than this of being accepted."""
_SHORTLIST = 12
_PAIRS_AT_ONCE = 1 << 21
_CROWDED, _LATE = 2.5, 4
"""A part's own best probe is looked for from that mass up, and always with so few probes left."""


class _Ratings(NamedTuple):
    probes: Array
    costs: Array
    """These are the expected numbers of probes, summed over the secrets."""
    ranks: Array
    """These order the probes. Each is the cost if accepted, plus a charge for refusals."""


class Guesser:
    """Secrets and probes are indices into its matrix, where the secrets stand likeliest first.

    `given` are the probes for `values`. They need not be words, so they are never replies.
    """

    def __init__(
        self, notebook: Notebook, pool: CandidatePool, stop: Stop, given: Codes | None = None
    ) -> None:
        self._notebook, self._stop = notebook, stop
        rules, words = notebook.rules, notebook.rules.words
        assert words is not None
        assert pool.weights is not None
        assert words.acceptance is not None
        candidates, chances = pool.codes, pool.weights
        order = np.argsort(-chances, kind="stable")[:_MOST_SECRETS]
        before = np.cumsum(chances[order]) - chances[order]
        order = order[: max((before < chances.sum() * (1 - _NEGLIGIBLE)).sum(), _FEW_SECRETS)]
        own = places_in(words.probes, candidates[order])
        legal = legal_among(notebook, rules.probe_space.listed(), stop)
        legal = legal[words.acceptance[legal] > _UNLIKELY]
        legal = legal[np.argsort(-words.acceptance[legal], kind="stable")[:_MOST_PROBES]]
        # The secrets come first among the probes, so that each has one index as both.
        probes = np.concatenate([own, np.setdiff1d(legal, own)])
        given = words.probes[:0] if given is None else given
        self._acceptances = np.append(words.acceptance[probes], np.full(len(given), _UNLIKELY))
        # A client that remembers pays for a refused opening once, so it should explore early on.
        known = (words.acceptance == 1).sum() / words.acceptance.sum()
        self._opening_charge = _OPENING_REFUSAL * (known**2 or 1)
        codes = np.concatenate([words.probes[probes], given])
        self._matrix = make_matrix(rules, candidates[order], codes)
        self._given = [int((codes == code).all(axis=1).argmax()) for code in given]
        parts = np.zeros(max(256, 2 << min(len(own), self._matrix.packing.win).bit_length()), PART)
        used = np.empty(len(own), np.int64)
        self._priors = Priors(chances[order], self._acceptances[: len(own)], parts, used)

    def choose(self, limit: int, budget: int) -> list[Choice]:
        """Rate every probe, then the best of them again by the best reply to each feedback."""
        members = np.arange(len(self._matrix.secrets))
        probes, costs, ranks = self._rate(members, ())
        order = np.argsort(ranks, kind="stable")[: np.isfinite(ranks).sum()]
        affordable = min(budget // (3 * len(members) * len(probes)), max(_SHORTLIST, limit))
        shortlist = order[:affordable]
        changes = []
        with suppress(StoppedError):
            changes = [self._by_replies(each) for each in self._stop.until_set(probes[shortlist])]
        if changes and len(changes) == len(shortlist):
            costs[shortlist] += [cost for cost, _ in changes]
            ranks[shortlist] += [rank for _, rank in changes]
            order[: len(shortlist)] = shortlist[np.argsort(ranks[shortlist], kind="stable")]
        return [Choice(self._probe(probes[i]), self._value(costs[i])) for i in order[:limit]]

    def values(self) -> list[Value | None]:
        """Value each of the given probes as `choose` values those of its shortlist."""
        is_given = np.zeros(len(self._acceptances), np.bool_)
        is_given[self._given] = True
        probes, costs, _ = self._rate(np.arange(len(self._matrix.secrets)), (), is_given)
        cost_of = dict(zip(probes.tolist(), costs.tolist(), strict=True))
        return [self._value(cost_of[each] + self._by_replies(each)[0]) for each in self._given]

    def _rate(
        self, members: Array, rows: tuple[Row, ...], is_wanted: Array | None = None
    ) -> _Ratings:
        """Rate the probes worth trying on some secrets, after the notebook's rows and `rows`."""
        played = len(rows)
        if is_wanted is None:
            is_last = self._notebook.probes_left == played + 1
            is_wanted = self._acceptances > (1 if is_last else _UNLIKELY)
            is_wanted[members[:_FEW_SECRETS]] = True
        probes = fitting(probe_clues(self._notebook.rules, rows), self._matrix.probes).astype(
            np.int64
        )
        probes = probes[is_wanted[probes]]
        remaining = self._remaining(members, probes)
        chances, acceptances = self._priors.chances[members], self._priors.acceptances[members]
        mass, is_probe = chances.sum(), is_wanted[members]
        own = np.searchsorted(probes, members[is_probe])
        # A candidate that is accepted is likelier to be a secret. It finds that extra weight at
        # once, where another probe would need one more, and more again in a large part.
        crowding = GROWTH * (math.log2(mass / 2) + 1) if mass > 1 else 0
        remaining[own, :2] -= np.outer((chances / acceptances - chances)[is_probe], (1, crowding))
        costs, ranks = mass + self._prices(played) @ remaining[:, :3].T
        waiting = np.full(len(probes), mass)
        waiting[own] -= chances[is_probe]
        charge = _REFUSAL if self._notebook.rows or played else self._opening_charge
        ranks += charge * waiting * (1 / self._acceptances[probes] - 1)
        # That credit ranks probes rightly, but among unlikely words it is too optimistic.
        found_first = chances @ np.cumprod(np.append(1, 1 - acceptances[:-1]))
        least = mass + self._prices(played)[0, 0] * (mass - found_first)
        return _Ratings(probes, np.maximum(costs, least), np.where(remaining[:, 3], ranks, np.inf))

    def _by_replies(self, probe: int) -> tuple[float, float]:
        """Return how the best replies to its large parts change a probe's cost and its rank."""
        if (left := self._notebook.probes_left) == 1:
            return 0, 0
        rules, matrix, code = self._notebook.rules, self._matrix, self._probe(probe)
        _, part_of = np.unique(
            feedbacks_to(matrix.packing, code, matrix.secrets), return_inverse=True
        )
        cost = rank = 0.0
        is_crowded = np.bincount(part_of, self._priors.chances) >= _CROWDED
        if left and left <= _LATE:
            is_crowded |= np.bincount(part_of) > 2
        for part in np.flatnonzero(is_crowded):
            members = np.flatnonzero(part_of == part)
            feedback = rules.feedback(self._probe(members[0]), code)
            _, costs, ranks = self._rate(members, (Row(code, feedback),))
            best = np.argmin(ranks)
            assumed = self._prices(0) @ self._remaining(members, np.array([probe]))[0, :3]
            cost += costs[best] - assumed[0]
            rank += max(ranks[best], costs[best]) - assumed[1]
        return cost, rank

    def _remaining(self, members: Array, probes: Array) -> Array:
        remaining = np.empty((len(probes), 4))
        for block in self._stop.blocks(len(probes), _PAIRS_AT_ONCE // len(members)):
            expect_remaining(self._matrix, self._priors, members, probes[block], remaining[block])
        return remaining

    def _prices(self, played: int) -> Array:
        """Price the next, second and later probes: in probes alone, then with a loss's charge."""
        left = self._notebook.probes_left
        spare = 3 if left is None else min(left - played - 1, 3)
        return np.array([([1.0] * spare + [loss, 0, 0])[:3] for loss in (0, _LOSS)])

    def _value(self, cost: float) -> Value:
        """A score is given only while a loss is too remote to change it."""
        scoring, left = self._notebook.rules.scoring, self._notebook.probes_left
        turns, score = Fraction(cost / self._priors.chances.sum()), None
        if scoring and left and left >= turns + 2:
            score = scoring.for_win(left - turns)
        return Value(Basis.ESTIMATE, turns, score)

    def _probe(self, index: int) -> Code:
        return as_code(self._matrix.probes[index])
