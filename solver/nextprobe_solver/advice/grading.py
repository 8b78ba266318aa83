"""How much worse than the best a probe is."""

from dataclasses import replace

import numpy as np

from nextprobe_solver.advice.advisor import Advisor
from nextprobe_solver.advice.choice import merit
from nextprobe_solver.advice.parts import Parts
from nextprobe_solver.aim import Aim
from nextprobe_solver.answers import Basis, Grade, Outlook, Strategy, Suggestion
from nextprobe_solver.game.feedback import compute_feedback
from nextprobe_solver.game.legality import fits, probe_objection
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


def grade(advisor: Advisor, best: Suggestion, probe: Code) -> Grade:
    """`best` is the suggestion of STRATEGY_BEST_SCORE for the advisor's notebook."""
    notebook, aimed = advisor.notebook, best.outlook
    if probe == best.probe:
        has_chance = aimed and aimed.win_chance is not None
        return Grade(probe, aimed.basis if aimed else Basis.ESTIMATE, 0, 0 if has_chance else None)
    if aimed and aimed.basis is Basis.ESTIMATE:
        aimed = _outlook(advisor, best.probe)  # Two estimates compare only if made the same way.
    played = aimed and _outlook(advisor, probe)
    if aimed and played:
        if aimed.win_chance is None or played.win_chance is None:
            aimed, played = (replace(each, win_chance=None) for each in (aimed, played))
        found = _by_outlooks(best.probe, aimed, played)
        is_as_good = merit(played) >= merit(aimed)
    else:
        found = _by_entropy(advisor, best.probe, probe)
        is_as_good = found.regret <= 0
        if notebook.probes_left == 1:  # Bits are of no use any more.
            found, is_as_good = replace(found, regret=0), fits(notebook.rules, notebook.rows, probe)
    is_repeat = any(row.probe == probe for row in notebook.rows)
    if not is_as_good or is_repeat or probe_objection(notebook.game, notebook.rows, probe):
        return found
    return Grade(probe, found.basis, 0, None if found.win_chance_lost is None else 0)


def _by_outlooks(best: Code, aimed: Outlook, played: Outlook) -> Grade:
    lost = None
    if aimed.win_chance is not None and played.win_chance is not None:
        lost = round(aimed.win_chance - played.win_chance, 12)
    regret = round(played.expected_probes - aimed.expected_probes, 12)
    return Grade(best, _weakest([aimed, played]), regret, lost)


def _by_entropy(advisor: Advisor, best: Code, probe: Code) -> Grade:
    """The bits that the probe misses must be made up at the rate of the best."""
    rules, aim, packed = advisor.notebook.rules, advisor.aim, pack_codes(advisor.aim.codes)
    bits, most = (Parts.of(rules, code, packed, aim.weights).entropy_bits for code in (probe, best))
    regret = 1 - bits / most if most else 1
    return Grade(best, Basis.ESTIMATE, regret)


def _outlook(advisor: Advisor, probe: Code) -> Outlook | None:
    """Of playing the probe, and then the advice for whichever part is left."""
    aim = advisor.aim
    if not aim.is_complete or len(aim.codes) > MAX_SECRETS or advisor.stop.is_set:
        return None
    feedbacks = feedbacks_to(advisor.notebook.rules, probe, pack_codes(aim.codes))
    sizes = np.unique(feedbacks, return_counts=True)[1]
    searches = (sizes > 1).sum()
    if searches > _MOST_PARTS or searches * advisor.listed_probes > _MOST_LISTED:
        return None
    weights = np.ones(len(feedbacks)) if aim.weights is None else aim.weights / aim.weights.max()
    outlooks, masses = [], []
    for members in np.split(np.argsort(feedbacks, kind="stable"), np.cumsum(sizes)[:-1]):
        part = Aim(aim.codes[members], None if aim.weights is None else aim.weights[members])
        if (outlook := _after(advisor, probe, part)) is None or advisor.stop.is_set:
            return None
        outlooks.append(outlook)
        masses.append(weights[members].sum())

    def mean(figure: str) -> float | None:
        values = [getattr(outlook, figure) for outlook in outlooks]
        return None if None in values else float(np.average(values, weights=masses))

    probes = 1 + (mean("expected_probes") or 0)
    if advisor.is_guessing:
        return Outlook(Basis.ESTIMATE, probes, win_chance=mean("win_chance"))
    return Outlook(_weakest(outlooks), probes, mean("expected_score"), mean("win_chance"))


def _after(advisor: Advisor, probe: Code, part: Aim) -> Outlook | None:
    """The probes that follow this one, if it leaves the part."""
    secret, before = tuple(part.codes[0].tolist()), advisor.notebook
    row = Row(probe, compute_feedback(before.rules.feedback_kind, secret, probe))
    notebook = replace(before, rows=(*before.rows, row))
    if row.wins or notebook.probes_left == 0:
        return _ending(notebook, 0, is_won=row.wins)
    if len(part.codes) == 1:
        return _ending(notebook, 1, is_won=True)
    if advisor.is_guessing and notebook.probes_left == 1 and part.weights is not None:
        return Outlook(Basis.ESTIMATE, 1, win_chance=part.weights.max() / part.weights.sum())
    budget = advisor.budget.times(_BUDGETS * len(part.codes) / len(advisor.aim.codes))
    onward = replace(advisor, notebook=notebook, aim=part, budget=budget)
    return onward.suggest(Strategy.BEST_SCORE, 1)[0][0].outlook


def _ending(notebook: Notebook, probes: int, *, is_won: bool) -> Outlook:
    scoring, left, score = notebook.rules.scoring, notebook.probes_left, None
    if scoring and left is not None and is_won:
        score = scoring.last_probe_points + scoring.points_per_spare_probe * (left - probes)
    elif scoring and left is not None:
        in_place = max(row.feedback.in_place for row in notebook.rows)
        score = scoring.loss_points_per_in_place * in_place
    return Outlook(Basis.OPTIMAL, probes, score, float(is_won))


def _weakest(outlooks: list[Outlook]) -> Basis:
    return max((outlook.basis for outlook in outlooks), key=list(Basis).index)
