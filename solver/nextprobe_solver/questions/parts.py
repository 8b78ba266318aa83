"""Answers which feedbacks a suggested probe can get, and how many candidates give each."""

from dataclasses import replace

import numpy as np

from nextprobe_solver.advice.partition import Partition, plausible_partition
from nextprobe_solver.advice.position import Board
from nextprobe_solver.base.codes import Array, Code, is_listed
from nextprobe_solver.base.stop import StoppedError
from nextprobe_solver.feedback.kernels import feedbacks_to
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.model.answers import Advice, Count, NotebookState, Part
from nextprobe_solver.questions.survey import Survey


class _TooManyPartsError(Exception):
    pass


def with_parts(survey: Survey, advice: Advice) -> Advice:
    """Add the parts of each suggestion. It gets all of them, or else none and a warning."""
    if not advice.suggestions:
        return advice
    stop = survey.context.stop
    boards = [board for board in survey.position.boards if board.state is NotebookState.OPEN]
    room = survey.context.params.max_parts
    done = []
    cause = ""
    try:
        for suggestion in stop.until_set(advice.suggestions, 1):
            parts: list[Part] = []
            for block in stop.blocks(len(boards), 1):
                for board in boards[block]:
                    number = board.number if survey.notebook.boards else 0
                    parts += _parts(board, suggestion.probe, number, room - len(parts))
            done.append(replace(suggestion, parts=tuple(parts)))
            room -= len(parts)
    except _TooManyPartsError:
        cause = "The parts are too many for one answer"
    except StoppedError:
        pass
    status = advice.status
    if rest := advice.suggestions[len(done) :]:
        warning = (
            f"{cause or stop.cause}, so no parts are listed from suggestion {len(done) + 1} on."
        )
        status = replace(status, warnings=(*status.warnings, warning), cut_short=stop.is_set)
    return replace(advice, status=status, suggestions=(*done, *rest))


def _parts(board: Board, probe: Code, number: int, room: int) -> list[Part]:
    """Give one board's parts in the order of their feedback, so that a win is the last."""
    rules = board.notebook.rules
    pool = board.pool
    true = Partition.of(rules, probe, pool)
    shown = true.as_shown(rules)
    if shown is None:
        raise _TooManyPartsError
    wins = board.has_candidate(probe)
    misses = len(shown.sizes) - int(true.feedbacks[-1] == rules.packing.win)
    if misses + wins > room:
        raise _TooManyPartsError
    if true.outgrows(pool):
        pool = replace(pool, estimated_total=None)  # Its members then give only lower bounds.
    is_uniform = pool.is_complete or pool.estimated_total is not None
    plausible = _plausible_sizes(board, probe)
    parts = []
    for index, feedback in enumerate(_unpacked(board, probe, shown.feedbacks[:misses])):
        count = pool.scaled(int(shown.sizes[index]))
        chance = float(shown.chances[index]) if is_uniform else None
        own = None if plausible is None else plausible.get(int(shown.feedbacks[index]), 0)
        parts.append(Part(feedback, count, number, chance, own))
    if wins:  # A sample seldom holds the probe itself, so this part is not taken from the pool.
        win = replace(rules.feedback(probe, probe), won=True)
        win = rules.feedback_rule.settle(probe, win, True, rules.lies is not None)
        chance = None
        if is_uniform:
            chance = float(shown.chances[-1]) if pool.is_complete else 1 / board.count.value
        own = None if board.plausible is None else int(is_listed(board.plausible.codes, probe))
        parts.append(Part(win, Count(1), number, chance, own))
    return parts


def _plausible_sizes(board: Board, probe: Code) -> dict[int, int] | None:
    """Count the plausible secrets that would show each packed feedback, apart from a win."""
    if board.plausible is None:
        return None
    partition = plausible_partition(board, probe)
    if partition is None:
        return {}
    misses = len(partition.sizes) - is_listed(board.plausible.codes, probe)
    return dict(zip(partition.feedbacks[:misses].tolist(), partition.sizes.tolist(), strict=False))


def _unpacked(board: Board, probe: Code, packed: Array) -> list[Feedback]:
    """Turn packed feedbacks into values. A true one is that of a candidate which gives it."""
    rules = board.notebook.rules
    if rules.liar:
        return [rules.liar.unpacked_lie(probe, each) for each in packed.tolist()]
    _, examples = np.unique(feedbacks_to(rules.packing, probe, board.pool.codes), return_index=True)
    return [rules.feedback(board.pool.code(each), probe) for each in examples[: len(packed)]]
