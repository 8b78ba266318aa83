"""Searches a notebook's possible secrets alone, however many other secrets the game has."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from nextprobe_solver.base.codes import Code, Codes
from nextprobe_solver.engines.protocol import CandidateEngine, Feedbacks, Found, Refuted, Trial
from nextprobe_solver.feedback.faults import Variant
from nextprobe_solver.model.clues import Clue, Row
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.possible_secrets import PossibleSecrets
from nextprobe_solver.model.rules import Rules, WordList


class ShortlistEngine:
    """Passes each question on to the engine that `choose` gives for some rules.

    Where possible secrets are among the clues, those rules have them as their word list. So the
    answer is exact even on a large board, where no random walk would meet one of them.
    """

    def __init__(self, rules: Rules, choose: Callable[[Rules], CandidateEngine]) -> None:
        self._rules = rules
        self._choose = choose
        self._engines: dict[PossibleSecrets | None, CandidateEngine] = {}

    @property
    def seconds_spent(self) -> float:
        return sum(engine.seconds_spent for engine in self._engines.values())

    def candidates(self, clues: Sequence[Clue]) -> CandidatePool:
        engine, clues = self._route(clues)
        return engine.candidates(clues)

    def page(self, clues: Sequence[Clue], after: Code | None, count: int) -> Found:
        engine, clues = self._route(clues)
        return engine.page(clues, after, count)

    def some(self, clues: Sequence[Clue], count: int) -> Found:
        engine, clues = self._route(clues)
        return engine.some(clues, count)

    def trial(self, clues: Sequence[Clue]) -> Trial:
        """Find whether the clues can all hold. Any possible secrets are always in the core."""
        engine, others = self._route(clues)
        trial = engine.trial(others)
        place = _place_of_list(clues)
        if place is None or trial.holds is not False:
            return trial
        core = [index + (index >= place) for index in trial.core if index < len(clues) - 1]
        return Trial(False, sorted([*core, place]))

    def feedbacks(self, clues: Sequence[Clue], probe: Code, most: int) -> Feedbacks:
        engine, clues = self._route(clues)
        return engine.feedbacks(clues, probe, most)

    def explains(
        self, rows: Sequence[Row], variant: Variant, clues: Sequence[Clue] = ()
    ) -> bool | None:
        engine, clues = self._route(clues)
        return engine.explains(rows, variant, clues)

    def refute(self, clues: Sequence[Clue], known: Codes) -> Refuted:
        engine, clues = self._route(clues)
        return engine.refute(clues, known)

    def _route(self, clues: Sequence[Clue]) -> tuple[CandidateEngine, Sequence[Clue]]:
        """Give the engine for the clues, and what it has still to test.

        That is the other clues and then the game's constraints, which a word list is taken to meet.
        """
        rules = self._rules
        shortlist = next((clue for clue in clues if isinstance(clue, PossibleSecrets)), None)
        if shortlist not in self._engines:
            self._engines[shortlist] = self._choose(_with(rules, shortlist) if shortlist else rules)
        if shortlist:
            others = list(clues)
            others.remove(shortlist)
            clues = others if rules.words else [*others, *rules.secret_constraints]
        return self._engines[shortlist], clues


def _place_of_list(clues: Sequence[Clue]) -> int | None:
    return next((i for i, clue in enumerate(clues) if isinstance(clue, PossibleSecrets)), None)


def _with(rules: Rules, shortlist: PossibleSecrets) -> Rules:
    """Give rules whose words are the possible secrets that the game lists, or could spell."""
    space = replace(rules.secret_space, constraints=())
    secrets = shortlist.codes[space.allows(shortlist.codes)]
    words = WordList(secrets, secrets, rules.weights_of(secrets), shortlist.digest)
    return replace(rules, words=words, secret_constraints=())
