"""The table engine lists every secret of a game, and filters the list by each clue."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, reduce

import numpy as np

from nextprobe_solver.base.codes import Array, Code, Codes, as_code, pack_codes
from nextprobe_solver.base.stop import Stop, StoppedError
from nextprobe_solver.engines.claims import unsupported_claims
from nextprobe_solver.engines.params import DEFAULT_ENGINE_PARAMS, TableEngineParams
from nextprobe_solver.engines.protocol import Feedbacks, Found, Refuted, Trial, page_of
from nextprobe_solver.feedback.faults import Variant, corrected, tallies
from nextprobe_solver.feedback.kernels import feedbacks_to
from nextprobe_solver.model.clues import Clue, NoneOf, Row, fitting, row_clues
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.model.space import blocks_of, taken

_BLOCK = 1 << 14
"""A variant is tried on this many secrets at once, so that its arrays stay in the cache."""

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
        with suppress(StoppedError):
            if true_rows := [Row(p, f) for p, given in rows if (f := corrected(variant, p, given))]:
                return len(self._passing([*row_clues(self._rules, true_rows), *clues])[0]) > 0
            secrets = self._fitting(clues)
            rows = list(dict.fromkeys(rows))
            blocks = self._stop.blocks(len(secrets), _BLOCK)
            return any(self._explains_with(variant, rows, secrets[block]) for block in blocks)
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
                kept = fitting([clue], self._secrets, self._stop, kept)
                if len(kept) < count:
                    core.append(firsts[clue])
        return kept, sorted(core)

    @cached_property
    def _secrets(self) -> Codes:
        return self._rules.secret_space.listed(self._stop)

    def _explains_with(self, variant: Variant, rows: Sequence[Row], secrets: Codes) -> bool:
        """Say whether the faulty variant gives all the rows for one of these secrets."""
        for row in rows:
            self._spend(self._params.variant_factor * max(secrets.size, _BLOCK))
            agrees = np.ones(len(secrets), np.bool_)
            for statements, least, most in tallies(_ArrayLogic(secrets), variant, *row):
                true = np.sum(statements, axis=0, dtype=np.uint8)
                agrees &= (least <= true) & (true <= most)
            if not agrees.any():
                return False
            secrets = secrets[agrees]
        return True

    def _spend(self, work: int) -> None:
        """Charge work to the budget. Raise StoppedError if that is gone, or the stop is set."""
        self._budget -= work
        if self._budget < 0 or self._stop.is_set:
            raise StoppedError


class _ArrayLogic:
    """Makes statements about many secrets, each as an array with a Boolean for every secret."""

    def __init__(self, secrets: Codes) -> None:
        self._positions = np.ascontiguousarray(secrets.T)

    def holds(self, position: int, symbol: int) -> Array:
        return np.asarray(self._positions[position] == symbol)

    def has_copy(self, symbol: int, earlier: int) -> Array:
        return np.asarray((self._positions == symbol).sum(axis=0, dtype=np.uint8) > earlier)

    def any_of(self, statements: Sequence[Array]) -> Array:
        return reduce(np.logical_or, statements, np.zeros(self._positions.shape[1], np.bool_))
