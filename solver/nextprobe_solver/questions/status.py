"""Finds a notebook's candidates and its state. Every other question starts from these."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from nextprobe_solver.base.errors import counted
from nextprobe_solver.base.phrases import joined, phrased
from nextprobe_solver.base.spelling import are_letters
from nextprobe_solver.base.stop import Stop, StoppedError
from nextprobe_solver.feedback.value import is_partial
from nextprobe_solver.model.answers import Count, Engine, NotebookState, Precision, Status
from nextprobe_solver.model.clues import LyingRow, Row, fitting
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.space import blocks_of
from nextprobe_solver.questions.conflicts import conflict_message
from nextprobe_solver.questions.context import Context
from nextprobe_solver.questions.strings import likeliest_strings, strings_message
from nextprobe_solver.words.dictionaries import plausible_text

_GRAVEST_FIRST = [
    NotebookState.CONTRADICTORY,
    NotebookState.OUT_OF_PROBES,
    NotebookState.UNDECIDED,
    NotebookState.NOT_IN_WORD_LIST,
    NotebookState.OPEN,
    NotebookState.SOLVED,
]


def assess(
    context: Context, notebook: Notebook, engine: Engine | None = None, *, explains: bool = True
) -> tuple[CandidatePool, Status]:
    """Find the candidates and the state. Without `explains`, a contradiction gets no message."""
    stop, cached = context.stop, partial(context.cache.get, notebook)

    def compute() -> tuple[CandidatePool, NotebookState]:
        pool = context.engine(notebook.rules, engine).candidates(notebook.clues)
        pool = _weigh_by_likelihood(notebook, pool, stop)
        return pool, state_of(context, notebook, pool)

    rules = notebook.rules
    if not (engine or rules.words) and rules.secret_space.size <= context.params.max_uncached_codes:
        pool, state = compute()
    else:
        pool, state = cached(engine, stop, compute, lambda found: 3 * found[0].codes.nbytes)
    count = pool.count(notebook)
    describe = partial(
        state_message, context, notebook, state, count, plausible_count(notebook, pool)
    )
    warnings = *notebook.warnings, *_doubts_about_the_win(context, notebook)
    if state is NotebookState.CONTRADICTORY:
        message = cached("conflict", stop, describe, len) if explains else ""
        warnings += (notebook.game.round_hint,) if notebook.game.round_hint else ()
    else:
        message = describe()
    is_unfinished = not pool.is_complete or state is NotebookState.UNDECIDED
    return pool, Status(state, message, warnings, is_unfinished and stop.is_set)


def whole_status(notebook: Notebook, statuses: Sequence[Status]) -> Status:
    """Combine the statuses of a notebook's boards. The state is the gravest of theirs."""
    if not notebook.boards:
        return statuses[0]
    state = min((status.state for status in statuses), key=_GRAVEST_FIRST.index)
    solved = sum(status.state is NotebookState.SOLVED for status in statuses)
    progress = f"{solved} of {len(statuses)} boards solved"
    if state is NotebookState.SOLVED:
        every = "Both" if solved == 2 else f"All {solved}"
        message = f"{every} boards are solved, in {counted(len(notebook.rows), 'probe')}."
    elif state is NotebookState.OUT_OF_PROBES:
        message = (
            f"The limit of {counted(len(notebook.rows), 'probe')} is used up, with {progress}."
        )
    elif state is NotebookState.OPEN:
        left = notebook.probes_left
        message = progress + ("." if left is None else f", and {counted(left, 'probe')} left.")
    else:
        numbered = (pair for pair in enumerate(statuses, 1) if pair[1].state is state)
        message = joined(" ", (phrased(f"Board {n}: ", status.message) for n, status in numbered))
    warnings = [*notebook.warnings]
    for number, (board, status) in enumerate(zip(notebook.boards, statuses, strict=True), 1):
        own = (each for each in status.warnings if each not in board.warnings)
        warnings += (f"Board {number}: {each}" for each in own)
    return Status(state, message, tuple(warnings), any(each.cut_short for each in statuses))


def state_of(context: Context, notebook: Notebook, pool: CandidatePool) -> NotebookState:
    """Give the notebook's state, from the candidates that were found."""
    some_code_fits = len(pool) > 0 or _some_code_fits(context, notebook, pool)
    if some_code_fits is None:
        return NotebookState.UNDECIDED
    if not some_code_fits:
        return NotebookState.CONTRADICTORY
    if notebook.is_won:
        return NotebookState.SOLVED
    if notebook.probes_left == 0:
        return NotebookState.OUT_OF_PROBES
    return NotebookState.OPEN if len(pool) else NotebookState.NOT_IN_WORD_LIST


