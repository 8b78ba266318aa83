"""Reads requests in protobuf's JSON form.

Protobuf's `json_format.Parse` is not used. It is ten times slower on a word list, and it accepts
`[]` or `""` for a message, and `true` for an enum or a double.
"""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

import numpy as np
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from nextprobe.errors import bad_argument
from nextprobe.filling import SURROGATE, Filler
from nextprobe.row_fields import replies_of
from nextprobe.rpcs import RPCS
from nextprobe_server.batches import BATCH_FIELDS
from nextprobe_server.errors import refusing_bad_input
from nextprobe_solver import InputError, Limits
from nextprobe_solver.base.errors import show, within
from nextprobe_solver.formats.letter_lists import is_letter
from nextprobe_solver.formats.row_values import key, role_of

SCHEMA_TYPES = {
    FieldDescriptor.TYPE_BOOL: "boolean",
    FieldDescriptor.TYPE_DOUBLE: "number",
    FieldDescriptor.TYPE_INT32: "integer",
    FieldDescriptor.TYPE_STRING: "string",
}
"""Each scalar type of the proto has this name in a JSON schema."""

_NUMBER = re.compile(r"-?\d{1,40}(\.\d{1,40})?([eE][+-]?\d{1,4})?|NaN|-?Infinity", re.ASCII)
_DEEPEST_ROW = 5
_LONGEST_IN_ROW = 256
_SLACK = 50_000
"""This allows for the fields that are not lists."""


@refusing_bad_input()
def read_request(rpc: str, body: bytes, limits: Limits) -> Message:
    check_size(body, limits, is_batch=rpc in BATCH_FIELDS)
    return JsonFiller(limits).fill(RPCS[rpc].request(), _parse(body))


@refusing_bad_input()
def check_size(body: bytes, limits: Limits, *, is_batch: bool = False) -> None:
    """Refuse a body with more values than the limits allow, before it is parsed.

    Parsing cannot be interrupted, and takes 64 bytes for each `{}` or `"ab"`.
    """
    requests = limits.max_batch_size if is_batch else 1
    # A row is three objects and two lists. Secrets, weights and rejected words are a list each.
    most_brackets = _SLACK + requests * 5 * limits.max_rows
    most_commas = requests * (_SLACK + 3 * limits.max_words)
    cure = ""
    if b'"possibleSecrets"' in body or b'"possible_secrets"' in body:
        # A code is at most an object and a list, with a comma for each symbol of a short one.
        most_brackets += 2 * limits.max_words
        most_commas += 3 * limits.max_words
        cure = "; give possible secrets as strings"

    def has_too_many(text: bytes) -> bool:
        return text.count(b"{") + text.count(b"[") > most_brackets or text.count(b",") > most_commas

    # A model's reply may hold any number of brackets, which are no values.
    if has_too_many(body) and has_too_many(_outside_strings(body)):
        batch = f", and a batch {requests:,} requests" if is_batch else ""
        raise InputError(
            "the body has too many values; a request holds at most "
            f"{limits.max_rows:,} rows and {limits.max_words:,} words{batch}{cure}"
        )


def _outside_strings(body: bytes) -> bytes:
    """Drop the strings of UTF-8 JSON. In a wider encoding, a quote's byte need not be a quote."""
    if not json.detect_encoding(body).startswith("utf-8"):
        return body
    unescaped = np.frombuffer(body.replace(b"\\\\", b"").replace(b'\\"', b""), np.uint8)
    is_inside = np.logical_xor.accumulate(unescaped == ord('"'))
    return unescaped[~is_inside].tobytes()


def _parse(body: bytes) -> object:
    """Parse JSON. An object becomes a tuple of pairs, so that a repeated key can be noticed."""
    try:
        text = body.decode(json.detect_encoding(body))
        return json.loads(text, object_pairs_hook=tuple) if text.strip() else ()
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        cause = f"{error.msg.lower().removesuffix(' at')} at {place}"
    except UnicodeError:
        cause = "it is not UTF-8 text"
    except RecursionError:
        cause = "it is nested too deeply"
    except ValueError:
        cause = "a number has too many digits"
    raise InputError(f"the body cannot be read as JSON: {cause}")


