"""Finding candidates with CP-SAT: any one, or a page of them in order."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nextprobe_solver.cpsat.model import SecretModel
from nextprobe_solver.cpsat.search import Found, Search
from nextprobe_solver.game.notebook import Row
from nextprobe_solver.game.rules import Code, Codes, Rules
from nextprobe_solver.stop import Stop

FIXED_SEARCH_SECRETS = 10**9
"""Past this many secrets, a search that must branch from left to right starts to stall."""

LARGEST_BATCH = 1000
"""The most candidates to collect out of order, in the hope that they are all with their prefix."""


class Listing(NamedTuple):
    """`complete` is a proof that no other candidate follows."""

    codes: Codes
    complete: bool


def find_candidate(
    rules: Rules, rows: Sequence[Row], *, budget: float, stop: Stop | None = None
) -> Listing:
    """Whichever candidate comes soonest. None, and complete, is a proof that there is none."""
    return _listing(rules, Search(budget, stop).solve(SecretModel(rules, rows), 1), 1)


def list_candidates(
    rules: Rules,
    rows: Sequence[Row],
    *,
    limit: int,
    after: Code | None = None,
    budget: float,
    stop: Stop | None = None,
) -> Listing:
    """The first `limit` candidates that follow `after`, in lexicographic order.

    The budget, in CP-SAT's deterministic seconds, or the stop may end the list early, but never
    leaves a gap in it.
    """
    model = SecretModel(rules, rows)
    if after is not None:
        model.start_after(after)
    search = Search(budget, stop)
    list_in_order = _by_fixed_search if rules.secret_count <= FIXED_SEARCH_SECRETS else _by_prefix
    # The one past the limit tells whether more follow.
    return _listing(rules, list_in_order(search, model, limit + 1), limit)


def _by_fixed_search(search: Search, model: SecretModel, wanted: int) -> Found:
    model.branch_in_order()
    return search.solve(model, wanted)


def _by_prefix(search: Search, model: SecretModel, wanted: int) -> Found:
    """Let CP-SAT branch as it likes, and sort each batch that is all there is with its prefix.

    A prefix that is done makes way for a shorter one. Where one has too many candidates, the
    work starts again from the longest prefix of the first of them.
    """
    length, alphabet_size = model.rules.length, model.rules.alphabet_size
    codes: list[Code] = []
    prefix: Code = ()
    while len(codes) < wanted and not search.is_over:
        # The longest prefix must always fit in a batch.
        size = max(min(wanted - len(codes), LARGEST_BATCH), alphabet_size + 1)
        batch = search.solve(model.starting_with(prefix), size)
        if batch.exhausted:
            codes += sorted(batch.codes)
            if not prefix:
                return Found(codes, exhausted=True)
            model.start_after(prefix + (alphabet_size - 1,) * (length - len(prefix)))
            prefix = prefix[:-1]
        elif batch.codes:
            prefix = _first_prefix(search, model, min(batch.codes), len(prefix))
    return Found(codes, exhausted=False)


def _first_prefix(search: Search, model: SecretModel, candidate: Code, settled: int) -> Code:
    """All but the last symbol of the first candidate, unless the search is over before then.

    `candidate` is any that shares its first `settled` symbols.
    """
    for position in range(settled, len(candidate) - 1):
        if candidate[position] > 0 and not search.is_over:
            narrowed = model.starting_with(candidate[:position])
            narrowed.minimize_symbol(position)
            # The symbol cannot improve this often, so the limit never cuts the proof short.
            lower = search.solve(narrowed, model.rules.alphabet_size + 1)
            candidate = min([candidate, *lower.codes])
    return candidate[:-1]


def _listing(rules: Rules, found: Found, limit: int) -> Listing:
    codes = np.array(found.codes[:limit], np.uint8).reshape(-1, rules.length)
    return Listing(codes, complete=found.exhausted and len(found.codes) <= limit)
