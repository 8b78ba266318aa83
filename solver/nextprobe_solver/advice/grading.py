"""Grades probes. A grade is the difference of two values from one method."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, Protocol

from nextprobe_solver.advice.allowance import measurable_after_stop
from nextprobe_solver.advice.choose import Decision
from nextprobe_solver.advice.method import Task
from nextprobe_solver.advice.objective import LOSS_IN_PROBES, counts_in_place, paid_counts
from nextprobe_solver.advice.partition import Measures, measure
from nextprobe_solver.advice.position import Position
from nextprobe_solver.advice.search.symmetries import least_images
from nextprobe_solver.advice.value import Value, comparable, score_key, weakest
from nextprobe_solver.advice.valuing import Comparison, compare_all, value_of_wasted_turn
from nextprobe_solver.advice.word_choice import chance_to_count, may_be_called_best
from nextprobe_solver.base.codes import Code
from nextprobe_solver.model.answers import Basis
from nextprobe_solver.model.grades import Grade, ProbeGrade

_DIGITS = 12
"""Without a proof, values are compared to so many digits: a weight such as 0.1 is rounded."""


class Memo(Protocol):
    """Keeps values between the requests about one position and one budget. It may forget any."""

    def get(self, key: Hashable) -> Any:
        """Give what was put under the key, or None."""

    def put(self, key: Hashable, value: object) -> None: ...


class _Forgetful:
    def get(self, key: Hashable) -> None:
        return None

    def put(self, key: Hashable, value: object) -> None:
        pass


def grade(
    task: Task, decision: Decision, probes: Sequence[Code], is_rewarded: bool, memo: Memo
) -> dict[Code, ProbeGrade]:
    """Grade probes that the rules allow, against the decision for the best score.

    A probe's grade does not depend on the others. A reward may need a search of its own, and
    without `is_rewarded` it is only an estimate. After a stop, the later probes may be left out.
    """
    position = task.position
    best = decision.choices[0]
    if position.size < task.params.grade.min_candidates_to_keep:
        memo = _Forgetful()
    comparisons = _comparisons(task, decision, probes, memo)
    best_measures = None
    grades = {}
    as_good = []
    waste = _WastedTurn(task, memo).value
    least = 1 + measurable_after_stop(position, task.params)
    for probe, comparison in task.stop.until_set(zip(probes, comparisons, strict=True), least):
        measures = measure(position, probe, task.stop)
        if comparison:
            found, reward = _compare(best.probe, *comparison, waste if is_rewarded else None)
        else:
            best_measures = best_measures or measure(position, best.probe, task.stop)
            share = _share_of_bits(position, probe, measures, best.probe, best_measures)
            found = Grade(best.probe, Basis.ESTIMATE, 1 - share)
            reward = share
        if reward == 1 and not found.regret and not found.win_chance_lost:
            as_good.append(probe)
        reward *= 0 if _is_useless(position, probe, measures) else chance_to_count(position, probe)
        grades[probe] = ProbeGrade(probe, None, "", found, measures.bits, float(reward))
    # An obscure or offensive word, or a repeated row, is never called the best.
    for probe in may_be_called_best(position, as_good, task.params.guess) if as_good else ():
        own = grades[probe]
        grades[probe] = replace(own, grade=own.grade and replace(own.grade, best_probe=probe))
    return grades


def _comparisons(
    task: Task, decision: Decision, probes: Sequence[Code], memo: Memo
) -> list[Comparison | tuple[()]]:
    """Give each probe's comparison with the best, or an empty tuple if it has none.

    Mirror images are equally good, so the first in order is valued for all.
    """
    best = decision.choices[0]
    own_image, *images = least_images(task.position.shared, [best.probe, *probes])
    known = {image: memo.get(image) for image in dict.fromkeys(images)}
    known[own_image] = Comparison(best.value, best.value) if best.value else ()
    if unknown := [image for image, comparison in known.items() if comparison is None]:
        found = compare_all(task, decision, unknown)
        for image in unknown:
            known[image] = found.get(image, ())
            memo.put(image, known[image])
    return [known[image] for image in images]


class _WastedTurn:
    """Values a wasted turn when that is first needed, once for all the probes of a position."""

    def __init__(self, task: Task, memo: Memo) -> None:
        self._task = task
        self._memo = memo
        self._last: tuple[Value, Value | None] | None = None

    def value(self, aimed: Value) -> Value | None:
        if self._last is None or self._last[0] is not aimed:
            self._last = aimed, self._look_up(aimed)
        return self._last[1]

    def _look_up(self, aimed: Value) -> Value | None:
        if (known := self._memo.get(aimed)) is None:
            known = (value_of_wasted_turn(self._task, aimed),)
            self._memo.put(aimed, known)
        wasted: Value | None = known[0]
        return wasted


def _compare(
    best: Code, aimed: Value, played: Value, waste: Callable[[Value], Value | None] | None
) -> tuple[Grade, float]:
    """Give a probe's grade and reward, from its value, the best one and that of a wasted turn."""
    whole = aimed
    aimed, played = comparable(aimed, played)
    basis = weakest([aimed.basis, played.basis])
    lost = None
    kept = Fraction(1)
    if aimed.win_chance is not None and played.win_chance is not None:
        lost = float(aimed.win_chance - played.win_chance)
        lost = max(lost, 0) if basis is Basis.ESTIMATE and aimed.score is None else lost
        kept = played.win_chance / aimed.win_chance if lost > 0 else kept
    if _key(played, basis) >= _key(aimed, basis):
        return Grade(best, basis, 0, None if lost is None else 0), 1
    regret = float(played.probes - aimed.probes)
    wasted = waste(whole) if waste else None
    if wasted is None:
        return Grade(best, basis, regret, lost), float(kept) * _clamped(1 - regret)
    found = Grade(best, weakest([basis, wasted.basis]), regret, lost)
    # The first aim in which the best probe has an advantage, or this one falls short, decides.
    for own, most, least in zip(*map(score_key, (played, aimed, wasted)), strict=True):
        if most > least:
            return found, _clamped(float((own - least) / (most - least)))
        if own < most:
            break
    return found, 0


