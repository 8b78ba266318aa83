"""Thresholds for a `Solver` that send tiny games down the paths of large ones."""

from dataclasses import replace

from nextprobe_solver import Stop
from nextprobe_solver.questions.params import Params

USUAL = Params()


def params_with(base=USUAL, **changes):
    """Replace some thresholds at any depth, as in `engines={"cpsat": {"max_candidates": 3}}`."""
    own = {
        name: params_with(getattr(base, name), **value) if isinstance(value, dict) else value
        for name, value in changes.items()
    }
    return replace(base, **own)


NO_TABLE = params_with(engines={"max_table_codes": 1}, advice={"sample": {"max_listed_probes": 1}})
"""Every game without words goes to the sampler and CP-SAT, and its probes are drawn."""


class ShortBlocks(Stop):
    """Cuts all work that looks at it between blocks into blocks of at most so many items."""

    def __init__(self, max_block):
        super().__init__()
        self._max_block = max_block

    def blocks(self, count, size):
        return super().blocks(count, min(size, self._max_block))


class LateStop(ShortBlocks):
    """Sets itself once it has been looked at so many times."""

    def __init__(self, looks, max_block=10**9):
        super().__init__(max_block)
        self._looks = looks

    @property
    def is_set(self):
        self._looks -= 1
        if self._looks < 0:
            self.flag[0] = 1
        return super().is_set
