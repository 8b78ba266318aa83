"""An error about bad input names the field, the value and what is allowed."""

import re
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Self

from nextprobe_solver.base.phrases import phrased

# gRPC drops an error whose details pass about 8 KB, and a status holds the problem several times.
_MAX_PROBLEM_BYTES = 700

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 48
_SHORT.maxlevel = 1


class Reason(StrEnum):
    """A reason marks an error that some caller treats apart from the others of its field."""

    NOT_A_ROW = "not-a-row"
    """A text lacks a row's probe or its feedback."""
    SHARED_GRID = "shared-grid"
    """A text is coloured squares alone."""


class InputError(ValueError):
    """The input is malformed. `field` is a path such as `notebook.rows[0].probe`, or is empty.

    A `problem` that names other fields is built with `phrased`, so that each front can rename them.
    """

    def __init__(self, problem: str, field: str = "", reason: Reason | None = None) -> None:
        plain = _plain(problem)
        self.problem = problem if plain == problem else plain
        self.field = field
        self.reason = reason
        super().__init__(self.problem)

    def __str__(self) -> str:
        if not self.field:
            return self.problem
        item = re.search(r"(\brow|constraint)s\[(\d+)\]", self.field)
        number = f" ({item[1]} {int(item[2]) + 1})" if item else ""
        return f"{self.field}{number}: {self.problem}"


class UnknownGameError(InputError):
    """No game has the name that was asked for."""

    @classmethod
    def among(cls, name: str, names: list[str]) -> Self:
        return cls(f"there is no game {show(name)}; the games are {', '.join(names)}", "name")


class PreconditionError(InputError):
    """The request is well formed, but cannot be served as it was asked."""


class within:  # noqa: N801
    """Puts a field's name, and any index, before the path of an InputError raised in the block.

    A request enters dozens of these, and a class takes a third of the time of a generator.
    """

    def __init__(self, field: str, index: int | None = None) -> None:
        self._field = field
        self._index = index

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, InputError):
            prefix = self._field if self._index is None else f"{self._field}[{self._index}]"
            dot = "." if error.field and not error.field.startswith("[") else ""
            error.field = prefix + dot + error.field


@contextmanager
def on_board(index: int) -> Iterator[None]:
    """Name the board, by its number, in an InputError about its feedback."""
    try:
        with within("board_feedbacks", index):
            yield
    except InputError as error:
        error.problem = phrased(f"on board {index + 1}, ", error.problem)
        raise


def show(value: object) -> str:
    """Quote, escape and shorten a caller's value, so that a message can safely repeat it."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    return _SHORT.repr(value)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _plain(text: str) -> str:
    start = text[: _MAX_PROBLEM_BYTES + 1]
    escaped = start
    if not start.isprintable():  # A line is split in many ways, and each makes an error.
        escaped = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in start)
    encoded = escaped.encode()
    if len(encoded) <= _MAX_PROBLEM_BYTES:
        return escaped
    return encoded[:_MAX_PROBLEM_BYTES].decode(errors="ignore") + "..."
