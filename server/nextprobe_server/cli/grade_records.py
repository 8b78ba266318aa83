"""Reads the lines that `nextprobe grade` takes."""

import json
import math
import re
from collections.abc import Iterator
from io import BufferedIOBase
from typing import Any, NamedTuple

from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli.notebook_files import read_round
from nextprobe_server.cli.overrides import overridden, saved_rules
from nextprobe_solver import InputError, Limits
from nextprobe_solver.base.errors import show, within
from nextprobe_solver.base.values import read_list
from nextprobe_solver.formats.notebook_json import json_object, unwrap
from nextprobe_solver.formats.row_values import key, whole_if_can_be

_LONGEST_LINE = Limits.max_message_bytes
_NOTEBOOK_OPTIONS = "rejected_words", "known_words", "constraints", "possible_secrets"
_GRADED = "probes", "replies"
_READ = {*map(key, ("notebook", "game", "round", "rules", "rows", *_GRADED, *_NOTEBOOK_OPTIONS))}
_DOCUMENT = re.compile(rb"\{|\[\s*+(?:\{.*)?")
"""JSON that starts with such a line is one array, or is indented."""
_RULES = {*map(key, pb.Rules.DESCRIPTOR.fields_by_name)}


class Line(NamedTuple):
    number: int
    data: bytes
    """Of a line that is too long, this is only the start."""
    end: int
    """The input has this many bytes up to the end of the line."""


def read_lines(stream: BufferedIOBase) -> Iterator[Line]:
    """Yield the lines that are not blank. One JSON document is refused as a whole."""
    number = end = 0
    is_first = True
    while data := stream.readline(_LONGEST_LINE + 1):
        number = number + 1
        end = end + len(data)
        rest = data
        while len(rest) > _LONGEST_LINE and not rest.endswith(b"\n"):
            rest = stream.readline(_LONGEST_LINE + 1)
            end += len(rest)
        if text := data.removeprefix(b"\xef\xbb\xbf").strip():
            if is_first and _DOCUMENT.fullmatch(text):
                found, query = ("indented JSON", ".") if text == b"{" else ("a JSON array", ".[]")
                raise InputError(
                    f"the input is {found}, but grade takes JSON lines: one object on each line, "
                    f"as `jq -c '{query}'` writes them"
                )
            is_first = False
            yield Line(number, data, end)


def parse_record(line: Line) -> dict[str, Any]:
    if len(line.data) > _LONGEST_LINE:
        raise InputError(f"the line is longer than the limit of {_LONGEST_LINE:,} bytes")
    try:
        text = line.data.decode("utf-8-sig")
        record = json.loads(text, parse_float=_finite, parse_constant=lambda _: None)
    except UnicodeDecodeError:
        raise InputError("the line is not UTF-8 text; save the file as UTF-8") from None
    except json.JSONDecodeError as error:
        raise InputError(f"the line is not JSON at column {error.colno}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError("the line nests too deeply, or holds too long a number") from None
    if not isinstance(record, dict):
        raise InputError(f"{show(record)} is not an object; write one object on each line")
    return record


def _finite(text: str) -> float | None:
    """A number past the range of a float is dropped, since JSON could not carry it back."""
    return number if math.isfinite(number := whole_if_can_be(text)) else None


def _refuse_stray_rules(record: dict[str, Any]) -> None:
    """Ignoring a field that has the name of a rule would grade another game than was meant."""
    for name, value in record.items():
        if key(name) in _RULES and value is not None:
            cure = "put it under 'rules', or rename it if it is not meant as one"
            raise InputError(f"this is the name of a rule; {cure}", name)


def to_position(record: dict[str, Any], default: pb.Game) -> tuple[pb.Position, bool]:
    """Read a record, and say whether it is a transcript: one with neither probes nor replies.

    Its other fields are those of a notebook file. Any more are ignored, unless one has the name
    of a rule. The position has no game if it is of the default one.
    """
    fields, is_request = _fields_of(record)
    _refuse_stray_rules(record | fields)
    if not is_request and "rows" not in fields:
        raise InputError("missing; give a list, even an empty one", "rows")
    name = requests.game(fields.get("game")).name or default.name
    number = read_round(fields.get("round")) or default.round
    changes = saved_rules(fields.get("rules"))
    is_default = (name, number) == (default.name, default.round) and not changes.ListFields()
    if is_default:
        game = pb.Game(rules=pb.Rules(boards=default.rules.boards))  # Rows are read by this.
    else:
        game = pb.Game(name=name, round=number, rules=overridden(default.rules, changes))
    with within("probes"):
        probes = [*map(_probe, read_list(fields.get("probes", []), "probes"))]
    with within("replies"):
        replies = [*map(_text, read_list(fields.get("replies", []), "replies"))]
    options = {name: fields.get(name) for name in _NOTEBOOK_OPTIONS}
    if options["possible_secrets"] == []:  # Protobuf's JSON writes this for no list.
        del options["possible_secrets"]
    position = requests.position(game, fields.get("rows", []), probes, replies=replies, **options)
    if is_default:
        position.notebook.ClearField("game")
    return position, fields.keys().isdisjoint(_GRADED)


def named_game(line: Line) -> str:
    """Give the name of the game that a line's record names, or "" if it has none or is broken."""
    name = _fields_if_any(line).get("game")
    return name if isinstance(name, str) else ""


def early_rows_of(line: Line) -> bytes | None:
    """Give a record's rows as they are written, if it has so few that others will share them."""
    rows = _fields_if_any(line).get("rows")
    return ascii(rows).encode() if isinstance(rows, list) and len(rows) <= 1 else None


def _fields_if_any(line: Line) -> dict[str, Any]:
    try:
        fields, _ = _fields_of(parse_record(line))
    except InputError:
        return {}
    return fields


def _fields_of(record: dict[str, Any]) -> tuple[dict[str, Any], bool]:
    return unwrap(_in_snake_case({k: v for k, v in record.items() if key(k) in _READ}))


def _in_snake_case(value: dict[str, Any], depth: int = 4) -> dict[str, Any]:
    return json_object(
        [
            (name, _in_snake_case(each, depth - 1) if isinstance(each, dict) and depth else each)
            for name, each in value.items()
        ]
    )


def _probe(value: object) -> requests.CodeLike:
    """Whatever a model wrote is a probe to be graded, so no value is an error."""
    match value:
        case str(text) | {"text": str(text)}:
            return text
        case list(items) | {"symbols": list(items)} if items and all(map(_is_symbol, items)):
            return items
        case list(names) if all(isinstance(name, str) for name in names):
            return " ".join(names)
    return _text(value)


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def _is_symbol(value: object) -> bool:
    return type(value) is int and abs(value) < 2**31
