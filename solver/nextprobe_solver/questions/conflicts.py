"""Finds a minimal set of clues that cannot hold together, and what a row could be instead."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from nextprobe_solver.base.phrases import Phrase, joined, phrased, setting
from nextprobe_solver.engines.protocol import CandidateEngine, Feedbacks, Trial
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.model.answers import Repair
from nextprobe_solver.model.clues import AllBut, Row, feedback_clues, outcome_clue
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.rules import Lies, ProbeRule
from nextprobe_solver.questions import wording
from nextprobe_solver.questions.context import Context


class Conflict(NamedTuple):
    """The indices of clues that cannot hold together. Some may not be needed."""

    clues: Sequence[int]
    is_minimal: bool


def conflict_message(context: Context, notebook: Notebook) -> str:
    """Say which rows of a contradictory notebook conflict, and what the last of them could be."""
    rules = notebook.rules
    budget = context.params.check.message_budget
    conflict = find_conflict(notebook, context.engine(rules.binding, budget=budget))
    message = wording.conflict(notebook, conflict.clues)
    rows = [index for index in conflict.clues if index < len(notebook.rows)]
    if rows and len(conflict.clues) > 1 and conflict.is_minimal:
        engine = context.engine(rules, budget=budget)
        feedbacks = repairs_of(notebook, rows[-1], engine, wording.MOST_FEEDBACKS + 1)
        if feedbacks.found:
            message += f" {wording.could_be(notebook, rows[-1], feedbacks)}"
    return joined(" ", [message, *offer_to_go_on(context, notebook)])


def offer_to_go_on(
    context: Context, notebook: Notebook, would_fit: bool | None = None
) -> list[str]:
    """Offer to allow one more wrong row, if the rules can take that and a secret would then fit.

    That is searched for, unless the caller knows it.
    """
    allowed = notebook.rules.most_wrong_rows + 1
    rules = replace(notebook.rules, lies=Lies(allowed))
    if rules.probe_rule is not ProbeRule.ANY or not notebook.rows or notebook.rules.false_marks:
        return []
    if would_fit is None:
        doubted = replace(notebook, game=replace(notebook.game, rules=rules))
        engine = context.engine(rules, budget=context.params.check.message_budget)
        would_fit = bool(engine.some(doubted.clues, 1).codes)
    if not would_fit:
        return []
    wrong = "one wrong row" if allowed == 1 else f"{allowed} wrong rows"
    offer = (
        Phrase(f"To go on with {wrong} allowed, "),
        setting("lies.max_wrong_rows", allowed),
        Phrase("."),
    )
    return [phrased(*(phrase._replace(is_offer=True) for phrase in offer))]


def would_fit_with_a_wrong_row(
    notebook: Notebook, repairs: Sequence[Repair], is_complete: bool
) -> bool | None:
    """Say from the repairs whether a secret would fit with one wrong row, if they tell that.

    A wrong row still says truly whether it won, so a repair that wins does not count.
    """
    if notebook.rules.lies or any(row.wins for row in notebook.rows):
        return None
    for repair in repairs:
        probe = notebook.rows[repair.row - 1].probe
        if not all(Row(probe, feedback).wins for feedback in repair.feedbacks):
            return True
    return False if is_complete and not repairs else None


def find_conflict(notebook: Notebook, engine: CandidateEngine) -> Conflict:
    """Find a minimal set of clues that cannot hold together.

    The clues must be known to conflict under the binding rules, which are the engine's.

    Each clue is left out in turn, from the last. If the rest still conflict, it goes, and so do all
    the others that the engine's proof did not use.
    """
    count = notebook.clue_count

    def trial(indices: Sequence[int]) -> Trial:
        holds, core = engine.trial(notebook.only(indices).clues)
        # A clue past the rows and side clues is one that holds the feedback of all the rows.
        is_known = all(each < len(indices) for each in core)
        return Trial(holds, [indices[each] for each in core] if is_known else indices)

    if notebook.rules.binding.secret_space.size == 0 or (
        notebook.rules.secret_constraints and trial([]).holds is False
    ):
        return Conflict((), is_minimal=True)
    conflict: Sequence[int] = range(count)
    if not notebook.most_wrong:
        for index, row in enumerate(() if notebook.rules.false_marks else notebook.rows):
            if wording.why_impossible(notebook.rules, row):
                return Conflict((index,), is_minimal=True)
        conflict = sorted({clue: i for i, clue in reversed([*enumerate(notebook.clues)])}.values())
    conflict = trial(conflict).core or conflict
    for left_out in conflict[::-1]:
        if left_out in conflict and len(conflict) > 1:
            holds, core = trial([index for index in conflict if index != left_out])
            if holds is None:
                return Conflict(conflict, is_minimal=False)
            conflict = conflict if holds else core
    return Conflict(conflict, is_minimal=True)


def repairs_of(notebook: Notebook, row: int, engine: CandidateEngine, most: int) -> Feedbacks:
    """Find the feedbacks that, in place of this row's, would leave a candidate where none is."""
    others = notebook.with_rows(notebook.rows[:row] + notebook.rows[row + 1 :])
    true = engine.feedbacks(others.clues, notebook.rows[row].probe, most)
    if notebook.most_wrong:
        return _with_wrong_feedbacks(true, others, notebook.rows[row], engine, most)
    if not (liar := notebook.rules.liar):
        return true
    probe = notebook.rows[row].probe
    shown = set[Feedback]()
    for feedback in true.found:
        if Row(probe, feedback).wins:
            shown.add(replace(feedback, won=True))
            continue
        for lie in liar.lies_about(probe, feedback):
            shown.add(lie)
            if len(shown) > most:
                return Feedbacks(tuple(sorted(shown, key=str)[:most]), is_complete=False)
    return Feedbacks(tuple(sorted(shown, key=str)), true.is_complete)


def _with_wrong_feedbacks(
    true: Feedbacks, others: Notebook, row: Row, engine: CandidateEngine, most: int
) -> Feedbacks:
    """Add, after a row's true repairs, those that make it one of the wrong rows allowed.

    Such a row tells only whether it won. The notebook has no candidate as it stands, so the repair
    must say the opposite, and then the rest of its feedback can be anything.
    """
    rules = others.rules
    rule = rules.feedback_rule

    def as_entered(feedback: Feedback, won: bool) -> Feedback:
        return rule.settle(row.probe, replace(feedback, won=won), is_last=False, may_lie=True)

    found = [as_entered(each, Row(row.probe, each).wins) for each in true.found]
    opposite = Row(row.probe, Feedback(won=not row.wins))
    clues = [*map(outcome_clue, [opposite, *others.rows]), *others.side_clues]
    spare = rules.most_wrong_rows - 1
    if spare < len(others.rows):
        clues.append(AllBut(tuple(feedback_clues(rules, others.rows)), spare))
    may_be_wrong = engine.trial(clues).holds
    if may_be_wrong:
        anything = islice(rule.every_feedback(rules.length), most + 1)
        found += [as_entered(each, opposite.wins) for each in anything]
    found = list(dict.fromkeys(found))
    is_complete = true.is_complete and may_be_wrong is not None and len(found) <= most
    return Feedbacks(tuple(found[:most]), is_complete)
