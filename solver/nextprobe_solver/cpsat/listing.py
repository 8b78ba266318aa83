"""Finding candidates with CP-SAT: any one, or a page of them in order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from nextprobe_solver.cpsat.model import SecretModel
from nextprobe_solver.cpsat.search import Found, Search
from nextprobe_solver.game.codes import places_in
from nextprobe_solver.game.notebook import Row
from nextprobe_solver.game.rules import Code, Codes, Rules
from nextprobe_solver.stop import Stop

FIXED_SEARCH_CODES = 10**9
"""Among more codes than this, a search that must branch from left to right starts to stall."""

BATCH_SIZE = 200
"""The most candidates to collect out of order, in the hope that they are all with their prefix."""

WORDS_AT_ONCE = 1_000


class Listing(NamedTuple):
    """`complete` is a proof that no other candidate follows."""

    codes: Codes
    complete: bool


def find_candidate(
    rules: Rules, rows: Sequence[Row], *, budget: float, stop: Stop | None = None
) -> Listing:
    """Whichever candidate comes soonest. None, and complete, is a proof that there is none."""
    search = Search(budget, stop)
    found = _share_by_share(search, rules, rows, None, 1, search.solve)
    return _listing(rules, found, 1)


def gather_candidates(
    rules: Rules, rows: Sequence[Row], *, limit: int, budget: float, stop: Stop | None = None
) -> Listing:
    """Up to `limit` candidates, as they come. That is the fastest way to prove them few."""
    search = Search(budget, stop)
    found = _share_by_share(search, rules, rows, None, limit + 1, search.solve)
    return _listing(rules, found._replace(codes=sorted(found.codes)), limit)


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
    search = Search(budget, stop)
    # The one past the limit tells whether more follow.
    found = _share_by_share(search, rules, rows, after, limit + 1, partial(_in_order, search))
    return _listing(rules, found, limit)


def _share_by_share(
    search: Search,
    rules: Rules,
    rows: Sequence[Row],
    after: Code | None,
    wanted: int,
    solve: Callable[[SecretModel, int], Found],
) -> Found:
    codes: list[Code] = []
    for share in _shares_of(rules, after):
        if search.is_over or len(codes) >= wanted:
            return Found(codes, exhausted=False)
        model = search.model(share, rows)
        if after is not None:
            model.start_after(after)
        found = solve(model, wanted - len(codes))
        codes += found.codes
        if not found.exhausted:
            return Found(codes, exhausted=False)
        search.charged(model)
    return Found(codes, exhausted=True)


def _shares_of(rules: Rules, after: Code | None) -> Iterator[Rules]:
    """The rules with each stretch of their words in turn, as one model of them all is too large."""
    if not rules.words:
        yield rules
        return
    secrets = rules.words.secrets
    first = places_in(secrets, np.array([after], np.uint8))[0] if after else 0
    for start in range(first, len(secrets), WORDS_AT_ONCE):
        words = replace(rules.words, secrets=secrets[start : start + WORDS_AT_ONCE])
        yield replace(rules, words=words)


def _in_order(search: Search, model: SecretModel, wanted: int) -> Found:
    """List the candidates prefix by prefix, starting from the empty one.

    Under a long prefix a fixed search lists them in order. Under a short one it would stall, so
    CP-SAT branches as it likes, and the batch is sorted if it proves to be all that there is. If
    not, the work goes on from the long prefix of the first candidate. A prefix that is done
    makes way for a shorter one.
    """
    rules = model.rules
    long = _long_prefix(rules)
    codes: list[Code] = []
    prefix: Code = ()
    while len(codes) < wanted and not search.is_over:
        narrowed = search.charged(model.starting_with(prefix))
        if len(prefix) == long:
            narrowed.branch_in_order()
            batch = search.solve(narrowed, wanted - len(codes))
            codes += batch.codes
        else:
            batch = search.solve(narrowed, BATCH_SIZE)
            if batch.exhausted:
                codes += sorted(batch.codes)
            elif batch.codes:
                prefix = _first_prefix(search, model, min(batch.codes)[:long], len(prefix))
        if batch.exhausted:
            if not prefix:
                return Found(codes, exhausted=True)
            model.start_after(prefix + (rules.alphabet_size - 1,) * (rules.length - len(prefix)))
            prefix = prefix[:-1]
    return Found(codes, exhausted=False)


def _long_prefix(rules: Rules) -> int:
    """The length of a prefix that leaves few enough codes for a fixed search."""
    if rules.words:
        return 0
    lengths = range(rules.length + 1)
    return next(
        n for n in lengths if rules.alphabet_size ** (rules.length - n) <= FIXED_SEARCH_CODES
    )


def _first_prefix(search: Search, model: SecretModel, known: Code, settled: int) -> Code:
    """The lowest prefix of a candidate, unless the search is over before it is proved.

    `known` is some candidate's prefix of the length wanted, whose first `settled` symbols stay.
    """
    for position in range(settled, len(known)):
        if known[position] > 0 and not search.is_over:
            narrowed = search.charged(model.starting_with(known[:position]))
            narrowed.minimize_symbol(position)
            # The symbol cannot improve this often, so the limit never cuts the proof short.
            lower = search.solve(narrowed, model.rules.alphabet_size + 1)
            known = min([known, *lower.codes])[: len(known)]
    return known


def _listing(rules: Rules, found: Found, limit: int) -> Listing:
    codes = np.array(found.codes[:limit], np.uint8).reshape(-1, rules.length)
    return Listing(codes, complete=found.exhausted and len(found.codes) <= limit)
