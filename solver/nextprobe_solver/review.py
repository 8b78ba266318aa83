"""A game's rows, each judged by what was known when its probe was played."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from nextprobe_solver.advice.budget import Budget, budget_for
from nextprobe_solver.advice.parts import Parts
from nextprobe_solver.advice.telling import can_climb
from nextprobe_solver.answers import Effort, Grade, NotebookState, Review, RowReview, Status
from nextprobe_solver.candidates import Candidates
from nextprobe_solver.game.feedback import pack_feedback
from nextprobe_solver.game.legality import is_secret, legality
from nextprobe_solver.game.limits import Limits
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Code, Rules
from nextprobe_solver.stop import Stop
from nextprobe_solver.table.capacity import MAX_SECRETS
from nextprobe_solver.table.packing import pack_codes
from nextprobe_solver.table.space import feedbacks_to

_ROWS_IN_FULL = 12
"""More rows share the budget of this many. Proofs share the budget of one."""
_LOAD, _FEW_CANDIDATES = 256, 2_048
"""A heavy row counts as a walk on a board with so many positions times symbols."""
_MOST_LOAD = 48 * _LOAD


@dataclass(frozen=True)
class Reviewer:
    survey: Callable[[Notebook], tuple[Candidates, Status]]
    grade: Callable[[Notebook, Code | None, Budget, Budget], Grade | None]
    """It takes the budgets of the position before the probe, and of one after it."""
    effort: Effort
    limits: Limits
    stop: Stop

    def review(self, notebook: Notebook) -> Review:
        status, load = self.survey(notebook)[1], 0
        judged = (legality(_first(notebook, i), row.probe) for i, row in enumerate(notebook.rows))
        reviews = [
            RowReview(was_candidate, legal=legal, problem=problem)
            for was_candidate, (legal, problem) in zip(
                _were_candidates(notebook), judged, strict=True
            )
        ]
        for index, review in enumerate(reviews):
            found, earlier = self.survey(_first(notebook, index))
            load += _load_of(notebook.rules, found)
            is_lost = earlier.state is NotebookState.UNDECIDED or load > _MOST_LOAD
            if is_lost or self.stop.is_set:
                warning = f"{self.stop.cause}, so there are no figures from row {index + 1} on."
                status = replace(status, warnings=(*status.warnings, warning))
                break
            if not len(found.codes):
                none = found.count(notebook)
                reviews[index:] = [
                    replace(
                        each, was_candidate=False, candidates_before=none, candidates_after=none
                    )
                    for each in reviews[index:]
                ]
                break
            reviews[index] = self._review_row(notebook, index, found, review)
        return Review(replace(status, cut_short=self.stop.is_set), tuple(reviews))

    def _review_row(
        self, notebook: Notebook, index: int, found: Candidates, review: RowReview
    ) -> RowReview:
        before, after = _first(notebook, index), _first(notebook, index + 1)
        probe, left = notebook.rows[index].probe, self.survey(after)[0]
        parts = Parts.of(notebook.rules, probe, pack_codes(found.thinned().codes), found.weights)
        mass_before, mass_after = _log_mass(before, found), _log_mass(after, left)
        gained = None if mass_before is None or mass_after is None else mass_before - mass_after
        share = (1 if self.effort is Effort.PROVE else _ROWS_IN_FULL) / len(notebook.rows)
        now, onward = (budget_for(each, self.effort, self.limits) for each in (before, after))
        graded = None if review.legal is False else probe
        grade = self.grade(before, graded, now.times(share), onward.times(share))
        return replace(
            review,
            candidates_before=found.count(before),
            candidates_after=left.count(after),
            bits_expected=None if parts.outgrow(found.estimate) else parts.entropy_bits,
            bits_gained=gained and max(gained, 0),
            grade=grade if graded else None,
            best_probe=grade.best_probe if grade else None,
        )


def _first(notebook: Notebook, count: int) -> Notebook:
    return replace(notebook, rows=notebook.rows[:count])


def _load_of(rules: Rules, found: Candidates) -> int:
    """The work on a row that no budget shares out: a walk, or passes over many codes."""
    is_crowd = len(found.codes) > _FEW_CANDIDATES
    if not is_crowd and rules.secret_count <= MAX_SECRETS:
        return 0
    walk = 0 if found.is_complete else rules.length * rules.alphabet_size
    return max(walk, 4 * _LOAD if is_crowd and not can_climb(rules) else _LOAD)


def _were_candidates(notebook: Notebook) -> list[bool]:
    rules, rows = notebook.rules, notebook.rows
    probes = pack_codes(np.array([row.probe for row in rows], np.uint8).reshape(-1, rules.length))
    fit = np.array([is_secret(rules, row.probe) for row in rows], bool)
    for after, (probe, feedback) in enumerate(rows, 1):
        fit[after:] &= feedbacks_to(rules, probe, probes[after:]) == pack_feedback(rules, feedback)
    return list(fit.tolist())


def _log_mass(notebook: Notebook, found: Candidates) -> float | None:
    """In bits, of the candidates' weights. None where there is none, or only a lower bound."""
    if not len(found.codes) or not (found.is_complete or found.estimate):
        return None
    if found.weights is None:
        return math.log2(found.count(notebook).value)
    return float(np.logaddexp2.reduce(np.log2(found.weights)))
