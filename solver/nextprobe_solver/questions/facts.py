"""Deduces what each position can still hold, and how often each symbol can occur."""

from dataclasses import replace

import numpy as np

from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.errors import counted
from nextprobe_solver.base.stop import StoppedError
from nextprobe_solver.engines.claims import tally
from nextprobe_solver.model.answers import Facts, Occurrences, Possibility, Step
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.space import CodeSpace
from nextprobe_solver.questions.context import Context
from nextprobe_solver.questions.status import assess
from nextprobe_solver.questions.steps import solve_in_steps
from nextprobe_solver.questions.witnesses import Work


def deduce_facts(context: Context, notebook: Notebook, explain: bool) -> Facts:
    """Give the facts and, with `explain`, the steps that lead to them."""
    facts = _deduce(context, notebook)
    if not explain or not facts.candidate_count.value:
        return facts
    found = list[Step]()
    status = facts.status
    stop = context.stop
    try:
        for step in solve_in_steps(notebook, Work(context)):
            found.append(step)  # The steps so far are kept if the budget ends.
    except StoppedError:
        warning = f"{stop.cause}, so the explanation ends after {counted(len(found), 'step')}."
        status = replace(status, warnings=(*status.warnings, warning), cut_short=stop.is_set)
    return replace(facts, status=status, steps=tuple(found))


def _deduce(context: Context, notebook: Notebook) -> Facts:
    """Give the facts. If not all candidates are known, an engine proves what it can."""
    pool, status = assess(context, notebook)
    space = notebook.rules.secret_space
    count = pool.count(notebook)
    stop = context.stop
    if pool.is_complete and not len(pool):
        return Facts(status, ((),) * space.length, (), count)
    try:
        masses, can_occur = tally(space, pool.codes, pool.weights, stop)
    except StoppedError:
        pool = CandidatePool(pool.codes[:0], is_complete=False)
        masses, can_occur = tally(space, pool.codes, None, stop)
    can_hold = masses > 0
    chances = None
    if pool.is_complete:
        chances = masses / masses.sum(axis=1, keepdims=True)
    elif not notebook.clues and space.is_symmetric:
        # Nothing favours a symbol or a position yet.
        can_hold[:] = True
        can_occur[:] = _can_occur_at_the_start(space)
        chances = np.full(can_hold.shape, 1 / space.alphabet_size)
    else:
        engine = context.engine(notebook.rules, budget=context.params.facts_budget)
        refuted = engine.refute(notebook.clues, pool.codes)
        can_hold[:] = can_occur[:] = True
        for symbol, position, copies in refuted.claims:
            if position is None:
                can_occur[symbol, copies] = False
            else:
                can_hold[position, symbol] = False
        if pool.estimated_total:
            # What is possible but was not drawn counts as half a draw.
            draws = np.maximum(masses, can_hold / 2)
            chances = draws / draws.sum(axis=1, keepdims=True)
        if not refuted.is_complete:
            warning = f"{stop.cause}, so some of what is listed as possible may not be."
            status = replace(status, warnings=(*status.warnings, warning), cut_short=stop.is_set)
    positions = tuple(
        tuple(
            Possibility(symbol, None if chances is None else float(chances[position, symbol]))
            for symbol in np.flatnonzero(symbols).tolist()
        )
        for position, symbols in enumerate(can_hold)
    )
    counts = enumerate(np.flatnonzero(copies).tolist() for copies in can_occur)
    occurrences = tuple(Occurrences(symbol, each[0], each[-1]) for symbol, each in counts if each)
    return Facts(status, positions, occurrences, count)


def _can_occur_at_the_start(space: CodeSpace) -> Array:
    """Say of each number of copies whether a symbol can have so many before any row."""
    copies = np.arange(space.length + 1)
    if not space.is_distinct:
        return copies >= 0
    return np.asarray((copies <= 1) & (copies >= (space.length == space.alphabet_size)))
