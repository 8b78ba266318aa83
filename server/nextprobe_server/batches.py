"""Answers the RPCs that hold many requests, one request at a time.

The caller says how one is answered, so that a server can queue and cache each by itself.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from google.protobuf.message import Message
from grpc import StatusCode

from nextprobe.errors import NextprobeError, error_for
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.conversion import to_option
from nextprobe_server.errors import refusing_bad_input
from nextprobe_solver import Effort, Limits
from nextprobe_solver.base.errors import within

BATCH_FIELDS = {"BatchSuggestProbes": "requests", "GradeProbes": "positions"}
"""This maps each of those RPCs to the field that holds its requests."""

_Request = TypeVar("_Request")
_Answer = TypeVar("_Answer", bound=Message)


def suggest_for_each(
    requests: Sequence[_Request],
    limits: Limits,
    suggest: Callable[[_Request], pb.SuggestProbeResponse],
) -> pb.BatchSuggestProbesResponse:
    response = pb.BatchSuggestProbesResponse()
    for outcome in _outcomes(requests, "requests", limits, suggest):
        if isinstance(outcome, pb.RequestError):
            response.results.add(error=outcome)
        else:
            response.results.add(response=outcome)
    return response


def grade_each(
    request: pb.GradeProbesRequest,
    limits: Limits,
    grade: Callable[[pb.GradeProbesRequest], pb.GradeProbesResponse],
) -> pb.GradeProbesResponse:
    """`grade` gets requests of one position each."""
    with refusing_bad_input():
        to_option(Effort, request, "effort")

    def grade_one(position: pb.Position) -> pb.GradeProbesResult:
        return grade(pb.GradeProbesRequest(positions=[position], effort=request.effort)).results[0]

    response = pb.GradeProbesResponse()
    for outcome in _outcomes(request.positions, "positions", limits, grade_one):
        if not isinstance(outcome, pb.RequestError):
            response.results.append(outcome)
        elif outcome.HasField("retry_after"):
            code = StatusCode.RESOURCE_EXHAUSTED
            raise error_for(code, outcome.message, retry_after=outcome.retry_after)
        else:
            response.results.add(error=outcome)
    return response


def to_request_error(error: NextprobeError) -> pb.RequestError:
    return pb.RequestError(
        code=error.code.value[0],
        message=error.message,
        field=error.field,
        retry_after=error.retry_after,
    )


def _outcomes(
    requests: Sequence[_Request], field: str, limits: Limits, answer: Callable[[_Request], _Answer]
) -> Iterator[_Answer | pb.RequestError]:
    with refusing_bad_input(), within(field):
        limits.check_batch(len(requests))
    room = limits.max_message_bytes
    for request in requests:
        try:
            if room <= 0:
                message = "the batch's answers are too large; send the rest in another batch"
                raise error_for(StatusCode.RESOURCE_EXHAUSTED, message)
            outcome = answer(request)
        except NextprobeError as error:
            if error.code in (StatusCode.CANCELLED, StatusCode.UNAVAILABLE):
                raise
            yield to_request_error(error)
        else:
            room -= outcome.ByteSize()
            yield outcome
