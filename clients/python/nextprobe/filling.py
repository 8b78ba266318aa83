"""These functions fill in any message from plain Python values, and check only their types."""

import reprlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeGuard, TypeVar

import grpc
from google.protobuf.descriptor import EnumDescriptor, FieldDescriptor
from google.protobuf.message import Message

from nextprobe.errors import BadRequestError

_Message = TypeVar("_Message", bound=Message)

_SCALARS = {
    FieldDescriptor.TYPE_BOOL: "True or False",
    FieldDescriptor.TYPE_DOUBLE: "a number",
    FieldDescriptor.TYPE_INT32: "a whole number of at most 32 bits",
    FieldDescriptor.TYPE_STRING: "Unicode text",
}


def fill(message: _Message, values: object, path: str = "") -> _Message:
    """Set a message's fields from a mapping, skipping those whose value is None."""
    if isinstance(values, type(message)):
        message.CopyFrom(values)
        return message
    if not isinstance(values, Mapping):
        raise refusal(path, values, "a mapping")
    fields = message.DESCRIPTOR.fields_by_name
    message.SetInParent()
    for name, value in values.items():
        if name not in fields:
            raise refusal(path, name, f"one of its fields: {', '.join(fields)}")
        if value is not None:
            _set(message, fields[name], value, f"{path}.{name}".lstrip("."))
    return message


def _set(message: Message, field: Any, value: object, path: str) -> None:
    target = getattr(message, field.name)
    if field.is_repeated:
        del target[:]
        for index, item in enumerate(items_of(value, path)):
            if field.message_type:
                fill(target.add(), item, f"{path}[{index}]")
            else:
                _store(target.append, field, item, f"{path}[{index}]")
    elif field.message_type:
        fill(target, value, path)
    else:
        _store(partial(setattr, message, field.name), field, value, path)


def _store(store: Callable[[object], None], field: Any, value: object, path: str) -> None:
    value = plain(value)
    if field.enum_type:
        store(_enum_number(field.enum_type, value, path))
        return
    # Protobuf checks types and ranges, except that it lets Booleans and numbers mix.
    if isinstance(value, bool) == (field.type == FieldDescriptor.TYPE_BOOL):
        with suppress(TypeError, ValueError, OverflowError):
            store(value)
            return
    raise refusal(path, value, _SCALARS[field.type])


def _enum_number(enum: EnumDescriptor, value: object, path: str) -> int:
    """Read an enum value from its short name (`most-parts`), its full name or its number."""
    prefix = enum.values[0].name.removesuffix("UNSPECIFIED")
    name = prefix + str(value).upper().replace("-", "_").removeprefix(prefix)
    for known in enum.values:
        if name == known.name or value == known.number:
            return int(known.number)
    names = (known.name.removeprefix(prefix).lower().replace("_", "-") for known in enum.values)
    raise refusal(path, value, f"one of {', '.join(list(names)[1:])}")


def items_of(value: object, path: str) -> Iterable[object]:
    if not is_list(value):
        raise refusal(path, value, "a list")
    return value


def plain(value: Any) -> Any:
    """Turn a NumPy number or array into Python's own, without importing NumPy."""
    return value.tolist() if hasattr(value, "tolist") else value


def is_list(value: object) -> TypeGuard[Iterable[object]]:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def refusal(path: str, value: object, allowed: str, aside: str = "") -> BadRequestError:
    message = f"{path}{aside}: {reprlib.repr(value)} is not {allowed}"
    return BadRequestError(grpc.StatusCode.INVALID_ARGUMENT, message, path)
