"""Builds the service's errors, and converts them from the solver's and to gRPC's rich status."""

from contextlib import ContextDecorator
from datetime import timedelta

from google.rpc.error_details_pb2 import BadRequest, RetryInfo
from google.rpc.status_pb2 import Status
from grpc import StatusCode

from nextprobe.errors import BadRequestError, NextprobeError, error_for
from nextprobe.statuses import result_of_error
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_solver import InputError, PreconditionError, UnknownGameError
from nextprobe_solver.base.phrases import phrases_of

_CODES: dict[type[InputError], StatusCode] = {
    UnknownGameError: StatusCode.NOT_FOUND,
    PreconditionError: StatusCode.FAILED_PRECONDITION,
}


class refusing_bad_input(ContextDecorator):  # noqa: N801
    """Re-raises the solver's InputError as the NextprobeError that a client would get."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if not isinstance(error, InputError):
            return
        code = _CODES.get(type(error), StatusCode.INVALID_ARGUMENT)
        phrases = to_phrases(error.problem) if error.field else []
        raise error_for(code, str(error), error.field, None, phrases, error.reason or "") from error


def to_phrases(text: str) -> list[pb.Phrase]:
    return [pb.Phrase(**phrase._asdict()) for phrase in phrases_of(text)]


def to_status(error: NextprobeError) -> Status:
    status = Status(code=error.code.value[0], message=error.message)
    if error.retry_after is not None:
        status.details.add().Pack(RetryInfo(retry_delay=timedelta(seconds=error.retry_after)))
    elif isinstance(error, BadRequestError):
        violation = BadRequest.FieldViolation(field=error.field, description=error.message)
        status.details.add().Pack(BadRequest(field_violations=[violation]))
        status.details.add().Pack(result_of_error(error))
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
