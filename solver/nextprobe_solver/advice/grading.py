"""Measures how much worse a probe is than the best one."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from nextprobe_solver.advice.advisor import Advisor
from nextprobe_solver.advice.budget import MAX_SECRETS
from nextprobe_solver.advice.choice import Choice, Value, score_key, value_of, weakest
from nextprobe_solver.advice.kernels.play_out import ENDING
from nextprobe_solver.advice.suggestions import Parts, members_by_part
from nextprobe_solver.base.codes import Code
from nextprobe_solver.model.answers import Basis, Grade, Strategy
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool

_MOST_PARTS, _MOST_LISTED = 250, 1 << 24
"""A probe is graded by its entropy if more of its parts need a search, or if those searches would
look through more probes in all."""

_BUDGETS = 6
"""The parts of one probe share this many times the advisor's budget."""


def grade(advisor: Advisor, best: Choice, probe: Code) -> Grade:
    """Grade a probe against `best`, the choice of STRATEGY_BEST_SCORE for the same notebook."""
    notebook, aimed = advisor.notebook, best.value
    if probe == best.probe:
        has_chance = aimed and aimed.win_chance is not None
        return Grade(probe, aimed.basis if aimed else Basis.ESTIMATE, 0, 0 if has_chance else None)
    if aimed and aimed.basis is Basis.ESTIMATE:
        aimed = _value(advisor, best.probe)  # Two estimates compare only if made the same way.
    played = aimed and _value(advisor, probe)
    if aimed and played:
        if aimed.win_chance is None or played.win_chance is None:
            aimed, played = (replace(each, win_chance=None) for each in (aimed, played))
        found = grade_by_values(best.probe, aimed, played)
        is_proven = found.basis is Basis.OPTIMAL
        # Without a proof, the last bits of a weight such as 0.1 must not decide.
        ours, theirs = (
            score_key(v) if is_proven else tuple(round(x, 12) for x in score_key(v))
            for v in (played, aimed)
        )
        is_as_good = ours >= theirs
    elif notebook.probes_left == 1:  # Bits are of no use any more.
        found = Grade(best.probe, Basis.ESTIMATE, 0)
        is_as_good = _weight(notebook, probe) >= _weight(notebook, best.probe) > 0
    else:
        found = _by_entropy(advisor, best.probe, probe)
        is_as_good = found.regret <= 0
    flawless = Grade(probe, found.basis, 0, None if found.win_chance_lost is None else 0)
    if not is_as_good:
        return found
    # A string that may be no word at all, or a repeated row, earns no more than the best word.
    return flawless if notebook.may_advise(probe) else replace(flawless, best_probe=best.probe)


def grade_by_values(best: Code, aimed: Value, played: Value) -> Grade:
    lost = None
    if aimed.win_chance is not None and played.win_chance is not None:
        lost = float(aimed.win_chance - played.win_chance)
    regret = float(played.probes - aimed.probes)
    return Grade(best, weakest([aimed.basis, played.basis]), regret, lost)


def _by_entropy(advisor: Advisor, best: Code, probe: Code) -> Grade:
    """The bits that the probe misses must be made up at the rate of the best."""
    rules = advisor.notebook.rules
    bits, most = (Parts.of(rules, code, advisor.pool).entropy_bits for code in (probe, best))
    regret = 1 - bits / most if most else 0
    return Grade(best, Basis.ESTIMATE, regret)


def _weight(notebook: Notebook, code: Code) -> float:
    """Return the code's weight as a candidate, which is 0 if it is none."""
    if not notebook.has_candidate(code):
        return 0
    weights = notebook.rules.weights_of(np.array([code], np.uint8))
    return 1 if weights is None else float(weights[0])


def _value(advisor: Advisor, probe: Code) -> Value | None:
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
