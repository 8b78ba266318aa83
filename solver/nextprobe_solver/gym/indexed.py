"""Numbers a game's probes, so that an action can be an index with a mask."""

from collections.abc import Sequence

import numpy as np
from gymnasium import spaces

from nextprobe_solver.base.codes import Array, Code, as_code
from nextprobe_solver.base.errors import InputError
from nextprobe_solver.base.values import read_number
from nextprobe_solver.model.clues import Row, fitting, probe_clues
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.model.space import MAX_LISTED


class IndexedProbes:
    """Holds the probes that a game allows at its start, in lexicographic order."""

    def __init__(self, rules: Rules) -> None:
        space = rules.probe_space
        if not space.can_be_listed:
            raise InputError(
                f"an index needs a list of the probes, which can be made among {MAX_LISTED:,} "
                f"codes, and this game has {space.size:.3g}; use text or an array"
            )
        self._rules = rules
        self._codes = space.listed()
        if not len(self._codes):
            raise InputError("the game allows no probe, so there is none to number")
        self.action_space: spaces.Space[np.int64] = spaces.Discrete(len(self._codes))

    def probe(self, index: object) -> Code:
        return as_code(self._codes[read_number(index, 0, len(self._codes) - 1)])

    def mask(self, rows: Sequence[Row]) -> Array:
        """Give 1 for each probe that is legal after the rows, in the type that `sample` takes."""
        mask = np.zeros(len(self._codes), np.int8)
        mask[fitting(probe_clues(self._rules, rows), self._codes)] = 1
        return mask
