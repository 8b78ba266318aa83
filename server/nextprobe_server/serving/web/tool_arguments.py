"""Converts an MCP tool's flat arguments to a request.

An argument takes its type from the field of the same name, at any depth of the request. The SDK's
typed tools are not used, because they ignore unknown arguments and accept `true` for a number.
"""

import json
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from nextprobe.filling import Filler, short_name
from nextprobe.rpcs import Rpc
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.errors import refusing_bad_input
from nextprobe_server.serving.web.json_requests import SCHEMA_TYPES, JsonFiller, check_size
from nextprobe_server.serving.web.tool_guide import ARGUMENTS, OTHER_NAMES
from nextprobe_solver import InputError, Limits
from nextprobe_solver.base.errors import show, within
from nextprobe_solver.base.limits import MAX_GRADED
from nextprobe_solver.formats.constraints import MAX_CONSTRAINTS
from nextprobe_solver.formats.notebook_json import name_of_rows, parse_json
from nextprobe_solver.formats.row_values import key

_DEFAULT = "default"
"""This is the first value of each enum in a schema, and leaves its field unset."""
_ENUMS = {"feedback_kind", "probe_rule", "strategy", "effort", "order"}
TURN_OFF = "turn_off"
_TURNED_OFF: dict[str, dict[str, object]] = {
    "distinct_secret_symbols": {"distinct_secret_symbols": False},
    "distinct_probe_symbols": {"distinct_probe_symbols": False},
    "max_probes": {"max_probes": 0},
    "max_wrong_rows": {"max_wrong_rows": 0},
    "marks_per_row": {"marks_per_row": 0},
    "ignore_accents": {"ignore_accents": False},
    "scoring": dict.fromkeys(pb.Scoring.DESCRIPTOR.fields_by_name, 0),
}
"""As 0 and false mean unset, `turn_off` names the rules whose arguments get these values."""
_LONGEST_NAME = 100
_REQUIRED = {"ComputeFeedback": ["secret", "probe"]}
_RENAMED = {"name": "game", "secrets": "words", "text": "words_text"}


class _Argument(NamedTuple):
    """An argument sets a field, which lies within some others, from the outermost on."""

    field: Any
    parents: tuple[Any, ...]


class _ArgumentFiller(JsonFiller):
    """This filler takes a code or a row as text, and an enum by its short name."""

    def record(self, field: Any, value: object, path: str) -> object:
        if field.message_type.name == "Code" and not isinstance(value, str | None):
            raise self.refusal(path, value, self.type_names[FieldDescriptor.TYPE_STRING])
        if field.message_type.name == "CustomFeedback" and isinstance(value, str):
            try:
                value = json.loads(value)  # A schema is flat, so it lists this as text.
            except (ValueError, RecursionError):
                raise self.refusal(path, value, "a JSON object with marks or counts") from None
        return super().record(field, value, path)

    def enum_number(self, enum: Any, value: object) -> int | None:
        return Filler.enum_number(self, enum, value)

    def enum_name(self, enum: Any, number: int) -> str:
        return short_name(enum, number)


def input_schema(rpc: Rpc, unlisted: Container[str]) -> dict[str, Any]:
    """Give a schema that leaves other properties open, as the tool takes more than it lists."""
    properties = {}
    for name, (field, _) in arguments_within(rpc.request.DESCRIPTOR).items():
        if name in unlisted:
            continue
        schema: dict[str, Any] = {"type": SCHEMA_TYPES.get(field.type, "string")}
        if enum := field.enum_type:
            schema["enum"] = [
                _DEFAULT,
                *(short_name(enum, each.number) for each in enum.values[1:]),
            ]
        if field.is_repeated:
            schema = {"type": "array", "items": schema}
        properties[name] = schema
    if properties and TURN_OFF not in unlisted:
        properties[TURN_OFF] = {"type": "array", "items": {"type": "string"}}
    required = {"required": _REQUIRED[rpc.name]} if rpc.name in _REQUIRED else {}
    return {"type": "object", "properties": properties, **required}


@refusing_bad_input()
def to_request(rpc: Rpc, given: Mapping[str, Any], limits: Limits) -> Message:
    """Build the request from the arguments that are set."""
    arguments = arguments_within(rpc.request.DESCRIPTOR)
    names = [*arguments, TURN_OFF] if arguments else []
    for name in given:
        if name not in names:
            raise InputError(f"{show(name)} is not an argument; {_cure_for(name, names)}")
    if not arguments:
        return rpc.request()
    given = {name: _unpacked(name, each, arguments, limits) for name, each in given.items()}
    _check_lengths(given, limits)
    filler = _ArgumentFiller(limits)
    values = {name: given[name] for name in arguments if is_set(name, given.get(name))}
    values |= _turned_off(given, filler)
    request = filler.fill(rpc.request(), _nested(values, arguments))
    _check_presence(rpc, values, arguments)
    return request


