"""How good is each of these probes, in one position? One search serves them all."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from nextprobe_solver.advice.budget import budget_for
from nextprobe_solver.advice.suggestions import expected_bits
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, PreconditionError
from nextprobe_solver.formats.notation import read_code
from nextprobe_solver.model.answers import Basis, Effort, Grades, ProbeGrade
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.questions import boards
from nextprobe_solver.questions.advice import grade_at
from nextprobe_solver.questions.context import Context
from nextprobe_solver.questions.status import assess


def grade_probes(
    context: Context,
    notebook: Notebook,
    probes: Sequence[str | Sequence[int] | InputError],
    effort: Effort,
) -> Grades:
    rulings = [_ruling(notebook, probe) for probe in probes]
    legal = {each.probe: each for each in rulings if each.probe and each.legal is not False}
    budget = budget_for(notebook, effort, context.limits)
    bits_of: Callable[[Code], float | None]
    if notebook.needs_rollouts:
        position = boards.Position(context, notebook)
        status, bits_of = position.status, lambda probe: position.measure(probe)[1]
        found = position.grade([*legal], budget, is_rewarded=True)
    else:
        pool, status = assess(context, notebook)
        bits_of = partial(expected_bits, notebook.rules, pool=pool) if len(pool) else lambda _: None
        found = grade_at(context, notebook, [*legal], budget, is_rewarded=True)
    if found is None:
        problem = f"this position has no best probe to grade against. {status.message}"
        raise PreconditionError(problem, "notebook")
    graded = {
        each.probe: _unpaid_if_wasted(
            notebook, replace(each, grade=grade, reward=reward, bits_expected=bits_of(probe))
        )
        for (probe, each), (grade, reward) in zip(legal.items(), found.graded, strict=True)
    }
    grades = (graded.get(each.probe, each) for each in rulings)
    return Grades(replace(status, cut_short=context.stop.is_set), found.best, tuple(grades))


def _unpaid_if_wasted(notebook: Notebook, graded: ProbeGrade) -> ProbeGrade:
    """Near the limit a wasted turn has a regret below 1, for which an estimate would pay it."""
    probe, is_estimate = graded.probe, graded.grade and graded.grade.basis is Basis.ESTIMATE
    if not probe or not is_estimate or graded.bits_expected != 0 or graded.reward == 1:
        return graded
    may_win = any(board.fits(probe) for board in notebook.each_board if not board.is_won)
    return graded if may_win else replace(graded, reward=0.0)


def _ruling(notebook: Notebook, given: str | Sequence[int] | InputError) -> ProbeGrade:
    """Read a probe, and say whether it is legal. What cannot be read is illegal."""
    try:
        if isinstance(given, InputError):
            raise given
        probe = read_code(notebook.game, given)
    except InputError as error:
        return ProbeGrade(None, False, str(error))
    return ProbeGrade(probe, *notebook.legality(probe))
