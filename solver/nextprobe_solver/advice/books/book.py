"""Defines a book, a tree of probes for every secret of a game, and verifies one by replaying it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver.base.codes import Code, Codes
from nextprobe_solver.base.errors import InputError
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.model.clues import Row
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import probe_objection
from nextprobe_solver.model.rules import Rules


@dataclass(frozen=True, eq=False)
class Book:
    """A strategy for every secret of a game, as a tree of probes.

    Node 0 is the opening. Every other node follows a feedback to an earlier node's probe.
    """

    rules: Rules
    parents: NDArray[np.int64]
    feedbacks: NDArray[np.int64]
    """Each node follows this packed feedback to its parent's probe."""
    probes: Codes
    is_proven: bool = False
    """This is true if a complete search found no better strategy. No replay can check that."""

    def probe(self, node: int) -> Code:
        return tuple(self.probes[node].tolist())

    def children(self, nodes: NDArray[np.int64], feedbacks: NDArray[np.int64]) -> NDArray[np.int64]:
        """Return the node that follows each feedback to each node, or -1 where none does."""
        known, edges, children = self._index
        places = np.searchsorted(known, feedbacks).clip(max=len(known) - 1)
        asked = nodes * len(known) + places
        found = np.searchsorted(edges, asked).clip(max=len(edges) - 1)
        return np.where((known[places] == feedbacks) & (edges[found] == asked), children[found], -1)

    @cached_property
    def _index(self) -> tuple[NDArray[np.int64], ...]:
        """The distinct feedbacks, a sorted key for each edge, and the node that it leads to."""
        known, places = np.unique(self.feedbacks, return_inverse=True)
        edges = self.parents * len(known) + places
        order = np.argsort(edges)
        return known, edges[order], order


def without_names(rules: Rules) -> Rules:
    """Return the rules without the names of their symbols, on which no strategy depends."""
    return replace(rules, alphabet=("",) * rules.alphabet_size)


@dataclass
class Replay:
    """How a book did against every secret."""

    wins: Counter[int] = field(default_factory=Counter)
    """This counts the secrets that were found with each number of probes."""
    losses: int = 0
    total_probes: int = 0


def verify(book: Book) -> Replay:
    """Play every secret, with the plain feedback function as the referee.

    Raise InputError if the book plays an illegal probe or stops before the game is over.
    """
    rules = book.rules
    game = Game(book.rules)
    replay = Replay()
    edges = zip(book.parents.tolist(), book.feedbacks.tolist(), strict=True)
    child_of = {edge: node for node, edge in enumerate(edges)}
    if len(child_of) < len(book.parents):
        raise InputError("it has two probes for one position")
    todo: list[tuple[int, tuple[Row, ...], list[Code]]] = [(0, (), list(rules.secret_space))]
    while todo:
        node, rows, secrets = todo.pop()
        probe = book.probe(node)
        if objection := probe_objection(game, rows, probe):
            raise InputError(
                f"{_describe_position(game, rows)} it plays an illegal probe: {objection}"
            )
        if probe in dict(rows):
            raise InputError(f"{_describe_position(game, rows)} it plays {game.text(probe)} again")
        replay.total_probes += len(secrets)
        parts: defaultdict[Feedback, list[Code]] = defaultdict(list)
        for secret in secrets:
            parts[rules.feedback(secret, probe)].append(secret)
        for feedback, part in parts.items():
            played = (*rows, Row(probe, feedback))
            if played[-1].wins:
                replay.wins[len(played)] += 1
            elif len(played) == rules.max_probes:
                replay.losses += len(part)
            elif child := child_of.pop((node, rules.pack(feedback)), None):
                todo.append((child, played, part))
            else:
                raise InputError(f"{_describe_position(game, played)} it has no probe")
    if len(child_of) > 1:
        raise InputError("it has probes that no game reaches")
    return replay


def _describe_position(game: Game, rows: tuple[Row, ...]) -> str:
    played = " ".join(f"{game.text(probe)}={feedback}" for probe, feedback in rows)
    return f"after {played}" if rows else "at the start"
