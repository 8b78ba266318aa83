"""How much worse than the best a probe is."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from nextprobe_solver.advice.advisor import Advisor
from nextprobe_solver.advice.choice import Choice, Value, merit, weakest
from nextprobe_solver.advice.parts import Parts
from nextprobe_solver.advice.weights import exact_weights
from nextprobe_solver.aim import Aim
from nextprobe_solver.answers import Basis, Grade, Strategy
from nextprobe_solver.game.codes import are_playable, places_in
from nextprobe_solver.game.feedback import compute_feedback
from nextprobe_solver.game.legality import fits, is_secret, may_advise
from nextprobe_solver.game.notebook import Notebook, Row
from nextprobe_solver.game.rules import Code
from nextprobe_solver.table.capacity import MAX_SECRETS
from nextprobe_solver.table.packing import pack_codes
from nextprobe_solver.table.space import feedbacks_to

_MOST_PARTS, _MOST_LISTED = 250, 1 << 24
"""A probe is graded by its entropy if more of its parts need a search, or if those searches would
look through more probes in all."""

_BUDGETS = 6
"""How many times the advisor's budget the parts of one probe share."""


def grade(advisor: Advisor, best: Choice, probe: Code) -> Grade:
    """`best` is the choice of STRATEGY_BEST_SCORE for the advisor's notebook."""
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
        found = _by_values(best.probe, aimed, played)
        is_as_good = merit(played) >= merit(aimed)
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
    return flawless if may_advise(notebook, probe) else replace(flawless, best_probe=best.probe)


def _by_values(best: Code, aimed: Value, played: Value) -> Grade:
    lost = None
    if aimed.win_chance is not None and played.win_chance is not None:
        lost = float(aimed.win_chance - played.win_chance)
    regret = float(played.probes - aimed.probes)
    return Grade(best, weakest([aimed.basis, played.basis]), regret, lost)


def _by_entropy(advisor: Advisor, best: Code, probe: Code) -> Grade:
    """The bits that the probe misses must be made up at the rate of the best."""
    rules, aim, packed = advisor.notebook.rules, advisor.aim, pack_codes(advisor.aim.codes)
    bits, most = (Parts.of(rules, code, packed, aim.weights).entropy_bits for code in (probe, best))
    regret = 1 - bits / most if most else 1
    return Grade(best, Basis.ESTIMATE, regret)


def _weight(notebook: Notebook, code: Code) -> float:
    """Return the code's weight as a candidate, which is 0 if it is none."""
    rules, words = notebook.rules, notebook.rules.words
    if not (is_secret(rules, code) and fits(rules, notebook.rows, code)):
        return 0
    if words is None or words.weights is None:
        return 1
    return float(words.weights[places_in(words.secrets, np.array([code], np.uint8))[0]])


def _value(advisor: Advisor, probe: Code) -> Value | None:
    """Of playing the probe, and then the advice for whichever part is left."""
    aim = advisor.aim
    if not aim.is_complete or len(aim.codes) > MAX_SECRETS or advisor.stop.is_set:
        return None
    feedbacks = feedbacks_to(advisor.notebook.rules, probe, pack_codes(aim.codes))
    sizes = np.unique(feedbacks, return_counts=True)[1]
    searches = (sizes > 1).sum()
    if searches > _MOST_PARTS or searches * advisor.listed_probes > _MOST_LISTED:
        return None
    weights = exact_weights(aim.weights, len(aim.codes))
    values, masses = [], []
    for members in np.split(np.argsort(feedbacks, kind="stable"), np.cumsum(sizes)[:-1]):
        part = Aim(aim.codes[members], None if aim.weights is None else aim.weights[members])
        if (value := _after(advisor, probe, part)) is None or advisor.stop.is_set:
            return None
        values.append(value)
        masses.append(int(weights[members].sum()))
    mean = Value.mean(values, masses)
    if advisor.is_guessing:
        return Value(Basis.ESTIMATE, 1 + mean.probes, win_chance=mean.win_chance)
    return replace(mean, probes=1 + mean.probes)


def _after(advisor: Advisor, probe: Code, part: Aim) -> Value | None:
    """The probes that follow this one, if it leaves the part."""
    secret, before = tuple(part.codes[0].tolist()), advisor.notebook
    row = Row(probe, compute_feedback(before.rules.feedback_kind, secret, probe))
    notebook = replace(before, rows=(*before.rows, row))
    if row.wins or notebook.probes_left == 0:
        return _ending(notebook, 0, is_won=row.wins)
    if len(part.codes) == 1 and are_playable(notebook.rules, part.codes)[0]:
        return _ending(notebook, 1, is_won=True)
    if advisor.is_guessing and notebook.probes_left == 1 and part.weights is not None:
        chance = Fraction(part.weights.max() / part.weights.sum())
        return Value(Basis.ESTIMATE, Fraction(1), win_chance=chance)
    budget = advisor.budget.times(_BUDGETS * len(part.codes) / len(advisor.aim.codes))
    onward = replace(advisor, notebook=notebook, aim=part, budget=budget)
    choices = onward.choose(Strategy.BEST_SCORE, 1)[0]
    return choices[0].value if choices else None


def _ending(notebook: Notebook, probes: int, *, is_won: bool) -> Value:
    scoring, left, score = notebook.rules.scoring, notebook.probes_left, None
    if scoring and left is not None and is_won:
        score = Fraction(
            scoring.last_probe_points + scoring.points_per_spare_probe * (left - probes)
        )
    elif scoring and left is not None:
        score = Fraction(scoring.loss_points_per_in_place * notebook.best_in_place)
    return Value(Basis.OPTIMAL, Fraction(probes), score, Fraction(is_won))
