"""What should be played next? Every probe that is suggested or called best leaves through here."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.advisor import Advisor
from nextprobe_solver.advice.budget import Budget
from nextprobe_solver.advice.choice import Choice
from nextprobe_solver.advice.grading import Graded, grade
from nextprobe_solver.advice.one_step import RULES
from nextprobe_solver.advice.problem import are_unplayed
from nextprobe_solver.advice.suggestions import describe
from nextprobe_solver.advice.unsearched import some_probes
from nextprobe_solver.base.codes import Code, as_code, in_order
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.feedback.rule import is_probe
from nextprobe_solver.model.answers import (
    Advice,
    Basis,
    Engine,
    NotebookState,
    Status,
    Strategy,
    Suggestion,
)
from nextprobe_solver.model.clues import LinearClue, probe_clues
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import ProbeRule
from nextprobe_solver.questions.context import Context
from nextprobe_solver.questions.status import assess, fitting_probes

log = logging.getLogger(__name__)


class Request(NamedTuple):
    strategy: Strategy
    budget: Budget
    limit: int = 1
    engine: Engine | None = None


class Grading(NamedTuple):
    best: Code
    graded: list[Graded]


def suggest_probe(
    context: Context, notebook: Notebook, request: Request
) -> tuple[Advice, Choice | None]:
    """Give the advice, and its first suggestion with the exact value that a grade needs."""
    compute, size = partial(_advise, context, notebook, request), 1_000 * (1 + request.limit)
    return context.cache.get(notebook, request, context.stop, compute, lambda _: size)


def grade_at(
    context: Context,
    notebook: Notebook,
    probes: Sequence[Code],
    budget: Budget,
    is_rewarded: bool = False,
) -> Grading | None:
    """Grade legal probes against the advice, if there is any that candidates bear out."""

    def compute() -> Grading | None:
        best = suggest_probe(context, notebook, Request(Strategy.BEST_SCORE, budget))[1]
        pool, status = assess(context, notebook)
        if best and (advisor := advisor_for(context, notebook, pool, status.state, budget)):
            return Grading(best.probe, grade(advisor, best, probes, is_rewarded))
        return None

    key, size = (*probes, budget, is_rewarded), 1_000 * (1 + len(probes))
    return context.cache.get(notebook, key, context.stop, compute, lambda _: size)


def advisor_for(
    context: Context, notebook: Notebook, pool: CandidatePool, state: NotebookState, budget: Budget
) -> Advisor | None:
    """Give an advisor, unless there is nothing for advice to optimise over."""
    if not (target := target_of(notebook, pool, state, context.stop)):
        return None
    book = context.books.book_for(notebook.rules)
    return Advisor(notebook, target, book, budget, context.threads, context.stop)


def _advise(context: Context, notebook: Notebook, request: Request) -> tuple[Advice, Choice | None]:
    pool, status = assess(context, notebook, request.engine)
    choices, suggestions, warnings = list[Choice](), list[Suggestion](), list[str]()
    cut_short = status.cut_short
    if advisor := advisor_for(context, notebook, pool, status.state, request.budget):
        recorded = context.books.opening(notebook, request.strategy, request.budget, request.limit)
        choices, warnings = recorded or advisor.choose(request.strategy, request.limit)
        described = describe(notebook, advisor.pool, choices, request.strategy, context.stop)
        suggestions = legal_only(notebook, described)
        cut_short = context.stop.is_set
    best = next(
        (each for each in choices if suggestions and each.probe == suggestions[0].probe), None
    )
    if best and request.strategy in RULES and notebook.probes_left == 1:
        if not notebook.fits(best.probe) and notebook.rules.are_playable(pool.codes).any():
            warnings.append("This is the last probe, and the rule prefers one that cannot win.")
    elif not best and needs_a_probe(notebook, status.state, context.stop):
        suggestions = legal_only(notebook, _any_suggestion(notebook, pool, context.stop))
        if not suggestions:
            warnings.append("No probe was found that the rules allow and no row has played.")
    status = Status(status.state, status.message, (*status.warnings, *warnings), cut_short)
    is_proven = bool(best and best.value and best.value.basis is Basis.OPTIMAL)
    return Advice(status, tuple(suggestions), pool.count(notebook), is_proven, pool.engine), best


def target_of(
    notebook: Notebook, pool: CandidatePool, state: NotebookState, stop: Stop
) -> CandidatePool | None:
    """Give the secrets that advice optimises over: the candidates, a sample, or stand-ins."""
    rules = notebook.rules
    if state is NotebookState.OPEN and rules.has_unplayable_secrets and not pool.is_complete:
        # A sample of all the candidates may hold none that can be won.
        playable = choose_engine(rules.with_playable_secrets, stop).candidates(notebook.clues)
        codes = in_order(np.concatenate([pool.codes, playable.codes]))
        return CandidatePool(codes, rules.weights_of(codes), is_complete=False)
    if state is NotebookState.OPEN:
        if pool.estimated_total:
            pool = replace(pool, estimated_total=pool.count(notebook).value)
        return pool.thinned()
    if state is NotebookState.NOT_IN_WORD_LIST:
        return CandidatePool(fitting_probes(notebook, stop), are_candidates=False)
    is_free = rules.probe_rule is ProbeRule.ANY and notebook.probes_left != 0 and not stop.is_set
    if state is NotebookState.UNDECIDED and pool.nearest is not None and is_free:
        nearest = pool.nearest[
            are_unplayed(notebook, pool.nearest) & rules.probe_space.allows(pool.nearest)
        ]
        return CandidatePool(nearest, is_complete=False, are_candidates=False)
    return None


def legal_only(notebook: Notebook, suggestions: list[Suggestion]) -> list[Suggestion]:
    """No path should make an illegal probe, so one that gets here is logged as our fault."""
    legal = [each for each in suggestions if notebook.may_advise(each.probe)]
    if len(legal) < len(suggestions):
        log.error("An illegal probe was chosen and then dropped; please report this fault")
    return legal


def needs_a_probe(notebook: Notebook, state: NotebookState, stop: Stop) -> bool:
    """A last probe is not thrown away on a guess where asking again could find a candidate."""
    least = 2 if stop.is_set and state is NotebookState.UNDECIDED else 1
    has_probes = notebook.probes_left is None or notebook.probes_left >= least
    return state in (NotebookState.OPEN, NotebookState.UNDECIDED) and has_probes


def _any_suggestion(notebook: Notebook, pool: CandidatePool, stop: Stop) -> list[Suggestion]:
    probes = some_probes(notebook, pool.codes if pool.nearest is None else pool.nearest)
    codes = list(map(as_code, probes[:1]))
    if not codes and not notebook.rules.words and not stop.is_set:
        unplayed = [LinearClue((is_probe(row.probe, False),)) for row in notebook.rows]
        engine = choose_engine(notebook.rules.with_probes_as_secrets, stop)
        codes = engine.some([*probe_clues(notebook.rules, notebook.rows), *unplayed], 1).codes
    reason = "It is legal, but no candidate was found by which to judge it."
    return [Suggestion(p, notebook.has_candidate(p), None, None, None, reason) for p in codes]
