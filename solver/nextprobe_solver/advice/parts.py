"""How one probe partitions the candidates."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from nextprobe_solver.game.rules import Code, Codes, Rules
from nextprobe_solver.table.compiler import Array
from nextprobe_solver.table.space import feedbacks_to


@dataclass(frozen=True)
class Parts:
    """The winning part counts too."""

    sizes: Array
    chances: Array

    @classmethod
    def of(cls, rules: Rules, probe: Code, packed: Codes, weights: Array | None) -> Self:
        feedbacks = feedbacks_to(rules, probe, packed)
        if feedbacks.max() > 1 << 16:
            feedbacks = np.unique(feedbacks, return_inverse=True)[1]
        sizes = np.bincount(feedbacks)
        masses = sizes if weights is None else np.bincount(feedbacks, weights / weights.max())
        return cls(sizes[sizes > 0], masses[sizes > 0] / masses.sum())

    def outgrow(self, total: float | None) -> bool:
        """Whether they are too many for a small sample of `total` candidates to measure."""
        sampled = int(self.sizes.sum())
        return total is not None and total > 2 * sampled and 10 * len(self.sizes) > sampled

    @property
    def largest(self) -> int:
        return int(self.sizes.max())

    @property
    def expected_size(self) -> float:
        return float((self.sizes * self.chances).sum())

    @property
    def entropy_bits(self) -> float:
        chances = self.chances[self.chances > 0]
        return abs(float((chances * np.log2(chances)).sum()))
