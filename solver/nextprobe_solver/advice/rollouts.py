"""Chooses probes by Monte Carlo rollouts, for several boards or for marks that may be false.

Every probe gets a rating from the sizes of its parts. The best ones are then played out against the
same drawn secrets, and the worse half is dropped after each round. All figures are estimates.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

import numpy as np

from nextprobe_solver.advice.budget import Budget
from nextprobe_solver.advice.choice import Choice, Value
from nextprobe_solver.advice.kernels import rollouts as kernels
from nextprobe_solver.advice.kernels.matrix import make_matrix
from nextprobe_solver.advice.one_step import RULES
from nextprobe_solver.advice.problem import are_unplayed, make_problem
from nextprobe_solver.advice.suggestions import Parts
from nextprobe_solver.base.codes import LANES, Array, Code, aligned, as_code, in_order, places_in
from nextprobe_solver.base.stop import Stop, StoppedError
from nextprobe_solver.feedback.kernels import feedbacks_to
from nextprobe_solver.feedback.lying import changes_of
from nextprobe_solver.model.answers import Basis, Strategy
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import Rules

_MOST_SECRETS, _FEWEST_OF_A_BOARD = 4_096, 128
_MOST_PROBES = 1 << 15
_MOST_LIES = 1 << 20
"""If a table of every feedback's lies would be larger, the feedback is rated as if it were true."""

_SHORTLIST, _FIRST_GAMES, _FEWEST_GAMES, _MOST_GAMES = 96, 32, 128, 1 << 16
_SHARE = 1 / 8
"""Rollouts take this share of a search's budget, since more of them gain next to nothing."""
_PRIOR_GAMES = 300
"""A probe's rating counts for as much as this many of its rollouts."""
_LOSS = 10
"""A loss is charged this many probes."""
_DRAWS = 16
_PAIRS_AT_ONCE = 1 << 20
_PROBES_PER_BIT, _HELP = 0.2, 0.85
"""A rating charges a part so many later probes for each of its bits, divided by the number of open
boards to that power. Rollouts decide among the best, so these two matter little."""