def state_message(
    context: Context,
    notebook: Notebook,
    state: NotebookState,
    count: Count,
    plausible: int | None = None,
) -> str:
    """Say in a sentence or two where the game stands."""
    played = counted(len(notebook.rows), "probe")
    match state:
        case NotebookState.CONTRADICTORY:
            return conflict_message(context, notebook)
        case NotebookState.SOLVED:
            secret = notebook.game.text(notebook.rows[-1].probe)
            return f"Solved in {played}: the secret is {secret}."
        case NotebookState.UNDECIDED:
            return f"{context.stop.cause} before a candidate was found or shown not to exist."
        case NotebookState.OUT_OF_PROBES:
            return f"The limit of {played} is used up, with {_count_text(count, plausible)} left."
        case NotebookState.NOT_IN_WORD_LIST if notebook.rules.guesses_words:
            return strings_message(context, notebook)
        case NotebookState.NOT_IN_WORD_LIST:
            symbols = "letters" if are_letters(notebook.rules.alphabet) else "symbols"
            return f"Some string of {symbols} fits every row, but no listed secret does."
        case NotebookState.OPEN:
            left = notebook.probes_left
            probes = "" if left is None else f" and {counted(left, 'probe')}"
            comma = "," if probes and plausible not in (None, count.value) else ""
            return f"{_count_text(count, plausible).capitalize()}{comma}{probes} left."


def plausible_count(notebook: Notebook, pool: CandidatePool) -> int | None:
    """Count the plausible secrets among all the candidates of a guessed dictionary."""
    classes = notebook.rules.word_classes
    if classes is None or not pool.is_complete:
        return None
    return int(np.count_nonzero(classes.are_plausible(pool.codes)))


def stand_ins(context: Context, notebook: Notebook) -> CandidatePool:
    """Give the codes that could be an unlisted secret. A stop may leave none.

    They are the listed probes that fit or, under a guessed dictionary, the likeliest strings.
    """
    rules = notebook.rules
    if rules.guesses_words:
        return likeliest_strings(context, notebook)
    probes = rules.probe_space.listed()
    try:
        probes = probes[fitting(notebook.clues, probes, context.stop)]
    except StoppedError:
        probes = probes[:0]
    secrets = probes[rules.without_words.secret_space.allows(probes)]
    return CandidatePool(secrets, are_candidates=False)


def _weigh_by_likelihood(notebook: Notebook, pool: CandidatePool, stop: Stop) -> CandidatePool:
    """Weigh each candidate by its chance of giving the rows that have a `?` among false marks.

    If a stop comes before they are weighed, none is given.
    """
    rows = [row for row in notebook.rows if notebook.rules.false_marks and is_partial(row.feedback)]
    if not rows or not len(pool):
        return pool
    weights = np.ones(len(pool)) if pool.weights is None else pool.weights
    try:
        for clue in (LyingRow(notebook.rules, row) for row in rows if not row.wins):
            blocks = blocks_of(len(pool), notebook.rules.length, stop, 4 * len(rows))
            likelihoods = np.concatenate([clue.likelihoods(pool.codes[each]) for each in blocks])
            weights = weights * (likelihoods / likelihoods.max())
    except StoppedError:
        return CandidatePool(pool.codes[:0], None, pool.engine, is_complete=False, is_prefix=False)
    return replace(pool, weights=np.maximum(weights, np.finfo(float).tiny))


def _some_code_fits(context: Context, notebook: Notebook, pool: CandidatePool) -> bool | None:
    """Given that no candidate was found, say whether any code fits, listed or not, if known."""
    any_code = notebook.rules.without_words
    if notebook.is_won:
        winner = notebook.rows[-1].probe
        return winner in any_code.secret_space and notebook.fits(winner)
    if not pool.is_complete:
        return None
    if notebook.rules.words is None:
        return False
    # Listed probes are quick to filter, but a search for strings is long where there are none.
    if not notebook.rules.guesses_words and len(stand_ins(context, notebook)):
        return True
    found = context.engine(any_code).some(notebook.clues, 1)
    if found.codes or found.is_complete:
        return bool(found.codes)
    return True if len(stand_ins(context, notebook)) else None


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


def _count_text(count: Count, plausible: int | None) -> str:
    if plausible is not None:
        return plausible_text(plausible, int(count.value))
    if count.precision is Precision.ESTIMATE:
        return f"about {count.value:{',.0f' if count.value < 1e9 else '.3g'}} candidates"
    at_least = "at least " if count.precision is Precision.AT_LEAST else ""
    return at_least + counted(int(count.value), "candidate")
