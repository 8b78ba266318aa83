"""These are the errors that a call can raise."""

import re
from collections.abc import Iterable

from grpc import StatusCode

from nextprobe.v1 import solver_pb2 as pb


class NextprobeError(Exception):
    """A call got no answer. This is the base class of all the client's errors.

    `message` is written for people. `field` is the path of the request's field at fault, such as
    `notebook.rows[0].probe`, and is empty when no field is. `retry_after` is how many seconds
    a busy server asks the caller to wait. `phrases` and `reason` are those of a `RequestError`,
    for a program that words the error itself.
    """

    def __init__(
        self,
        code: StatusCode,
        message: str,
        field: str = "",
        retry_after: float | None = None,
        phrases: Iterable[pb.Phrase] = (),
        reason: str = "",
    ) -> None:
        super().__init__(code, message, field, retry_after)
        self.code = code
        self.message = message
        self.field = field
        self.retry_after = retry_after
        self.phrases = tuple(phrases)
        self.reason = reason

    @property
    def problem(self) -> str:
        """This is the message without the field's path."""
        return "".join(phrase.text for phrase in self.phrases) or self.message

    def __str__(self) -> str:
        return self.message


class BadRequestError(NextprobeError):
    """The request is malformed or past a limit, so sending it again cannot help."""


class GameNotFoundError(BadRequestError):
    """No game has that name."""


class AuthenticationError(NextprobeError):
    """The server requires a token, and got none or a wrong one."""


class BusyError(NextprobeError):
    """The server's queue is full. Try again after `retry_after` seconds."""


class UnavailableError(NextprobeError):
    """The server cannot be reached."""


class DeadlineError(NextprobeError):
    """The deadline passed without an answer."""


class UndecidedError(NextprobeError):
    """The search could neither find another candidate nor prove that there is none."""


_CLASSES = {
    StatusCode.INVALID_ARGUMENT: BadRequestError,
    StatusCode.FAILED_PRECONDITION: BadRequestError,
    StatusCode.RESOURCE_EXHAUSTED: BadRequestError,
    StatusCode.NOT_FOUND: GameNotFoundError,
    StatusCode.UNAUTHENTICATED: AuthenticationError,
    StatusCode.UNAVAILABLE: UnavailableError,
    StatusCode.DEADLINE_EXCEEDED: DeadlineError,
}


def error_for(
    code: StatusCode,
    message: str,
    field: str = "",
    retry_after: float | None = None,
    phrases: Iterable[pb.Phrase] = (),
    reason: str = "",
) -> NextprobeError:
    """Return the error for a status code. With `retry_after` it is always a `BusyError`."""
    kind = BusyError if retry_after is not None else _CLASSES.get(code, NextprobeError)
    return kind(code, message, field, retry_after, phrases, reason)


def bad_argument(field: str, problem: str) -> BadRequestError:
    """Return the error for a value that is refused before it reaches the service."""
    if not field:
        return BadRequestError(StatusCode.INVALID_ARGUMENT, problem)
    message = f"{field}{numbered(field)}: {problem}"
    phrases = [pb.Phrase(text=problem)]
    return BadRequestError(StatusCode.INVALID_ARGUMENT, message, field, phrases=phrases)


def numbered(field: str) -> str:
    """Give the aside, such as " (row 2)", that counts a path's row or constraint from 1."""
    item = re.search(r"(\brow|constraint)s\[(\d+)\]", field)
    return f" ({item[1]} {int(item[2]) + 1})" if item else ""
