"""Values a game's last probe directly: it wins just if it is the secret of every open board."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.allowance import measurable_after_stop
from nextprobe_solver.advice.method import Method, Offer, Task, Values
from nextprobe_solver.advice.methods.sampled import FROM_A_SAMPLE
from nextprobe_solver.advice.objective import (
    counts_in_place,
    expected_score,
    paid_counts,
    prices_of,
    summed_paid_counts,
)
from nextprobe_solver.advice.position import Board, Position
from nextprobe_solver.advice.problem import are_unplayed, make_problem, some_probes
from nextprobe_solver.advice.value import Choice, Value, score_key
from nextprobe_solver.advice.word_choice import easiest_board, preferred
from nextprobe_solver.base.codes import (
    Array,
    Code,
    Codes,
    are_among,
    as_code,
    in_order,
    is_listed,
    pack_codes,
    places_in,
)
from nextprobe_solver.base.stop import StoppedError
from nextprobe_solver.model.answers import Basis, Precision
from nextprobe_solver.model.pool import CandidatePool

_NEAR = 1e-9
"""Ratings are rounded, so those within this share of each other are ranked by exact values."""

_MOST_NEAR = 64
"""So many probes besides those that were asked for are ranked in that way."""


class _Ratings(NamedTuple):
    """The probes that may be best, with rounded values. Larger is better."""

    probes: Codes
    ratings: Array
    are_all: bool
    """Whether no other probe can be better than the best of these."""


class LastProbe(Method):
    """No feedback follows a last probe, so its value is exact under any lies and on any boards."""

    sees_unwinnable = True
    is_instant = True

    def applies(self, task: Task) -> bool:
        position = task.position
        return position.notebook.probes_left == 1 and task.looks_ahead and position.size > 0

    def choose(self, task: Task) -> Offer:
        position = task.position
        rated = _rate(task)
        shortlist, is_proven = _shortlist(task, rated)
        least = 1 + measurable_after_stop(position, task.params)
        values = {probe: _value(position, probe) for probe in task.stop.until_set(shortlist, least)}
        is_proven &= len(values) == len(shortlist)
        choices = [
            Choice(probe, value if is_proven else _unproven(value))
            for probe, value in sorted(values.items(), key=lambda p: score_key(p[1]), reverse=True)
        ]
        if not all(map(_is_counted, position.boards)):
            choices = [choice._replace(value=None) for choice in choices]
        is_sampled = _is_sampled(task) and not (is_proven and _basis(position) is Basis.OPTIMAL)
        return Offer(choices[: task.limit], (FROM_A_SAMPLE,) if is_sampled else ())

    def values(self, task: Task, best: Choice, probes: Sequence[Code]) -> Values:
        wanted = list(probes) if best.value else [best.probe, *probes]
        least = 2 + measurable_after_stop(task.position, task.params)
        return {probe: _value(task.position, probe) for probe in task.stop.until_set(wanted, least)}


def value_of_giving_up(position: Position) -> Value:
    """Value a last turn that neither wins nor secures any points."""
    board = position.boards[0]
    in_place = Fraction()
    if board.notebook.rules.pays_for_losses:
        in_place = board.pool.mean(paid_counts(board.notebook, board.pool.codes))
    score = expected_score(position.notebook, Fraction(1), Fraction(), in_place)
    return Value(_basis(position), Fraction(1), score, Fraction())


def _rate(task: Task) -> _Ratings:
    """Rate the probes that can win, and where a loss is paid all the others too."""
    boards = [board for board in task.position.boards if len(board.pool)]
    smallest = easiest_board(task.position)
    is_paid = smallest.notebook.rules.pays_for_losses
    if is_paid:
        with suppress(StoppedError):
            return _rate_by_score(task)
    likely = preferred(smallest.notebook.rules, smallest.pool, task.params.guess)
    probes = _contenders(task, likely.codes)
    ratings = np.asarray(math.prod(_shares(board.pool, probes) for board in boards))
    # On one board any candidate of a sample without weights is as good as any other.
    has_best = all(board.pool.is_complete for board in boards) or (
        len(boards) == 1 and ratings.any()
    )
    return _Ratings(probes, ratings, bool(has_best) and not is_paid)


def _rate_by_score(task: Task) -> _Ratings:
    """Rate probes of one board by the points of a win and of each loss, summed over the secrets.

    A sample is too rough a ground for giving up the chance of a win, so it rates only its own.
    """
    board = task.board
    notebook = board.notebook
    pool = board.pool.sample(task.params.sample.rated_candidates)
    likely = preferred(notebook.rules, pool, task.params.guess)
    if _is_sampled(task):
        probes = _contenders(task, likely.codes)
        are_all = False
    else:
        max_probes = min(task.budget.search // len(pool), task.budget.max_probes)
        problem = make_problem(notebook, likely, max_probes, task.params, stop=task.stop)
        probes = _contenders(task, problem.probes)
        are_all = problem.has_every_probe
    losses = prices_of(notebook).losses
    per_in_place = losses[0] - losses[1] if len(losses) > 1 else 0
    beyond_its_count = losses[0] - per_in_place * len(losses)
    ratings = per_in_place * summed_paid_counts(notebook, pool, probes, task.stop)
    ratings += beyond_its_count * _weights(pool, probes)
    return _Ratings(probes, ratings, are_all)


def _contenders(task: Task, codes: Codes) -> Codes:
    """Keep the codes that may be played, and make up the limit with other legal probes."""
    notebook = task.position.shared
    probes = codes[notebook.rules.are_playable(codes) & are_unplayed(notebook, codes)]
    # A guessed dictionary has no use for a word that cannot win: a refusal leads to the next.
    wanted = 1 if notebook.rules.guesses_words else task.limit
    if len(probes) >= wanted:
        return probes
    others = some_probes(notebook, codes, task.params)[: 2 * wanted]
    return in_order(np.concatenate([probes, others]))


def _is_sampled(task: Task) -> bool:
    """Say whether probes are rated against only some of the secrets."""
    position = task.position
    is_paid = position.shared.rules.pays_for_losses
    is_too_large = is_paid and position.size > task.params.sample.rated_candidates
    return is_too_large or not all(board.pool.is_complete for board in position.boards)


def _shortlist(task: Task, rated: _Ratings) -> tuple[list[Code], bool]:
    """Give the probes that may truly be among the best, and say whether those are all of them.

    Ties go to the probe that solves the most boards, and then to the one that needs the fewest
    rows to be wrong.
    """
    probes, ratings, are_all = rated
    boards = task.position.boards
    solved = sum((_shares(board.pool, probes) for board in boards), np.zeros(len(probes)))
    spare_rows = task.position.shared.spare_rows(pack_codes(probes), task.stop)
    order = np.lexsort([-spare_rows, -solved, -ratings])
    is_weighted = any(board.pool.weights is not None for board in boards)
    is_rounded = is_weighted and (len(boards) > 1 or task.position.shared.rules.pays_for_losses)
    count = task.limit
    if is_rounded and len(order) > count:
        near = int(np.count_nonzero(ratings > ratings[order[count - 1]] * (1 - _NEAR)))
        are_all &= near <= count + _MOST_NEAR
        count = max(count, min(near, count + _MOST_NEAR))
    return list(map(as_code, probes[order[:count]])), are_all


def _value(position: Position, probe: Code) -> Value:
    boards = [board for board in position.boards if len(board.pool)]
    chance = math.prod((_chance(board, probe) for board in boards), start=Fraction(1))
    in_place = Fraction()
    notebook = position.shared
    if notebook.rules.pays_for_losses:
        pool = boards[0].pool
        counts = np.maximum(paid_counts(notebook, pool.codes), counts_in_place(pool.codes, probe))
        in_place = pool.mean(counts * (counts < notebook.rules.length))
    score = expected_score(notebook, Fraction(1), chance, in_place)
    basis = _basis(position)
    return Value(basis, Fraction(1), score, chance, None if basis is Basis.ESTIMATE else 1)


def _chance(board: Board, probe: Code) -> Fraction:
    """Give the chance that the probe is the board's secret."""
    pool = board.pool
    if not board.may_be_solved_by(probe):
        return Fraction()
    is_weighed = pool.is_priority_sample and is_listed(pool.codes, probe)
    if not pool.is_complete and not is_weighed:
        return 1 / Fraction(max(board.count.value, len(pool)))
    return pool.chance_of(probe)


