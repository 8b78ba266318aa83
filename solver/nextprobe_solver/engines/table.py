"""The table engine lists every secret of a game, and filters the list by each clue."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from nextprobe_solver.base.codes import Array, Code, Codes, as_code, pack_codes
from nextprobe_solver.base.stop import Stop, StoppedError
from nextprobe_solver.engines.bitsets import BitLogic
from nextprobe_solver.engines.claims import unsupported_claims
from nextprobe_solver.engines.params import DEFAULT_ENGINE_PARAMS, TableEngineParams
from nextprobe_solver.engines.protocol import Feedbacks, Found, Refuted, Trial, page_of
from nextprobe_solver.feedback.faults import Variant, corrected, tallies
from nextprobe_solver.feedback.kernels import feedbacks_to
from nextprobe_solver.model.clues import Clue, NoneOf, Row, fitting, row_clues
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.model.space import blocks_of, taken

_BLOCK = 1 << 16
"""A variant is tried on this many secrets at once, so that its bits stay in the cache."""

_MOST_MASKS = 1_024

_SECONDS_PER_SYMBOL = 3e-9
"""Filtering the table takes about this long for each symbol of each secret."""


class TableEngine:
    def __init__(
        self, rules: Rules, stop: Stop, params: TableEngineParams = DEFAULT_ENGINE_PARAMS.table
    ) -> None:
        self._rules = rules
        self._stop = stop
        self._params = params
        self._budget = params.max_scored_symbols
        self._masks: dict[Clue, Array] = {}
        self.seconds_spent = 0.0

    def candidates(self, clues: Sequence[Clue]) -> CandidatePool:
        weights = self._rules.words.weights if self._rules.words else None
        with suppress(StoppedError):
            secrets = self._rules.secret_space.listed(self._stop)
            kept = fitting(clues, secrets, self._stop)
            weights = None if weights is None else weights[kept]
            return CandidatePool(taken(secrets, kept, self._stop), weights)
        none = np.empty((0, self._rules.length), np.uint8)
        return CandidatePool(none, is_complete=False, is_prefix=False)

    def page(self, clues: Sequence[Clue], after: Code | None, count: int) -> Found:
        return page_of(self.candidates(clues), after, count)

    def some(self, clues: Sequence[Clue], count: int) -> Found:
        self.seconds_spent += (
            _SECONDS_PER_SYMBOL * self._rules.secret_space.size * self._rules.length
        )
        return self.page(clues, None, count)

    def trial(self, clues: Sequence[Clue]) -> Trial:
        """Find whether the clues can all hold.

        The core is the clues that ruled out some secret which those before them had left.
        """
        with suppress(StoppedError):
            kept, core = self._passing(clues)
            return Trial(True) if len(kept) else Trial(False, core)
        return Trial(None)

    def feedbacks(self, clues: Sequence[Clue], probe: Code, most: int) -> Feedbacks:
        with suppress(StoppedError):
            secrets = self._fitting(clues)
            examples = secrets[:0]
            for block in blocks_of(len(secrets), self._rules.length, self._stop, 4):
                examples = pack_codes(np.concatenate([examples, secrets[block]]))
                packed = feedbacks_to(self._rules.packing, probe, examples)
                examples = examples[np.unique(packed, return_index=True)[1][: most + 1]]
            found = sorted(self._rules.feedback(as_code(code), probe) for code in examples[:most])
            return Feedbacks(tuple(found), len(examples) <= most)
        return Feedbacks((), is_complete=False)

    def explains(
        self, rows: Sequence[Row], variant: Variant, clues: Sequence[Clue] = ()
    ) -> bool | None:
        self._budget = self._params.max_scored_symbols  # Each variant has the whole budget.
        with suppress(StoppedError):
            if true_rows := [Row(p, f) for p, given in rows if (f := corrected(variant, p, given))]:
                return len(self._passing([*row_clues(self._rules, true_rows), *clues])[0]) > 0
            rows = list(dict.fromkeys(rows))
            return any(self._explains_with(variant, rows, each) for each in self._logics(clues))
        return None

    def refute(self, clues: Sequence[Clue], known: Codes) -> Refuted:
        with suppress(StoppedError):
            secrets = self._fitting(clues)
            claims = unsupported_claims(self._rules.secret_space, secrets, self._stop)
            return Refuted(claims, is_complete=True)
        return Refuted(set(), is_complete=False)

    def _fitting(self, clues: Sequence[Clue]) -> Codes:
        """Give the secrets that pass the clues."""
        kept, _ = self._passing(clues)
        return taken(self._secrets, kept, self._stop)

    def _passing(self, clues: Sequence[Clue]) -> tuple[Array, list[int]]:
        """Give the indices of the secrets that pass, and those of the clues that ruled some out."""
        self._spend(0)
        kept = np.arange(len(self._secrets), dtype=np.uint32)
        core = []
        firsts = dict[Clue, int]()
        for index, clue in enumerate(clues):
            firsts.setdefault(clue, index)
        # A clue that rules out one code is left until the others have ruled out most.
        for clue in sorted(firsts, key=lambda clue: isinstance(clue, NoneOf)):
            if count := len(kept):
                self._spend(count * self._rules.length)
                kept = self._select(clue, kept)
                if len(kept) < count:
                    core.append(firsts[clue])
        return kept, sorted(core)

    def _select(self, clue: Clue, among: Array) -> Array:
        """Give those of the indices whose secrets pass. A small table is filtered once a clue."""
        secrets = self._secrets
        if secrets.size > self._params.max_masked_symbols:
            return fitting([clue], secrets, self._stop, among)
        if (mask := self._masks.get(clue)) is None:
            mask = np.zeros(len(secrets), np.bool_)
            mask[fitting([clue], secrets, self._stop)] = True
            if len(self._masks) < _MOST_MASKS:
                self._masks[clue] = mask
        return among.compress(mask.take(among))

    @cached_property
    def _secrets(self) -> Codes:
        return self._rules.secret_space.listed(self._stop)

    def _logics(self, clues: Sequence[Clue]) -> Iterator[BitLogic]:
        """Give the secrets that pass the clues, a block at a time."""
        if not clues and len(self._secrets) <= _BLOCK:
            return iter([self._whole_logic])
        secrets = self._fitting(clues)
        return (BitLogic(secrets[block]) for block in self._stop.blocks(len(secrets), _BLOCK))

    @cached_property
    def _whole_logic(self) -> BitLogic:
        return BitLogic(self._secrets)

    def _explains_with(self, variant: Variant, rows: Sequence[Row], logic: BitLogic) -> bool:
        """Say whether the faulty variant gives all the rows for one of the logic's secrets."""
        agrees = logic.every
        for row in rows:
            self._spend(self._params.variant_factor * max(logic.size, _BLOCK))
            for statements, least, most in tallies(logic, variant, *row):
                agrees &= logic.between(statements, least, most)
                if not agrees:
                    return False
        return bool(agrees)

    def _spend(self, work: int) -> None:
        """Charge work to the budget. Raise StoppedError if that is gone, or the stop is set."""
        self._budget -= work
        if self._budget < 0 or self._stop.is_set:
            raise StoppedError
