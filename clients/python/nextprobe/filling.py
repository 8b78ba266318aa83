"""Fills in any message from loose values, and checks only their types.

This is the one way from such values to a message. `Filler` takes Python's values, and the server's
subclasses take those of a JSON body and of an MCP tool's arguments.
"""

import re
import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from sys import float_info
from typing import Any, ClassVar, TypeGuard, TypeVar

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from nextprobe.errors import BadRequestError, bad_argument

_Message = TypeVar("_Message", bound=Message)

SURROGATE = re.compile("[\ud800-\udfff]")
"""No message can carry a text that holds half of a surrogate pair."""
_INT32_END = 2**31


class Filler:
    """A filler sets a message's fields. A subclass says how its own values differ from Python's."""

    type_names: ClassVar[Mapping[int, str]] = {
        FieldDescriptor.TYPE_BOOL: "True or False",
        FieldDescriptor.TYPE_DOUBLE: "a number that a double can hold",
        FieldDescriptor.TYPE_INT32: "a whole number of at most 32 bits",
        FieldDescriptor.TYPE_MESSAGE: "a mapping",
        FieldDescriptor.TYPE_STRING: "Unicode text",
    }
    """An error says that a value is not this, by the type of its field."""

    def fill(self, message: _Message, values: object, path: str = "") -> _Message:
        """Set the fields that `values` name, but for those whose value is None.

        A list replaces the message's own. `path` is where the message stands in its request.
        """
        if isinstance(values, type(message)):
            message.CopyFrom(values)
            return message
        kind = message.DESCRIPTOR
        pairs = self.pairs(values)
        if pairs is None:
            record = self.type_names[FieldDescriptor.TYPE_MESSAGE]
            raise self.refusal(path, values, f"{record}; {self._listing(kind)}")
        message.SetInParent()
        fields = _fields_by_key(kind)
        seen = set()
        for key, value in pairs:
            if key not in fields:
                raise self.refusal(path, key, f"a field; {self._listing(kind)}")
            field = fields[key]
            own_path = f"{path}.{field.name}" if path else field.name
            if field in seen:
                raise bad_argument(own_path, "given twice; give it once")
            seen.add(field)
            if value is not None:
                self._set(message, field, value, own_path)
        return message

    def pairs(self, value: object) -> Iterable[tuple[Any, object]] | None:
        """Give a record's names with their values, or None if the value is no record."""
        return value.items() if isinstance(value, Mapping) else None

    def items(self, field: Any, value: object, path: str) -> list[Any]:
        """Give the items of a repeated field."""
        return list(items_of(plain(value), path))

    def record(self, field: Any, value: object, path: str) -> object:
        """Give the record that a value stands for, in a field that holds a message."""
        return value

    def number(self, value: object) -> object:
        """Give the number that a value stands for, in a field that holds one."""
        return value

    def enum_number(self, enum: Any, value: object) -> int | None:
        """Read an enum value from its short name (`most-parts`), its full name or its number."""
        if isinstance(value, str):
            prefix = _prefix_of(enum)
            name = prefix + value.upper().replace("-", "_").removeprefix(prefix)
            return next((int(known.number) for known in enum.values if known.name == name), None)
        number = self.integer(value)
        return number if number is not None and number in enum.values_by_number else None

    def integer(self, value: object) -> int | None:
        number = self.number(value)
        if isinstance(number, bool) or not hasattr(number, "__index__"):
            return None
        return int(number) if -_INT32_END <= int(number) < _INT32_END else None

    def enum_name(self, enum: Any, number: int) -> str:
        """Name an enum value in an error."""
        return short_name(enum, number)

    def field_name(self, field: Any) -> str:
        """Name a field in an error."""
        return str(field.name)

    def show(self, value: object) -> str:
        """Quote and shorten a value for an error."""
        return reprlib.repr(value)

    def refusal(self, path: str, value: object, allowed: str) -> BadRequestError:
        return bad_argument(path, f"{self.show(value)} is not {allowed}")

    def scalar(self, field: Any, value: object, path: str) -> object:
        """Check a value for a field that holds no message, and give it in protobuf's own type."""
        value = plain(value)
        read = self._read(field, value)
        if read is not None:
            return read
        if enum := field.enum_type:
            names = (self.enum_name(enum, known.number) for known in enum.values[1:])
            raise self.refusal(path, value, f"one of {', '.join(names)}")
        if field.type == FieldDescriptor.TYPE_STRING and isinstance(value, str):
            raise self.refusal(path, value, "Unicode text, as it holds half of a surrogate pair")
        raise self.refusal(path, value, self.type_names[field.type])

    def _read(self, field: Any, value: object) -> object | None:
        match field.type:
            case FieldDescriptor.TYPE_STRING:
                return value if isinstance(value, str) and is_unicode(value) else None
            case FieldDescriptor.TYPE_INT32:
                return self.integer(value)
            case FieldDescriptor.TYPE_ENUM:
                return self.enum_number(field.enum_type, value)
            case FieldDescriptor.TYPE_BOOL:
                return value if isinstance(value, bool) else None
        number = self.number(value)
        if hasattr(number, "__float__") and not isinstance(number, bool):
            with suppress(OverflowError, TypeError, ValueError):
                return float(number)
        return None

    def _set(self, message: Message, field: Any, value: object, path: str) -> None:
        if field.is_repeated:
            self._set_list(getattr(message, field.name), field, value, path)
        elif field.message_type:
            self.fill(getattr(message, field.name), self.record(field, value, path), path)
        else:
            setattr(message, field.name, self.scalar(field, value, path))

    def _set_list(self, target: Any, field: Any, value: object, path: str) -> None:
        items = self.items(field, value, path)
        del target[:]
        if _need_no_reading(field, items):
            target.extend(items)
            return
        for index, item in enumerate(items):
            own_path = f"{path}[{index}]"
            if field.message_type:
                self.fill(target.add(), self.record(field, item, own_path), own_path)
            else:
                target.append(self.scalar(field, item, own_path))

    def _listing(self, kind: Any) -> str:
        names = ", ".join(map(self.field_name, kind.fields))
        return f"the fields of {kind.name} are {names}" if names else f"{kind.name} has no fields"


