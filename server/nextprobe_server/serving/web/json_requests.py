"""Reads requests in protobuf's JSON form.

Protobuf's `json_format.Parse` is not used. It is ten times slower on a word list, and it accepts
`[]` or `""` for a message, and `true` for an enum or a double.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any

from google.protobuf.descriptor import EnumDescriptor, FieldDescriptor
from google.protobuf.message import Message

from nextprobe.rpcs import RPCS
from nextprobe_server.batches import BATCH_FIELDS
from nextprobe_server.errors import refusing_bad_input
from nextprobe_solver import InputError, Limits
from nextprobe_solver.base.errors import show, within
from nextprobe_solver.formats.row_values import role_of

Reader = Callable[[Any], object]

_NUMBER = re.compile(r"-?\d{1,40}(\.\d{1,40})?([eE][+-]?\d{1,4})?|NaN|-?Infinity", re.ASCII)
_SURROGATE = re.compile("[\ud800-\udfff]")
_DEEPEST_ROW, _LONGEST_IN_ROW = 5, 256
_SLACK = 50_000
"""This allows for the brackets and commas in strings, and for the fields that are not lists."""


@refusing_bad_input()
def read_request(rpc: str, body: bytes, limits: Limits) -> Message:
    check_size(body, limits, is_batch=rpc in BATCH_FIELDS)
    kind = RPCS[rpc].request
    return kind(**_read_message(kind.DESCRIPTOR, limits, _parse(body)))


@refusing_bad_input()
def check_size(body: bytes, limits: Limits, *, is_batch: bool = False) -> None:
    """Refuses a body with more values than the limits allow, before it is parsed.

    Parsing cannot be interrupted, and takes 64 bytes for each `{}` or `"ab"`.
    """
    requests = limits.max_batch_size if is_batch else 1
    # A row is three objects and two lists. Secrets, weights and rejected words are a list each.
    most_brackets = _SLACK + requests * 5 * limits.max_rows
    most_commas = requests * (_SLACK + 3 * limits.max_words)
    if body.count(b"{") + body.count(b"[") > most_brackets or body.count(b",") > most_commas:
        batch = f", and a batch {requests:,} requests" if is_batch else ""
        raise InputError(
            "the body has too many values; a request holds at most "
            f"{limits.max_rows:,} rows and {limits.max_words:,} words{batch}"
        )


def _parse(body: bytes) -> object:
    """Parses JSON. An object becomes a tuple of pairs, so that a repeated key can be noticed."""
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


def _read_message(kind: Any, limits: Limits, pairs: object) -> dict[str, object]:
    if not isinstance(pairs, tuple):
        raise is_not(pairs, f"an object; {_listing(kind)}")
    readers, values = _readers(kind, limits), {}
    for key, value in pairs:
        if key not in readers:
            raise InputError(f"{shown(key)} is not a field; {_listing(kind)}")
        name, read = readers[key]
        if name in values:
            raise InputError("given twice; give it once", name)
        try:
            values[name] = None if value is None else read(value)
        except InputError:
            with within(name):
                raise
    return values


def _read_row(kind: Any, limits: Limits, value: object) -> dict[str, object]:
    """Reads a `Row` message. A row in any other form goes to the solver as the row's text."""
    if isinstance(value, tuple):
        probes = [item for name, item in value if role_of(name) == "probe" and item is not None]
        fields = dict(value)
        has_message = isinstance(fields.get("feedback"), tuple | None)
        if not probes or (isinstance(fields.get("probe"), tuple) and has_message):
            return _read_message(kind, limits, value)
    return {"text": read_row_text(value)}


def _read_code(kind: Any, limits: Limits, value: object) -> dict[str, object]:
    """Reads a `Code` message, for which its text may stand."""
    return _read_message(kind, limits, (("text", value),) if isinstance(value, str) else value)


def _read_graded(kind: Any, limits: Limits, value: object) -> dict[str, object]:
    """Any text is a probe to grade or play, even null or one with half of a surrogate pair."""
    match value:
        case None:
            return {}
        case str(text) | (("text", str(text)),):
            return {"text": _SURROGATE.sub("?", text)}
    return _read_message(kind, limits, value)


def read_row_text(value: object) -> str:
    """Gives a row as the text that the solver reads, which for an object or a list is its JSON."""
    if not isinstance(value, str | list | tuple | dict) or value == "":
        raise is_not(value, 'a row, such as "0012=1,2" or "trade=BYBBG"')
    return read_text(value if isinstance(value, str) else _as_json(value, _DEEPEST_ROW))


