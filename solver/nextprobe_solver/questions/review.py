"""How well was a game played? Each row is judged by what was known when its probe was played."""

import math
from dataclasses import replace

import numpy as np

from nextprobe_solver.advice.budget import MAX_SECRETS, budget_for
from nextprobe_solver.advice.hill_climb import can_climb
from nextprobe_solver.advice.suggestions import expected_bits
from nextprobe_solver.base.codes import pack_codes
from nextprobe_solver.model.answers import Effort, NotebookState, Review, RowReview
from nextprobe_solver.model.clues import fitting, row_clues
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.questions.advice import Grading, grade_at
from nextprobe_solver.questions.context import Context
from nextprobe_solver.questions.status import assess

_ROWS_IN_FULL = 12
"""More rows share the budget of this many. Proofs share the budget of one."""

_LOAD, _FEW_CANDIDATES = 256, 2_048
"""A row with many candidates counts as a sampling of so many positions times symbols."""

_MOST_LOAD = 48 * _LOAD


def review_notebook(context: Context, notebook: Notebook, effort: Effort) -> Review:
    status, load, stop = assess(context, notebook)[1], 0, context.stop
    reviews = []
    for index, was_candidate in enumerate(_were_candidates(notebook)):
        legal, problem = notebook.first(index).legality(notebook.rows[index].probe)
        reviews.append(RowReview(was_candidate, legal=legal, problem=problem))
    for index, review in enumerate(reviews):
        pool, earlier = assess(context, notebook.first(index))
        load += _load_of(notebook.rules, pool)
        if earlier.state is NotebookState.UNDECIDED or load > _MOST_LOAD or stop.is_set:
            warning = f"{stop.cause}, so there are no figures from row {index + 1} on."
            status = replace(status, warnings=(*status.warnings, warning))
            break
        if not len(pool):
            none = pool.count(notebook)
            for later, each in enumerate(reviews[index:], index):
                reviews[later] = replace(each, candidates_before=none, candidates_after=none)
            break
        reviews[index] = _with_figures(context, notebook, index, pool, review, effort)
    return Review(replace(status, cut_short=stop.is_set), tuple(reviews))


def _with_figures(
    context: Context,
    notebook: Notebook,
    index: int,
    pool: CandidatePool,
    review: RowReview,
    effort: Effort,
) -> RowReview:
    before, after = notebook.first(index), notebook.first(index + 1)
    probe, left = notebook.rows[index].probe, assess(context, after)[0]
    mass_before, mass_after = log_mass(before, pool), log_mass(after, left)
    gained = None if mass_before is None or mass_after is None else mass_before - mass_after
    share = share_of_a_row(notebook, effort)
    budget = budget_for(before, effort, context.limits).times(share)
    found = grade_at(context, before, [probe] * (review.legal is not False), budget)
    return replace(
        with_grade(review, found),
        candidates_before=pool.count(before),
        candidates_after=left.count(after),
        bits_expected=expected_bits(notebook.rules, probe, pool),
        bits_gained=gained and max(gained, 0),
    )


def with_grade(review: RowReview, found: Grading | None) -> RowReview:
    if found is None:
        return review
    grade = found.graded[0].grade if found.graded else None
    return replace(review, grade=grade, best_probe=grade.best_probe if grade else found.best)


def share_of_a_row(notebook: Notebook, effort: Effort) -> float:
    return (1 if effort is Effort.PROVE else _ROWS_IN_FULL) / max(len(notebook.rows), 1)


def _load_of(rules: Rules, pool: CandidatePool) -> int:
    """Weigh the work on a row that no budget shares out: sampling, or passes over many codes."""
    is_crowd = len(pool) > _FEW_CANDIDATES
    if not is_crowd and rules.secret_space.size <= MAX_SECRETS:
        return 0
    sampling = 0 if pool.is_complete else rules.length * rules.alphabet_size
    return max(sampling, 4 * _LOAD if is_crowd and not can_climb(rules) else _LOAD)


def _were_candidates(notebook: Notebook) -> list[bool]:
    if notebook.rules.lies:
        return [notebook.first(i).has_candidate(row.probe) for i, row in enumerate(notebook.rows)]
    played = np.array([row.probe for row in notebook.rows], np.uint8)
    probes = pack_codes(played.reshape(-1, notebook.rules.length))
    left = fitting(notebook.constraints, probes)
    left, were = left[notebook.rules.secret_space.allows(probes[left])], []
    for index, clue in enumerate(row_clues(notebook.rules, notebook.rows)):
        were.append(bool((left == index).any()))
        left = clue.select(probes, left)
    return were


def log_mass(notebook: Notebook, pool: CandidatePool) -> float | None:
    """Give the candidates' total weight in bits, unless it is 0 or only a lower bound is known."""
    if not len(pool) or not (pool.is_complete or pool.estimated_total):
        return None
    if pool.weights is None:
        return math.log2(pool.count(notebook).value)
    return float(np.logaddexp2.reduce(np.log2(pool.weights)))