_PYTHON = Filler()
fill = _PYTHON.fill
refusal = _PYTHON.refusal


def _need_no_reading(field: Any, items: list[Any]) -> bool:
    """Recognise plain words, symbols or weights without a Python loop, as lists can be long."""
    kinds = set(map(type, items))
    match field.type:
        case FieldDescriptor.TYPE_STRING:
            return kinds == {str} and is_unicode("".join(items))
        case FieldDescriptor.TYPE_INT32:
            return kinds == {int} and min(items) >= -_INT32_END and max(items) < _INT32_END
        case FieldDescriptor.TYPE_DOUBLE:
            return kinds <= {int, float} and max(map(abs, items), default=0) <= float_info.max
    return False


@cache
def _fields_by_key(kind: Any) -> dict[str, Any]:
    return {key: field for field in kind.fields for key in (field.name, field.json_name)}


def _prefix_of(enum: Any) -> str:
    return str(enum.values[0].name.removesuffix("UNSPECIFIED"))


def short_name(enum: Any, number: int) -> str:
    """Return a name such as `most-parts` for `STRATEGY_MOST_PARTS`."""
    name: str = enum.values_by_number[number].name
    return name.removeprefix(_prefix_of(enum)).lower().replace("_", "-")


def is_unicode(text: str) -> bool:
    return text.isascii() or not SURROGATE.search(text)


def items_of(value: object, path: str) -> Iterable[object]:
    if not is_list(value):
        raise refusal(path, value, "a list")
    return value


def plain(value: Any) -> Any:
    """Turn a NumPy number or array into Python's own, without importing NumPy."""
    return value.tolist() if hasattr(value, "tolist") else value


def is_list(value: object) -> TypeGuard[Iterable[object]]:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
