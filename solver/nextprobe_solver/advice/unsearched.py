"""Chooses probes with no search: a last one, one for a loss's points, or any legal one."""

import numpy as np

from nextprobe_solver.advice.choice import Choice
from nextprobe_solver.advice.problem import are_unplayed
from nextprobe_solver.base.codes import Array, Codes, as_code, pack_codes
from nextprobe_solver.model.clues import fitting, hints_of, probe_clues
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import ProbeRule

_RATED, _AGAINST = 200, 5_000
_DRAWN, _FEW_CODES = 1_000, 1 << 16


def last_probes(notebook: Notebook, pool: CandidatePool, limit: int) -> list[Choice]:
    """Only a member of the pool can win, so give the likeliest, or those whose loss pays best."""
    if pool.weights is None and notebook.rules.pays_for_losses:
        return best_paid(notebook, pool.codes, pool, limit)
    order = range(len(pool)) if pool.weights is None else np.argsort(-pool.weights, kind="stable")
    return [Choice(pool.code(index), None) for index in order[:limit]]


def best_paid(notebook: Notebook, probes: Codes, pool: CandidatePool, limit: int) -> list[Choice]:
    """Rank some of the probes by the best count in place that a loss would then be paid for."""
    probes, secrets = _spread(probes, _RATED), _spread(pool.codes, _AGAINST)
    weights = None if pool.weights is None else _spread(pool.weights, _AGAINST)
    counts = (np.maximum((secrets == p).sum(axis=1), notebook.best_in_place) for p in probes)
    order = np.argsort([-np.average(each, weights=weights) for each in counts], kind="stable")
    return [Choice(as_code(probes[index]), None) for index in order[:limit]]


def some_probes(notebook: Notebook, near: Codes) -> Codes:
    """Give legal probes that no row has played. It takes little work, and may find none.

    Where the probes are too many to list, they are drawn to resemble `near`, and then at random.
    """
    rules, space, rng = notebook.rules, notebook.rules.probe_space, np.random.default_rng(0)
    if rules.words and rules.words.acceptance is not None:
        probes = rules.words.probes[np.argsort(-rules.words.acceptance, kind="stable")]
    elif rules.words or space.size <= _FEW_CODES:
        probes = space.listed()
    else:
        hints = hints_of if rules.probe_rule is ProbeRule.REUSE_HINTS else lambda *_: []
        placed = [
            cell for row in notebook.rows for hint in hints(rules, row) for cell in hint.holds
        ]
        kept = np.isin(range(rules.length), [position for position, _ in placed])
        starts = np.resize(_spread(near, _DRAWN), (_DRAWN * bool(len(near)), rules.length))
        alike = space.resembling(starts, kept, rng)
        probes = np.concatenate([alike, space.sample(_DRAWN, rng)])
    probes = probes[fitting(probe_clues(rules, notebook.rows), pack_codes(probes))]
    return probes[are_unplayed(notebook, probes)]


def _spread(items: Array, most: int) -> Array:
    """Take at most so many items, evenly spaced."""
    return items[:: -(-len(items) // most) or 1]
