"""Puts choices in order, so that their figures agree with that order whatever method gave them."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from nextprobe_solver.advice.method import Task
from nextprobe_solver.advice.search.symmetries import least_images
from nextprobe_solver.advice.value import Choice, Value, score_key, worst_case_key
from nextprobe_solver.base.codes import Code
from nextprobe_solver.model.answers import Basis, Strategy


def merged(earlier: Sequence[Choice], later: Sequence[Choice], strategy: Strategy) -> list[Choice]:
    """Rank two methods' choices together. The earlier wins a tie, and only a proof beats that."""
    if not earlier or _basis(later[0]) is Basis.OPTIMAL:
        return list(later)
    by_probe: dict[Code, Choice] = {}
    for choice in _by_value([*earlier, *later], strategy):
        by_probe.setdefault(choice.probe, choice)
    return list(by_probe.values())


def ranked(task: Task, choices: Sequence[Choice]) -> list[Choice]:
    """Give up to `task.limit` of the choices, with figures that obey two laws.

    Mirror images have equal figures. No runner-up for the best score looks better than a probe
    before it.
    """
    if len(choices) < 2:
        return list(choices)
    if task.looks_ahead and all(_basis(each) is not Basis.ESTIMATE for each in choices):
        proven_best = choices[:1] if _basis(choices[0]) is Basis.OPTIMAL else []
        choices = [*proven_best, *_by_value(choices[len(proven_best) :], task.strategy)]
    choices = _with_mirror_images_alike(task, choices[: task.limit])
    return _capped(choices) if task.strategy is Strategy.BEST_SCORE else choices


def _with_mirror_images_alike(task: Task, choices: Sequence[Choice]) -> list[Choice]:
    """Give each probe the value of the first of its mirror images, and a place next to that one.

    A one-step rule keeps its own order, which does not go by values.
    """
    images = least_images(task.position.shared, [choice.probe for choice in choices])
    firsts: dict[Code, int] = {}
    places = [firsts.setdefault(image, place) for place, image in enumerate(images)]
    order = sorted(range(len(choices)), key=places.__getitem__ if task.looks_ahead else None)
    return [choices[index]._replace(value=choices[places[index]].value) for index in order]


def _capped(choices: Sequence[Choice]) -> list[Choice]:
    """Lower each figure of an estimate that looks better than that of the choice before it.

    A method may rank by more than a value shows, such as a rating or the risk of a refusal. It
    then has reason to think that the better-looking figure is too hopeful.
    """
    capped = []
    ceiling: Value | None = None
    for choice in choices:
        value = choice.value
        if ceiling and value and value.basis is Basis.ESTIMATE:
            value = replace(
                value,
                probes=max(value.probes, ceiling.probes),
                score=_at_most(value.score, ceiling.score),
                win_chance=_at_most(value.win_chance, ceiling.win_chance),
            )
        ceiling = value or ceiling
        capped.append(choice._replace(value=value))
    return capped


def _at_most(figure: Fraction | None, ceiling: Fraction | None) -> Fraction | None:
    return figure if figure is None or ceiling is None else min(figure, ceiling)


def _by_value(choices: Sequence[Choice], strategy: Strategy) -> list[Choice]:
    key: Any = score_key if strategy is Strategy.BEST_SCORE else worst_case_key
    return sorted(choices, key=lambda each: key(each.value), reverse=True)


def _basis(choice: Choice) -> Basis | None:
    return choice.value.basis if choice.value else None
