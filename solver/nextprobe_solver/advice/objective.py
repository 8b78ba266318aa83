"""Says what a win and a loss are worth. Every method takes its prices from here.

With scoring, the aim is the highest expected score. Without it, the aim is the best chance to win.
The fewest probes break ties in both.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from nextprobe_solver.base.codes import Array, Code, Codes
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool

LOSS_IN_PROBES = 10
"""An estimate charges a loss so many probes. A sample cannot put rare losses strictly first."""

_PAIRS_AT_ONCE = 1 << 18


class Prices(NamedTuple):
    """The costs whose least sum is the game's aim.

    A win on probe g of n scores `last + spare * (n - g)`. So every probe costs `spare`, and a loss
    costs `last` more, less what it is paid.
    """

    probe: int
    """Where this is 0, the number of probes only breaks ties."""
    losses: tuple[int, ...]
    """These go by a loss's best count in place. One below 0 outscores a win on the last probe."""

    @property
    def losses_are_paid(self) -> bool:
        return self.losses[0] != self.losses[-1]


def prices_of(notebook: Notebook) -> Prices:
    """Give the prices of a probe and of a loss in the notebook's game."""
    rules = notebook.rules
    scoring = rules.scoring
    # On a last probe the best chance is the best score, even where a win then earns nothing.
    only_chance_counts = notebook.probes_left == 1 and not rules.pays_for_losses
    if not scoring or not rules.max_probes or only_chance_counts:
        return Prices(0, (1,) * rules.length)
    losses = (scoring.for_win(0) - scoring.for_loss(count) for count in range(rules.length))
    return Prices(scoring.points_per_spare_probe, tuple(losses))


def expected_score(
    notebook: Notebook, probes: Fraction, win_chance: Fraction, lost_in_place: Fraction | int = 0
) -> Fraction | None:
    """Give the score of a strategy, or None if the game has none.

    `probes` is the mean length, in which a lost game uses all the probes that are left.
    `lost_in_place` is the mean of the best count in place, in which a won game counts as 0.
    """
    scoring = notebook.rules.scoring
    left = notebook.probes_left
    if not scoring or left is None:
        return None
    # In whole numbers first, since each step with fractions is slow.
    points = scoring.for_win(left) * probes.denominator
    score = Fraction(points - scoring.points_per_spare_probe * probes.numerator, probes.denominator)
    if win_chance != 1:
        score += scoring.for_loss(lost_in_place) - scoring.for_win(0) * (1 - win_chance)
    return score


def counts_in_place(secrets: Codes, probe: Code) -> Array:
    """Count the probe's symbols that are in place for each secret."""
    return np.asarray((secrets == np.array(probe, np.uint8)).sum(axis=1))


def paid_counts(notebook: Notebook, candidates: Codes) -> Array:
    """Give the count in place that a loss would now be paid for, were each the secret."""
    counts = np.zeros(len(candidates), np.int64)
    if not notebook.rules.pays_for_losses:
        return counts
    if notebook.tells_best_in_place:
        return counts + notebook.best_in_place
    for probe in dict(notebook.rows):
        counts = np.maximum(counts, counts_in_place(candidates, probe))
    return counts


def summed_paid_counts(notebook: Notebook, pool: CandidatePool, probes: Codes, stop: Stop) -> Array:
    """Add up, by weight, the counts that a loss would be paid for after each of the probes."""
    floors = paid_counts(notebook, pool.codes).astype(np.uint8)
    weights = np.ones(len(pool)) if pool.weights is None else pool.weights
    columns = np.ascontiguousarray(probes.T)
    sums = np.zeros(len(probes))
    for block in stop.blocks(len(pool), _PAIRS_AT_ONCE // max(len(probes), 1) or 1):
        secrets = pool.codes[block]
        counts = np.zeros((len(secrets), len(probes)), np.uint8)
        for position, column in enumerate(columns):
            counts += (secrets[:, position, None] == column).view(np.uint8)
        sums += np.einsum("s,sp->p", weights[block], np.maximum(counts, floors[block, None]))
    return sums
