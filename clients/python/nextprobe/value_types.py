"""These types say which plain Python values stand for a game, a code, feedback, a row and rules."""

from collections.abc import Mapping, Sequence
from typing import Any

from nextprobe.v1 import solver_pb2 as pb

GameLike = str | pb.Game | None
"""A game is a name, a message from `game()`, or None where `rules` define it."""

CodeLike = str | Sequence[int] | Sequence[str] | pb.Code
"""A code is `"RGBY"`, `[0, 1, 2, 3]`, `["red", "green", "blue", "yellow"]` or a message."""

FeedbackLike = str | int | Sequence[int] | Sequence[str] | pb.Feedback
"""Feedback is `"1,2"`, `(1, 2)`, `1` (a lone count), `"GYBBG"`, marks by name or a message.

A `"?"` stands for a count or mark that is not known, as in `"1,?"` or `(1, "?")`.
"""

RowLike = (
    str
    | tuple[CodeLike, FeedbackLike | Sequence[FeedbackLike | None] | None]
    | Mapping[str, Any]
    | Sequence[Mapping[str, Any]]
    | pb.Row
)
"""A row is text such as `"RGBY=1,2"` or `"slate bbgbb"`, a pair of a probe and its feedback, a
mapping such as `{"guess": "crane", "feedback": "BYBBG"}`, a list of letters with their marks, or a
message.

The feedback of several boards is `"BYBBG/-/GGBBB"`, or a list with None for a solved board.
"""

RulesLike = Mapping[str, Any]
"""Rules are a mapping of the fields of `Rules`, in which a nested message is a mapping too."""
