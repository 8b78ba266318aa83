"""From candidates to suggestions, by the best method that the budget allows."""

from dataclasses import dataclass, replace

import numpy as np

from nextprobe_solver.advice.books.book import Book
from nextprobe_solver.advice.books.reading import look_up
from nextprobe_solver.advice.budget import Budget
from nextprobe_solver.advice.choice import Choice, merit
from nextprobe_solver.advice.guessing import Guesser
from nextprobe_solver.advice.lookahead import Lookahead
from nextprobe_solver.advice.one_step import RULES, choose_by_rule
from nextprobe_solver.advice.parts import Parts
from nextprobe_solver.advice.problem import make_problem
from nextprobe_solver.advice.reasons import explain
from nextprobe_solver.answers import Basis, Count, Precision, Strategy, Suggestion
from nextprobe_solver.game.codes import are_distinct, places_in
from nextprobe_solver.game.legality import fits, is_secret
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Code, Codes
from nextprobe_solver.stop import Stop
from nextprobe_solver.table.board import pair_work
from nextprobe_solver.table.capacity import MAX_SECRETS
from nextprobe_solver.table.compiler import Array
from nextprobe_solver.table.packing import pack_codes

_SAMPLE = 2_000


@dataclass(frozen=True)
class Advisor:
    notebook: Notebook
    candidates: Codes
    """In order, and at least one."""
    weights: Array | None
    is_complete: bool
    """Whether they are all the candidates."""
    are_secrets: bool
    """False for words of the wider list, which stand in when no listed secret fits."""
    book: Book | None
    budget: Budget
    threads: int
    stop: Stop

    def suggest(self, strategy: Strategy, limit: int) -> tuple[list[Suggestion], list[str]]:
        """Suggestions, best first, and warnings about them."""
        playable = np.arange(len(self.candidates))
        rules, warnings = self.notebook.rules, []
        if rules.distinct_probe_symbols and not rules.distinct_secret_symbols:
            playable = playable[are_distinct(self.candidates)]
            if len(playable) < len(self.candidates):
                warnings.append(
                    "The candidates that repeat a symbol, as no probe may, cannot be won. "
                    "Advice leaves them out."
                )
        if not len(playable):
            return [], warnings
        booked = self._look_up() if strategy is Strategy.BEST_SCORE else None
        if booked and limit == 1 and len(playable) > self.budget.searched_up_to:
            choices = [booked]
        elif self._is_guessing and strategy is Strategy.BEST_SCORE:
            guesser = Guesser(self.notebook, self.candidates[playable], self.stop)
            choices = guesser.choose(limit, self.budget.search)
        elif self.is_complete and self._can_afford(strategy, len(playable)):
            choices = self._choose(playable, strategy, limit, warnings)
        else:
            choices = self._choose_from_sample(playable, strategy, limit)
            warnings.append("There are too many candidates to search, so advice is from a sample.")
        if booked:
            choices = _with_book(booked, choices)[:limit]
        if len(playable) < len(self.candidates):
            choices = [choice._replace(outlook=None) for choice in choices]
        packed = pack_codes(self.candidates)
        suggestions = [self._describe(choice, strategy, packed) for choice in choices]
        if strategy in RULES and self.notebook.probes_left == 1 and not suggestions[0].is_candidate:
            warnings.append("This is the last probe, and the rule prefers one that cannot win.")
        return suggestions, warnings

    @property
    def _is_guessing(self) -> bool:
        words = self.notebook.rules.words
        return words is not None and words.is_guessed and self.are_secrets

    def _look_up(self) -> Choice | None:
        if self.book and self.is_complete and self.are_secrets:
            return look_up(self.book, self.notebook, self.candidates, self.weights)
        return None

    def _can_afford(self, strategy: Strategy, size: int) -> bool:
        """Whether there is time to rate at least the candidates as probes."""
        budget = self.budget.rating if strategy in RULES else self.budget.search // 2
        return size <= MAX_SECRETS and size * size * pair_work(self.notebook.rules) <= budget

    def _choose(
        self, chosen: Array, strategy: Strategy, limit: int, warnings: list[str]
    ) -> list[Choice]:
        candidates, weights = self._subset(chosen)
        work_per_probe = len(chosen) * pair_work(self.notebook.rules)
        if strategy not in RULES:
            max_probes = min(int(self.budget.search / 8 / work_per_probe), self.budget.max_probes)
            problem = make_problem(self.notebook, candidates, weights, max_probes)
            lookahead = Lookahead(problem, self.budget.search, self.threads, self.stop)
            if strategy is Strategy.FEWEST_WORST_CASE:
                return lookahead.fewest_worst_case(limit)
            return lookahead.best_score(limit)
        max_probes = min(int(self.budget.rating / work_per_probe), 1 << 20)
        problem = make_problem(self.notebook, candidates, weights, max_probes)
        if not problem.has_every_probe and not self._is_guessing:
            warnings.append("There are too many probes to rate, so the rule saw a sample of them.")
        return choose_by_rule(problem, strategy, limit, self.budget.search, self.stop)

    def _choose_from_sample(self, chosen: Array, strategy: Strategy, limit: int) -> list[Choice]:
        if len(chosen) > _SAMPLE:
            chosen = np.sort(np.random.default_rng(0).choice(chosen, _SAMPLE, replace=False))
        problem = make_problem(self.notebook, *self._subset(chosen), 4 * _SAMPLE)
        rule = strategy if strategy in RULES else Strategy.ENTROPY
        return choose_by_rule(problem, rule, limit, 0, self.stop)

    def _subset(self, chosen: Array) -> tuple[Codes, Array | None]:
        return self.candidates[chosen], None if self.weights is None else self.weights[chosen]

    def _describe(self, choice: Choice, strategy: Strategy, packed: Codes) -> Suggestion:
        rules = self.notebook.rules
        parts = Parts.of(rules, choice.probe, packed, self.weights)
        rival = Parts.of(rules, choice.rival, packed, self.weights) if choice.rival else None
        may_win = fits(rules, self.notebook.rows, choice.probe)
        is_candidate = may_win and is_secret(rules, choice.probe)
        outlook = choice.outlook
        if self._is_guessing or not self.are_secrets:
            outlook = outlook and replace(outlook, basis=Basis.ESTIMATE)
        precision = Precision.EXACT if self.is_complete else Precision.AT_LEAST
        return Suggestion(
            choice.probe,
            is_candidate,
            outlook,
            Count(parts.largest, precision),
            parts.entropy_bits,
            explain(strategy, is_candidate if self.are_secrets else may_win, parts, rival, outlook),
            self._acceptance_chance(choice.probe, is_candidate),
        )

    def _acceptance_chance(self, probe: Code, is_candidate: bool) -> float | None:
        """The game is sure to know its own secret, which the rows may have made likely."""
        words = self.notebook.rules.words
        if words is None or words.acceptance is None:
            return 1.0 if words else None
        code = np.array([probe], np.uint8)
        chance = float(words.acceptance[places_in(words.probes, code)[0]])
        if is_candidate and self.weights is not None:
            weight = self.weights[places_in(self.candidates, code)[0]]
            chance += (1 - chance) * float(weight / self.weights.sum())
        return chance


def _with_book(booked: Choice, choices: list[Choice]) -> list[Choice]:
    """The book wins a tie, since following it keeps to a known total. Only a proof beats that."""
    if (outlook := choices[0].outlook) and outlook.basis is Basis.OPTIMAL:
        return choices
    best_first: dict[Code, Choice] = {}
    for choice in sorted([booked, *choices], key=lambda each: merit(each.outlook), reverse=True):
        best_first.setdefault(choice.probe, choice)
    return list(best_first.values())
