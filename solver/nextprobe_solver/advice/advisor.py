"""From candidates to suggestions, by the best method that the budget allows."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from nextprobe_solver.advice.books.book import Book
from nextprobe_solver.advice.books.reading import look_up
from nextprobe_solver.advice.budget import NORMAL_RATING, Budget
from nextprobe_solver.advice.choice import Choice, Value, assurance, merit
from nextprobe_solver.advice.costs import DEEPEST
from nextprobe_solver.advice.guessing import Guesser
from nextprobe_solver.advice.last_probe import best_paid, last_probes, some_probes
from nextprobe_solver.advice.lookahead import Lookahead
from nextprobe_solver.advice.one_step import RULES, choose_by_rule
from nextprobe_solver.advice.parts import Parts
from nextprobe_solver.advice.problem import make_problem
from nextprobe_solver.advice.reasons import explain, explain_by_sample
from nextprobe_solver.advice.telling import can_climb, telling_probes
from nextprobe_solver.aim import Aim
from nextprobe_solver.answers import Basis, Count, Precision, Strategy, Suggestion
from nextprobe_solver.game.codes import are_among, are_playable, in_order, places_in
from nextprobe_solver.game.legality import fits, is_secret
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Code, Codes, Rules
from nextprobe_solver.stop import Stop, StoppedError
from nextprobe_solver.table.board import pair_work
from nextprobe_solver.table.capacity import MAX_SECRETS, can_list
from nextprobe_solver.table.compiler import Array
from nextprobe_solver.table.packing import pack_codes

_SAMPLE = 5_000
_WORK_PER_WEIGHTED_PAIR = 8
_HASTY_WORK, _ROW_WORK = 1 << 19, 100
"""After a stop, further choices are described only within that work, in symbols scored. A row's
symbol counts for more, since it is scored in Python."""
_HAND_OVER, _WORK_PER_PAIR = 200, 2_750
"""Where the probes cannot be listed, a normal search beats plain entropy only up to about so many
candidates. A larger budget goes as far as it has that work for each pair of them."""


@dataclass(frozen=True)
class Advisor:
    notebook: Notebook
    aim: Aim
    book: Book | None
    budget: Budget
    threads: int
    stop: Stop

    def choose(self, strategy: Strategy, limit: int) -> tuple[list[Choice], list[str]]:
        """Probes, best first, and warnings about them. There is none if no probe is of use."""
        playable = np.flatnonzero(are_playable(self.notebook.rules, self.aim.codes))
        if len(playable) < len(self.aim.codes):
            return self._despite_unplayable(playable, strategy, limit)
        warnings: list[str] = []
        booked = None if strategy in RULES else self._look_up()
        if booked and strategy is Strategy.BEST_SCORE and limit == 1 and self._is_past_proving:
            choices = [booked]
        else:
            choices = self._best_choices(playable, strategy, limit, warnings)
        if booked:
            choices = _with_book(booked, choices, strategy)[:limit]
        if self.is_guessing or not self.aim.are_candidates:
            choices = [choice._replace(value=_estimated(choice.value)) for choice in choices]
        return choices, warnings

    def describe(self, choices: list[Choice], strategy: Strategy) -> list[Suggestion]:
        """Add each choice's parts and reason. After a stop, the later ones may be left out."""
        packed = pack_codes(self.aim.codes)
        work = packed.size + _ROW_WORK * len(self.notebook.rows) * self.notebook.rules.length
        described = self.stop.until_set(choices, 1 + _HASTY_WORK // work)
        return [self._describe(choice, strategy, packed) for choice in described]

    @property
    def is_guessing(self) -> bool:
        words = self.notebook.rules.words
        return words is not None and words.is_guessed and self.aim.are_candidates

    @property
    def listed_probes(self) -> int:
        """How many probes each search has to look through."""
        return _probe_count(self.notebook.rules) if self._probes_are_listed else 0

    @property
    def _probes_are_listed(self) -> bool:
        """Where they are too many to search, climbing finds better ones than a sample holds."""
        rules = self.notebook.rules
        if can_climb(rules) and _probe_count(rules) > self.budget.max_probes:
            return False
        return can_list(rules, rules.distinct_probe_symbols)

    @property
    def _is_past_proving(self) -> bool:
        return len(self.aim.codes) * _probe_count(self.notebook.rules) > self.budget.provable_pairs

    @property
    def _rating(self) -> float:
        """The budget for rating by a rule. With weights, pairs are scored one at a time."""
        rating, weights = self.budget.rating, self.aim.weights
        if weights is None or weights.min() == weights.max():
            return rating
        most_pairs = max(rating, NORMAL_RATING) / _WORK_PER_WEIGHTED_PAIR
        return min(rating, most_pairs * pair_work(self.notebook.rules))

    def _look_up(self) -> Choice | None:
        if self.book and self.aim.is_complete and self.aim.are_candidates:
            return look_up(self.book, self.notebook, self.aim.codes, self.aim.weights)
        return None

    def _can_afford(self, strategy: Strategy, size: int) -> bool:
        """Whether there is time to rate at least the candidates as probes."""
        if not self._probes_are_listed and strategy not in RULES:
            return size <= max(_HAND_OVER, math.isqrt(self.budget.search // _WORK_PER_PAIR))
        budget = self._rating if strategy in RULES else self.budget.search // 2
        return size <= MAX_SECRETS and size * size * pair_work(self.notebook.rules) <= budget

    def _despite_unplayable(
        self, playable: Array, strategy: Strategy, limit: int
    ) -> tuple[list[Choice], list[str]]:
        """Candidates that no probe equals are lost, so they count only where a loss is paid."""
        notebook, everyone = self.notebook, np.arange(len(self.aim.codes))
        warning = "The candidates that repeat a symbol, as no probe may, cannot be won."
        is_paid = notebook.rules.pays_for_losses and (strategy not in RULES or not len(playable))
        can_search = self.aim.is_complete and (notebook.probes_left or 0) <= DEEPEST
        if is_paid and can_search and self._can_afford(Strategy.BEST_SCORE, len(everyone)):
            with suppress(StoppedError):
                if choices := self._choose(everyone, Strategy.BEST_SCORE, limit, []):
                    if strategy in RULES or not self.aim.are_candidates:
                        choices = [choice._replace(value=None) for choice in choices]
                    return choices, [warning]
        if not len(playable):
            probes = in_order(some_probes(notebook, self.aim.codes))
            return best_paid(notebook, probes, *self._subset(everyone), limit), [warning]
        warnings = [f"{warning} Advice leaves them out."]
        choices = self._best_choices(playable, strategy, limit, warnings)
        return [choice._replace(value=None) for choice in choices], warnings

    def _best_choices(
        self, playable: Array, strategy: Strategy, limit: int, warnings: list[str]
    ) -> list[Choice]:
        """If a stop comes before any probe is rated, the likeliest candidate has to do."""
        try:
            if self.stop.is_set and len(playable) > _SAMPLE:
                raise StoppedError  # Setting up a search of so many would itself take too long.
            if self.is_guessing and strategy is Strategy.BEST_SCORE:
                guesser = Guesser(self.notebook, self.aim.codes[playable], self.stop)
                return guesser.choose(limit, self.budget.search)
            if self.aim.is_complete and self._can_afford(strategy, len(playable)):
                return self._choose(playable, strategy, limit, warnings)
            warnings.append(
                "The candidates are too many, or not all known, so advice is from a sample."
            )
            return self._choose_from_sample(playable, strategy, limit)
        except StoppedError:
            weights = self.aim.weights
            # The first in order tends to repeat one symbol, and so to tell little.
            some = np.random.default_rng(0).integers(len(playable))
            likeliest = some if weights is None else weights[playable].argmax()
            return [Choice(tuple(self.aim.codes[playable[likeliest]].tolist()), None)]

    def _choose(
        self, chosen: Array, strategy: Strategy, limit: int, warnings: list[str]
    ) -> list[Choice]:
        candidates, weights = self._subset(chosen)
        rules = self.notebook.rules
        work_per_probe = len(chosen) * pair_work(rules)
        if strategy not in RULES:
            max_probes = min(int(self.budget.search / 8 / work_per_probe), self.budget.max_probes)
            telling = None
            if not self._probes_are_listed:
                max_probes = min(max_probes, _SAMPLE)
                telling = telling_probes(rules, candidates, self.budget.search // 4, self.stop)
            problem = make_problem(
                self.notebook, candidates, weights, max_probes, telling, self.stop
            )
            if not len(problem.probes):
                return []
            lookahead = Lookahead(problem, self.budget.search, self.threads, self.stop)
            if strategy is Strategy.FEWEST_WORST_CASE:
                return lookahead.fewest_worst_case(limit)
            return lookahead.best_score(limit)
        max_probes = min(int(self._rating / work_per_probe), 1 << 20)
        problem = make_problem(self.notebook, candidates, weights, max_probes, stop=self.stop)
        if not problem.has_every_probe and not self.is_guessing:
            warnings.append("There are too many probes to rate, so the rule saw a sample of them.")
        return choose_by_rule(problem, strategy, limit, self.budget.search, self.stop)

    def _choose_from_sample(self, chosen: Array, strategy: Strategy, limit: int) -> list[Choice]:
        if self.notebook.probes_left == 1 and strategy not in RULES:
            return last_probes(self.notebook, *self._subset(chosen), limit)
        pool, weights = _sample(*self._subset(chosen))
        telling = telling_probes(self.notebook.rules, pool, self.budget.search // 2, self.stop)
        max_probes = 200 if len(telling) else 2 * _SAMPLE
        problem = make_problem(self.notebook, pool, weights, max_probes, telling, self.stop)
        rule = strategy if strategy in RULES else Strategy.ENTROPY
        # Among codes that only nearly fit, a probe that was played before can look telling.
        played = {row.probe for row in self.notebook.rows}
        choices = choose_by_rule(problem, rule, limit + len(played), 0, self.stop)
        fresh = [choice for choice in choices if choice.probe not in played]
        return fresh[:limit] or [Choice(tuple(pool[0].tolist()), None)]

    def _subset(self, chosen: Array) -> tuple[Codes, Array | None]:
        weights = self.aim.weights
        return self.aim.codes[chosen], None if weights is None else weights[chosen]

    def _describe(self, choice: Choice, strategy: Strategy, packed: Codes) -> Suggestion:
        rules = self.notebook.rules
        parts = Parts.of(rules, choice.probe, packed, self.aim.weights)
        rival = None
        if choice.rival and not (self.stop.is_set and packed.size > _HASTY_WORK):
            rival = Parts.of(rules, choice.rival, packed, self.aim.weights)
        may_win = fits(rules, self.notebook.rows, choice.probe)
        is_candidate = may_win and is_secret(rules, choice.probe)
        outlook = choice.value.outlook() if choice.value else None
        may_win = is_candidate if self.aim.are_candidates else may_win
        if self.aim.is_complete:
            reason = explain(strategy, may_win, parts, rival, outlook)
        else:
            reason = explain_by_sample(may_win, parts, self.aim.are_candidates)
        is_measured = self.aim.is_complete or self.aim.are_candidates
        is_measured &= not parts.outgrow(self.aim.estimate)
        is_uniform = self.aim.is_complete or self.aim.estimate is not None
        return Suggestion(
            choice.probe,
            is_candidate,
            outlook,
            self._scaled(parts.largest) if is_measured else None,
            parts.entropy_bits if is_measured and is_uniform else None,
            reason,
            self._acceptance_chance(choice.probe),
        )

    def _scaled(self, size: int) -> Count:
        """A part's size among all the candidates, from its size among those at hand."""
        if self.aim.is_complete:
            return Count(size)
        if self.aim.estimate:
            whole = size * self.aim.estimate / len(self.aim.codes)
            return Count(float(f"{whole:.3g}") // 1, Precision.ESTIMATE)
        return Count(size, Precision.AT_LEAST)

    def _acceptance_chance(self, probe: Code) -> float | None:
        """The game is sure to know its own secret, which the rows may have made likely."""
        words = self.notebook.rules.words
        if words is None or words.acceptance is None:
            return 1.0 if words else None
        code = np.array([probe], np.uint8)
        chance = float(words.acceptance[places_in(words.probes, code)[0]])
        if self.aim.weights is not None and are_among(self.aim.codes, code)[0]:
            weight = self.aim.weights[places_in(self.aim.codes, code)[0]]
            chance += (1 - chance) * float(weight / self.aim.weights.sum())
        return chance


def _estimated(value: Value | None) -> Value | None:
    return value and Value(Basis.ESTIMATE, value.probes, value.score)


def _sample(codes: Codes, weights: Array | None) -> tuple[Codes, Array | None]:
    """Draw a sample in order. With weights it is a priority sample, which keeps the heavy codes."""
    rng = np.random.default_rng(0)
    if len(codes) <= _SAMPLE:
        return codes, weights
    if weights is None:
        return codes[np.sort(rng.choice(len(codes), _SAMPLE, replace=False))], None
    priorities = weights / (1 - rng.random(len(codes)))
    order = np.argsort(-priorities, kind="stable")
    chosen = np.sort(order[:_SAMPLE])
    return codes[chosen], np.maximum(weights[chosen], priorities[order[_SAMPLE]])


def _probe_count(rules: Rules) -> int:
    if rules.words:
        return len(rules.words.probes)
    if rules.distinct_probe_symbols:
        return math.perm(rules.alphabet_size, rules.length)
    return int(rules.alphabet_size**rules.length)


def _with_book(booked: Choice, choices: list[Choice], strategy: Strategy) -> list[Choice]:
    """The book wins a tie, since following it keeps to a known total. Only a proof beats that."""
    if (value := choices[0].value) and value.basis is Basis.OPTIMAL:
        return choices
    worth = merit if strategy is Strategy.BEST_SCORE else assurance
    best_first: dict[Code, Choice] = {}
    for choice in sorted([booked, *choices], key=lambda each: worth(each.value), reverse=True):
        best_first.setdefault(choice.probe, choice)
    return list(best_first.values())