class Rollouts:
    """`notebook` is that of any open board, and `pools` has the candidates of each open board."""

    def __init__(
        self, notebook: Notebook, pools: Sequence[CandidatePool], budget: Budget, stop: Stop
    ) -> None:
        self._notebook, self._budget, self._stop = notebook, budget, stop
        # The boards of an opening are alike, so they share their secrets.
        most = _MOST_SECRETS // (len(pools) if notebook.rows else 1)
        self._pools = [pool.sample(max(most, _FEWEST_OF_A_BOARD)) for pool in pools]
        self._secrets = in_order(np.concatenate([pool.codes for pool in self._pools]))
        self._lies = _lies_table(notebook.rules.length, notebook.rules.false_marks)

    def choose(self, strategy: Strategy, limit: int) -> list[Choice]:
        """A stop leaves the probes that were rated by then, or else the likeliest candidate."""
        pool = min(self._pools, key=len)
        likeliest = pool.code(0 if pool.weights is None else int(pool.weights.argmax()))
        if len(pool) == 1 and limit == 1 and strategy not in RULES:
            # It has to be played some time, and it tells more the sooner it is.
            return self.compare([likeliest], _FEWEST_GAMES)
        with suppress(StoppedError):
            order, ratings = self._ranked(RULES.get(strategy, kernels.NO_RULE))
            if strategy in RULES:
                return [Choice(self._probe(index), None) for index in order[:limit]]
            return self._best(order[: max(_SHORTLIST, limit)], ratings, limit)
        return [Choice(likeliest, None)]

    def compare(self, probes: Sequence[Code], games: int = _MOST_GAMES) -> list[Choice]:
        """Estimate the values of some probes from the same games."""
        codes = np.array(probes, np.uint8)
        self._lay_out(in_order(np.concatenate([self._secrets, codes])))
        indices = places_in(self._matrix.probes, codes)
        work = self._budget.search * _SHARE
        lengths = self._play(indices, np.random.default_rng(0), work, games)
        return [Choice(p, self._value(own)) for p, own in zip(probes, lengths, strict=True)]

    def _ranked(self, rule: int) -> tuple[Array, Array]:
        notebook, entries = self._notebook, sum(map(len, self._pools))
        work = entries * (2 + self._lies.shape[1] // 4)
        most = max(min(self._budget.rating // work, _MOST_PROBES), LANES)
        probes = make_problem(notebook, CandidatePool(self._secrets), most, stop=self._stop).probes
        self._lay_out(probes)
        ratings, at_once = np.empty(len(probes)), LANES * (1 + _PAIRS_AT_ONCE // work // LANES)
        for some in self._stop.blocks(len(probes), at_once):
            kernels.rate_probes(*self._arguments, rule, some.start // LANES, ratings[some])
        order = np.argsort(ratings.round(11), kind="stable")
        # Only a candidate can win with the probes that are left, if there is none to spare.
        if rule == kernels.NO_RULE and (notebook.probes_left or math.inf) <= len(self._pools):
            order = order[np.isin(order, self._boards.probe_of)]
        order = order[: _MOST_SECRETS + len(notebook.rows)]
        return order[are_unplayed(notebook, probes[order])], ratings

    def _best(self, shortlist: Array, ratings: Array, limit: int) -> list[Choice]:
        """This is successive halving. Its rounds share the budget evenly."""
        rng, rounds = np.random.default_rng(0), max(math.log2(len(shortlist) / limit), 1)
        lengths = np.empty((len(shortlist), 0), np.int64)
        while True:
            work = self._budget.search * _SHARE / math.ceil(rounds)
            lengths = np.hstack([lengths, self._play(shortlist, rng, work, _MOST_GAMES)])
            costs = self._costs(lengths).sum(axis=1) + _PRIOR_GAMES * ratings[shortlist]
            kept = np.argsort(costs, kind="stable")[: max(len(shortlist) // 2, limit)]
            shortlist, lengths = shortlist[kept], lengths[kept]
            if len(shortlist) <= limit:
                pairs = zip(shortlist, lengths, strict=True)
                return [Choice(self._probe(index), self._value(own)) for index, own in pairs]

    def _play(self, probes: Array, rng: np.random.Generator, work: float, most: int) -> Array:
        """Give the lengths of as many games for each probe as the work pays for."""
        spent, count = self._scratch.work, _FIRST_GAMES
        # Where the secrets have few combinations, further games would only repeat them.
        most = min(most, 8 * math.prod(map(len, self._pools)) * (1 + self._lies.shape[1]))
        spent[0], batches, played = 0, [np.empty((len(probes), 0), np.int64)], 0
        while count >= _FIRST_GAMES and not self._stop.is_set:
            games, lengths = self._games(count, rng), np.empty((len(probes), count), np.int64)
            for probe, own in zip(self._stop.until_set(probes.tolist()), lengths, strict=False):
                kernels.roll_out(*self._arguments, probe, games, own)
            batches += [] if self._stop.is_set else [lengths]
            played += count
            count = min(int(played * (work / (spent[0] + 1) - 1)), most - played, 64 * played)
        return np.hstack(batches)

    def _games(self, count: int, rng: np.random.Generator) -> Array:
        """Draw each board's secrets at even steps through its weights, and shuffle them."""
        starts, columns = self._boards.starts, []
        for start, end in pairwise(starts):
            masses = np.cumsum(self._boards.weights[start:end])
            points = (rng.permutation(count) + rng.random()) / count * masses[-1]
            columns.append(start + np.searchsorted(masses[:-1], points))
        return np.column_stack([*columns, rng.integers(1 << 30, size=(count, _DRAWS))])

    def _costs(self, lengths: Array) -> Array:
        left = self._notebook.probes_left
        return lengths if left is None else np.where(lengths > left, left + _LOSS, lengths)

    def _value(self, lengths: Array) -> Value | None:
        """A chance of winning is given only if some game was lost, as a sample proves no win."""
        if not len(lengths):
            return None
        scoring, left = self._notebook.rules.scoring, self._notebook.probes_left or lengths.max()
        is_won, score = lengths <= left, None
        if scoring:
            score = Fraction(int(scoring.for_win(left - lengths[is_won]).sum()), len(lengths))
        probes = Fraction(int(np.minimum(lengths, left).sum()), len(lengths))
        chance = None if is_won.all() else Fraction(int(is_won.sum()), len(lengths))
        return Value(Basis.ESTIMATE, probes, score, chance)

    def _lay_out(self, probes: Array) -> None:
        count, secrets, weights = len(self._secrets), [], []
        for pool in self._pools:
            own = np.ones(len(pool)) if pool.weights is None else pool.weights / pool.weights.max()
            order = np.argsort(-own, kind="stable")
            secrets.append(places_in(self._secrets, pool.codes)[order])
            weights.append(np.maximum(own[order], 1e-100))
        starts = np.cumsum([0, *map(len, self._pools)])
        self._matrix = make_matrix(self._notebook.rules, self._secrets, probes)
        later = _PROBES_PER_BIT * np.log2(np.maximum(np.arange(count + 2) / 1.5, 1))
        self._boards = kernels.Boards(
            starts,
            np.concatenate(secrets).astype(np.int64),
            np.concatenate(weights),
            places_in(probes, self._secrets).astype(np.int64),
            self._lies,
            later,
            np.maximum(np.arange(len(starts)), 1) ** -_HELP,
        )
        slots = min(self._matrix.packing.win + 1, kernels.SLOTS)
        self._scratch = kernels.Scratch(
            members=np.empty(starts[-1], np.int64),
            counts=np.empty(len(self._pools), np.int64),
            parts=np.zeros((2, slots), kernels.PART),
            used=np.empty((3, max(count, slots) + 1), np.int64),
            levels=np.empty((2, kernels.LEVELS + 1)),
            rows=aligned((count, LANES), np.uint8),
            table=np.empty((count + 1, count), np.uint16),
            is_filled=np.zeros(count, np.bool_),
            work=np.zeros(1, np.int64),
        )
        self._arguments = self._matrix, self._boards, self._scratch

    def _probe(self, index: int) -> Code:
        return as_code(self._matrix.probes[index])


def shown_parts(rules: Rules, probe: Code, pool: CandidatePool) -> tuple[int, float] | None:
    """Give the most candidates that false marks can leave, and the bits that they tell."""
    lies, win = _lies_table(rules.length, rules.false_marks), rules.packing.win
    if not len(lies):
        return None
    feedbacks = feedbacks_to(rules.packing, probe, pool.codes)
    sizes, masses = (np.bincount(feedbacks, each, win + 1) for each in (None, pool.weights))
    hit, total = masses[win], masses.sum()
    sizes[win] = masses[win] = 0
    chances = np.append(masses[lies].mean(axis=1), hit) / total
    noise = (1 - hit / total) * math.log2(lies.shape[1])
    bits = Parts(sizes, chances).entropy_bits - noise
    return max(int(sizes[lies].sum(axis=1).max()), 1), round(max(bits, 0), 12)


@lru_cache(maxsize=4)
def _lies_table(length: int, false_marks: int) -> Array:
    lies = math.comb(length, false_marks) << false_marks
    if not false_marks or 3**length * lies > _MOST_LIES or 3**length >= kernels.SLOTS:
        return np.empty((0, 0), np.int64)
    places = 3 ** np.arange(length)
    marks = np.arange(3**length)[:, None] // places % 3
    return np.column_stack(
        [(marks + each) % 3 @ places for each in changes_of(length, false_marks)]
    )
