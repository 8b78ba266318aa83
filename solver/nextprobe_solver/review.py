"""A game's rows, each judged by what was known when its probe was played."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from nextprobe_solver.advice.budget import Budget, budget_for
from nextprobe_solver.advice.parts import Parts
from nextprobe_solver.answers import Effort, Grade, NotebookState, Review, RowReview, Status
from nextprobe_solver.candidates import Candidates
from nextprobe_solver.game.legality import fits, is_secret
from nextprobe_solver.game.limits import Limits
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Code
from nextprobe_solver.stop import Stop
from nextprobe_solver.table.packing import pack_codes

_ROWS_IN_FULL = 12
"""More rows share the budget of this many. Proofs share the budget of one."""
_MOST_SAMPLED_ROWS = 48


@dataclass(frozen=True)
class Reviewer:
    survey: Callable[[Notebook], tuple[Candidates, Status]]
    grade: Callable[[Notebook, Code, Budget, Budget], Grade | None]
    """It takes the budgets of the position before the probe, and of one after it."""
    effort: Effort
    limits: Limits
    stop: Stop

    def review(self, notebook: Notebook) -> Review:
        status, sampled = self.survey(notebook)[1], 0
        reviews = [RowReview(_was_candidate(notebook, i)) for i in range(len(notebook.rows))]
        for index, review in enumerate(reviews):
            found, earlier = self.survey(_first(notebook, index))
            sampled += not found.is_complete
            is_lost = earlier.state is NotebookState.UNDECIDED or sampled > _MOST_SAMPLED_ROWS
            if is_lost or self.stop.is_set:
                warning = f"The budget ran out, so there are no figures from row {index + 1} on."
                status = replace(status, warnings=(*status.warnings, warning))
                break
            if not len(found.codes):
                none = found.count(notebook)
                reviews[index:] = [RowReview(False, none, none)] * (len(reviews) - index)
                break
            reviews[index] = self._review_row(notebook, index, found, review.was_candidate)
        return Review(replace(status, cut_short=self.stop.is_set), tuple(reviews))

    def _review_row(
        self, notebook: Notebook, index: int, found: Candidates, was_candidate: bool
    ) -> RowReview:
        before, after = _first(notebook, index), _first(notebook, index + 1)
        probe, left = notebook.rows[index].probe, self.survey(after)[0]
        parts = Parts.of(notebook.rules, probe, pack_codes(found.codes), found.weights)
        mass_before, mass_after = _log_mass(before, found), _log_mass(after, left)
        gained = None if mass_before is None or mass_after is None else mass_before - mass_after
        share = (1 if self.effort is Effort.PROVE else _ROWS_IN_FULL) / len(notebook.rows)
        now, onward = (budget_for(each, self.effort, self.limits) for each in (before, after))
        return RowReview(
            was_candidate,
            found.count(before),
            left.count(after),
            parts.entropy_bits,
            gained and max(gained, 0),
            self.grade(before, probe, now.times(share), onward.times(share)),
        )


def _first(notebook: Notebook, count: int) -> Notebook:
    return replace(notebook, rows=notebook.rows[:count])


def _was_candidate(notebook: Notebook, index: int) -> bool:
    probe = notebook.rows[index].probe
    return is_secret(notebook.rules, probe) and fits(notebook.rules, notebook.rows[:index], probe)


def _log_mass(notebook: Notebook, found: Candidates) -> float | None:
    """In bits, of the candidates' weights. None where there is none, or only a lower bound."""
    if not len(found.codes) or not (found.is_complete or found.estimate):
        return None
    if found.weights is None:
        return math.log2(found.count(notebook).value)
    return float(np.logaddexp2.reduce(np.log2(found.weights)))
