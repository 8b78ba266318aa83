"""Converts an MCP tool's flat arguments to a request, and a request's errors back to their terms.

An argument takes its type from the field of the same name, at any depth of the request. The SDK's
typed tools are not used, because they ignore unknown arguments and accept `true` for a number.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from functools import cache
from typing import Any

from google.protobuf.message import Message

from nextprobe import NextprobeError, requests
from nextprobe.rpcs import Rpc
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.errors import refusing_bad_input
from nextprobe_server.serving.web.json_requests import (
    SCALARS,
    is_not,
    read_items,
    read_row_text,
    read_text,
    shown,
)
from nextprobe_server.serving.web.tool_answers import short_name
from nextprobe_server.serving.web.tool_guide import ARGUMENTS
from nextprobe_solver import InputError, Limits
from nextprobe_solver.base.errors import within
from nextprobe_solver.base.limits import MAX_GRADED
from nextprobe_solver.formats.constraints import MAX_CONSTRAINTS

_DEFAULT = "default"
"""This is the first value of each enum in a schema, and leaves its field unset."""
_ENUMS = {"feedback_kind", "probe_rule", "strategy", "effort", "order"}
_TURN_OFF = "turn_off"
_TURNED_OFF: dict[str, object] = {
    "distinct_secret_symbols": False,
    "distinct_probe_symbols": False,
    "max_probes": 0,
    "max_wrong_rows": 0,
    "marks_per_row": 0,
    "ignore_accents": False,
    "scoring": {},
}
"""As 0 and false mean unset, the argument `turn_off` names the rules that get these values."""
_REQUIRED = {"ComputeFeedback": ["secret", "probe"], "GradeProbes": ["probes"]}
_RENAMED = {"name": "game", "rules": "game", "secrets": "words", "text": "words_text"}
_TEXT = "string", read_text
"""An enum, a code or a row is given as text, which `nextprobe.requests` reads."""
_NESTING = re.compile(r"^(notebook\.)?(game\.(rules\.(scoring\.|words\.|lies\.)?)?)?")
_GROUPS = {"rules": "Rules", "scoring": "Scoring", "lies": "Lies", "words": "WordList"}
_PATH = re.compile(r"(?<!\w)(['\"]).*?\1|\b(?:(?:notebook|game|rules|scoring|lies|words)\.)+(\w+)")
"""This finds the path of a field in a message, or else a quotation, which must stay as it is."""
_PHRASES = {
    "and the secrets": "and the words",
    "for each secret": "for each word",
    "in secrets and": "in words and",
    "a list of secrets": "a list of words",
    "secrets and weights": "words and weights",
    "unknown; set either one to 0": "unknown; put marks_per_row or scoring in turn_off",
    "set either one to 0": "put either one in turn_off",
    "or the second to 0": "or put the second in turn_off",
    "set this to false": "put this in turn_off",
    "set it to 0": "give a scoring without it",
    "set that to 0, or": "put scoring in turn_off, or set",
    "or give rules": "or give length and alphabet_size",
}


def input_schema(rpc: Rpc, unlisted: Container[str]) -> dict[str, Any]:
    """Gives a schema that leaves other properties open, as the tool takes more than it lists."""
    properties = {}
    for name, field in _arguments_of(rpc.request.DESCRIPTOR).items():
        if name in unlisted:
            continue
        schema: dict[str, Any] = {"type": SCALARS.get(field.type, _TEXT)[0]}
        if enum := field.enum_type:
            schema["enum"] = [
                _DEFAULT,
                *(short_name(enum, each.number) for each in enum.values[1:]),
            ]
        if field.is_repeated:
            schema = {"type": "array", "items": schema}
        properties[name] = schema
    if properties and _TURN_OFF not in unlisted:
        properties[_TURN_OFF] = {"type": "array", "items": {"type": "string"}}
    required = {"required": _REQUIRED[rpc.name]} if rpc.name in _REQUIRED else {}
    return {"type": "object", "properties": properties, **required}


@refusing_bad_input()
def to_request(rpc: Rpc, given: Mapping[str, Any], limits: Limits) -> Message:
    """Builds the request from the arguments that are set."""
    fields = _arguments_of(rpc.request.DESCRIPTOR)
    names = [*fields, _TURN_OFF] if fields else []
    for name in given:
        if name not in names:
            known = f"the arguments are {', '.join(names)}" if names else "this tool has none"
            raise InputError(f"{shown(name)} is not an argument; {known}")
    if not fields:
        return rpc.request()
    _check_lengths(given, limits)
    by_message: dict[str, dict[str, Any]] = defaultdict(dict)
    for name, value in given.items():
        if name != _TURN_OFF and _is_set(name, value):
            field = fields[name]
            with within(name):
                by_message[field.containing_type.name][field.name] = _read(field, value)
    with within(_TURN_OFF):
        for name in _read_turned_off(given):
            message = fields[name].containing_type.name if name in fields else "Rules"
            by_message[message][name] = _TURNED_OFF[name]
    game, rules, words = by_message["Game"], by_message["Rules"], by_message["WordList"]
    if not ("name" in game or rules or words.keys() & {"secrets", "text"}):
        advice = "give a name from list_games, or custom rules such as length and alphabet_size"
        raise InputError(f"missing; {advice}", "game")
    for name in _REQUIRED.get(rpc.name, ()):
        if not _is_set(name, given.get(name)):
            raise InputError("missing; this tool needs it", name)
    parts = {"scoring": by_message["Scoring"], "lies": by_message["Lies"], "words": words}
    rules |= {name: part for name, part in parts.items() if part}
    described, notebook = requests.game(**game, rules=rules or None), by_message["Notebook"]
    options = by_message[rpc.request.DESCRIPTOR.name]
    if position := by_message["Position"]:
        only = requests.position(described, notebook.pop("rows", ()), **position, **notebook)
        return requests.grade_probes([only], **options)
    request: Message = getattr(requests, rpc.method)(described, **notebook, **options)
    return request


def _is_set(name: str, value: object) -> bool:
    """Says whether an argument counts. Some hosts fill each one that is listed with a default."""
    if name in _ENUMS and value == _DEFAULT:
        return False
    return value not in (None, "", [], 0)


def _read_turned_off(given: Mapping[str, Any]) -> list[str]:
    value = given.get(_TURN_OFF)
    if not _is_set(_TURN_OFF, value):
        return []
    if not isinstance(value, list):
        raise is_not(value, "a list of strings, in square brackets")
    for name in value:
        if not isinstance(name, str) or name not in _TURNED_OFF:
            raise is_not(name, f"one of {', '.join(_TURNED_OFF)}")
        own = pb.Scoring.DESCRIPTOR.fields_by_name if name == "scoring" else [name]
        if both := [each for each in own if _is_set(each, given.get(each))]:
            raise InputError(f"it has {name}, but {both[0]} is given too; drop either one")
    return value


def in_flat_terms(error: NextprobeError, given: Mapping[str, Any]) -> str:
    """Rewords an error to name an argument, not a path such as `notebook.game.rules.length`."""
    if error.field in ("", "notebook"):
        return _without_paths(re.sub("^notebook:", "rows:", error.message))
    argument, _, part = _NESTING.sub("", error.field).partition(".")
    argument = re.sub(r"^\w+", lambda found: _argument_for(found[0], given), argument)
    board = re.match(r"board_feedbacks\[(\d+)]", part)
    part = re.sub(r"^(board_feedbacks|feedback).*", "feedback", part)
    part = f"board {int(board[1]) + 1}" if board else part if part in ("probe", "feedback") else ""
    aside, _, problem = error.message.removeprefix(error.field).partition(": ")
    problem = re.sub(r"^on board \d+, ", "", problem)
    for phrase, flat in _PHRASES.items():
        problem = problem.replace(phrase, flat)
    return f"{argument}{aside}{f', its {part}' if part else ''}: {_without_paths(problem)}"


def _without_paths(text: str) -> str:
    """Puts an argument's name for each path, such as `lies.max_wrong_rows`, in a message."""
    return _PATH.sub(lambda found: found[0] if found[1] else _RENAMED.get(found[2], found[2]), text)