def _cure_for(unknown: str, names: list[str]) -> str:
    """Name the one argument of a tool that an unknown one most likely stands for."""
    if not names:
        return "this tool has none"
    by_key = {key(name): name for name in names}
    typed = key(unknown[:_LONGEST_NAME])
    for others, argument, usage in OTHER_NAMES:
        if typed in others.split() and argument in names:
            return f"use {argument}{usage}"
    if typed in map(key, ARGUMENTS) and typed not in by_key:
        return "leave it out, as only other tools take it"
    if close := get_close_matches(typed, by_key, n=1, cutoff=0.75):
        return f"use {by_key[close[0]]}"
    return "leave it out; list_games explains each argument"


def _unpacked(name: str, value: Any, arguments: Mapping[str, _Argument], limits: Limits) -> Any:
    """Give the list for which a string stands, as JSON or as the text of the rows."""
    is_list = name == TURN_OFF or arguments[name].field.is_repeated
    if not (is_list and isinstance(value, str) and value):
        return value
    if name == "rows":
        with within(name):
            document = parse_json(value)
        if document is not None and len(document) == 1:
            return document.get(name_of_rows(document), value)
        return [value] if value.strip() else []
    check_size(value.encode(errors="replace"), limits)
    with suppress(ValueError, RecursionError):
        if isinstance(items := json.loads(value), list):
            return items
    return value


def _nested(values: Mapping[str, Any], arguments: Mapping[str, _Argument]) -> dict[str, Any]:
    """Put each argument's value where its field is in the request."""
    request: dict[str, Any] = {}
    for name, value in values.items():
        field, parents = arguments[name]
        record = request
        for parent in parents:
            if parent.is_repeated:  # A tool asks about one position of a batch.
                record = record.setdefault(parent.name, [{}])[0]
            else:
                record = record.setdefault(parent.name, {})
        record[field.name] = value
    return request


def _check_presence(
    rpc: Rpc, values: Mapping[str, Any], arguments: Mapping[str, _Argument]
) -> None:
    has_rule = any(arguments[name].field.containing_type.name == "Rules" for name in values)
    if not (has_rule or values.keys() & {"game", "words", "words_text"}):
        advice = "give a name from list_games, or custom rules such as length and alphabet_size"
        raise InputError(f"missing; {advice}", "game")
    for name in _REQUIRED.get(rpc.name, ()):
        if name not in values:
            raise InputError("missing; this tool needs it", name)
    if "replies" in arguments and not values.keys() & {"probes", "replies"}:
        raise InputError("missing; this tool needs it, or replies", "probes")


def is_set(name: str, value: object) -> bool:
    """Say whether an argument counts. Some hosts fill each one that is listed with a default."""
    if name in _ENUMS and value == _DEFAULT:
        return False
    return value not in (None, "", [], {}, 0)


def _turned_off(given: Mapping[str, Any], filler: Filler) -> dict[str, object]:
    """Give the values of the arguments that `turn_off` lifts."""
    names = given.get(TURN_OFF)
    if not is_set(TURN_OFF, names):
        return {}
    if not isinstance(names, list):
        raise filler.refusal(TURN_OFF, names, "a list of strings, in square brackets")
    values: dict[str, object] = {}
    for name in names:
        if not isinstance(name, str) or name not in _TURNED_OFF:
            raise filler.refusal(TURN_OFF, name, f"one of {', '.join(_TURNED_OFF)}")
        values |= _TURNED_OFF[name]
        if both := [each for each in _TURNED_OFF[name] if is_set(each, given.get(each))]:
            problem = f"it has {name}, but {both[0]} is given too; drop either one"
            raise InputError(problem, TURN_OFF)
    return values


def argument_of(field_name: str) -> str:
    return _RENAMED.get(field_name, field_name)


@cache
def arguments_within(message: Any) -> dict[str, _Argument]:
    """Find the arguments that set a message's fields at any depth, in the order of the guide."""
    found = {argument_of(each.field.name): each for each in _leaves(message, ())}
    return {name: found[name] for name in ARGUMENTS if name in found}


def _leaves(message: Any, parents: tuple[Any, ...]) -> Iterator[_Argument]:
    for field in message.fields:
        if field.message_type and field.message_type.name not in ("Code", "Row", "CustomFeedback"):
            yield from _leaves(field.message_type, (*parents, field))
        else:
            yield _Argument(field, parents)


def _check_lengths(given: Mapping[str, Any], limits: Limits) -> None:
    for names, most in [
        (["rows"], limits.max_rows),
        (["probes", "replies"], MAX_GRADED),
        (["constraints"], MAX_CONSTRAINTS),
        (["secret_constraints"], MAX_CONSTRAINTS),
        (["probe_constraints"], MAX_CONSTRAINTS),
        (["alphabet"], limits.max_alphabet_size),
        (["same_symbols"], limits.max_alphabet_size),
        (["words", "extra_probes"], limits.max_words),
        (["weights"], limits.max_words),
        (["possible_secrets"], limits.max_words),
        (["rejected_words", "known_words"], limits.max_words),
    ]:
        lists = {name: given[name] for name in names if isinstance(given.get(name), list)}
        if (count := sum(map(len, lists.values()))) > most:
            first, *others = lists
            together = "".join(f" with {other}" for other in others)
            raise InputError(f"there are {count:,}{together}; the limit is {most:,}", first)
