"""Checks on a client's JSON: its size before it is parsed, and then its single values."""

import json
import re
from collections.abc import Callable
from typing import Any

from nextprobe_solver import InputError, Limits
from nextprobe_solver.game.errors import show, within

_NUMBER = re.compile(r"-?\d{1,40}(\.\d{1,40})?([eE][+-]?\d{1,4})?|NaN|-?Infinity", re.ASCII)
_SURROGATE = re.compile("[\ud800-\udfff]")
_SLACK = 50_000
"""Room for the brackets and commas in strings, and for all that a request has only once."""


def check_size(body: bytes, limits: Limits, *, is_batch: bool = False) -> None:
    """Refuse more values than the limits leave room for.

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


def read_items(read: Callable[[Any], object], items: list[Any]) -> list[object]:
    if _need_no_reading(read, items):
        return items
    values: list[object] = []
    try:
        for item in items:
            values.append(read(item))
    except InputError:
        with within("", len(values)):  # Entered for every item, it would take most of the time.
            raise
    return values


def _need_no_reading(read: object, items: list[Any]) -> bool:
    """Checks plain words and symbols at C's speed, so that too many are refused at once."""
    kinds = set(map(type, items))
    if read is read_text and kinds == {str}:
        return all(map(str.isascii, items))
    return read is read_integer and kinds == {int} and min(items) >= 0 and max(items) < 2**31


def read_text(value: object) -> str:
    if not isinstance(value, str):
        raise is_not(value, "a string, in double quotes")
    if not value.isascii() and _SURROGATE.search(value):
        raise is_not(value, "Unicode text, as it holds half of a surrogate pair")
    return value


def read_integer(value: object) -> int:
    number = _unquoted(value)
    if type(number) in (int, float) and -(2**31) <= number < 2**31 and number == int(number):
        return int(number)
    raise is_not(value, "a whole number of at most 32 bits")


def read_double(value: object) -> float:
    number = _unquoted(value)
    if type(number) is float or (type(number) is int and number.bit_length() < 1024):
        return float(number)
    raise is_not(value, "a number that a double can hold")


def _unquoted(value: object) -> Any:
    return float(value) if isinstance(value, str) and _NUMBER.fullmatch(value) else value


def read_boolean(value: object) -> bool:
    if not isinstance(value, bool):
        raise is_not(value, "true or false, without quotes")
    return value


def is_not(value: object, allowed: str) -> InputError:
    return InputError(f"{shown(value)} is not {allowed}")


def shown(value: object) -> str:
    """Short, and in JSON's own words."""
    match value:
        case None | bool():
            return json.dumps(value)
        case list():
            return "a list"
        case dict() | tuple():
            return "an object"
    return show(value)
