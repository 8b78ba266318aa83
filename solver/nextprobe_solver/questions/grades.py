"""Answers how good each of some probes is, in one position."""

from collections.abc import Sequence
from dataclasses import replace

from nextprobe_solver.advice.allowance import readable_after_stop
from nextprobe_solver.advice.budget import Budget
from nextprobe_solver.advice.grading import grade
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, PreconditionError
from nextprobe_solver.base.phrases import phrased
from nextprobe_solver.formats.notation import read_code
from nextprobe_solver.formats.replies import Reply, read_reply
from nextprobe_solver.model.answers import Effort, Strategy
from nextprobe_solver.model.grades import Grades, ProbeGrade
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.questions.advice import Request, suggest_probe, task_for
from nextprobe_solver.questions.context import Context
from nextprobe_solver.questions.survey import Survey

_Given = str | Sequence[int] | InputError | Reply


def grade_probes(
    context: Context, notebook: Notebook, probes: Sequence[_Given], effort: Effort
) -> Grades:
    """Give each probe a ruling, and each that may be legal a grade and a reward."""
    stop = context.stop
    rulings = _rulings(context, notebook, probes)
    allowed = [each.probe for each in rulings if each.probe and each.legal is not False]
    survey = Survey(context, notebook)
    budget = context.budget_for(notebook, effort)
    found = grade_allowed(survey, list(dict.fromkeys(allowed)), budget, is_rewarded=True)
    status = replace(survey.status, cut_short=stop.is_set)
    if found is None:
        problem = phrased("this position has no best probe to grade against. ", status.message)
        raise PreconditionError(problem, "notebook")
    best, graded = found
    too_late = ProbeGrade(None, None, f"{stop.cause} before this probe was graded.")
    grades = [_with_grade(each, graded, too_late) for each in rulings]
    grades += [too_late] * (len(probes) - len(rulings))
    return Grades(status, best, tuple(grades))


def grade_allowed(
    survey: Survey, probes: Sequence[Code], budget: Budget, is_rewarded: bool = False
) -> tuple[Code, dict[Code, ProbeGrade]] | None:
    """Give the best probe and the grades of some that the rules allow.

    There is nothing to give if the game is over, or no secret is known by which to judge.
    """
    # A review's survey explains no contradiction, so its advice on one must not reach the cache.
    if not survey.goes_on:
        return None
    request = Request(Strategy.BEST_SCORE, budget)
    _, decision = suggest_probe(survey, request)
    position = survey.position
    if not decision.choices or not (position if position.is_single else position.winnable).size:
        return None
    context = survey.context
    memo = context.cache.shelf(survey.notebook, budget, context.stop)
    grades = grade(task_for(survey, request), decision, probes, is_rewarded, memo)
    return decision.choices[0].probe, grades


def _with_grade(
    ruling: ProbeGrade, graded: dict[Code, ProbeGrade], too_late: ProbeGrade
) -> ProbeGrade:
    """Add a probe's figures to its ruling."""
    if ruling.probe is None or ruling.legal is False:
        return ruling
    found = graded.get(ruling.probe)
    if found is None:
        return replace(ruling, problem=too_late.problem)
    return replace(found, legal=ruling.legal, problem=ruling.problem)


def _rulings(context: Context, notebook: Notebook, probes: Sequence[_Given]) -> list[ProbeGrade]:
    """Read the probes, and say which are legal. After a stop, the later ones may be left out."""
    stop = context.stop
    least = readable_after_stop(notebook, context.params.advice)
    attempts = [_attempt(notebook, each) for each in stop.until_set(probes, least)]
    legalities = notebook.legalities([each for each in attempts if isinstance(each, tuple)])
    return [
        ProbeGrade(each, *next(legalities))
        if isinstance(each, tuple)
        else ProbeGrade(None, False, each)
        for each in stop.until_set(attempts, least)
    ]


def _attempt(notebook: Notebook, given: _Given) -> Code | str:
    """Read a probe, or else say why it cannot be read."""
    if isinstance(given, InputError):
        return str(given)
    try:
        if isinstance(given, Reply):
            return read_reply(notebook.game, given.text)
        return read_code(notebook.game, given)
    except InputError as error:
        return str(error)
