"""Where a game stands. Every other question starts from this one."""

from dataclasses import replace
from functools import partial

from nextprobe_solver.base.codes import Codes
from nextprobe_solver.base.errors import counted
from nextprobe_solver.base.stop import Stop, StoppedError
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.model.answers import Count, Engine, NotebookState, Precision, Status
from nextprobe_solver.model.clues import Row, fitting
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.questions.conflicts import conflict_message
from nextprobe_solver.questions.context import Context


def assess(
    context: Context, notebook: Notebook, engine: Engine | None = None, *, explains: bool = True
) -> tuple[CandidatePool, Status]:
    """Find the candidates and the state. Without `explains`, a contradiction gets no message."""
    stop, cached = context.stop, partial(context.cache.get, notebook)

    def compute() -> tuple[CandidatePool, NotebookState]:
        pool = choose_engine(notebook.rules, stop, engine).candidates(notebook.clues)
        return pool, state_of(notebook, pool, stop)

    pool, state = cached(engine, stop, compute, lambda found: 3 * found[0].codes.nbytes)
    describe = partial(state_message, notebook, state, pool.count(notebook), stop)
    warnings = *notebook.warnings, *_doubts_about_the_win(context, notebook)
    if state is NotebookState.CONTRADICTORY:
        message = cached("conflict", stop, describe, len) if explains else ""
        warnings += (notebook.game.round_hint,) if notebook.game.round_hint else ()
    else:
        message = describe()
    is_unfinished = not pool.is_complete or state is NotebookState.UNDECIDED
    return pool, Status(state, message, warnings, is_unfinished and stop.is_set)


def state_of(notebook: Notebook, pool: CandidatePool, stop: Stop) -> NotebookState:
    some_code_fits = len(pool) > 0 or _some_code_fits(notebook, pool, stop)
    if some_code_fits is None:
        return NotebookState.UNDECIDED
    if not some_code_fits:
        return NotebookState.CONTRADICTORY
    if notebook.is_won:
        return NotebookState.SOLVED
    if notebook.probes_left == 0:
        return NotebookState.OUT_OF_PROBES
    return NotebookState.OPEN if len(pool) else NotebookState.NOT_IN_WORD_LIST


def state_message(notebook: Notebook, state: NotebookState, count: Count, stop: Stop) -> str:
    played = counted(len(notebook.rows), "probe")
    match state:
        case NotebookState.CONTRADICTORY:
            return conflict_message(notebook, stop)
        case NotebookState.SOLVED:
            secret = notebook.game.text(notebook.rows[-1].probe)
            return f"Solved in {played}: the secret is {secret}."
        case NotebookState.UNDECIDED:
            return f"{stop.cause} before a candidate was found or shown not to exist."
        case NotebookState.OUT_OF_PROBES:
            return f"The limit of {played} is used up, with {_candidates(count)} left."
        case NotebookState.NOT_IN_WORD_LIST:
            return "Some string of letters fits every row, but no listed secret does."
        case NotebookState.OPEN:
            left = notebook.probes_left
            probes = "" if left is None else f" and {counted(left, 'probe')}"
            return f"{_candidates(count).capitalize()}{probes} left."


def fitting_probes(notebook: Notebook, stop: Stop) -> Codes:
    """Give the listed probes that could be an unlisted secret. A stop may leave none."""
    probes = notebook.rules.probe_space.listed()
    try:
        probes = probes[fitting(notebook.clues, probes, stop)]
    except StoppedError:
        return probes[:0]
    return probes[notebook.rules.without_words.secret_space.allows(probes)]


def _some_code_fits(notebook: Notebook, pool: CandidatePool, stop: Stop) -> bool | None:
    """Given that no candidate was found, say whether any code fits, listed or not, if known."""
    any_code = notebook.rules.without_words
    if notebook.is_won:
        winner = notebook.rows[-1].probe
        return winner in any_code.secret_space and notebook.fits(winner)
    if not pool.is_complete:
        return None
    if notebook.rules.words is None:
        return False
    if len(fitting_probes(notebook, stop)):
        return True
    found = choose_engine(any_code, stop).some(notebook.clues, 1)
    return True if found.codes else False if found.is_complete else None


def _doubts_about_the_win(context: Context, notebook: Notebook) -> list[str]:
    """Warn if the last row was taken to win, though another secret would give it too."""
    if not notebook.assumes_win:
        return []
    *earlier, (probe, feedback) = notebook.rows
    missed = Row(probe, replace(feedback, won=False))
    others, _ = assess(context, notebook.with_rows([*earlier, missed]), explains=False)
    if others.is_complete and not len(others):
        return []
    return [
        f"Row {len(notebook.rows)} is taken to be a win, but another secret could give the same "
        f"feedback. If it did not win, set won to false, or write {missed.feedback}."
    ]


def _candidates(count: Count) -> str:
    if count.precision is Precision.ESTIMATE:
        return f"about {count.value:{',.0f' if count.value < 1e9 else '.3g'}} candidates"
    at_least = "at least " if count.precision is Precision.AT_LEAST else ""
    return at_least + counted(int(count.value), "candidate")
