"""A batch may give one game for all its notebooks, so that a word list travels only once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import Any

from nextprobe.v1 import solver_pb2 as pb

_SMALL_BYTES = 1_000
"""A game of this size stays in its notebooks, which then share cached answers with single calls."""


def has_game(notebook: pb.Notebook) -> bool:
    return bool(notebook.game.ListFields())


def with_requests(
    batch: pb.BatchSuggestProbesRequest, requests: Iterable[pb.SuggestProbeRequest]
) -> pb.BatchSuggestProbesRequest:
    """Return a batch of other requests, with the same game."""
    game = batch.game if batch.HasField("game") else None
    return pb.BatchSuggestProbesRequest(requests=requests, game=game)


def game_of(notebook: pb.Notebook, shared: pb.Game | None) -> pb.Game:
    """Return the notebook's own game, or else that of its batch."""
    return notebook.game if shared is None or has_game(notebook) else shared


def is_worth_sharing(game: pb.Game) -> bool:
    return game.ByteSize() > _SMALL_BYTES


def add_sharing_a_game(batch: Any, field: str, items: Sequence[Any]) -> None:
    """Add messages that have notebooks to a batch, and take the batch's game out of those.

    A batch with no game gets the one that saves the most. It does not if a notebook has no game,
    as that is an error which another notebook's game would hide.
    """
    if not batch.HasField("game") and all(has_game(item.notebook) for item in items):
        counts = Counter(item.notebook.game.SerializeToString() for item in items)
        savings = {game: len(game) * (count - 1) for game, count in counts.items()}
        repeated = [game for game in savings if savings[game] and len(game) > _SMALL_BYTES]
        if repeated:
            batch.game.ParseFromString(max(repeated, key=savings.__getitem__))
    for item in items:
        if has_game(item.notebook) and item.notebook.game == batch.game:
            # A message never frees what is cleared from it, so this is done in a passing copy.
            item = deepcopy(item)
            item.notebook.ClearField("game")
        getattr(batch, field).append(item)
