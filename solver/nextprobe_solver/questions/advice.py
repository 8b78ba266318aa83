"""Answers what should be played next."""

from typing import NamedTuple

from nextprobe_solver.advice.budget import Budget
from nextprobe_solver.advice.choose import Decision, choose
from nextprobe_solver.advice.method import Task
from nextprobe_solver.base.errors import counted
from nextprobe_solver.model.answers import (
    Advice,
    Basis,
    NotebookState,
    Status,
    Strategy,
    Suggestion,
)
from nextprobe_solver.questions.suggestions import describe
from nextprobe_solver.questions.survey import Survey

_BYTES_PER_ITEM = 1_000
"""A cached answer is taken to hold this much for each suggestion and each board."""


class Request(NamedTuple):
    strategy: Strategy
    budget: Budget
    limit: int = 1


def suggest_probe(survey: Survey, request: Request) -> tuple[Advice, Decision]:
    """Give the advice, and the decision behind it, whose exact values a grade needs."""
    context = survey.context
    size = _BYTES_PER_ITEM * (survey.notebook.rules.boards + request.limit)
    return context.cache.get(
        survey.notebook,
        (request, survey.forced_engine),
        context.stop,
        lambda: _advise(survey, request),
        lambda _: size,
    )


def task_for(survey: Survey, request: Request) -> Task:
    """Put a request to the methods, for a game that goes on."""
    context = survey.context
    return Task(
        survey.position,
        request.strategy,
        request.limit,
        request.budget,
        context.params.advice,
        context.books,
        context.threads,
        context.stop,
        context.params.engines,
    )


def _advise(survey: Survey, request: Request) -> tuple[Advice, Decision]:
    status = survey.status
    decision = Decision(None, [])
    suggestions: tuple[Suggestion, ...] = ()
    if survey.goes_on:
        task = task_for(survey, request)
        decision = choose(task)
        suggestions = tuple(describe(task, decision.choices))
        warnings = (*status.warnings, *decision.warnings, *_warnings(task, decision))
        status = Status(status.state, status.message, warnings, task.stop.is_set)
    best = decision.choices[0].value if decision.choices else None
    advice = Advice(
        status,
        suggestions,
        survey.count,
        proven_optimal=best is not None and best.basis is Basis.OPTIMAL,
        engine=survey.engine,
        boards=survey.states,
        plausible_count=survey.plausible_count,
    )
    return advice, decision


def _warnings(task: Task, decision: Decision) -> list[str]:
    """Warn of a game that this advice cannot win."""
    position = task.position
    left = position.notebook.probes_left
    warnings = []
    if not decision.choices:
        is_open = any(
            board.state is not NotebookState.NOT_IN_WORD_LIST for board in position.boards
        )
        if is_open and not task.stop.is_set:
            warnings.append("No probe was found that the rules allow and no row has played.")
    elif left == 1 and not task.looks_ahead and position.winnable.boards:
        probe = decision.choices[0].probe
        if not position.boards_solved_by(probe):
            warnings.append("This is the last probe, and the rule prefers one that cannot win.")
    if left is not None and left < len(position.boards):
        open_boards = len(position.boards)
        warnings.append(f"{open_boards} boards are open, with only {counted(left, 'probe')} left.")
    return warnings
