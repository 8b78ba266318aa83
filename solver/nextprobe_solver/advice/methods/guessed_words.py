"""Chooses probes when the game's dictionary is only guessed.

A word that the game refuses costs no turn. So a probe is judged by what it costs *if it is
accepted*, plus a small charge for the refusals to expect on the way, and the ranking is also the
order in which to fall back. The search for known lists does not apply: it would charge a turn for
every wrong candidate, though most unlikely ones are ruled out for free.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.kernels.expectation import PART, Priors, expect_remaining
from nextprobe_solver.advice.kernels.matrix import make_matrix
from nextprobe_solver.advice.method import Method, Offer, Task, Values
from nextprobe_solver.advice.objective import LOSS_IN_PROBES, expected_score
from nextprobe_solver.advice.problem import legal_among
from nextprobe_solver.advice.value import Choice, Value
from nextprobe_solver.advice.word_choice import everyday_words
from nextprobe_solver.base.codes import Array, Code, as_code, places_in
from nextprobe_solver.base.stop import StoppedError
from nextprobe_solver.feedback.kernels import feedbacks_to
from nextprobe_solver.model.answers import Basis, Strategy
from nextprobe_solver.model.clues import Row, fitting, probe_clues
from nextprobe_solver.model.rules import Rules

_PAIRS_AT_ONCE = 1 << 21
_WORDLE_FEEDBACKS = 3**5
_USED_BITS = 0.7
"""A good probe tells about this share of the bits that its feedback could hold."""
_MOST_LATER_PROBES = 40


class GuessedWords(Method):
    """Estimates the probes to come over all the dictionaries that the words' chances allow."""

    def applies(self, task: Task) -> bool:
        is_guessed = task.board.notebook.rules.guesses_words and task.board.pool.are_candidates
        return task.position.is_single and is_guessed and task.strategy is Strategy.BEST_SCORE

    def choose(self, task: Task) -> Offer:
        return Offer(_Guesser(task).choose())

    def values(self, task: Task, best: Choice, probes: Sequence[Code]) -> Values:
        """Value the probes, unless so few are left that the chance of a win decides."""
        if (task.board.notebook.probes_left or math.inf) <= 2:
            return {}
        return _Guesser(task, [best.probe, *probes]).values()


class _Ratings(NamedTuple):
    probes: Array
    costs: Array
    """These are the expected numbers of probes, summed over the secrets."""
    ranks: Array
    """These order the probes. Each is the cost if accepted, plus a charge for refusals."""
    losses: Array
    """These are the masses of the secrets that are not found in time."""


class _Replies(NamedTuple):
    """What the best replies to a probe's large parts show of it."""

    cost_change: float
    rank_change: float
    losses: float


