"""Lists the secrets that still fit a notebook, a page at a time."""

from dataclasses import replace

import numpy as np

from nextprobe_solver.base.codes import Array, Code, is_listed, places_in
from nextprobe_solver.base.errors import InputError, PreconditionError, show
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.base.values import is_integer
from nextprobe_solver.engines.protocol import page_of
from nextprobe_solver.feedback.value import is_partial
from nextprobe_solver.model.answers import (
    CandidatePage,
    Count,
    Engine,
    NotebookState,
    Order,
    Precision,
    Status,
)
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.questions.context import Context
from nextprobe_solver.questions.status import assess, plausible_count, state_message

_KEPT_BITS = 40
"""Under false marks, weights are rounded to so many bits, so that equal products of them tie."""


def list_candidates(
    context: Context,
    notebook: Notebook,
    size: int,
    after: Code | None,
    engine: Engine | None,
    order: Order,
) -> CandidatePage:
    """Give the page of up to `size` candidates that follow `after` in the order."""
    page = _page(context, notebook, size, after, engine, order)
    if not notebook.rules.guesses_words:
        return page
    pool, _ = assess(context, notebook, explains=False)
    return replace(page, plausible_count=plausible_count(notebook, pool))


def _page(
    context: Context,
    notebook: Notebook,
    size: int,
    after: Code | None,
    engine: Engine | None,
    order: Order,
) -> CandidatePage:
    if not is_integer(size) or int(size) < 1:
        raise InputError(f"{show(size)} is not a page size; give 1 or more", "page_size")
    stop = context.stop
    size = min(int(size), context.limits.max_page_size)
    pool, status = assess(context, notebook, engine)
    if order is Order.LEXICOGRAPHIC:
        return _page_in_order(context, notebook, pool, status, size, after, engine)
    fits_the_table = context.params.engines.fits_the_table(notebook.rules.secret_space)
    if not pool.is_complete and engine and fits_the_table:
        # A chance depends on every candidate, and the table lists more of them than CP-SAT does.
        engine = None
        pool, status = assess(context, notebook)
    if pool.is_complete and pool.weights is not None and len(pool):
        return _page_by_chance(pool, status, _chances(notebook, pool.weights), size, after)
    if not pool.is_complete and _may_differ_in_chance(notebook):
        if not stop.is_set:
            raise PreconditionError(
                "a ? among false marks makes some candidates likelier than others, and they are "
                "too many to rank; give the missing marks or more rows, or leave the order unset",
                "order",
            )
        return CandidatePage(_cut_short(status, stop), (), pool.count(notebook), True, pool.engine)
    page = _page_in_order(context, notebook, pool, status, size, after, engine)
    count = page.candidate_count
    if count.precision is Precision.AT_LEAST:
        return page
    return replace(page, chances=tuple(1 / count.value for _ in page.candidates))


def _may_differ_in_chance(notebook: Notebook) -> bool:
    rules = notebook.rules
    if rules.words and rules.words.weights is not None:
        return True
    return bool(rules.false_marks) and any(is_partial(row.feedback) for row in notebook.rows)


def _chances(notebook: Notebook, weights: Array) -> Array:
    """Turn the candidates' weights into chances that add up to 1."""
    fractions, exponents = np.frexp(weights)
    if notebook.rules.false_marks:
        fractions = np.ldexp(np.round(np.ldexp(fractions, _KEPT_BITS)), -_KEPT_BITS)
    scaled = np.ldexp(fractions, exponents - exponents.max())  # Their sum cannot overflow.
    return np.asarray(scaled / scaled.sum())


def _page_by_chance(
    pool: CandidatePool, status: Status, chances: Array, size: int, after: Code | None
) -> CandidatePage:
    """Give a page of a complete pool, with the likeliest candidates first."""
    ranked = np.argsort(-chances, kind="stable")
    start = 0
    if after:
        if not is_listed(pool.codes, after):
            raise InputError("it is no candidate, so it has no place in this order", "after")
        (index,) = places_in(pool.codes, np.array([after], np.uint8))
        start = int(np.flatnonzero(ranked == index)[0]) + 1
    chosen = ranked[start : start + size]
    has_more = start + size < len(pool)
    codes = tuple(map(tuple, pool.codes[chosen].tolist()))
    own = tuple(chances[chosen].tolist())
    return CandidatePage(status, codes, Count(len(pool)), has_more, pool.engine, own)


def _page_in_order(
    context: Context,
    notebook: Notebook,
    pool: CandidatePool,
    status: Status,
    size: int,
    after: Code | None,
    engine: Engine | None,
) -> CandidatePage:
    """Give a page in lexicographic order. An engine finds what an incomplete pool lacks."""
    stop = context.stop
    # The one past the page tells whether more follow.
    found = page_of(pool, after, size + 1)
    lister = pool.engine
    if not pool.is_complete and not (pool.is_prefix and len(found.codes) > size):
        found = context.engine(notebook.rules, engine).page(notebook.clues, after, size + 1)
        lister = Engine.CP_SAT if lister is Engine.SAMPLE else lister
    codes = tuple(found.codes[:size])
    has_more = len(found.codes) > size or not found.is_complete
    count = pool.count(notebook)
    if has_more and not codes and not stop.is_set:
        # The same request would get no further, so a client must not be told to ask again.
        status = _unfinished(status)
        has_more = False
    elif has_more and len(codes) < size:
        status = _cut_short(status, stop)
    elif codes and after is None and not has_more:
        count = Count(len(codes))
        status = replace(
            status,
            message=state_message(
                context, notebook, status.state, count, plausible_count(notebook, pool)
            ),
        )
    return CandidatePage(status, codes, count, has_more, lister)


def _cut_short(status: Status, stop: Stop) -> Status:
    """Add the warning that the page is not full, though asking again can go on."""
    short = f"{stop.cause} before the page was full."
    return replace(status, warnings=(*status.warnings, short), cut_short=stop.is_set)


def _unfinished(status: Status) -> Status:
    """Give the status of a list that ends because the next candidate could not be found."""
    message = "The budget ran out before the next candidate was found or shown not to exist."
    warnings = *status.warnings, "The list ends here, though more candidates may follow."
    return replace(status, state=NotebookState.UNDECIDED, message=message, warnings=warnings)
