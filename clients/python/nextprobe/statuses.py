"""These functions convert between errors and the statuses and results of calls that failed."""

from contextlib import suppress

import grpc
from google.protobuf.message import DecodeError
from google.rpc.error_details_pb2 import BadRequest, RetryInfo
from grpc_status import rpc_status

from nextprobe.errors import NextprobeError, error_for
from nextprobe.v1 import solver_pb2 as pb

Outcome = pb.SuggestProbeResponse | NextprobeError

_CODES = {code.value[0]: code for code in grpc.StatusCode}


def error_of_call(call: grpc.Call) -> NextprobeError:
    field = ""
    retry_after = None
    cause = pb.RequestError()
    # A proxy may damage the details or change the code. The details are then ignored.
    with suppress(ValueError, DecodeError):
        status = rpc_status.from_call(call)
        for detail in status.details if status else ():
            if detail.Unpack(bad_request := BadRequest()):
                field = next((violation.field for violation in bad_request.field_violations), "")
            elif detail.Unpack(retry := RetryInfo()):
                retry_after = retry.retry_delay.ToTimedelta().total_seconds()
            else:
                detail.Unpack(cause)
    message = call.details() or call.code().name
    return error_for(call.code(), message, field, retry_after, cause.phrases, cause.reason)


def outcomes_of(batch: pb.BatchSuggestProbesResponse) -> list[Outcome]:
    return [error_of_result(r.error) if r.HasField("error") else r.response for r in batch.results]


def error_of_result(error: pb.RequestError) -> NextprobeError:
    code = _CODES.get(error.code, grpc.StatusCode.UNKNOWN)
    retry_after = error.retry_after if error.HasField("retry_after") else None
    return error_for(code, error.message, error.field, retry_after, error.phrases, error.reason)


def result_of_error(error: NextprobeError) -> pb.RequestError:
    return pb.RequestError(
        code=error.code.value[0],
        message=error.message,
        field=error.field,
        retry_after=error.retry_after,
        phrases=error.phrases,
        reason=error.reason,
    )
