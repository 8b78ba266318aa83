"""Requests in protobuf's JSON form.

Protobuf's own reader is several times slower, echoes values of any size in its errors, and takes
an empty list or string for a message.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any

from google.protobuf.descriptor import Descriptor, EnumDescriptor, FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from nextprobe_server.errors import refusing_bad_input
from nextprobe_server.serving.dispatcher import SOLVER_SERVICE
from nextprobe_server.serving.web.json_values import (
    check_size,
    is_not,
    read_boolean,
    read_double,
    read_integer,
    read_items,
    read_text,
    shown,
)
from nextprobe_solver import InputError, Limits
from nextprobe_solver.game.errors import within

_Reader = Callable[[Any], object]

_SCALARS: dict[int, _Reader] = {
    FieldDescriptor.TYPE_BOOL: read_boolean,
    FieldDescriptor.TYPE_DOUBLE: read_double,
    FieldDescriptor.TYPE_INT32: read_integer,
    FieldDescriptor.TYPE_STRING: read_text,
}


@refusing_bad_input()
def read_request(rpc: str, body: bytes, limits: Limits) -> Message:
    check_size(body, limits, is_batch=rpc == "BatchSuggestProbes")
    kind = SOLVER_SERVICE.methods_by_name[rpc].input_type
    return GetMessageClass(kind)(**_read_message(kind, limits, _parse(body)))


def _parse(body: bytes) -> object:
    """An object becomes a tuple of pairs, which keeps a key that comes twice."""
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


def _read_message(kind: Descriptor, limits: Limits, pairs: object) -> dict[str, object]:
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


def _listing(kind: Descriptor) -> str:
    names = ", ".join(field.json_name for field in kind.fields)
    return f"the fields of {kind.name} are {names}" if names else f"{kind.name} has no fields"


@cache
def _readers(kind: Descriptor, limits: Limits) -> dict[str, tuple[str, _Reader]]:
    return {
        key: (field.name, _reader(field, limits))
        for field in kind.fields
        for key in (field.name, field.json_name)
    }


def _reader(field: Any, limits: Limits) -> _Reader:
    read: _Reader
    if field.message_type:
        read = partial(_read_message, field.message_type, limits)
    elif field.enum_type:
        read = partial(_read_enum, field.enum_type)
    else:
        read = _SCALARS[field.type]
    return partial(_read_list, field.name, limits, read) if field.is_repeated else read


def _read_list(name: str, limits: Limits, read: _Reader, items: object) -> list[object]:
    if not isinstance(items, list):
        raise is_not(items, "a list")
    if name == "requests":
        limits.check_batch(len(items))
    # One row too many is enough for the service to refuse, and in a batch only that request.
    return read_items(read, items[: limits.max_rows + 1] if name == "rows" else items)


def _read_enum(kind: EnumDescriptor, value: object) -> int:
    if isinstance(value, str) and value.isascii() and value in kind.values_by_name:
        return int(kind.values_by_name[value].number)
    with suppress(InputError):
        return read_integer(value)
    raise is_not(value, f"one of {', '.join(known.name for known in list(kind.values)[1:])}")
