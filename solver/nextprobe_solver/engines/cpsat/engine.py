"""The CP-SAT engine takes any rules within the limits. It loads ortools when it first solves."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from nextprobe_solver.base.codes import Code, Codes, places_in
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines.claims import Claim, unsupported_claims
from nextprobe_solver.engines.params import DEFAULT_ENGINE_PARAMS, CpSatParams
from nextprobe_solver.engines.protocol import Feedbacks, Found, Refuted, Trial
from nextprobe_solver.feedback.faults import Variant, corrected, tallies
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.model.answers import Engine
from nextprobe_solver.model.clues import Clue, Row, RowClue
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.model.space import CodeSpace

if TYPE_CHECKING:
    from nextprobe_solver.engines.cpsat.model import SecretModel
    from nextprobe_solver.engines.cpsat.search import Search

_LOADED_PER_SECOND = 200_000
"""CP-SAT loads this many clues times positions times symbols in a second."""


class CpSatEngine:
    def __init__(
        self,
        rules: Rules,
        stop: Stop,
        budget: float,
        params: CpSatParams = DEFAULT_ENGINE_PARAMS.cpsat,
    ) -> None:
        self._rules = rules
        self._space = rules.secret_space
        self._stop = stop
        self._budget = budget
        self._params = params
        self._trial_model: SecretModel | None = None
        self._assumed: dict[Clue, Any] = {}

    def candidates(self, clues: Sequence[Clue]) -> CandidatePool:
        most = self._params.max_candidates
        if not self._space.can_be_listed:
            cells = self._space.length * self._space.alphabet_size
            most = min(most, self._params.max_counted_cells // cells)
        codes, is_complete = self.page(clues, None, most + 1)
        if not (is_prefix := bool(codes) or is_complete):
            fresh = CpSatEngine(self._rules, self._stop, self._budget, self._params)
            codes, is_complete = fresh.some(clues, 1)
        is_complete &= len(codes) <= most
        array = self._space.as_array(codes[:most])
        weights = self._rules.weights_of(array)
        return CandidatePool(array, weights, Engine.CP_SAT, is_complete, is_prefix)

    def page(self, clues: Sequence[Clue], after: Code | None, count: int) -> Found:
        from nextprobe_solver.engines.cpsat.ordering import solve_in_order

        return self._collect(clues, after, count, partial(solve_in_order, self._search))

    def some(self, clues: Sequence[Clue], count: int) -> Found:
        return self._collect(clues, None, count, self._search.solve)

    def trial(self, clues: Sequence[Clue]) -> Trial:
        """Find whether the clues can all hold, with each clue as an assumption of the model."""
        if self._search.is_over:
            return Trial(None)
        # The trials of one conflict have the same few clues, so they share a model of those.
        if self._trial_model is None or len(self._assumed) > self._params.clues_per_round:
            self._trial_model = self._model([])
            self._assumed = {}
        model = self._trial_model
        literals = dict[int, Any]()
        failed = list(range(len(clues)))
        while True:
            for index in failed[: self._params.clues_per_round]:
                if clues[index] not in self._assumed:
                    self._assumed[clues[index]] = model.assume(clues[index])
                literals[index] = self._assumed[clues[index]]
            assumed = sorted(literals)
            found, core = self._search.solve_assuming(
                self._search.charged(model), [literals[index] for index in assumed]
            )
            if not found.codes:
                return Trial(False if found.is_complete else None, [assumed[each] for each in core])
            failed = [index for index, clue in enumerate(clues) if not clue.admits(found.codes[0])]
            if not failed:
                return Trial(True)

    def feedbacks(self, clues: Sequence[Clue], probe: Code, most: int) -> Feedbacks:
        """Find the feedbacks one by one, by asking for a secret that gives none found so far."""
        if self._search.is_over:
            return Feedbacks((), is_complete=False)
        model = self._model(clues)
        feedbacks = list[Feedback]()
        while (found := self._search.solve(self._search.charged(model), 1)).codes:
            if len(feedbacks) == most:
                break
            feedbacks.append(self._rules.feedback(found.codes[0], probe))
            model.forbid(RowClue(self._rules, Row(probe, feedbacks[-1])))
        return Feedbacks(tuple(sorted(feedbacks)), found.is_complete and not found.codes)

    def explains(
        self, rows: Sequence[Row], variant: Variant, clues: Sequence[Clue] = ()
    ) -> bool | None:
        if self._search.is_over:
            return None
        model = self._model(clues)
        failed = rows
        answer = self._rules.feedback_rule.faulty_feedback
        while failed:
            for probe, feedback in self._stop.until_set(failed[: self._params.clues_per_round]):
                if true := corrected(variant, probe, feedback):
                    model.require(RowClue(self._rules, Row(probe, true)))
                else:
                    for statements, least, most in tallies(model, variant, probe, feedback):
                        model.cp.add_linear_constraint(sum(statements), least, most)
            found = self._search.solve(self._search.charged(model), 1)
            if not found.codes:
                return False if found.is_complete else None
            failed = [r for r in rows if answer(variant, found.codes[0], r.probe) != r.feedback]
        return True

    def refute(self, clues: Sequence[Clue], known: Codes) -> Refuted:
        """Find the claims that no candidate bears out.

        Each solve asks for any open claim, so the last refutes them all at once. If half the budget
        does not get that far, the other half is shared out among the claims.
        """
        if self._stop.is_set:
            return Refuted(set(), is_complete=False)
        model = self._model(clues)
        claims = unsupported_claims(self._space, known, Stop())
        cells = self._space.length * self._space.alphabet_size
        solves = int(self._budget * _LOADED_PER_SECOND / (len(clues) + 10) / cells)
        search = self._new_search(self._budget / 2)
        for _ in range(solves):
            if not claims or search.is_over:
                break
            found = search.solve(self._model_with_any_claim(model, claims), 1)
            if found.is_complete and not found.codes:
                return Refuted(claims, is_complete=True)
            claims &= self._unsupported_by(found.codes)
        refuted: set[Claim] = set()
        share = self._budget / 2 / max(len(claims), 1)
        for claim in sorted(claims, key=repr)[:solves]:
            if claim in claims and not self._stop.is_set:
                found = self._new_search(share).solve(self._model_with_any_claim(model, {claim}), 1)
                if found.codes:
                    claims &= self._unsupported_by(found.codes)
                elif found.is_complete:
                    refuted.add(claim)
        return Refuted(refuted, is_complete=refuted == claims)

    @property
    def seconds_spent(self) -> float:
        return self._search.spent

    @cached_property
    def _search(self) -> "Search":
        return self._new_search(self._budget)

    def _new_search(self, budget: float) -> "Search":
        from nextprobe_solver.engines.cpsat.search import Search

        relaxes = self._rules.feedback_rule.needs_relaxation
        return Search(budget, self._stop, relaxes=relaxes, params=self._params)

    def _model(self, clues: Sequence[Clue]) -> "SecretModel":
        return self._search.model(self._space, clues)

    def _collect(
        self,
        clues: Sequence[Clue],
        after: Code | None,
        count: int,
        solve: Callable[["SecretModel", int], Found],
    ) -> Found:
        """Find up to `count` candidates after a code, by running `solve` on one model at a time."""
        codes: list[Code] = []
        for space in self._spaces_from(after):
            if self._search.is_over or len(codes) >= count:
                return Found(codes[:count], is_complete=False)
            model = self._search.model(space, clues)
            if after is not None:
                model.start_after(after)
            found = solve(model, count - len(codes))
            codes += found.codes
            if not found.is_complete:
                return Found(codes[:count], is_complete=False)
            self._search.charged(model)
        return Found(codes[:count], is_complete=len(codes) <= count)

    def _spaces_from(self, after: Code | None) -> Iterator[CodeSpace]:
        """Give the space to search, or a word list in stretches, from the place of `after` on."""
        if (words := self._space.words) is None:
            yield self._space
            return
        first = places_in(words, self._space.as_array([after]))[0] if after else 0
        size = self._params.words_per_model
        for start in range(first, len(words), size):
            yield replace(self._space, words=words[start : start + size])

    def _model_with_any_claim(self, model: "SecretModel", claims: set[Claim]) -> "SecretModel":
        """Give a copy of the model whose secret bears out at least one of the claims."""
        narrowed = model.copy()
        choices = []
        for symbol, position, copies in self._stop.until_set(sorted(claims, key=repr)):
            if position is None:
                choices.append(narrowed.cp.new_bool_var(""))
                count = sum(cells[symbol] for cells in model.cells)
                narrowed.cp.add(count == copies).only_enforce_if(choices[-1])
            else:
                choices.append(model.holds(position, symbol))
        narrowed.cp.add_bool_or(choices)
        return narrowed

    def _unsupported_by(self, codes: Sequence[Code]) -> set[Claim]:
        """Give the claims that none of the codes bears out."""
        return unsupported_claims(self._space, self._space.as_array(codes), Stop())
