"""Answers how well a game was played. Each row is judged by what was known before it."""

from dataclasses import replace

import numpy as np

from nextprobe_solver.advice.budget import MAX_SECRETS, Budget
from nextprobe_solver.advice.climbing import can_climb
from nextprobe_solver.advice.partition import measure
from nextprobe_solver.advice.position import Board, Position
from nextprobe_solver.base.codes import Array, Codes, pack_codes
from nextprobe_solver.model.answers import Count, Effort, NotebookState
from nextprobe_solver.model.clues import feedback_clues, fitting, outcome_clue, row_clues
from nextprobe_solver.model.grades import Review, RowReview
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.questions.context import Context
from nextprobe_solver.questions.grades import grade_allowed
from nextprobe_solver.questions.luck import expected_probes, luck_of
from nextprobe_solver.questions.params import Params
from nextprobe_solver.questions.survey import Survey


def review_notebook(context: Context, notebook: Notebook, effort: Effort) -> Review:
    """Review every row, with figures for as many as the budget and the stop allow."""
    stop = context.stop
    params = context.params.review
    status = Survey(context, notebook).status
    reviews = _rulings(notebook)
    share = (1 if effort is Effort.PROVE else params.rows_in_full) / max(len(notebook.rows), 1)
    before = Survey(context, notebook.first(0), explains=False)
    opening = None
    weight = 0.0
    for index, review in enumerate(reviews):
        position = before.position
        weight += _weight(position, context.params)
        is_undecided = {board.state for board in position.boards} == {NotebookState.UNDECIDED}
        if is_undecided or weight > params.max_heavy_rows or stop.is_set:
            warning = f"{stop.cause}, so there are no figures from row {index + 1} on."
            status = replace(status, warnings=(*status.warnings, warning))
            break
        if before.count == Count(0) and not any(board.count.value for board in position.boards):
            reviews[index:] = [_with_counts(each, before, before) for each in reviews[index:]]
            break
        after = Survey(context, notebook.first(index + 1), explains=False)
        reviews[index] = _with_figures(review, before, after, effort, share)
        if not index:
            opening = expected_probes(before, _budget(before, effort, share))
        before = after
    return Review(replace(status, cut_short=stop.is_set), tuple(reviews), opening)


def _rulings(notebook: Notebook) -> list[RowReview]:
    """Say of each row whether its probe was legal, and whether it could have won a board."""
    were_candidates = np.zeros(len(notebook.rows), np.bool_)
    played = notebook.rules.secret_space.as_array([row.probe for row in notebook.rows])
    probes = pack_codes(played)
    # The boards share their rules and constraints, which may be slow to test.
    first = notebook.each_board[0]
    allowed = fitting(first.constraints, probes)
    allowed = allowed[first.rules.secret_space.allows(probes[allowed])]
    for board in notebook.each_board:
        left = allowed.copy()
        if board.possible_secrets:
            left = board.possible_secrets.select(probes, left)
        were = _were_candidates(board, probes, left)
        were_candidates[: len(board.rows)] |= np.array(were, np.bool_)
    return [
        RowReview(was_candidate, legal=legal, problem=problem)
        for was_candidate, (legal, problem) in zip(
            were_candidates.tolist(), notebook.row_legalities(), strict=True
        )
    ]


def _were_candidates(board: Notebook, probes: Codes, left: Array) -> list[bool]:
    """Say of each row's probe whether it fitted the rows before it. Only those in `left` may."""
    rules = board.rules
    spare_rows = np.full(len(probes), rules.most_wrong_rows)
    were = []
    for index, row in enumerate(board.rows):
        were.append(bool((left == index).any()))
        if not len(left):
            continue
        if rules.most_wrong_rows:
            spare_rows[left] -= 1
            spare_rows[feedback_clues(rules, [row])[0].select(probes, left.copy())] += 1
            left = outcome_clue(row).select(probes, left[spare_rows[left] >= 0])
        else:
            left = row_clues(rules, [row])[0].select(probes, left)
    return were


def _with_figures(
    review: RowReview, before: Survey, after: Survey, effort: Effort, share: float
) -> RowReview:
    """Add the counts, bits, grade and luck of the row that leads from one survey to the next."""
    probe = after.notebook.rows[-1].probe
    budget = _budget(before, effort, share)
    found = grade_allowed(before, [] if review.legal is False else [probe], budget)
    best, graded = found or (None, {})
    grade = graded[probe].grade if probe in graded else None
    luck = None
    if grade:
        expected_after = expected_probes(after, _budget(after, effort, share))
        luck = luck_of(expected_probes(before, budget), grade.regret, expected_after)
    bits_gained = None
    if before.log_mass is not None and after.log_mass is not None:
        bits_gained = max(before.log_mass - after.log_mass, 0)
    if probe in graded:
        bits_expected = graded[probe].bits_expected
    else:
        bits_expected = measure(before.position, probe, before.context.stop).bits
    return replace(
        _with_counts(review, before, after),
        bits_expected=bits_expected,
        bits_gained=bits_gained,
        grade=grade,
        best_probe=grade.best_probe if grade else best,
        luck=luck,
    )


def _with_counts(review: RowReview, before: Survey, after: Survey) -> RowReview:
    return replace(
        review,
        candidates_before=before.count,
        candidates_after=after.count,
        plausible_before=before.plausible_count,
        plausible_after=after.plausible_count,
    )


def _budget(survey: Survey, effort: Effort, share: float) -> Budget:
    return survey.context.budget_for(survey.notebook, effort).times(share)


def _weight(position: Position, params: Params) -> float:
    """Weigh the work on a row that no budget shares out. An ordinary heavy row weighs 1."""
    if not position.boards:
        return 0
    is_rolled_out = not position.is_single or position.shared.rules.lies is not None
    return max(float(is_rolled_out), *(_board_weight(board, params) for board in position.boards))


def _board_weight(board: Board, params: Params) -> float:
    """Weigh the sampling of a board's candidates, or the passes over many codes."""
    rules = board.notebook.rules
    is_crowded = len(board.pool) > params.review.few_candidates
    if not is_crowded and rules.secret_space.size <= MAX_SECRETS:
        return 0
    is_listed = params.engines.fits_the_table(rules.secret_space) or board.is_listed
    symbols = 0 if is_listed else rules.length * rules.alphabet_size
    passes = params.review.unclimbed_factor if is_crowded and not can_climb(rules) else 1
    return max(symbols / params.review.heavy_row_symbols, passes)
