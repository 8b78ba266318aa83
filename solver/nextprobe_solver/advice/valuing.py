"""Values the probes that advice did not choose, and a turn that is wasted."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from nextprobe_solver.advice.budget import MAX_SECRETS
from nextprobe_solver.advice.choose import Decision, applicable, choose
from nextprobe_solver.advice.method import Task, Values
from nextprobe_solver.advice.methods.last_probe import value_of_giving_up
from nextprobe_solver.advice.objective import expected_score, prices_of
from nextprobe_solver.advice.partition import members_by_part
from nextprobe_solver.advice.position import Position
from nextprobe_solver.advice.reach import listed_probes
from nextprobe_solver.advice.value import Choice, Value
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.stop import StoppedError
from nextprobe_solver.model.answers import Basis
from nextprobe_solver.model.pool import CandidatePool


class Comparison(NamedTuple):
    """The values of the best probe and of another, from one method."""

    aimed: Value
    played: Value


def compare_all(task: Task, decision: Decision, probes: Sequence[Code]) -> dict[Code, Comparison]:
    """Value probes beside the best, by the method that chose it or by the next one that can.

    If none can, a probe is valued by the advice for its parts. It may still be left out.
    """
    best = decision.choices[0]
    found: dict[Code, Comparison] = {}
    left = list(probes)
    for method, own_task in applicable(task, decision.method):
        with suppress(StoppedError):
            values = method.values(own_task, best, left)
            found |= _comparisons(best, values)
            left = [probe for probe in left if probe not in values]
        if not left:
            return found
    return found | _comparisons(best, _values_by_parts(task, best, left))


def _comparisons(best: Choice, values: Values) -> dict[Code, Comparison]:
    aimed = values.get(best.probe, best.value)
    return {probe: Comparison(aimed, value) for probe, value in values.items() if aimed and value}


def _values_by_parts(task: Task, best: Choice, probes: Sequence[Code]) -> Values:
    winnable = task.position.winnable
    if best.value is None:
        if winnable is task.position or not winnable.boards:
            return {}
        task = replace(task, position=winnable)
    values: Values = {}
    # Two estimates compare only if they were made in the same way.
    if best.value is None or best.value.basis is Basis.ESTIMATE:
        values[best.probe] = _by_parts(task, best.probe)
        if values[best.probe] is None:
            return {}
    return values | {probe: _by_parts(task, probe) for probe in task.stop.until_set(probes)}


def value_of_wasted_turn(task: Task, aimed: Value) -> Value | None:
    """Value a turn that tells nothing, given the value of the best probe.

    Where the best strategy always wins with a probe to spare, this is that strategy a turn late.
    Nearer the limit it is the best play with one probe fewer.
    """
    notebook = task.position.shared
    left = notebook.probes_left
    if left == 1:
        return value_of_giving_up(task.position)
    if aimed.basis is Basis.ESTIMATE or aimed.worst_case is None:
        return _estimate_of_wasted_turn(task, aimed)
    if left is None or (aimed.win_chance == 1 and _probes_needed(task, aimed) < left):
        probes = aimed.probes + 1
        return replace(aimed, probes=probes, score=expected_score(notebook, probes, Fraction(1)))
    if aimed.basis is not Basis.OPTIMAL:
        # The grade is unproven in any case, so the work of a proof would be lost.
        task = replace(task, budget=task.budget.times(task.params.grade.unproven_waste_share))
    value = _after_wasted_turn(task)
    return value if value and value.basis is not Basis.ESTIMATE else None


def _estimate_of_wasted_turn(task: Task, aimed: Value) -> Value | None:
    """Estimate a wasted turn where it clearly risks the game. A small risk would be noise."""
    params = task.params.grade
    left = task.position.shared.probes_left
    if aimed.win_chance is None or left is None or left > aimed.probes + params.near_limit:
        return None
    value = _after_wasted_turn(task)
    if value is None or value.win_chance is None or (value.score is None) != (aimed.score is None):
        return None
    return value if aimed.win_chance - value.win_chance >= params.min_risk else None


def _after_wasted_turn(task: Task) -> Value | None:
    value = _best_value(replace(task, position=task.position.with_one_probe_fewer()))
    return value and replace(value, probes=value.probes + 1)


def _probes_needed(task: Task, aimed: Value) -> int:
    """Count the probes that must be left for the limit to have no bearing on the best strategy."""
    rules = task.position.shared.rules
    needed = aimed.worst_case or 0
    if not rules.scoring or aimed.basis is not Basis.OPTIMAL:
        return needed
    prices = prices_of(task.position.shared)
    # A loss may cost so little that a near limit makes it worth risking.
    return 2 * needed if prices.losses[-1] < prices.probe * needed else needed


def _by_parts(task: Task, probe: Code) -> Value | None:
    """Give the value of playing the probe on one board, and then the advice for the part left."""
    position = task.position
    board = task.board
    pool = board.pool
    has_true_parts = position.is_single and not board.notebook.rules.lies
    if not has_true_parts or not pool.is_complete or len(pool) > MAX_SECRETS:
        return None
    params = task.params.grade
    parts = members_by_part(board.notebook.rules, probe, pool)
    searches = sum(len(members) > 1 for members in parts)
    listed = searches * listed_probes(task)
    if searches > params.max_searched_parts or listed > params.max_listed_for_parts:
        return None
    values = []
    for members in parts:
        value = _after(task, probe, pool.subset(members))
        if value is None or task.stop.is_set:
            return None
        values.append(value)
    mean = Value.mean(values, [int(pool.exact_weights[members].sum()) for members in parts])
    value = replace(mean, probes=1 + mean.probes)
    return value if position.is_certain else value.as_estimate()


def _after(task: Task, probe: Code, part: CandidatePool) -> Value | None:
    """Give the value of the probes that follow this one, if it leaves the part."""
    notebook = task.board.notebook.after(probe, part.code(0))
    if notebook.is_won or (len(part) == 1 and notebook.rules.are_playable(part.codes)[0]):
        probes = Fraction(0 if notebook.is_won else 1)
        score = expected_score(notebook, probes, Fraction(1))
        return Value(Basis.OPTIMAL, probes, score, Fraction(1))
    share = task.params.grade.budgets_for_parts * len(part) / len(task.board.pool)
    position = Position.of_one_board(notebook, part)
    return _best_value(replace(task, position=position, budget=task.budget.times(share)))


def _best_value(task: Task) -> Value | None:
    """Give the value of the advice in a supposed position, which is not worth a longer search."""
    choices = choose(replace(task, budget=task.budget._replace(certain_win=0))).choices
    return choices[0].value if choices else None