def _as_json(value: object, depth: int) -> str:
    if not isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False)
    if not depth or len(value) > _LONGEST_IN_ROW:
        raise InputError("it is nested too deeply, or holds too many values, to be a row")
    if isinstance(value, list):
        return f"[{','.join(_as_json(item, depth - 1) for item in value)}]"
    pairs = value.items() if isinstance(value, dict) else value
    return f"{{{','.join(f'{json.dumps(k)}:{_as_json(item, depth - 1)}' for k, item in pairs)}}}"


def _listing(kind: Any) -> str:
    names = ", ".join(field.json_name for field in kind.fields)
    return f"the fields of {kind.name} are {names}" if names else f"{kind.name} has no fields"


@cache
def _readers(kind: Any, limits: Limits) -> dict[str, tuple[str, Reader]]:
    return {
        key: (field.name, _reader(field, limits))
        for field in kind.fields
        for key in (field.name, field.json_name)
    }


def _reader(field: Any, limits: Limits) -> Reader:
    read: Reader
    if field.message_type and field.message_type.name == "Row":
        read = partial(_read_row, field.message_type, limits)
    elif field.message_type and field.message_type.name == "Code":
        is_graded = field.containing_type.name in ("Position", "PlayGameRequest")
        read = partial(_read_graded if is_graded else _read_code, field.message_type, limits)
    elif field.message_type:
        read = partial(_read_message, field.message_type, limits)
    elif field.enum_type:
        read = partial(_read_enum, field.enum_type)
    else:
        read = SCALARS[field.type][1]
    return partial(_read_list, field.name, limits, read) if field.is_repeated else read


def _read_list(name: str, limits: Limits, read: Reader, items: object) -> list[object]:
    if not isinstance(items, list):
        raise is_not(items, "a list")
    if name in BATCH_FIELDS.values():
        limits.check_batch(len(items))
    # One extra row is kept for the service to refuse, so that in a batch only that request fails.
    return read_items(read, items[: limits.max_rows + 1] if name == "rows" else items)


def _read_enum(kind: EnumDescriptor, value: object) -> int:
    if isinstance(value, str) and value.isascii() and value in kind.values_by_name:
        return int(kind.values_by_name[value].number)
    with suppress(InputError):
        return _read_integer(value)
    raise is_not(value, f"one of {', '.join(known.name for known in list(kind.values)[1:])}")


def read_items(read: Reader, items: list[Any]) -> list[object]:
    if _need_no_reading(read, items):
        return items
    values: list[object] = []
    try:
        for item in items:
            values.append(read(item))
    except InputError:
        with within("", len(values)):  # Entering this for every item would be slow.
            raise
    return values


def _need_no_reading(read: object, items: list[Any]) -> bool:
    """Recognises lists of plain words or symbols without a Python loop, as they can be long."""
    kinds = set(map(type, items))
    if read is read_text and kinds == {str}:
        return all(map(str.isascii, items))
    return read is _read_integer and kinds == {int} and min(items) >= 0 and max(items) < 2**31


def read_text(value: object) -> str:
    if not isinstance(value, str):
        raise is_not(value, "a string, in double quotes")
    if not value.isascii() and _SURROGATE.search(value):
        raise is_not(value, "Unicode text, as it holds half of a surrogate pair")
    return value


def _read_integer(value: object) -> int:
    number = _unquoted(value)
    if type(number) in (int, float) and -(2**31) <= number < 2**31 and number == int(number):
        return int(number)
    raise is_not(value, "a whole number of at most 32 bits")


def _read_double(value: object) -> float:
    number = _unquoted(value)
    if type(number) is float or (type(number) is int and number.bit_length() < 1024):
        return float(number)
    raise is_not(value, "a number that a double can hold")


def _unquoted(value: object) -> Any:
    return float(value) if isinstance(value, str) and _NUMBER.fullmatch(value) else value


def _read_boolean(value: object) -> bool:
    if not isinstance(value, bool):
        raise is_not(value, "true or false, without quotes")
    return value


SCALARS: dict[int, tuple[str, Reader]] = {
    FieldDescriptor.TYPE_BOOL: ("boolean", _read_boolean),
    FieldDescriptor.TYPE_DOUBLE: ("number", _read_double),
    FieldDescriptor.TYPE_INT32: ("integer", _read_integer),
    FieldDescriptor.TYPE_STRING: ("string", read_text),
}
"""Each scalar type of the proto maps to its name in a JSON schema, and to its reader."""


def is_not(value: object, allowed: str) -> InputError:
    return InputError(f"{shown(value)} is not {allowed}")


def shown(value: object) -> str:
    """Describes a value briefly for an error message, in JSON's terms."""
    match value:
        case None | bool():
            return json.dumps(value)
        case list():
            return "a list"
        case dict() | tuple():
            return "an object"
    return show(value)
