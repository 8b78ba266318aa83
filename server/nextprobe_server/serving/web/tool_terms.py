"""Writes the service's messages with the names of a tool's arguments in place of fields' paths."""

from collections.abc import Mapping
from typing import Any

from nextprobe import NextprobeError
from nextprobe.errors import numbered
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.phrasing import in_terms, last_name
from nextprobe_server.serving.web.tool_arguments import (
    TURN_OFF,
    argument_of,
    arguments_within,
    is_set,
)

_GROUPS: dict[str, Any] = {
    "positions": pb.Position,
    "notebook": pb.Notebook,
    "game": pb.Game,
    "rules": pb.Rules,
    "scoring": pb.Scoring,
    "lies": pb.Lies,
    "words": pb.WordList,
}
"""These fields hold further fields, each of which is an argument."""
_WHOLE_GROUPS = {"notebook": "rows", "game": "game"}
"""An error about all of one of these groups is laid to this argument."""
_ROW_PARTS = {"probe": "probe", "feedback": "feedback", "board_feedbacks": "feedback"}


def error_text(error: NextprobeError, given: Mapping[str, Any]) -> str:
    if not error.phrases:
        return error.message
    steps = error.field.split(".")
    while len(steps) > 1 and last_name(steps[0]) in _GROUPS:
        del steps[0]
    field, bracket, index = steps[0].partition("[")
    place = f"{_argument_at_fault(field, given)}{bracket}{index}{numbered(error.field)}"
    if field == "rows" and index == "0]" and isinstance(given.get(field), str):
        place = field  # The text may hold any number of rows.
    elif field == "custom_feedback":
        place = ".".join(steps)
    elif len(steps) > 1 and (part := _ROW_PARTS.get(last_name(steps[1]))):
        place += f", its {part}"
    return f"{place}: {in_terms(error.phrases, as_argument)}"


def as_argument(phrase: pb.Phrase) -> str:
    name = last_name(phrase.field)
    if name == "rules":
        return "length and alphabet_size"
    if not phrase.value:
        return argument_of(name)
    if name == "loss_points_per_in_place":
        return f"give a scoring without {name}, or put scoring in {TURN_OFF}"
    if phrase.value in ("0", "false"):
        return f"put {name} in {TURN_OFF}"
    return f"set {name} to {phrase.value}"


def _argument_at_fault(field: str, given: Mapping[str, Any]) -> str:
    """Name a field's argument, or for a group of rules the first of them that was given."""
    if field in _WHOLE_GROUPS:
        return _WHOLE_GROUPS[field]
    members = arguments_within(_GROUPS[field].DESCRIPTOR) if field in _GROUPS else {}
    return next((name for name in members if is_set(name, given.get(name))), argument_of(field))
