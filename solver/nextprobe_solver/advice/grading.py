"""Measures how much worse a probe is than the best one, and how much better than no probe."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.advisor import Advisor
from nextprobe_solver.advice.budget import MAX_SECRETS
from nextprobe_solver.advice.choice import Choice, Value, score_key, value_of, weakest
from nextprobe_solver.advice.kernels.play_out import ENDING
from nextprobe_solver.advice.suggestions import Parts, members_by_part
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.stop import StoppedError
from nextprobe_solver.model.answers import Basis, Grade, Strategy
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool

_MOST_PARTS, _MOST_LISTED = 250, 1 << 24
"""A probe is graded by its entropy if more of its parts need a search, or if those searches would
look through more probes in all."""

_BUDGETS = 6
"""The parts of one probe share this many times the advisor's budget."""


class Graded(NamedTuple):
    grade: Grade
    reward: float
    """This is the share that the probe keeps of the best probe's advantage over a wasted turn."""


def grade(
    advisor: Advisor, best: Choice, probes: Sequence[Code], is_rewarded: bool
) -> list[Graded]:
    """Grade legal probes against `best`, the choice of STRATEGY_BEST_SCORE for the same notebook.

    A reward may need a search of its own, and without `is_rewarded` it is only an estimate.
    """
    notebook, aimed = advisor.notebook, best.value
    has_chance = aimed and aimed.win_chance is not None
    perfect = Grade(
        best.probe, aimed.basis if aimed else Basis.ESTIMATE, 0, 0 if has_chance else None
    )
    graded = {best.probe: Graded(perfect, 1)}
    others = [probe for probe in dict.fromkeys(probes) if probe != best.probe]
    values, wasted = dict[Code, Value | None](), None
    # A grade should cost about what the advice did, and a book's advice costs next to nothing.
    if others and aimed and not advisor.takes_the_book:
        # Two estimates compare only if they were made the same way.
        again = [best.probe] if aimed.basis is Basis.ESTIMATE else []
        values = _values(advisor, [*again, *others], aimed.basis is Basis.OPTIMAL)
        aimed = values.get(best.probe, aimed)
        if aimed and is_rewarded:
            wasted = after_wasted_turn(notebook, aimed, partial(_best_value, advisor))
    for probe in others:
        if aimed and (played := values.get(probe)):
            graded[probe] = compare(notebook, best.probe, probe, aimed, played, wasted)
        else:
            graded[probe] = _without_values(advisor, best.probe, probe)
    return [graded[probe] for probe in probes]


def compare(
    notebook: Notebook, best: Code, probe: Code, aimed: Value, played: Value, wasted: Value | None
) -> Graded:
    """Grade a probe by its value, that of the best probe, and that of a wasted turn if known."""
    lost, kept = None, Fraction(1)
    if aimed.win_chance is not None and played.win_chance is not None:
        lost = float(aimed.win_chance - played.win_chance)
        kept = played.win_chance / aimed.win_chance if lost > 0 else kept
    else:
        aimed, played = (replace(each, win_chance=None) for each in (aimed, played))
    if aimed.score is None or played.score is None:
        aimed, played = (replace(each, score=None) for each in (aimed, played))
    found = Grade(
        best, weakest([aimed.basis, played.basis]), float(played.probes - aimed.probes), lost
    )
    # Without a proof, the last bits of a weight such as 0.1 must not decide.
    ours, theirs = (
        score_key(v) if found.basis is Basis.OPTIMAL else tuple(round(x, 12) for x in score_key(v))
        for v in (played, aimed)
    )
    if ours >= theirs:
        return _as_good(notebook, probe, found)
    if wasted is None or found.basis is Basis.ESTIMATE:
        return Graded(found, float(kept) * min(max(1 - found.regret, 0), 1))
    found = replace(found, basis=weakest([found.basis, wasted.basis]))
    # The first aim in which the best probe has an advantage, or this one falls short, decides.
    for own, most, least in zip(*map(score_key, (played, aimed, wasted)), strict=True):
        if most > least:
            return Graded(found, float(min(max((own - least) / (most - least), 0), 1)))
        if own < most:
            break
    return Graded(found, 0)


