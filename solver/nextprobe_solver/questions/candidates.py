"""Which secrets still fit? They are listed in order, a page at a time."""

from dataclasses import replace

from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, show
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.engines.protocol import page_of
from nextprobe_solver.model.answers import CandidatePage, Count, Engine, NotebookState, Status
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.questions.context import Context
from nextprobe_solver.questions.status import assess, state_message


def list_candidates(
    context: Context, notebook: Notebook, size: int, after: Code | None, engine: Engine | None
) -> CandidatePage:
    if size < 1:
        raise InputError(f"{show(size)} is not a page size; give 1 or more", "page_size")
    stop, size = context.stop, min(size, context.limits.max_page_size)
    pool, status = assess(context, notebook, engine)
    # The one past the page tells whether more follow.
    found, lister = page_of(pool, after, size + 1), pool.engine
    if not pool.is_complete and not (pool.is_prefix and len(found.codes) > size):
        found = choose_engine(notebook.rules, stop, engine).page(notebook.clues, after, size + 1)
        lister = Engine.CP_SAT if lister is Engine.SAMPLE else lister
    codes, has_more = tuple(found.codes[:size]), len(found.codes) > size or not found.is_complete
    count = pool.count(notebook)
    if has_more and not codes and not stop.is_set:
        # The same request would get no further, so a client must not be told to ask again.
        status, has_more = _unfinished(status), False
    elif has_more and len(codes) < size:
        short = f"{stop.cause} before the page was full."
        status = replace(status, warnings=(*status.warnings, short), cut_short=stop.is_set)
    elif codes and after is None and not has_more:
        count = Count(len(codes))
        status = replace(status, message=state_message(notebook, status.state, count, stop))
    return CandidatePage(status, codes, count, has_more, lister)


def _unfinished(status: Status) -> Status:
    message = "The budget ran out before the next candidate was found or shown not to exist."
    warnings = *status.warnings, "The list ends here, though more candidates may follow."
    return replace(status, state=NotebookState.UNDECIDED, message=message, warnings=warnings)
