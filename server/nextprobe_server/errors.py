"""Builds the service's errors, and converts them from the solver's and to gRPC's rich status."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from google.rpc.error_details_pb2 import BadRequest, RetryInfo
from google.rpc.status_pb2 import Status
from grpc import StatusCode

from nextprobe.errors import BadRequestError, NextprobeError, error_for
from nextprobe_solver import InputError, PreconditionError, UnknownGameError


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    """Re-raises the solver's InputError as the NextprobeError that a client would get."""
    try:
        yield
    except UnknownGameError as error:
        raise error_for(StatusCode.NOT_FOUND, str(error), error.field) from error
    except PreconditionError as error:
        raise error_for(StatusCode.FAILED_PRECONDITION, str(error), error.field) from error
    except InputError as error:
        raise error_for(StatusCode.INVALID_ARGUMENT, str(error), error.field) from error


def to_status(error: NextprobeError) -> Status:
    status = Status(code=error.code.value[0], message=error.message)
    if error.retry_after is not None:
        status.details.add().Pack(RetryInfo(retry_delay=timedelta(seconds=error.retry_after)))
    elif isinstance(error, BadRequestError):
        violation = BadRequest.FieldViolation(field=error.field, description=error.message)
        status.details.add().Pack(BadRequest(field_violations=[violation]))
    return status


def busy(cause: str, seconds: int) -> NextprobeError:
    message = f"the server is busy, as {cause}; try again in {seconds} s"
    return error_for(StatusCode.RESOURCE_EXHAUSTED, message, retry_after=seconds)


def cancelled() -> NextprobeError:
    return error_for(StatusCode.CANCELLED, "the call was cancelled")


def stopping() -> NextprobeError:
    return error_for(StatusCode.UNAVAILABLE, "the server is stopping; send the call again")


def too_late() -> NextprobeError:
    message = "the deadline passed before there was an answer; allow more time"
    return error_for(StatusCode.DEADLINE_EXCEEDED, message)