def _key(value: Value, basis: Basis) -> tuple[Fraction, ...]:
    """Give the key by which a probe is as good as the best, if its key is no smaller.

    An estimate cannot put the chance to win strictly first, as its last digits are noise.
    """
    key = score_key(value)
    if basis is Basis.ESTIMATE and value.score is None and value.win_chance is not None:
        key = (LOSS_IN_PROBES * value.win_chance - value.probes,)
    return key if basis is Basis.OPTIMAL else tuple(round(aim, _DIGITS) for aim in key)


def _clamped(share: float) -> float:
    return min(max(share, 0), 1)


def _share_of_bits(
    position: Position, probe: Code, measures: Measures, best: Code, best_measures: Measures
) -> float:
    """Give the share of the best probe's bits that the probe tells.

    The rest must be made up at the rate of the best, which makes it a regret in probes.
    """
    own = sum(partition.bits for partition in measures.partitions)
    most = sum(partition.bits for partition in best_measures.partitions)
    if most:
        return min(own / most, 1)
    return float(_may_solve(position, probe) or not _may_solve(position, best))


def _is_useless(position: Position, probe: Code, measures: Measures) -> bool:
    """Say whether the probe parts no candidates, solves no board and secures no points."""
    if any(len(each.sizes) > 1 for each in measures.partitions) or _may_solve(position, probe):
        return False
    board = position.boards[0]
    if not board.notebook.rules.pays_for_losses:
        return True
    secrets = board.pool.codes
    return not (counts_in_place(secrets, probe) > paid_counts(board.notebook, secrets)).any()


def _may_solve(position: Position, probe: Code) -> bool:
    return bool(position.boards_solved_by(probe))
