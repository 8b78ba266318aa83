"""The solver's refusals as the service's errors, and those as gRPC's rich status."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from google.rpc.error_details_pb2 import BadRequest, RetryInfo
from google.rpc.status_pb2 import Status
from grpc import StatusCode

from nextprobe.errors import BadRequestError, NextprobeError, error_for
from nextprobe_solver.game.errors import InputError, PreconditionError, UnknownGameError


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    """Raises an InputError that passes through as the NextprobeError that a client would get."""
    try:
        yield
    except InputError as error:
        raise error_for(_status_code(error), str(error), error.field) from error


def to_status(error: NextprobeError) -> Status:
    status = Status(code=error.code.value[0], message=error.message)
    if error.retry_after is not None:
        status.details.add().Pack(RetryInfo(retry_delay=timedelta(seconds=error.retry_after)))
    elif isinstance(error, BadRequestError):
        violation = BadRequest.FieldViolation(field=error.field, description=error.message)
        status.details.add().Pack(BadRequest(field_violations=[violation]))
    return status


def _status_code(error: InputError) -> StatusCode:
    match error:
        case UnknownGameError():
            return StatusCode.NOT_FOUND
        case PreconditionError():
            return StatusCode.FAILED_PRECONDITION
    return StatusCode.INVALID_ARGUMENT
