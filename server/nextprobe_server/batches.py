"""A batch, answered one request at a time."""

from collections.abc import Callable

from grpc import StatusCode

from nextprobe.errors import NextprobeError, error_for
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_solver import Limits


def answer_batch(
    batch: pb.BatchSuggestProbesRequest,
    limits: Limits,
    suggest: Callable[[pb.SuggestProbeRequest], pb.SuggestProbeResponse],
) -> pb.BatchSuggestProbesResponse:
    if len(batch.requests) > limits.max_batch_size:
        message = (
            f"requests: there are {len(batch.requests):,}, but a batch holds at most "
            f"{limits.max_batch_size:,}; send several batches"
        )
        raise error_for(StatusCode.INVALID_ARGUMENT, message, "requests")
    answer = pb.BatchSuggestProbesResponse()
    for request in batch.requests:
        try:
            answer.results.add(response=suggest(request))
        except NextprobeError as error:
            if error.code is StatusCode.CANCELLED:
                raise
            answer.results.add(error=_from_error(error))
    return answer


def _from_error(error: NextprobeError) -> pb.Error:
    return pb.Error(
        code=error.code.value[0],
        message=error.message,
        field=error.field,
        retry_after=error.retry_after,
    )