def _basis(position: Position) -> Basis:
    """Say what the value of a last probe may claim."""
    is_exact = position.knows_the_secrets and all(map(_has_exact_chances, position.boards))
    if not is_exact:
        return Basis.ESTIMATE
    notebook = position.shared
    # Where a false mark may hide behind a `?`, the weights are rounded likelihoods.
    is_rounded = notebook.rules.false_marks and not all(
        board.notebook.has_whole_rows for board in position.boards
    )
    return Basis.ACHIEVABLE if is_rounded else Basis.OPTIMAL


def _has_exact_chances(board: Board) -> bool:
    """Say whether the pool, or else the count alone, gives the exact value of any probe."""
    if board.pool.is_complete:
        return len(board.pool) > 0
    is_uniform = board.pool.weights is None and not board.notebook.rules.pays_for_losses
    return is_uniform and board.count.precision is Precision.EXACT


def _is_counted(board: Board) -> bool:
    """Say whether the number of the board's secrets is known, at least roughly."""
    is_known = board.pool.is_complete or board.count.precision is not Precision.AT_LEAST
    return is_known and len(board.pool) > 0


def _unproven(value: Value) -> Value:
    return replace(value, basis=Basis.ACHIEVABLE) if value.basis is Basis.OPTIMAL else value


def _weights(pool: CandidatePool, probes: Codes) -> Array:
    """Give each probe's weight in the pool, which is 0 if it is not there."""
    is_member = are_among(pool.codes, probes)
    weights = is_member.astype(np.float64)
    if pool.weights is not None:
        weights[is_member] = pool.weights[places_in(pool.codes, probes[is_member])]
    return weights


def _shares(pool: CandidatePool, probes: Codes) -> Array:
    """Give each probe's share of the pool's weight."""
    total = len(pool) if pool.weights is None else pool.weights.sum()
    return _weights(pool, probes) / (total or 1)
