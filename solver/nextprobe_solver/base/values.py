"""Checks untyped values, as a request, a TOML file or a Python caller gives them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from numbers import Integral
from typing import Any, TypeGuard, TypeVar

import numpy as np

from nextprobe_solver.base.errors import InputError, show, within
from nextprobe_solver.base.spelling import slug

INT32_MAX = 2**31 - 1
_NUMPY_TYPES = np.ndarray, np.generic

Readers = Mapping[str, Callable[[object], object]]
_Choice = TypeVar("_Choice", bound=StrEnum)


def read_table(value: object, readers: Readers) -> dict[str, Any]:
    """Read each value of a mapping with its key's reader, leaving out values that are None."""
    if not isinstance(value, Mapping):
        raise InputError(f"{show(value)} is not a table of {', '.join(readers)}")
    table = {}
    for key, item in value.items():
        if key not in readers:
            raise InputError(f"{show(key)} is not a field; the fields are {', '.join(readers)}")
        if item is not None:
            with within(key):
                table[key] = readers[key](item)
    return table


def plain(value: Any) -> Any:
    """Turn a NumPy number or array into Python's own, whose arithmetic cannot overflow."""
    return value.tolist() if isinstance(value, _NUMPY_TYPES) else value


def plain_code(code: Iterable[int]) -> tuple[int, ...]:
    """Turn a code in an array, or in a list of any integers, into a tuple of Python's own."""
    return tuple(map(plain, code))


def is_integer(value: object) -> TypeGuard[Integral]:
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def read_list(value: object, of: str) -> Sequence[Any]:
    """Check for a list. Only an array is copied, so a list that is too long is cheap to refuse."""
    items = plain(value)
    if isinstance(items, str | bytes) or not isinstance(items, Sequence):
        raise InputError(f"{show(items)} is not a list of {of}")
    return items


def read_number(value: object, least: int, most: int = INT32_MAX) -> int:
    if is_integer(value) and least <= int(value) <= most:
        return int(value)
    raise InputError(f"{show(plain(value))} is not a whole number from {least} to {most:,}")


def read_flag(value: object) -> bool:
    if not isinstance(flag := plain(value), bool):
        raise InputError(f"{show(flag)} is not a Boolean: true or false, without quotes")
    return flag


def read_text(value: object, longest: int) -> str:
    if not isinstance(value, str):
        raise InputError(f"{show(value)} is not text")
    if len(value) > longest:
        raise InputError(f"{show(value)} has {len(value):,} characters; the limit is {longest:,}")
    return value


def read_choice(value: object, choices: type[_Choice]) -> _Choice:
    try:
        return choices(slug(read_text(value, 100)))
    except ValueError:
        raise InputError(f"{show(value)} is none of {', '.join(choices)}") from None