def after_wasted_turn(
    notebook: Notebook, aimed: Value, search: Callable[[Notebook], Value | None]
) -> Value | None:
    """Value a turn that tells nothing. `search` gives the best value with one probe fewer."""
    rules, left, scoring = notebook.rules, notebook.probes_left, notebook.rules.scoring
    if aimed.basis is Basis.ESTIMATE or aimed.worst_case is None:
        return None
    if left == 1:
        score = Fraction(scoring.for_loss(notebook.best_in_place)) if scoring else None
        return Value(Basis.OPTIMAL, Fraction(1), score, Fraction())
    spare, needed = scoring.points_per_spare_probe if scoring else 0, aimed.worst_case
    cost_of_loss = scoring.for_win(0) - scoring.for_loss(rules.length - 1) if scoring else 0
    if aimed.basis is Basis.OPTIMAL and cost_of_loss < spare * needed:
        needed *= 2  # A loss costs so little that a near limit may change the best strategy.
    if left is None or (aimed.win_chance == 1 and needed < left):
        score = None if aimed.score is None else aimed.score - spare
        return replace(aimed, probes=aimed.probes + 1, score=score)
    game = replace(notebook.game, rules=replace(rules, max_probes=rules.max_probes - 1))
    value = search(replace(notebook, game=game))
    return value and replace(value, probes=value.probes + 1)


def _best_value(advisor: Advisor, notebook: Notebook) -> Value | None:
    choices = replace(advisor, notebook=notebook, book=None).choose(Strategy.BEST_SCORE, 1)[0]
    return choices[0].value if choices else None


def _values(advisor: Advisor, probes: list[Code], must_prove: bool) -> dict[Code, Value | None]:
    with suppress(StoppedError):
        values = advisor.values(probes, must_prove) or [_by_parts(advisor, p) for p in probes]
        return dict(zip(probes, values, strict=True))
    return dict.fromkeys(probes)


def _as_good(notebook: Notebook, probe: Code, found: Grade) -> Graded:
    """A string that may be no word at all, or a repeated row, is never called the best."""
    best = probe if notebook.may_advise(probe) else found.best_probe
    return Graded(Grade(best, found.basis, 0, None if found.win_chance_lost is None else 0), 1)


def _without_values(advisor: Advisor, best: Code, probe: Code) -> Graded:
    """The bits that the probe misses must be made up at the rate of the best."""
    notebook, is_last = advisor.notebook, advisor.notebook.probes_left == 1
    own, most = (
        # On the last probe, bits are of no use any more.
        _weight(notebook, code)
        if is_last
        else Parts.of(notebook.rules, code, advisor.pool).entropy_bits
        for code in (probe, best)
    )
    share = own / most if most else float(notebook.fits(probe) or not notebook.fits(best))
    found = Grade(best, Basis.ESTIMATE, 0 if is_last else 1 - share)
    return _as_good(notebook, probe, found) if share >= 1 else Graded(found, share)


def _weight(notebook: Notebook, code: Code) -> float:
    """Return the code's weight as a candidate, which is 0 if it is none."""
    if not notebook.has_candidate(code):
        return 0
    weights = notebook.rules.weights_of(np.array([code], np.uint8))
    return 1 if weights is None else float(weights[0])


def _by_parts(advisor: Advisor, probe: Code) -> Value | None:
    """Give the value of playing the probe, and then the advice for whichever part is left."""
    pool = advisor.pool
    if not pool.is_complete or len(pool) > MAX_SECRETS or advisor.stop.is_set:
        return None
    parts = members_by_part(advisor.notebook.rules, probe, pool)
    searches = sum(len(members) > 1 for members in parts)
    if searches > _MOST_PARTS or searches * advisor.listed_probes > _MOST_LISTED:
        return None
    values = []
    for members in parts:
        if (value := _after(advisor, probe, pool.subset(members))) is None or advisor.stop.is_set:
            return None
        values.append(value)
    mean = Value.mean(values, [int(pool.exact_weights[members].sum()) for members in parts])
    if advisor.is_estimating:
        return Value(Basis.ESTIMATE, 1 + mean.probes, win_chance=mean.win_chance)
    return replace(mean, probes=1 + mean.probes)


def _after(advisor: Advisor, probe: Code, part: CandidatePool) -> Value | None:
    """Give the value of the probes that follow this one, if it leaves the part."""
    notebook = advisor.notebook.after(probe, part.code(0))
    is_over = notebook.is_won or notebook.probes_left == 0
    if is_over or (len(part) == 1 and notebook.rules.are_playable(part.codes)[0]):
        is_lost = is_over and not notebook.is_won
        in_place = notebook.best_in_place if is_lost else notebook.rules.length
        ending = np.array([(0, not is_over, in_place)] * len(part), ENDING)
        return value_of(ending, notebook, part, Basis.OPTIMAL)
    if advisor.is_guessing and notebook.probes_left == 1 and part.weights is not None:
        chance = Fraction(part.weights.max() / part.weights.sum())
        return Value(Basis.ESTIMATE, Fraction(1), win_chance=chance)
    budget = advisor.budget.times(_BUDGETS * len(part) / len(advisor.pool))
    onward = replace(advisor, notebook=notebook, pool=part, budget=budget)
    choices = onward.choose(Strategy.BEST_SCORE, 1)[0]
    return choices[0].value if choices else None
