"""Which feedbacks can a suggested probe get, and how many candidates give each?"""

import math
from dataclasses import replace

import numpy as np

from nextprobe_solver.advice.suggestions import Parts
from nextprobe_solver.base.codes import Code
from nextprobe_solver.feedback.kernels import feedbacks_to
from nextprobe_solver.feedback.lying import changes_of, falsified
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.model.answers import Advice, Count, Engine, NotebookState, Part
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.questions.advice import target_of
from nextprobe_solver.questions.context import Context
from nextprobe_solver.questions.status import assess

MAX_PARTS = 20_000
"""One answer lists at most this many parts, over all its suggestions."""
_MOST_LIES = 1 << 18
"""For one probe, at most this many pairs of true feedback and a lie are gone through."""

_Sizes = list[tuple[Feedback, int]]


class _TooManyPartsError(Exception):
    pass


def with_parts(
    context: Context, notebook: Notebook, advice: Advice, engine: Engine | None
) -> Advice:
    """Add the parts of each suggestion. It gets all of them, or else none and a warning."""
    if not advice.suggestions:
        return advice
    pools, stop = list[tuple[int, Notebook, CandidatePool]](), context.stop
    for number, board in enumerate(notebook.each_board, 1):
        pool, status = assess(context, board, engine, explains=False)
        if status.state is NotebookState.OPEN:
            target = target_of(board, pool, status.state, stop) or pool
            pools.append((number if notebook.boards else 0, board, target))
    suggestions, done, room = list(advice.suggestions), 0, MAX_PARTS
    try:
        for each in stop.until_set(advice.suggestions, 1):
            parts = list[Part]()
            for number, board, pool in pools:
                parts += _parts(board, each.probe, pool, number, room - len(parts))
            suggestions[done] = replace(each, parts=tuple(parts))
            done, room = done + 1, room - len(parts)
        cause = stop.cause
    except _TooManyPartsError:
        cause = "The parts are too many for one answer"
    status = advice.status
    if done < len(suggestions):
        warning = f"{cause}, so no parts are listed from suggestion {done + 1} on."
        status = replace(status, warnings=(*status.warnings, warning), cut_short=stop.is_set)
    return replace(advice, status=status, suggestions=tuple(suggestions))


def _parts(board: Notebook, probe: Code, pool: CandidatePool, number: int, room: int) -> list[Part]:
    """Give one board's parts in the order of their feedback, so that a win is the last."""
    rules, wins = board.rules, board.has_candidate(probe)
    packed = feedbacks_to(rules.packing, probe, pool.codes)
    kinds, firsts, counts = np.unique(packed, return_index=True, return_counts=True)
    is_outgrown = Parts(counts, counts / len(pool)).outgrow(pool.estimated_total)
    firsts, counts = firsts[kinds != rules.packing.win], counts[kinds != rules.packing.win]
    if len(firsts) + wins > room:
        raise _TooManyPartsError
    sizes = [
        (rules.feedback(pool.code(first), probe), size)
        for first, size in zip(firsts.tolist(), counts.tolist(), strict=True)
    ]
    if rules.false_marks and sizes:
        sizes = _shown(sizes, rules.length, rules.false_marks, room - wins)
    if is_outgrown:
        pool = replace(pool, estimated_total=None)  # Its members then give only lower bounds.
    parts = [Part(feedback, pool.scaled(size), number) for feedback, size in sizes]
    if wins:  # A sample seldom holds the probe itself, so this part is not taken from the pool.
        win = replace(rules.feedback(probe, probe), won=True)
        win = rules.feedback_rule.settle(probe, win, True, rules.lies is not None)
        parts.append(Part(win, Count(1), number))
    return parts


def _shown(true: _Sizes, length: int, false_marks: int, room: int) -> _Sizes:
    """Give each feedback that false marks can show, with the candidates that would still fit."""
    if len(true) * (math.comb(length, false_marks) << false_marks) > _MOST_LIES:
        raise _TooManyPartsError
    changes = list(changes_of(length, false_marks))
    marks = np.array([feedback.marks for feedback, _ in true], np.int8)
    shown = (marks[:, None] + np.array(changes, np.int8)) % 3 @ 3 ** np.arange(length)[::-1]
    _, firsts, places = np.unique(shown.ravel(), return_index=True, return_inverse=True)
    if len(firsts) > room:
        raise _TooManyPartsError
    sizes = np.bincount(places, np.repeat([size for _, size in true], len(changes)))
    return [
        (falsified(true[first // len(changes)][0], changes[first % len(changes)]), int(size))
        for first, size in zip(firsts.tolist(), sizes.tolist(), strict=True)
    ]
