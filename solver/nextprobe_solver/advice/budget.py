"""Sets how much work an answer may take."""

import math
from typing import NamedTuple

from nextprobe_solver.advice.params import SECOND, BudgetParams
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.model.answers import Effort
from nextprobe_solver.model.notebook import Notebook

MAX_SECRETS = 65_535
"""One search takes at most this many candidates, as its tallies count in 16 bits."""


class Budget(NamedTuple):
    search: int
    rating: int
    """This is for rating every probe by a one-step rule."""
    max_probes: int
    """A search chooses from at most this many probes."""
    provable_pairs: float
    """With more pairs of a candidate and a probe than this, a book's answer is taken as it is."""
    most: int
    """No search takes more work than this, however many probes it values."""
    certain_win: int = 0
    """A search that would lose a few games may spend this much more on losing none."""

    def times(self, share: float) -> "Budget":
        """Give a budget with that share of the search's work, and never more than all of it."""
        return self._replace(search=min(int(self.search * share), self.search))

    def grown(self, factor: float) -> "Budget":
        """Give a budget with so many times the search's work, within the most that any may take."""
        return self._replace(search=min(int(self.search * factor), self.most))


def budget_for(notebook: Notebook, effort: Effort, limits: Limits, params: BudgetParams) -> Budget:
    """Give the budget that an effort has for the notebook's next probe."""
    most = limits.max_proof_work * SECOND
    if effort is Effort.PROVE:
        certain_win = min(params.certain_win_work, most)
        return Budget(most, most, params.max_probes_to_prove, math.inf, most, certain_win)
    rules = notebook.rules
    openings_are_alike = rules.probe_space.is_distinct and rules.is_symmetric
    openings_are_alike &= notebook.possible_secrets is None
    factor = 1 if notebook.rows or openings_are_alike else params.opening_factor
    divisor = params.quick_divisor if effort is Effort.QUICK else 1
    search = min(params.normal_work * factor // divisor, most)
    rating = min(params.rating_work // divisor, most)
    certain_win = min(params.certain_win_work // divisor, most)
    return Budget(search, rating, params.max_probes, params.provable_pairs, most, certain_win)