class _Guesser:
    """Rates probes. They and the secrets are indices into a matrix, likeliest secrets first.

    `given` are the probes for `values`. They need not be words, so they are never replies.
    """

    def __init__(self, task: Task, given: Sequence[Code] = ()) -> None:
        self._task = task
        self._notebook = task.board.notebook
        self._params = task.params.guess
        rules = self._notebook.rules
        pool = task.board.pool
        words = rules.words
        assert words is not None
        assert words.acceptance is not None
        assert pool.weights is not None
        order = self._likeliest(pool.weights)
        own = places_in(words.probes, pool.codes[order])
        # The secrets come first among the probes, so that each has one index as both.
        probes = np.concatenate([own, np.setdiff1d(self._likely_probes(words.acceptance), own)])
        unlikely = np.full(len(given), self._params.min_acceptance)
        self._acceptances = np.append(words.acceptance[probes], unlikely)
        # A client that remembers pays for a refused opening once, so it should explore early on.
        known = (words.acceptance == 1).sum() / words.acceptance.sum()
        self._opening_charge = self._params.opening_refusal_charge * (known**2 or 1)
        self._growth = _growth(rules, self._params.growth)
        extra = np.array(given, np.uint8).reshape(-1, rules.length)
        codes = np.concatenate([words.probes[probes], extra])
        self._matrix = make_matrix(rules, pool.codes[order], codes, task.params.table)
        self._given = [int((codes == code).all(axis=1).argmax()) for code in extra]
        slots = max(256, 2 << min(len(own), self._matrix.packing.win).bit_length())
        self._priors = Priors(
            pool.weights[order],
            self._acceptances[: len(own)],
            parts=np.zeros(slots, PART),
            used=np.empty(len(own), np.int64),
        )

    def choose(self) -> list[Choice]:
        """Rate every probe, then the best of them again by the best reply to each feedback."""
        task = self._task
        members = np.arange(len(self._matrix.secrets))
        probes, costs, ranks, losses = self._rate(members, ())
        order = np.argsort(ranks, kind="stable")[: np.isfinite(ranks).sum()]
        affordable = task.budget.search // (3 * len(members) * len(probes))
        shortlist = order[: min(affordable, max(self._params.shortlist, task.limit))]
        replies = []
        with suppress(StoppedError):
            replies = [self._by_replies(each) for each in task.stop.until_set(probes[shortlist])]
        if replies and len(replies) == len(shortlist):
            costs[shortlist] += [each.cost_change for each in replies]
            ranks[shortlist] += [each.rank_change for each in replies]
            losses[shortlist] = [each.losses for each in replies]
            order[: len(shortlist)] = shortlist[np.argsort(ranks[shortlist], kind="stable")]
        return [
            Choice(self._probe(probes[index]), self._value(costs[index], losses[index]))
            for index in order[: task.limit]
        ]

    def values(self) -> Values:
        """Value each of the given probes as `choose` values those of its shortlist."""
        is_given = np.zeros(len(self._acceptances), np.bool_)
        is_given[self._given] = True
        ratings = self._rate(np.arange(len(self._matrix.secrets)), (), is_given)
        cost_of = dict(zip(ratings.probes.tolist(), ratings.costs.tolist(), strict=True))
        values: Values = {}
        for probe in self._task.stop.until_set(self._given):
            replies = self._by_replies(probe)
            cost = cost_of[probe] + replies.cost_change
            values[self._probe(probe)] = self._value(cost, replies.losses)
        return values

    def _likeliest(self, chances: Array) -> Array:
        """Give the indices of the candidates that are taken into account, likeliest first."""
        params = self._params
        order = np.argsort(-chances, kind="stable")[: params.max_secrets]
        before = np.cumsum(chances[order]) - chances[order]
        needed = (before < chances.sum() * (1 - params.negligible_share)).sum()
        return order[: max(needed, params.few_secrets)]

    def _likely_probes(self, acceptance: Array) -> Array:
        """Give the indices of the everyday words that are legal, and likeliest to be accepted."""
        words = self._notebook.rules.probe_space.listed()
        legal = legal_among(self._notebook, words, self._task.stop)
        legal = everyday_words(self._notebook.rules, legal, self._params.min_acceptance)
        return legal[np.argsort(-acceptance[legal], kind="stable")[: self._params.max_probes]]

    def _rate(
        self, members: Array, rows: tuple[Row, ...], is_wanted: Array | None = None
    ) -> _Ratings:
        """Rate the probes worth trying on some secrets, after the notebook's rows and `rows`."""
        params = self._params
        played = len(rows)
        if is_wanted is None:
            is_last = self._notebook.probes_left == played + 1
            is_wanted = self._acceptances > (1 if is_last else params.min_acceptance)
            is_wanted[members[: params.few_secrets]] = True
        legal = fitting(probe_clues(self._notebook.rules, rows), self._matrix.probes)
        probes = legal[is_wanted[legal]].astype(np.int64)
        remaining = self._remaining(members, probes)
        losses = self._losses(remaining, played)
        chances = self._priors.chances[members]
        acceptances = self._priors.acceptances[members]
        mass = chances.sum()
        is_probe = is_wanted[members]
        own = np.searchsorted(probes, members[is_probe])
        # A candidate that is accepted is likelier to be a secret. It finds that extra weight at
        # once, where another probe would need one more, and more again in a large part.
        crowding = self._growth * (math.log2(mass / 2) + 1) if mass > 1 else 0
        remaining[own, :2] -= np.outer((chances / acceptances - chances)[is_probe], (1, crowding))
        costs, ranks = mass + self._prices(played) @ remaining[:, :3].T
        waiting = np.full(len(probes), mass)
        waiting[own] -= chances[is_probe]
        charge = params.refusal_charge if self._notebook.rows or played else self._opening_charge
        ranks += charge * waiting * (1 / self._acceptances[probes] - 1)
        # That credit ranks probes rightly, but among unlikely words it is too optimistic.
        found_first = chances @ np.cumprod(np.append(1, 1 - acceptances[:-1]))
        least = mass + self._prices(played)[0, 0] * (mass - found_first)
        ranks = np.where(remaining[:, 3], ranks, np.inf)
        return _Ratings(probes, np.maximum(costs, least), ranks, losses)

    def _by_replies(self, probe: int) -> _Replies:
        """Find the best reply to each of a probe's large parts."""
        left = self._notebook.probes_left
        code = self._probe(probe)
        feedbacks = feedbacks_to(self._matrix.packing, code, self._matrix.secrets)
        _, part_of = np.unique(feedbacks, return_inverse=True)
        is_crowded = np.bincount(part_of, self._priors.chances) >= self._params.crowded_mass
        if left and left <= self._params.late_probes:
            is_crowded |= np.bincount(part_of) > 2
        if left == 1:
            is_crowded[:] = False
        alone = np.array([probe])
        small_parts = self._remaining(np.flatnonzero(~is_crowded[part_of]), alone)
        losses = self._losses(small_parts, played=0)[0]
        cost = 0.0
        rank = 0.0
        for part in np.flatnonzero(is_crowded):
            members = np.flatnonzero(part_of == part)
            feedback = self._notebook.rules.feedback(self._probe(members[0]), code)
            ratings = self._rate(members, (Row(code, feedback),))
            best = np.argmin(ratings.ranks)
            assumed = self._prices(0) @ self._remaining(members, alone)[0, :3]
            cost += ratings.costs[best] - assumed[0]
            rank += max(ratings.ranks[best], ratings.costs[best]) - assumed[1]
            losses += ratings.losses[best]
        return _Replies(cost, rank, losses)

    def _losses(self, remaining: Array, played: int) -> Array:
        """Estimate for each probe the mass that is then not found within the probes left.

        The probes that a secret needs after its second are taken to have a Poisson distribution.
        """
        left = self._notebook.probes_left
        if left is None:
            return np.zeros(len(remaining))
        spare = left - played - 1
        if spare < 2:
            return remaining[:, spare].copy()
        second = np.maximum(remaining[:, 1], 0)
        mean = np.divide(remaining[:, 2], second, out=np.zeros(len(second)), where=second > 0)
        term = np.exp(-mean)
        is_lost = 1 - term
        for later in range(1, min(spare - 1, _MOST_LATER_PROBES)):
            term *= mean / later
            is_lost -= term
        return np.asarray(second * np.maximum(is_lost, 0))

    def _remaining(self, members: Array, probes: Array) -> Array:
        """Give a row for each probe: the next, second and later probes, and whether it tells."""
        remaining = np.empty((len(probes), 4))
        for block in self._task.stop.blocks(len(probes), _PAIRS_AT_ONCE // max(len(members), 1)):
            expect_remaining(self._matrix, self._priors, members, probes[block], remaining[block])
        remaining[:, 2] *= self._growth
        return remaining

    def _prices(self, played: int) -> Array:
        """Price the next, second and later probes: in probes alone, then with a loss's charge."""
        left = self._notebook.probes_left
        spare = 3 if left is None else min(left - played - 1, 3)
        charge = LOSS_IN_PROBES * self._params.loss_factor
        return np.array([([1.0] * spare + [loss, 0, 0])[:3] for loss in (0, charge)])

    def _value(self, cost: float, losses: float) -> Value:
        """Turn sums into a value. It has a score only while a loss is too remote to change it."""
        left = self._notebook.probes_left
        mass = self._priors.chances.sum()
        probes = Fraction(min(cost / mass, left or math.inf))
        chance = Fraction(max(1 - losses / mass, 0))
        is_safe = left is not None and left >= probes + 2
        score = expected_score(self._notebook, probes, chance) if is_safe else None
        return Value(Basis.ESTIMATE, probes, score, chance)

    def _probe(self, index: int) -> Code:
        return as_code(self._matrix.probes[index])


def _growth(rules: Rules, in_wordle: float) -> float:
    """Give the further probes that a secret needs when its part doubles in size.

    With fewer feedbacks than Wordle each probe tells less, and so does the next one, whose help the
    estimate counts on. But a doubling is one bit, and costs no more than its share of a probe.
    """
    if rules.packing.by_marks:
        return in_wordle
    bits = math.log2(len(rules.feedback_rule.outcomes(rules.length, rules.alphabet_size)))
    return min(in_wordle * (math.log2(_WORDLE_FEEDBACKS) / bits) ** 2, 1 / (_USED_BITS * bits))
