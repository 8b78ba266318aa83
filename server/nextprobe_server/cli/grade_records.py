"""Reads the lines that `nextprobe grade` takes, and resumes the file that it writes."""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Iterator
from io import BufferedIOBase
from itertools import chain
from typing import Any, NamedTuple

from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli.notebook_files import read_round
from nextprobe_solver import InputError, Limits
from nextprobe_solver.base.errors import show, within
from nextprobe_solver.base.values import read_list
from nextprobe_solver.formats.notebook_json import json_object, unwrap
from nextprobe_solver.formats.row_values import key, whole_if_can_be

FORMAT = 1
_LONGEST_LINE = Limits.max_message_bytes
_NOTEBOOK_OPTIONS = "rejected_words", "known_words", "constraints"
_READ = {*map(key, ("notebook", "game", "round", "rules", "rows", "probes", *_NOTEBOOK_OPTIONS))}
_RULES = {*map(key, pb.Rules.DESCRIPTOR.fields_by_name)}
_REPLACED: dict[str, tuple[Any, ...]] = {
    "scoring": ("scoring",),
    "lies": ("lies",),
    "alphabet": ("alphabet_size",),
}


class Line(NamedTuple):
    number: int
    data: bytes
    """Of a line that is too long, this is only the start."""
    end: int
    """The input has this many bytes up to the end of the line."""

    def stamp(self, settings: bytes) -> dict[str, object]:
        """Give the fields that tie a line of the output to this one, and to the options."""
        digest = hashlib.sha256(settings + self.data.strip()).hexdigest()[:12]
        return {"format": FORMAT, "line": self.number, "digest": digest}


class Resumed(NamedTuple):
    lines: Iterator[Line]
    """These are still to be graded."""
    counts: Counter[str]
    """So many of the finished lines are `graded`, and so many hold an `error`."""


def read_lines(stream: BufferedIOBase) -> Iterator[Line]:
    """Yield the lines that are not blank."""
    number = end = 0
    while data := stream.readline(_LONGEST_LINE + 1):
        number, end, rest = number + 1, end + len(data), data
        while len(rest) > _LONGEST_LINE and not rest.endswith(b"\n"):
            rest = stream.readline(_LONGEST_LINE + 1)
            end += len(rest)
        if data.removeprefix(b"\xef\xbb\xbf").strip():
            yield Line(number, data, end)


def skip_graded(lines: Iterator[Line], graded: BufferedIOBase, settings: bytes) -> Resumed:
    """Move both files past the finished lines, and cut off a line that was half written."""
    finished, counts = 0, Counter[str]()
    for number, text in enumerate(graded, 1):
        line = next(lines, None)
        start = json.dumps(line.stamp(settings))[:-1].encode() if line else b"\n"
        if line and not text.endswith(b"\n") and start.startswith(text[: len(start)]):
            lines = chain([line], lines)
            break
        if not (line and text.startswith(start)):
            raise InputError(
                f"its line {number} was not graded from this input with these options; "
                "resume with the same ones, or write to another file"
            )
        finished += len(text)
        counts["graded" if b'"grades": [' in text else "error"] += 1
    graded.seek(finished)
    graded.truncate()
    return Resumed(lines, counts)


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


def stray_rules(record: dict[str, Any]) -> Iterator[str]:
    """Warn of each ignored field that has the name of a rule, as the grades may then be wrong."""
    for name, value in record.items():
        if key(name) in _RULES and value is not None:
            yield f"The field {show(name)} is ignored. If it is a rule, put it under 'rules'."


def to_position(record: dict[str, Any], default: pb.Game) -> pb.Position:
    """Read a record, whose fields are those of a notebook file and `probes`. Others are ignored."""
    fields, is_request = unwrap(
        _in_snake_case({k: v for k, v in record.items() if key(k) in _READ})
    )
    for name in ("probes",) if is_request else ("rows", "probes"):
        if name not in fields:
            raise InputError("missing; give a list, even an empty one", name)
    rules = fields.get("rules")
    game = requests.game(
        _left_by(rules, default), round=read_round(fields.get("round")), rules=rules
    )
    game.name = requests.game(fields.get("game")).name or game.name
    with within("probes"):
        probes = [*map(_probe, read_list(fields["probes"], "probes"))]
    options = {name: fields.get(name) for name in _NOTEBOOK_OPTIONS}
    return requests.position(game, fields.get("rows", []), probes, **options)


def _left_by(rules: object, default: pb.Game) -> pb.Game:
    """Drop the options that a record's rules replace whole, so that the two are never mixed."""
    game = requests.game(default)
    if isinstance(rules, dict):
        for name, replaced in _REPLACED.items():
            for each in replaced if name in rules else ():
                game.rules.ClearField(each)
        if isinstance(words := rules.get("words"), dict) and words.keys() & {"secrets", "text"}:
            game.rules.ClearField("words")
    return game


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
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def _is_symbol(value: object) -> bool:
    return type(value) is int and abs(value) < 2**31