def _argument_for(field: str, given: Mapping[str, Any]) -> str:
    """An error about a whole group of fields is laid to the first of them that was given."""
    members = _leaves(getattr(pb, _GROUPS[field]).DESCRIPTOR) if field in _GROUPS else ()
    names = (_RENAMED.get(each.name, each.name) for each in members)
    own = (name for name in names if _is_set(name, given.get(name)))
    return next(own, _RENAMED.get(field, field))


@cache
def _arguments_of(request: Any) -> dict[str, Any]:
    """Maps each argument of the tool that sends this kind of request to its field's descriptor."""
    fields = {_RENAMED.get(each.name, each.name): each for each in _leaves(request)}
    return {name: fields[name] for name in ARGUMENTS if name in fields}


def _leaves(message: Any) -> Iterator[Any]:
    for field in message.fields:
        is_nested = field.message_type and field.message_type.name not in ("Code", "Row")
        yield from _leaves(field.message_type) if is_nested else [field]


def _check_lengths(given: Mapping[str, Any], limits: Limits) -> None:
    for names, most in [
        (["rows"], limits.max_rows),
        (["probes"], MAX_GRADED),
        (["constraints"], MAX_CONSTRAINTS),
        (["secret_constraints"], MAX_CONSTRAINTS),
        (["probe_constraints"], MAX_CONSTRAINTS),
        (["alphabet"], limits.max_alphabet_size),
        (["same_symbols"], limits.max_alphabet_size),
        (["words", "extra_probes"], limits.max_words),
        (["weights"], limits.max_words),
        (["rejected_words", "known_words"], limits.max_words),
    ]:
        lists = {name: given[name] for name in names if isinstance(given.get(name), list)}
        if (count := sum(map(len, lists.values()))) > most:
            first, *others = lists
            together = "".join(f" with {other}" for other in others)
            raise InputError(f"there are {count:,}{together}; the limit is {most:,}", first)


def _read(field: Any, value: object) -> object:
    kind, read = SCALARS.get(field.type, _TEXT)
    if not field.is_repeated:
        return read(value)
    if not isinstance(value, list):
        raise is_not(value, f"a list of {kind}s, in square brackets")
    return read_items({"rows": read_row_text, "probes": _read_raw}.get(field.name, read), value)


def _read_raw(value: object) -> str:
    """Any text is a probe to grade, even null or one that holds half of a surrogate pair."""
    return value or "" if isinstance(value, str | None) else read_text(value)
