"""Sets how much work an answer may take. The kernels' unit is about two nanoseconds of one core."""

import math
from typing import NamedTuple

from nextprobe_solver.base.limits import Limits
from nextprobe_solver.model.answers import Effort
from nextprobe_solver.model.notebook import Notebook

MAX_SECRETS = 65_535
"""One search takes at most this many candidates, as its tallies count in 16 bits."""

SECOND = 500_000_000
NORMAL_RATING = 4 * SECOND

_NORMAL = 110_000_000
_OPENING_FACTOR = 6
"""An opening is the hardest position of a game, and its answer is cached for every later game."""


class Budget(NamedTuple):
    search: int
    rating: int
    """This is for rating every probe by a one-step rule, which a sample would only approximate."""
    max_probes: int
    """A search chooses from at most this many probes."""
    provable_pairs: float
    """With more pairs of a candidate and a probe than this, a book's answer is taken as it is."""
    most: int
    """No search takes more work than this, however many probes it values."""

    def times(self, share: float) -> "Budget":
        """Return a budget with that share of the search's work, and never more than all of it."""
        return self._replace(search=min(int(self.search * share), self.search))


def budget_for(notebook: Notebook, effort: Effort, limits: Limits) -> Budget:
    ceiling = limits.max_proof_work * SECOND
    if effort is Effort.PROVE:
        return Budget(ceiling, ceiling, 1 << 20, math.inf, ceiling)
    rules = notebook.rules
    openings_are_alike = rules.probe_space.is_distinct and rules.is_symmetric
    search = _NORMAL * (1 if notebook.rows or openings_are_alike else _OPENING_FACTOR)
    divisor = 10 if effort is Effort.QUICK else 1
    search, rating = (min(work // divisor, ceiling) for work in (search, NORMAL_RATING))
    return Budget(search, rating, 1 << 16, 1 << 21, ceiling)
