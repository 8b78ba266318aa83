"""What a call raises."""

from grpc import StatusCode


class NextprobeError(Exception):
    """A call that got no answer.

    `message` is written for people. `field` is the path of the request's field at fault, such as
    `notebook.rows[0].probe`, and is empty when no field is. `retry_after` is the seconds after
    which a busy server suggests trying again.
    """

    def __init__(
        self, code: StatusCode, message: str, field: str = "", retry_after: float | None = None
    ) -> None:
        super().__init__(code, message, field, retry_after)
        self.code = code
        self.message = message
        self.field = field
        self.retry_after = retry_after

    def __str__(self) -> str:
        return self.message


class BadRequestError(NextprobeError):
    """The request is malformed or past a limit, so sending it again cannot help."""


class GameNotFoundError(BadRequestError):
    """No game has that name."""


class AuthenticationError(NextprobeError):
    """The server wants a token, or another one."""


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
    code: StatusCode, message: str, field: str = "", retry_after: float | None = None
) -> NextprobeError:
    """The error of the class that suits the code. Only a retry hint tells busy from too large."""
    kind = BusyError if retry_after is not None else _CLASSES.get(code, NextprobeError)
    return kind(code, message, field, retry_after)


def bad_argument(field: str, problem: str) -> BadRequestError:
    """What the client itself refuses."""
    return BadRequestError(StatusCode.INVALID_ARGUMENT, f"{field}: {problem}", field)
