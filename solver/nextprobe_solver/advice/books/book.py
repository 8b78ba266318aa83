"""A strategy for every secret of a game, as a tree of probes."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver.base.codes import Code, Codes
from nextprobe_solver.model.rules import Rules


@dataclass(frozen=True, eq=False)
class Book:
    """Node 0 is the opening. Every other node follows a feedback to an earlier node's probe."""

    rules: Rules
    parents: NDArray[np.int64]
    feedbacks: NDArray[np.int64]
    """Packed."""
    probes: Codes

    def probe(self, node: int) -> Code:
        return tuple(self.probes[node].tolist())

    def children(self, nodes: NDArray[np.int64], feedbacks: NDArray[np.int64]) -> NDArray[np.int64]:
        """The node that follows each feedback to each node, or -1."""
        known, edges, children = self._index
        places = np.searchsorted(known, feedbacks).clip(max=len(known) - 1)
        asked = nodes * len(known) + places
        found = np.searchsorted(edges, asked).clip(max=len(edges) - 1)
        return np.where((known[places] == feedbacks) & (edges[found] == asked), children[found], -1)

    @cached_property
    def _index(self) -> tuple[NDArray[np.int64], ...]:
        known, places = np.unique(self.feedbacks, return_inverse=True)
        edges = self.parents * len(known) + places
        order = np.argsort(edges)
        return known, edges[order], order


def play_of(rules: Rules) -> Rules:
    """The rules without the names of their symbols, on which no strategy depends."""
    return replace(rules, alphabet=("",) * rules.alphabet_size)