class JsonFiller(Filler):
    """This filler takes parsed JSON, in which an object is a dict or a tuple of pairs."""

    type_names: ClassVar[Mapping[int, str]] = {
        **Filler.type_names,
        FieldDescriptor.TYPE_BOOL: "true or false, without quotes",
        FieldDescriptor.TYPE_MESSAGE: "an object",
        FieldDescriptor.TYPE_STRING: "a string, in double quotes",
    }

    def __init__(self, limits: Limits) -> None:
        self._limits = limits

    def pairs(self, value: object) -> Iterable[tuple[Any, object]] | None:
        return value if isinstance(value, tuple) else super().pairs(value)

    def items(self, field: Any, value: object, path: str) -> list[Any]:
        if not isinstance(value, list):
            is_text = field.message_type and field.message_type.name in ("Code", "Row")
            kind = "string" if is_text else SCHEMA_TYPES.get(field.type)
            wanted = f"a list of {kind}s" if kind else "a list"
            raise self.refusal(path, value, f"{wanted}, in square brackets")
        if field.name in BATCH_FIELDS.values():
            with within(path):
                self._limits.check_batch(len(value))
        if field.name == "replies":
            return replies_of(value)
        # One extra row is left for the service to refuse, so that a batch fails only there.
        return value[: self._limits.max_rows + 1] if field.name == "rows" else value

    def record(self, field: Any, value: object, path: str) -> object:
        """Let text stand for a `Code`, and a row in any form for a `Row`."""
        match field.message_type.name:
            case "Row" if not self.is_row_message(value):
                return {"text": self._row_text(value, path)}
            case "Code" if field.containing_type.name in ("Position", "PlayGameRequest"):
                return _attempt(value)
            case "Code" if isinstance(value, str):
                return {"text": value}
        return value

    def is_row_message(self, value: object) -> bool:
        """Say whether a row is a `Row` message, and not another form for the solver to read."""
        if not isinstance(value, tuple):
            return False
        has_probe = any(role_of(name) == "probe" and item is not None for name, item in value)
        fields = dict(value)
        has_list = any(isinstance(x, list) for name, x in value if key(name) != "boardfeedbacks")
        has_messages = isinstance(fields.get("probe"), tuple) and isinstance(
            fields.get("feedback"), tuple | None
        )
        return has_messages or not (has_probe or has_list or is_letter(fields))

    def number(self, value: object) -> object:
        """Read a number that is in quotes, or a whole one that is written as 1.0."""
        if isinstance(value, str) and _NUMBER.fullmatch(value):
            value = float(value)
        return int(value) if isinstance(value, float) and value.is_integer() else value

    def enum_number(self, enum: Any, value: object) -> int | None:
        """Take any number, as protobuf does. The service refuses one that it does not know."""
        number = self.integer(value)
        return super().enum_number(enum, value) if number is None else number

    def enum_name(self, enum: Any, number: int) -> str:
        return str(enum.values_by_number[number].name)

    def field_name(self, field: Any) -> str:
        return str(field.json_name)

    def show(self, value: object) -> str:
        match value:
            case None | bool():
                return json.dumps(value)
            case list():
                return "a list"
            case dict() | tuple():
                return "an object"
        return show(value)

    def _row_text(self, value: object, path: str) -> str:
        """Give a row as the text that the solver reads. For an object or a list that is JSON."""
        if not isinstance(value, str | list | tuple | dict) or value == "":
            raise self.refusal(path, value, 'a row, such as "0012=1,2" or "trade=BYBBG"')
        return value if isinstance(value, str) else _as_json(value, _DEEPEST_ROW, path)


def _attempt(value: object) -> object:
    """Make a probe to grade or play of any text, even null or half of a surrogate pair."""
    match value:
        case None:
            return {}
        case str(text) | (("text", str(text)),):
            return {"text": SURROGATE.sub("?", text)}
    return value


def _as_json(value: object, depth: int, path: str) -> str:
    if not isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False)
    if not depth or len(value) > _LONGEST_IN_ROW:
        raise bad_argument(path, "it is nested too deeply, or holds too many values, to be a row")
    if isinstance(value, list):
        return f"[{','.join(_as_json(item, depth - 1, path) for item in value)}]"
    pairs = value.items() if isinstance(value, dict) else value
    members = (f"{json.dumps(name)}:{_as_json(item, depth - 1, path)}" for name, item in pairs)
    return f"{{{','.join(members)}}}"
