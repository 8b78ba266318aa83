"""Chooses probes for a pool of candidates, by the best method that the budget allows."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from nextprobe_solver.advice.books.book import Book
from nextprobe_solver.advice.books.reading import find_node, look_up
from nextprobe_solver.advice.budget import MAX_SECRETS, NORMAL_RATING, Budget
from nextprobe_solver.advice.choice import Choice, Value, score_key, worst_case_key
from nextprobe_solver.advice.costs import DEEPEST
from nextprobe_solver.advice.guessing import Guesser
from nextprobe_solver.advice.hill_climb import can_climb, climbed_probes
from nextprobe_solver.advice.kernels.matrix import pair_work
from nextprobe_solver.advice.lookahead import Lookahead
from nextprobe_solver.advice.one_step import RULES, choose_by_rule
from nextprobe_solver.advice.problem import Problem, are_unplayed, make_problem
from nextprobe_solver.advice.small_search import best_of_few
from nextprobe_solver.advice.unsearched import best_paid, last_probes, some_probes
from nextprobe_solver.base.codes import Code, in_order
from nextprobe_solver.base.stop import Stop, StoppedError
from nextprobe_solver.feedback.value import Mark
from nextprobe_solver.model.answers import Basis, Strategy
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool

_SAMPLE = 5_000
_WORK_PER_WEIGHTED_PAIR = 8

_SHARE_TO_VALUE, _SHARE_TO_PROVE, _MOST_SHARES = 0.4, 4, 32
"""Each probe to be valued brings this share of the budget, and more where the best is proven."""

_HAND_OVER, _WORK_PER_PAIR = 200, 2_750
"""Where the probes cannot be listed, a normal search beats plain entropy only up to about so many
candidates. A larger budget goes as far as it has that work for each pair of them."""


@dataclass(frozen=True)
class Advisor:
    notebook: Notebook
    pool: CandidatePool
    """These are the secrets that advice optimises over. There is at least one."""
    book: Book | None
    budget: Budget
    threads: int
    stop: Stop

    def choose(self, strategy: Strategy, limit: int) -> tuple[list[Choice], list[str]]:
        """Give probes, best first, and warnings about them. There is none if no probe is of use."""
        pool, rules, warnings = self.pool, self.notebook.rules, list[str]()
        if rules.has_unplayable_secrets and not rules.are_playable(pool.codes).all():
            return self._despite_unplayable(strategy, limit)
        is_usual = strategy is Strategy.BEST_SCORE and limit == 1
        booked = self._booked(strategy, is_usual)
        if booked and is_usual and (self._is_past_proving or _is_proven(booked)):
            choices = [booked]
        else:
            choices = self._best_choices(pool, strategy, limit, warnings)
        if booked:
            choices = _with_book(booked, choices, strategy)[:limit]
        if self.is_estimating:
            choices = [choice._replace(value=_estimated(choice.value)) for choice in choices]
        return choices, warnings

    def values(self, probes: Sequence[Code], must_prove: bool) -> list[Value | None]:
        """Value probes together, by the method that would choose among them.

        There are no values if that cannot be done, or with `must_prove`, cannot prove them.
        """
        notebook, pool, rules = self.notebook, self.pool, self.notebook.rules
        codes = np.array(probes, np.uint8)
        if self.is_guessing:
            is_late = (notebook.probes_left or math.inf) <= 2  # A chance to win matters then.
            return [] if is_late else Guesser(notebook, pool, self.stop, codes).values()
        if self.is_estimating or not self._can_search(pool, Strategy.BEST_SCORE):
            return []
        if rules.has_unplayable_secrets or not (
            notebook.has_plain_rows or are_unplayed(notebook, codes).all()
        ):
            return []
        problem = self._problem(pool)
        if not problem.has_every_probe:
            problem = replace(problem, probes=in_order(np.concatenate([problem.probes, codes])))
        share = _SHARE_TO_PROVE if must_prove else _SHARE_TO_VALUE
        work = min(
            int(self.budget.search * share * min(len(probes), _MOST_SHARES)), self.budget.most
        )
        return Lookahead(problem, work, self.threads, self.stop).values(codes, must_prove)

    @property
    def takes_the_book(self) -> bool:
        """Whether the best probe comes from the book, with no search."""
        may_use = self._is_past_proving and self._may_use_book(Strategy.BEST_SCORE)
        return bool(self.book and may_use and find_node(self.book, self.notebook))

    @property
    def is_guessing(self) -> bool:
        return self.notebook.rules.guesses_words and self.pool.are_candidates

    @property
    def is_estimating(self) -> bool:
        """Whether a search's figures rest on something that may not be so.

        A search takes all further feedback to be true, and a loss to be paid by known counts.
        """
        rules = self.notebook.rules
        hides_points = rules.pays_for_losses and not all(
            "in_place" not in given.unknown and Mark.UNKNOWN not in given.marks
            for _, given in self.notebook.rows
        )
        return self.is_guessing or not self.pool.are_candidates or bool(rules.lies) or hides_points

    @property
    def listed_probes(self) -> int:
        """Each search looks through this many probes, or through none if they are not listed.

        Where they are too many to search, climbing finds better ones than a sample holds.
        """
        rules, space = self.notebook.rules, self.notebook.rules.probe_space
        climbs = can_climb(rules) and space.size > self.budget.max_probes
        return space.size if space.can_be_listed and not climbs else 0

    @property
    def _rating(self) -> float:
        """This is the budget for rating by a rule. With weights, pairs are scored one at a time."""
        rating, weights = self.budget.rating, self.pool.weights
        if weights is None or weights.min() == weights.max():
            return rating
        most_pairs = max(rating, NORMAL_RATING) / _WORK_PER_WEIGHTED_PAIR
        return min(rating, most_pairs * pair_work(self.notebook.rules))

    @property
    def _is_past_proving(self) -> bool:
        return len(self.pool) * self.notebook.rules.probe_space.size > self.budget.provable_pairs

    def _booked(self, strategy: Strategy, is_usual: bool) -> Choice | None:
        """Where the search can prove its own answer, a proven book only saves it the opening."""
        if not self.book or not self._may_use_book(strategy):
            return None
        if self.book.is_proven and not self._is_past_proving:
            wants_proof = math.isinf(self.budget.provable_pairs)
            if self.notebook.rows or wants_proof or not is_usual:
                return None
        return look_up(self.book, self.notebook, self.pool)

    def _may_use_book(self, strategy: Strategy) -> bool:
        is_plain = self.notebook.has_plain_rows and not self.notebook.constraints
        is_whole = self.pool.is_complete and self.pool.are_candidates
        return is_plain and is_whole and strategy not in RULES

    def _can_search(self, pool: CandidatePool, strategy: Strategy) -> bool:
        """Say whether the pool is whole, and the budget can rate at least its codes as probes."""
        size = len(pool) if pool.is_complete else math.inf
        if not self.listed_probes and strategy not in RULES:
            return size <= max(_HAND_OVER, math.isqrt(self.budget.search // _WORK_PER_PAIR))
        budget = self._rating if strategy in RULES else self.budget.search // 2
        return size <= MAX_SECRETS and size * size * pair_work(self.notebook.rules) <= budget

    def _despite_unplayable(self, strategy: Strategy, limit: int) -> tuple[list[Choice], list[str]]:
        """Candidates that no probe equals are lost, so they count only where a loss is paid."""
        notebook, pool = self.notebook, self.pool
        playable = pool.subset(np.flatnonzero(notebook.rules.are_playable(pool.codes)))
        has_constraints = bool(notebook.rules.probe_constraints)
        which = (
            "the rules forbid as probes" if has_constraints else "repeat a symbol, as no probe may,"
        )
        warning = f"The candidates that {which} cannot be won."
        is_paid = notebook.rules.pays_for_losses and (strategy not in RULES or not len(playable))
        is_short = (notebook.probes_left or 0) <= DEEPEST
        if is_paid and is_short and self._can_search(pool, Strategy.BEST_SCORE):
            with suppress(StoppedError):
                if choices := self._search(pool, Strategy.BEST_SCORE, limit):
                    has_figures = strategy not in RULES and not self.is_estimating
                    return choices if has_figures else _without_figures(choices), [warning]
        if not len(playable):
            probes = in_order(some_probes(notebook, pool.codes))
            return best_paid(notebook, probes, pool, limit), [warning]
        warnings = [f"{warning} Advice leaves them out."]
        return _without_figures(self._best_choices(playable, strategy, limit, warnings)), warnings

    def _best_choices(
        self, pool: CandidatePool, strategy: Strategy, limit: int, warnings: list[str]
    ) -> list[Choice]:
        """If a stop comes before any probe is rated, the likeliest candidate has to do."""
        with suppress(StoppedError):
            if self.stop.is_set and len(pool) > _SAMPLE:
                raise StoppedError  # Setting up a search of so many would itself take too long.
            if self.is_guessing and strategy is Strategy.BEST_SCORE:
                return Guesser(self.notebook, pool, self.stop).choose(limit, self.budget.search)
            if not self._can_search(pool, strategy):
                warnings.append(
                    "The candidates are too many, or not all known, so advice is from a sample."
                )
                return self._from_sample(pool, strategy, limit)
            if strategy in RULES:
                return self._by_rule(pool, strategy, limit, warnings)
            return self._after_small_search(pool, strategy, limit)
        # The first in order tends to repeat one symbol, and so to tell little.
        some = np.random.default_rng(0).integers(len(pool))
        return [
            Choice(pool.code(int(some if pool.weights is None else pool.weights.argmax())), None)
        ]

    def _after_small_search(
        self, pool: CandidatePool, strategy: Strategy, limit: int
    ) -> list[Choice]:
        """The best probe does not depend on whether runners-up are wanted."""
        best = None
        if strategy is Strategy.BEST_SCORE and self.listed_probes:
            best = best_of_few(self.notebook, pool, self.budget.search, self.stop)
        if best and limit == 1:
            return [best]
        choices = self._search(pool, strategy, limit)
        return (
            [best, *(each for each in choices if each.probe != best.probe)][:limit]
            if best
            else choices
        )

    def _problem(self, pool: CandidatePool) -> Problem:
        rules, budget, climbed = self.notebook.rules, self.budget, None
        max_probes = min(int(budget.search / 8 / (len(pool) * pair_work(rules))), budget.max_probes)
        if not self.listed_probes:
            max_probes = min(max_probes, _SAMPLE)
            climbed = climbed_probes(rules, pool.codes, budget.search // 4, self.stop)
        return make_problem(self.notebook, pool, max_probes, climbed, self.stop)

    def _search(self, pool: CandidatePool, strategy: Strategy, limit: int) -> list[Choice]:
        problem = self._problem(pool)
        if not len(problem.probes):
            return []
        lookahead = Lookahead(problem, self.budget.search, self.threads, self.stop)
        if strategy is Strategy.FEWEST_WORST_CASE:
            return lookahead.fewest_worst_case(limit)
        return lookahead.best_score(limit)

    def _by_rule(
        self, pool: CandidatePool, rule: Strategy, limit: int, warnings: list[str]
    ) -> list[Choice]:
        max_probes = min(int(self._rating / (len(pool) * pair_work(self.notebook.rules))), 1 << 20)
        problem = make_problem(self.notebook, pool, max_probes, stop=self.stop)
        if not problem.has_every_probe and not self.is_guessing:
            warnings.append("There are too many probes to rate, so the rule saw a sample of them.")
        return choose_by_rule(problem, rule, limit, self.budget.search, self.stop)

    def _from_sample(self, pool: CandidatePool, strategy: Strategy, limit: int) -> list[Choice]:
        if self.notebook.probes_left == 1 and strategy not in RULES:
            return last_probes(self.notebook, pool, limit)
        pool = pool.sample(_SAMPLE)
        climbed = climbed_probes(
            self.notebook.rules, pool.codes, self.budget.search // 2, self.stop
        )
        max_probes = 200 if len(climbed) else 2 * _SAMPLE
        problem = make_problem(self.notebook, pool, max_probes, climbed, self.stop)
        rule = strategy if strategy in RULES else Strategy.ENTROPY
        # Among codes that only nearly fit, a probe that was played before can look informative.
        played = {row.probe for row in self.notebook.rows}
        choices = choose_by_rule(problem, rule, limit + len(played), 0, self.stop)
        fresh = [choice for choice in choices if choice.probe not in played]
        return fresh[:limit] or [Choice(pool.code(0), None)]


def _estimated(value: Value | None) -> Value | None:
    return value and Value(Basis.ESTIMATE, value.probes, value.score)


def _is_proven(choice: Choice) -> bool:
    return bool(choice.value and choice.value.basis is Basis.OPTIMAL)


def _without_figures(choices: list[Choice]) -> list[Choice]:
    return [choice._replace(value=None) for choice in choices]


def _with_book(booked: Choice, choices: list[Choice], strategy: Strategy) -> list[Choice]:
    """The book wins a tie, since following it keeps to a known total. Only a proof beats that."""
    if _is_proven(choices[0]):
        return choices
    worth = score_key if strategy is Strategy.BEST_SCORE else worst_case_key
    best_first: dict[Code, Choice] = {}
    for choice in sorted([booked, *choices], key=lambda each: worth(each.value), reverse=True):
        best_first.setdefault(choice.probe, choice)
    return list(best_first.values())
