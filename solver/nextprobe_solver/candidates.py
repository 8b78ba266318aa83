"""Finding a notebook's candidates with one of the two engines.

Each engine is imported when it is first needed, as either takes a good part of a second to load.
"""

from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver.answers import Count, Engine, Precision
from nextprobe_solver.game.codes import in_order, places_in
from nextprobe_solver.game.errors import PreconditionError
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Code, Codes, FeedbackKind, Rules
from nextprobe_solver.stop import Stop, StoppedError
from nextprobe_solver.table.capacity import MAX_CODES, can_list

_CP_SAT_BUDGET = 5.0
"""In CP-SAT's deterministic seconds."""
_MOST_LISTED = 1 << 16
"""How far CP-SAT counts when it is forced on a space that the table could list."""

_MOST_SYMBOLS, _THINNED = 1 << 22, 1 << 16

_SCARCE = 300
"""With an estimate up to this, CP-SAT is asked to complete the pool and prove it."""
_PROOF_BUDGET, _STEPS_PER_CHOICE = 0.001, 2
"""CP-SAT's budget for that, and a walker's steps in a stage, per position and symbol."""


@dataclass(frozen=True)
class Candidates:
    codes: Codes
    """In order. Unless `is_complete`, the first few, or a sample if `is_prefix` is false too."""
    weights: NDArray[np.float64] | None
    engine: Engine
    is_complete: bool = True
    is_prefix: bool = True
    estimate: float | None = None
    """Of the number of all the candidates, where `codes` are a near-uniform sample."""
    nearest: Codes | None = None
    """The codes that came nearest to fitting, where no candidate was found."""

    def count(self, notebook: Notebook) -> Count:
        if self.is_complete:
            return Count(len(self.codes))
        if not notebook.rows:
            total = notebook.rules.secret_count
            return Count(float(total), Precision.EXACT if total <= 2**53 else Precision.ESTIMATE)
        if self.estimate:
            return Count(float(f"{self.estimate:.3g}") // 1, Precision.ESTIMATE)
        return Count(len(self.codes), Precision.AT_LEAST)

    def thinned(self) -> "Candidates":
        """These, or a sample if a whole table's are too many to score again and again."""
        if self.codes.size <= _MOST_SYMBOLS or self.weights is not None:
            return self
        chosen = np.unique(np.random.default_rng(0).integers(len(self.codes), size=_THINNED))
        return Candidates(self.codes[chosen], None, self.engine, False, False, len(self.codes))


def find_candidates(notebook: Notebook, engine: Engine | None, stop: Stop) -> Candidates:
    rules = notebook.rules
    fits_table = can_list(rules, rules.distinct_secret_symbols)
    if engine is Engine.TABLE and not fits_table:
        raise PreconditionError(
            f"the table engine lists at most {MAX_CODES:,} secrets, and this game has "
            f"{rules.secret_count:.3g}; leave the engine unset or choose CP-SAT",
            "engine",
        )
    if fits_table and engine is not Engine.CP_SAT:
        return _by_table(notebook, stop)
    return _by_cp_sat(notebook, stop) if fits_table else sample_candidates(notebook, stop)


def _by_table(notebook: Notebook, stop: Stop) -> Candidates:
    from nextprobe_solver.table.space import candidates_of

    try:
        return Candidates(*candidates_of(notebook.rules, notebook.rows, stop), Engine.TABLE)
    except StoppedError:
        none = np.empty((0, notebook.rules.length), np.uint8)
        return Candidates(none, None, Engine.TABLE, is_complete=False, is_prefix=False)


def _by_cp_sat(notebook: Notebook, stop: Stop) -> Candidates:
    from nextprobe_solver.cpsat.listing import find_candidate, list_candidates

    rules, rows = notebook.rules, notebook.rows
    listing = list_candidates(rules, rows, limit=_MOST_LISTED, budget=_CP_SAT_BUDGET, stop=stop)
    is_prefix = len(listing.codes) > 0 or listing.complete
    if not is_prefix:
        listing = find_candidate(rules, rows, budget=_CP_SAT_BUDGET, stop=stop)
    weights = _weights_of(rules, listing.codes)
    return Candidates(listing.codes, weights, Engine.CP_SAT, listing.complete, is_prefix)


def sample_candidates(notebook: Notebook, stop: Stop) -> Candidates:
    """Walks find candidates where they are many, and CP-SAT where they are few."""
    from nextprobe_solver.table.sampling import draw_pool

    rules, rows = notebook.rules, notebook.rows
    choices = rules.length * rules.alphabet_size
    pool = draw_pool(rules, rows, _STEPS_PER_CHOICE * choices, stop)
    sample = Candidates(pool.codes, None, Engine.SAMPLE, False, False, pool.estimate)
    if pool.estimate > _SCARCE and len(pool.codes) > 1:
        return sample
    from nextprobe_solver.cpsat.listing import gather_candidates

    # A proof of completeness is worth a moment. A first candidate is worth much more, and so is
    # the proof that a puzzle such as Number Mind has one answer.
    gather = partial(gather_candidates, rules, rows, stop=stop)
    is_puzzle = rules.feedback_kind is FeedbackKind.IN_PLACE_ONLY and len(pool.codes) <= 2
    listing = gather(
        limit=4 * _SCARCE, budget=_CP_SAT_BUDGET if is_puzzle else _PROOF_BUDGET * choices
    )
    if not (listing.complete or len(listing.codes) or len(pool.codes)):
        # A hint of the walkers' nearest code is not worth giving: of 21 such positions of 24 by 24
        # and 32 by 16, it found a candidate in 5 against 4, and not always sooner.
        listing = gather(limit=1, budget=_CP_SAT_BUDGET)
    if listing.complete:
        return Candidates(listing.codes, None, Engine.CP_SAT)
    codes = in_order(np.concatenate([pool.codes, listing.codes]))
    estimate = max(pool.estimate, len(codes)) if len(pool.codes) else None
    engine = Engine.CP_SAT if len(listing.codes) > len(pool.codes) else Engine.SAMPLE
    return replace(sample, codes=codes, engine=engine, estimate=estimate, nearest=pool.nearest)


def _weights_of(rules: Rules, codes: Codes) -> NDArray[np.float64] | None:
    if rules.words is None or rules.words.weights is None:
        return None
    return rules.words.weights[places_in(rules.words.secrets, codes)]


def page_of(
    notebook: Notebook, found: Candidates, after: Code | None, size: int, stop: Stop
) -> tuple[Codes, bool, Engine]:
    """The next candidates in order, whether more may follow, and the engine that listed them."""
    start = bisect_right(found.codes, after, key=lambda code: tuple(code.tolist())) if after else 0
    if found.is_complete or (found.is_prefix and start + size < len(found.codes)):
        return found.codes[start : start + size], start + size < len(found.codes), found.engine
    from nextprobe_solver.cpsat.listing import list_candidates

    listing = list_candidates(
        notebook.rules, notebook.rows, limit=size + 1, after=after, budget=_CP_SAT_BUDGET, stop=stop
    )
    return listing.codes[:size], len(listing.codes) > size or not listing.complete, Engine.CP_SAT
