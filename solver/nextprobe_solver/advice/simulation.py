"""Plays games out against drawn secrets and lies, and estimates values from how they end."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.kernels.boards import PART, SLOTS, Boards, Scratch
from nextprobe_solver.advice.kernels.matrix import make_matrix
from nextprobe_solver.advice.kernels.rating import LEVELS, rate_probes
from nextprobe_solver.advice.kernels.rollouts import ENDING, roll_out
from nextprobe_solver.advice.kernels.screening import make_reserve
from nextprobe_solver.advice.method import Task
from nextprobe_solver.advice.objective import LOSS_IN_PROBES, expected_score, paid_counts
from nextprobe_solver.advice.problem import make_problem
from nextprobe_solver.advice.value import Value
from nextprobe_solver.base.codes import (
    LANES,
    Array,
    Code,
    Codes,
    aligned,
    as_code,
    in_order,
    places_in,
)
from nextprobe_solver.base.stop import StoppedError
from nextprobe_solver.feedback.lying import MAX_LIES, ROWS_PER_WRONG_ROW, Liar
from nextprobe_solver.model.answers import Basis
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import Rules

_DRAWS = 16
"""Each game has so many random numbers for its lies. Any more are derived from them."""

_DECOYS = 128
"""Wrong rows show the feedback of one of so many random codes."""

_PAIRS_AT_ONCE = 1 << 20
_NO_LIMIT = 1 << 30


class Played(NamedTuple):
    games: Array
    """Each is an entry for each board, and the random numbers that choose its lies."""
    endings: Array
    """[probe, game] is an ENDING."""


class Samples:
    """The candidates that games are played with: on each board all of them, or a sample."""

    def __init__(self, task: Task) -> None:
        position = task.position
        params = task.params.rollouts
        rules = position.shared.rules
        # The boards of an opening are alike, so they share their secrets.
        sharers = len(position.boards) if position.shared.rows else 1
        most = max(params.max_secrets // sharers, params.min_secrets_of_a_board)
        self.pools = [board.pool.sample(most) for board in position.boards]
        self.secrets = in_order(np.concatenate([pool.codes for pool in self.pools]))
        self.reserve = _reserve(task, self.secrets)
        self.lies = _lies_table(rules.liar)
        self.rating_work = sum(map(len, self.pools)) * (2 + self.lies.shape[1] // 4)
        """This is the work of rating one probe."""
        wholes = [board.pool for board in position.boards]
        self.bits = sum(pool.bits for pool in self.pools)
        self.missing_bits = max(sum(pool.bits_of_all for pool in wholes) - self.bits, 0)
        """The secrets of the real game take so many more bits to tell than those of the samples."""
        is_counted = all(pool.is_complete or pool.estimated_total for pool in wholes)
        self.give_figures = is_counted and bool(len(self.lies) or not rules.false_marks)
        """Whether games with these can say how long the real one takes, and not just rank."""


class Simulation:
    """Rates probes and plays them out. It names them by their indices in `probes`.

    Those are in order: the probes that it is given, and the samples' secrets and reserve.
    """

    def __init__(self, task: Task, samples: Samples, probes: Codes) -> None:
        self.probes = in_order(np.concatenate([probes, samples.secrets, samples.reserve]))
        self._task = task
        self._samples = samples
        self._notebook = task.position.shared
        rules = self._notebook.rules
        decoys = _decoys(rules)
        secrets = in_order(np.concatenate([samples.secrets, decoys]))
        matrix_for = partial(make_matrix, rules, secrets, params=task.params.table, stop=task.stop)
        self._matrix = matrix_for(self.probes)
        self._reserve = make_reserve(matrix_for(samples.reserve))
        self._boards = self._lay_out_boards(secrets, decoys)
        self._scratch = self._allocate_scratch()
        first_board = secrets[self._boards.secrets[: self._boards.starts[1]]]
        self._paid_counts = paid_counts(self._notebook, first_board)

    def probe(self, index: int) -> Code:
        return as_code(self.probes[index])

    def ratings(self, rule: int) -> Array:
        """Rate every probe by the sizes of its parts. A lower rating is better."""
        stop = self._task.stop
        ratings = np.empty(len(self.probes))
        at_once = LANES * (1 + _PAIRS_AT_ONCE // self._samples.rating_work // LANES)
        arguments = self._matrix, self._boards, self._scratch
        for block in stop.blocks(len(ratings), at_once):
            rate_probes(*arguments, rule, block.start // LANES, ratings[block])
        if stop.is_set:
            raise StoppedError
        return ratings

    def play(
        self, probes: Array, rng: np.random.Generator, work: float, most: int, needed: int
    ) -> Played:
        """Play each probe in as many shared games as the work pays for.

        The first games are played whatever the work. If they cost far more than usual, they are
        fewer, and the probes after the `needed` first ones may get no row.
        """
        params = self._task.params.rollouts
        most = min(most, self._games_worth_playing)
        spent = self._scratch.work
        spent[0] = 0
        games = self._draw_games(params.first_games, rng)
        batch = self._play_first(probes, games, max(work, params.max_first_work), needed)
        probes = probes[: len(batch)]
        batches = [batch[:, :0]]
        drawn = [games[:0]]
        played = 0
        while not self._task.stop.is_set:
            drawn.append(games[: batch.shape[1]])
            batches.append(batch)
            played += batch.shape[1]
            count = min(int(played * (work / (spent[0] + 1) - 1)), most - played, 64 * played)
            if count < params.first_games:
                break
            games = self._draw_games(count, rng)
            batch = np.empty((len(probes), count), ENDING)
            for index, probe in enumerate(self._task.stop.until_set(probes.tolist())):
                self._roll_out(probe, games, batch[index])
        return Played(np.vstack(drawn), np.hstack(batches))

    def replay(self, probe: int, games: Array) -> Array:
        """Give the ENDINGs of some games with one more probe, or none if a stop comes first."""
        endings = np.empty(len(games), ENDING)
        self._roll_out(probe, games, endings)
        return endings[:0] if self._task.stop.is_set else endings

    def _play_first(self, probes: Array, games: Array, work: float, needed: int) -> Array:
        """Play as many games as the first probe's share of the work allows, with each in turn."""
        share = work / self._task.params.rollouts.min_shortlist
        endings = np.empty((len(probes), len(games)), ENDING)
        for index, probe in enumerate(self._task.stop.until_set(probes.tolist())):
            if index >= needed and self._scratch.work[0] > work:
                return endings[:index, : len(games)]
            played = self._roll_out(probe, games, endings[index], math.inf if index else share)
            games = games[:played]
        return endings[:, : len(games)]

    def _roll_out(self, probe: int, games: Array, endings: Array, work: float = math.inf) -> int:
        """Fill in the endings of the games that the work pays for, and give their number."""
        arguments = self._matrix, self._boards, self._scratch, self._reserve
        played = int(roll_out(*arguments, probe, games, endings, work))
        in_place = endings["in_place"][:played]
        in_place[:] = np.maximum(in_place, self._paid_counts[games[:played, 0]])
        return played

    def costs(self, endings: Array) -> Array:
        """Give the cost of each game, in probes, without its luck."""
        left = self._boards.probes_left
        costs = np.where(endings["probes"] > left, left + LOSS_IN_PROBES, endings["probes"])
        return np.asarray(costs - endings["bad_luck"])

    def value(self, endings: Array) -> Value | None:
        """Estimate a probe's value from the endings of its games, if any were played."""
        games = len(endings)
        if not games:
            return None
        lengths = self._real_lengths(endings["probes"])
        is_lost = lengths > self._boards.probes_left
        played = np.minimum(lengths, self._boards.probes_left)
        # Luck says little of a length that the limit has cut off.
        total = played.sum() - (0 if is_lost.any() else endings["bad_luck"].sum())
        probes = Fraction(round(np.clip(total, games * played.min(), games * played.max())), games)
        chance = 1 - Fraction(int(is_lost.sum()), games)
        most_paid = self._notebook.rules.length - 1
        in_place = Fraction(int(np.minimum(endings["in_place"][is_lost], most_paid).sum()), games)
        score = expected_score(self._notebook, probes, chance, in_place)
        return Value(Basis.ESTIMATE, probes, score, chance)

    def _real_lengths(self, lengths: Array) -> Array:
        """Lengthen games of sampled secrets, for the missing bits at the rate of the others."""
        samples = self._samples
        if not samples.missing_bits or not samples.bits:
            return lengths
        searching = max(lengths.mean() - len(samples.pools), 0)
        extra = samples.missing_bits * searching / samples.bits
        # A fraction of a probe is spread evenly over the games.
        return np.asarray(lengths + np.diff((np.arange(len(lengths) + 1) * extra).astype(np.int64)))

    @property
    def _games_worth_playing(self) -> int:
        """Where the secrets have few combinations, further games would only repeat them."""
        lies = self._samples.lies.shape[1] + (_DRAWS if len(self._boards.decoys) else 0)
        return 8 * math.prod(map(len, self._samples.pools)) * (1 + int(lies))

    def _draw_games(self, count: int, rng: np.random.Generator) -> Array:
        """Draw each board's secrets at even steps through its weights, and shuffle them."""
        columns = []
        for start, end in pairwise(self._boards.starts):
            masses = np.cumsum(self._boards.weights[start:end])
            points = (rng.permutation(count) + rng.random()) / count * masses[-1]
            columns.append(start + np.searchsorted(masses[:-1], points))
        return np.column_stack([*columns, rng.integers(1 << 30, size=(count, _DRAWS))])

    def _lay_out_boards(self, secrets: Codes, decoys: Codes) -> Boards:
        params = self._task.params.rollouts
        pools = self._samples.pools
        entries = []
        weights = []
        spare_rows = []
        for board, pool in zip(self._task.position.boards, pools, strict=True):
            own = np.ones(len(pool)) if pool.weights is None else pool.weights / pool.weights.max()
            order = np.argsort(-own, kind="stable")
            entries.append(places_in(secrets, pool.codes)[order])
            weights.append(np.maximum(own[order], 1e-100))
            spare_rows.append(board.notebook.spare_rows(pool.codes, self._task.stop)[order])
        sizes = np.arange(len(secrets) + 2)
        moves = np.concatenate([secrets, self._samples.reserve])
        return Boards(
            starts=np.cumsum([0, *map(len, pools)]),
            secrets=np.concatenate(entries).astype(np.int64),
            weights=np.concatenate(weights),
            probe_of=places_in(self.probes, moves).astype(np.int64),
            lies=self._samples.lies,
            spare_rows=np.maximum(np.concatenate(spare_rows), 0),
            decoys=places_in(secrets, decoys).astype(np.int64),
            rows_per_wrong_row=ROWS_PER_WRONG_ROW,
            probes_left=self._notebook.probes_left or _NO_LIMIT,
            later_costs=params.probes_per_bit * np.log2(np.maximum(sizes / 1.5, 1)),
            shares=np.maximum(np.arange(len(pools) + 1), 1) ** -params.help_exponent,
        )

    def _allocate_scratch(self) -> Scratch:
        count = len(self._matrix.secrets)
        moves = len(self._boards.probe_of)
        slots = min(self._matrix.packing.win + 1, SLOTS)
        return Scratch(
            members=np.empty(self._boards.starts[-1], np.int64),
            counts=np.empty(len(self._samples.pools), np.int64),
            spare_rows=self._boards.spare_rows.copy(),
            parts=np.zeros((2, slots), PART),
            used=np.empty((3, max(count, slots) + 1), np.int64),
            levels=np.empty((2, LEVELS + 1)),
            rows=aligned((count, LANES), np.uint8),
            table=np.empty((moves + 1, count), np.uint16),
            blank=np.zeros(count, np.uint16),
            is_filled=np.zeros(moves, np.bool_),
            work=np.zeros(1, np.int64),
            stop=self._task.stop.flag,
        )


def _reserve(task: Task, secrets: Codes) -> Codes:
    """Draw the probes that rollouts may play just to learn. Up to half are candidates now.

    There are none under lies, where they gain nothing, or if feedback is too long to screen.
    """
    notebook = task.position.shared
    size = task.params.rollouts.reserve
    if not task.looks_ahead or notebook.rules.lies or not notebook.rules.packing.fits_a_byte:
        return secrets[:0]
    own = CandidatePool(secrets).sample(size // 2)
    return make_problem(notebook, own, size, task.params, stop=task.stop).probes


def _decoys(rules: Rules) -> Codes:
    """Draw the codes whose feedback wrong rows show. There are none where rows are true."""
    space = replace(rules.secret_space, constraints=())
    return space.sample(_DECOYS if rules.most_wrong_rows else 0, np.random.default_rng(0))


@lru_cache(maxsize=2)
def _lies_table(liar: Liar | None) -> Array:
    """Give the lies about every packed feedback, or no rows if they are none or too many.

    Without them, marks are played out as if they were true.
    """
    count = liar.feedback_count if liar else 0
    if liar and count < SLOTS and count * liar.lie_count <= MAX_LIES:
        return liar.packed_lies(np.arange(count))
    return np.empty((0, 0), np.int64)
