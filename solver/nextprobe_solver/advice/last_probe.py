"""The last probe of a game whose candidates are too many to search."""

import numpy as np

from nextprobe_solver.advice.choice import Choice
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Codes
from nextprobe_solver.table.compiler import Array

_RATED, _AGAINST = 200, 5_000


def last_probes(notebook: Notebook, pool: Codes, weights: Array | None, limit: int) -> list[Choice]:
    """Members of the pool, as no other can win: the likeliest, or those whose loss pays best."""
    order = np.arange(len(pool)) if weights is None else np.argsort(-weights, kind="stable")
    scoring = notebook.rules.scoring
    if weights is None and scoring and scoring.loss_points_per_in_place:
        order = order[:: -(-len(order) // _RATED)]
        so_far = max((row.feedback.in_place for row in notebook.rows), default=0)
        some = pool[:: -(-len(pool) // _AGAINST)]
        paid = [np.maximum((some == pool[index]).sum(axis=1), so_far).sum() for index in order]
        order = order[np.argsort(np.negative(paid), kind="stable")]
    return [Choice(tuple(pool[index].tolist()), None) for index in order[:limit]]
