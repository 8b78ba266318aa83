"""Defines the plain form of an RPC over HTTP: its deadline, its JSON and its errors."""

import json
import math
from collections.abc import Mapping
from contextlib import suppress

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from grpc import StatusCode
from starlette.datastructures import Headers
from starlette.responses import Response

from nextprobe.errors import NextprobeError, error_for
from nextprobe.rpcs import RPCS, SERVICE
from nextprobe.statuses import result_of_error
from nextprobe_server.serving.queues import Caller
from nextprobe_solver.base.errors import show

RPC_PATHS = {f"/{SERVICE.full_name}/{rpc}": rpc for rpc in RPCS}
STATUSES = {
    StatusCode.INVALID_ARGUMENT: 400,
    StatusCode.FAILED_PRECONDITION: 400,
    StatusCode.UNAUTHENTICATED: 401,
    StatusCode.PERMISSION_DENIED: 403,
    StatusCode.NOT_FOUND: 404,
    StatusCode.RESOURCE_EXHAUSTED: 413,
    StatusCode.CANCELLED: 499,
    StatusCode.INTERNAL: 500,
    StatusCode.UNIMPLEMENTED: 501,
    StatusCode.UNAVAILABLE: 503,
    StatusCode.DEADLINE_EXCEEDED: 504,
}
BUSY_STATUS = 429


class UnsupportedError(NextprobeError):
    """The request uses a part of HTTP that the path lacks. The headers say what it takes."""

    def __init__(self, message: str, status: int, headers: Mapping[str, str]) -> None:
        super().__init__(StatusCode.UNIMPLEMENTED, message)
        self.status = status
        self.headers = headers


class Protocol:
    """Reads one request's headers, and writes its errors. Other protocols override parts of it."""

    statuses: Mapping[StatusCode, int] = STATUSES
    code_of_unknown_path = StatusCode.NOT_FOUND

    def __init__(self, headers: Headers) -> None:
        self._headers = headers

    def is_binary(self) -> bool:
        """Says whether the messages are in protobuf's binary form, and not in JSON."""
        return False

    def caller(self, peer: str) -> Caller:
        """Gives the request's caller, with its deadline."""
        return Caller("http", peer, self.timeout())

    def timeout(self) -> float:
        if (text := self._headers.get("timeout-seconds")) is None:
            return math.inf
        with suppress(ValueError):
            if 0 < float(text) < math.inf:
                return float(text)
        message = f"Timeout-Seconds: {show(text)} is not a positive number, such as 2.5"
        raise error_for(StatusCode.INVALID_ARGUMENT, message)

    def error_body(self, error: NextprobeError) -> Mapping[str, object]:
        body = {"code": error.code.name, "message": error.message}
        if not error.field:
            return body
        return MessageToDict(result_of_error(error)) | body

    def error_response(self, error: NextprobeError) -> Response:
        response = json_response(self.error_body(error), self.statuses[error.code])
        if error.retry_after is not None:
            response.status_code = BUSY_STATUS
            response.headers["Retry-After"] = str(math.ceil(error.retry_after))
        if error.code is StatusCode.UNAUTHENTICATED:
            response.headers["WWW-Authenticate"] = "Bearer"
        if isinstance(error, UnsupportedError):
            response.status_code = error.status
            response.headers.update(error.headers)
        return response


def json_response(value: object, status: int = 200) -> Response:
    text = json.dumps(value, separators=(",", ":")) + "\n"
    return Response(text, status, media_type="application/json")


def message_response(message: Message) -> Response:
    return json_response(MessageToDict(message, always_print_fields_with_no_presence=True))
