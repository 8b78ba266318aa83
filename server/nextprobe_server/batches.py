"""A batch, answered one request at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from grpc import StatusCode

from nextprobe.errors import NextprobeError, error_for
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.errors import refusing_bad_input
from nextprobe_solver import Limits
from nextprobe_solver.game.errors import within

_Request = TypeVar("_Request")


def answer_batch(
    requests: Sequence[_Request],
    limits: Limits,
    suggest: Callable[[_Request], pb.SuggestProbeResponse],
) -> pb.BatchSuggestProbesResponse:
    with refusing_bad_input(), within("requests"):
        limits.check_batch(len(requests))
    answer = pb.BatchSuggestProbesResponse()
    room = limits.max_message_bytes
    for request in requests:
        try:
            if room <= 0:
                message = "the batch's answers are too large; send the rest in another batch"
                raise error_for(StatusCode.RESOURCE_EXHAUSTED, message)
            room -= answer.results.add(response=suggest(request)).ByteSize()
        except NextprobeError as error:
            if error.code is StatusCode.CANCELLED:
                raise
            answer.results.add(error=_from_error(error))
    return answer


def _from_error(error: NextprobeError) -> pb.RequestError:
    return pb.RequestError(
        code=error.code.value[0],
        message=error.message,
        field=error.field,
        retry_after=error.retry_after,
    )
