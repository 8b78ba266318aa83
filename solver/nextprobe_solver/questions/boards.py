"""Advice and reviews for the games that the one-board search cannot state.

Those have several boards, or false marks, under which the parts of a probe overlap.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from nextprobe_solver.advice import endgame
from nextprobe_solver.advice.budget import Budget, budget_for
from nextprobe_solver.advice.choice import Choice, Value
from nextprobe_solver.advice.grading import after_wasted_turn, compare
from nextprobe_solver.advice.one_step import RULES
from nextprobe_solver.advice.rollouts import Rollouts, shown_parts
from nextprobe_solver.advice.suggestions import Parts, acceptance_chance, prospect
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import counted
from nextprobe_solver.base.stop import StoppedError
from nextprobe_solver.model.answers import (
    Advice,
    Basis,
    BoardState,
    Count,
    Effort,
    NotebookState,
    Review,
    RowReview,
    Strategy,
    Suggestion,
)
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool, product_of
from nextprobe_solver.questions import advice, review
from nextprobe_solver.questions.advice import Grading, Request
from nextprobe_solver.questions.context import Context
from nextprobe_solver.questions.status import assess, whole_status
from nextprobe_solver.questions.wording import joined

_MOST_REVIEWED = 48
"""A review gives figures for this many rows."""


def suggest_probe(context: Context, notebook: Notebook, request: Request) -> Advice:
    size = 1_000 * (notebook.rules.boards + request.limit)
    compute = partial(_advise, context, notebook, request)
    return context.cache.get(notebook, request, context.stop, compute, lambda _: size)


def review_notebook(context: Context, notebook: Notebook, effort: Effort) -> Review:
    status, stop, reviews = Position(context, notebook).status, context.stop, list[RowReview]()
    share, figured = review.share_of_a_row(notebook, effort), 0
    for index, (probe, _) in enumerate(notebook.rows):
        before = notebook.first(index)
        legal, problem = before.legality(probe)
        was_candidate = any(b.has_candidate(probe) for b in before.each_board if not b.is_won)
        reviews.append(RowReview(was_candidate, legal=legal, problem=problem))
        if index < _MOST_REVIEWED and not stop.is_set:
            budget = budget_for(before, effort, context.limits).times(share)
            positions = Position(context, before), Position(context, notebook.first(index + 1))
            reviews[-1], figured = _with_figures(*positions, reviews[-1], budget), index + 1
    if figured < len(reviews):
        warning = f"{stop.cause}, so there are no figures from row {figured + 1} on."
        status = replace(status, warnings=(*status.warnings, warning))
    return Review(replace(status, cut_short=stop.is_set), tuple(reviews))


class Position:
    """The boards of a notebook, with the secrets that advice optimises over on the open ones."""

    def __init__(self, context: Context, notebook: Notebook, request: Request | None = None):
        self.context, self.notebook, self.boards = context, notebook, notebook.each_board
        found = [assess(context, board, request and request.engine) for board in self.boards]
        self.pools, statuses = [pool for pool, _ in found], [status for _, status in found]
        self.status = whole_status(notebook, statuses)
        self.states = [
            BoardState(status.state, pool.count(board))
            for board, (pool, status) in zip(self.boards, found, strict=True)
        ]
        self.count = product_of([state.candidate_count for state in self.states])
        self.open = [index for index, board in enumerate(self.boards) if not board.is_won]
        self.targets = dict[int, CandidatePool]()
        for index in self.open if self.goes_on else ():
            board, (pool, status) = self.boards[index], found[index]
            if target := advice.target_of(board, pool, status.state, context.stop):
                self.targets[index] = target

    @property
    def goes_on(self) -> bool:
        """Whether to advise. Where no listed secret fits, the extra probes stand in for them."""
        state = self.status.state
        is_unlisted = state is NotebookState.NOT_IN_WORD_LIST
        return is_unlisted or advice.needs_a_probe(self.notebook, state, self.context.stop)

    @property
    def last_board(self) -> Notebook | None:
        """Give the only open board, if the search for one board can play it."""
        is_last = len(self.open) == 1 and self.notebook.boards
        return (
            self.boards[self.open[0]] if is_last and not self.notebook.rules.false_marks else None
        )

    def choose(self, request: Request) -> tuple[list[Choice], list[str]]:
        strategy, budget, limit, _ = request
        board, pools, stop = self.boards[self.open[0]], self._playable(), self.context.stop
        if not pools:
            return [], []
        if strategy not in RULES and self._can_search(budget):
            with suppress(StoppedError):
                return endgame.Endgame(board, pools, budget, stop).choose(strategy, limit), []
        choices = Rollouts(board, pools, budget, stop).choose(strategy, limit)
        if not self._is_whole():
            warning = "Advice leaves out what is not known to be a secret that can be played."
            return [choice._replace(value=None) for choice in choices], [warning]
        warning = "The worst case is too large to search, so advice aims at the best score."
        return choices, [warning] * (strategy is Strategy.FEWEST_WORST_CASE)

    def grade(
        self, probes: Sequence[Code], budget: Budget, is_rewarded: bool = False
    ) -> Grading | None:
        if board := self.last_board:
            return advice.grade_at(self.context, board, probes, budget, is_rewarded)
        found = suggest_probe(self.context, self.notebook, Request(Strategy.BEST_SCORE, budget))
        if not found.suggestions or not (pools := self._playable()):
            return None
        best, board = found.suggestions[0].probe, self.boards[self.open[0]]
        stop, compared = self.context.stop, [*dict.fromkeys([best, *probes])]
        budget = budget._replace(
            search=min(budget.search * max(len(compared) // 2, 1), budget.most)
        )
        choices, wasted = list[Choice](), None

        def best_value(shorter: Notebook) -> Value | None:
            search = endgame.Endgame(shorter, pools, budget, stop)
            return search.choose(Strategy.BEST_SCORE, 1)[0].value

        if found.proven_optimal:
            with suppress(StoppedError):
                choices = endgame.Endgame(board, pools, budget, stop).compare(compared)
                if is_rewarded and (aimed := choices[0].value):
                    wasted = after_wasted_turn(board, aimed, best_value)
        choices = choices or Rollouts(board, pools, budget, stop).compare(compared)
        values = {choice.probe: choice.value for choice in choices if choice.value}
        if len(values) < len(compared):
            return None
        graded = []
        for probe in probes:
            aimed, played = values[best], values[probe]
            if aimed.win_chance is None and played.win_chance is not None:
                aimed = replace(aimed, win_chance=Fraction(1))  # None of its rollouts was lost.
            graded.append(compare(self.notebook, best, probe, aimed, played, wasted))
        return Grading(best, graded)

    def measure(self, probe: Code) -> tuple[Count | None, float | None]:
        """Give the largest part, over all boards, and the bits that the feedback tells."""
        sizes, bits = list[Count](), 0.0
        for index in self.open:
            rules, pool = self.boards[index].rules, self.targets.get(index, self.pools[index])
            if not len(pool) or not (pool.is_complete or pool.estimated_total):
                return None, None
            parts = Parts.of(rules, probe, pool)
            shown = shown_parts(rules, probe, pool) if rules.false_marks else None
            if parts.outgrow(pool.estimated_total) or (rules.false_marks and not shown):
                return None, None
            largest, own = shown or (parts.largest, parts.entropy_bits)
            sizes, bits = [*sizes, pool.scaled(largest)], bits + own
        return product_of(sizes), bits

    def describe(self, choice: Choice) -> Suggestion:
        probe, outlook = choice.probe, choice.value.outlook() if choice.value else None
        listed = [index for index in self.open if self.boards[index].has_candidate(probe)]
        unlisted = (i for i in self.open if self.states[i].state is NotebookState.NOT_IN_WORD_LIST)
        solves = sorted([*listed, *(i for i in unlisted if self.boards[i].fits(probe))])
        (largest, bits), numbers = self.measure(probe), [str(index + 1) for index in solves]
        if not self.notebook.boards:
            reason = "It could be the secret" if solves else "It cannot be the secret"
        elif sure := [i for i in solves if self.states[i].candidate_count == Count(1)]:
            reason = f"Nothing else that is known fits board {sure[0] + 1}"
        else:
            reason = (
                f"It could solve board {joined(numbers, 'or')}" if solves else "It solves no board"
            )
        if bits:
            reason += f", {'and' if solves else 'but'} it tells {bits:.2f} bits on average"
        reason += f": {prospect(outlook)}." if outlook else "."
        rules, pools = self.boards[self.open[0]].rules, self.targets.values()
        chances = [acceptance_chance(rules, pool, probe) for pool in pools]
        chance = max((each for each in chances if each is not None), default=None)
        return Suggestion(probe, bool(listed), outlook, largest, bits, reason, chance)

    def _playable(self) -> list[CandidatePool]:
        are_playable = self.notebook.rules.are_playable
        pools = (p.subset(np.flatnonzero(are_playable(p.codes))) for p in self.targets.values())
        return [pool for pool in pools if len(pool)]

    def _is_whole(self) -> bool:
        sizes = [len(pool) for pool in self._playable()]
        return len(sizes) == len(self.open) and sizes == [*map(len, self.targets.values())]

    def _can_search(self, budget: Budget) -> bool:
        board, pools = self.boards[self.open[0]], [*self.targets.values()]
        return self._is_whole() and endgame.can_search(board, pools, budget)


def _advise(context: Context, notebook: Notebook, request: Request) -> Advice:
    position = Position(context, notebook, request)
    choices, warnings = list[Choice](), list[str]()
    suggestions: Sequence[Suggestion] = ()
    if position.targets and not position.last_board:
        recorded = context.books.opening(notebook, request.strategy, request.budget, request.limit)
        choices, warnings = recorded or position.choose(request)
        described = map(position.describe, context.stop.until_set(choices, 1))
        suggestions = advice.legal_only(notebook, list(described))
    value = choices[0].value if choices and suggestions else None
    is_proven = bool(value and value.basis is Basis.OPTIMAL)
    if not suggestions and position.goes_on:
        # The question about one board also finds a legal probe where nothing can be won.
        alone = advice.suggest_probe(context, position.boards[position.open[0]], request)[0]
        suggestions, warnings = alone.suggestions, list(alone.status.warnings)
        is_proven = alone.proven_optimal and position.last_board is not None
        if not position.last_board:
            suggestions = [replace(each, outlook=None) for each in suggestions]
    if 0 < (notebook.probes_left or 0) < len(position.open):
        left = counted(notebook.probes_left or 0, "probe")
        warnings.append(f"{len(position.open)} boards are open, with only {left} left.")
    own = position.boards[position.open[0]].warnings if position.open else ()
    all_warnings = (*position.status.warnings, *(each for each in warnings if each not in own))
    status = replace(position.status, warnings=all_warnings, cut_short=context.stop.is_set)
    states, engine = tuple(position.states) if notebook.boards else (), position.pools[0].engine
    return Advice(status, tuple(suggestions), position.count, is_proven, engine, states)


def _with_figures(before: Position, after: Position, row: RowReview, budget: Budget) -> RowReview:
    row = replace(row, candidates_before=before.count, candidates_after=after.count)
    if not before.targets:
        return row
    probe, masses = after.notebook.rows[-1].probe, []
    for position in before, after:
        own = list(map(review.log_mass, position.boards, position.pools))
        masses.append(math.nan if None in own else sum(each or 0 for each in own))
    found, gained = before.grade([probe] * (row.legal is not False), budget), masses[0] - masses[1]
    return replace(
        review.with_grade(row, found),
        bits_expected=before.measure(probe)[1],
        bits_gained=None if math.isnan(gained) else max(gained, 0),
    )
