"""The service's errors as HTTP responses."""

import json
import math
from collections.abc import Mapping

from grpc import StatusCode
from mcp.types import INVALID_REQUEST
from starlette.responses import Response

from nextprobe import NextprobeError

_STATUSES = {
    StatusCode.INVALID_ARGUMENT: 400,
    StatusCode.FAILED_PRECONDITION: 400,
    StatusCode.UNAUTHENTICATED: 401,
    StatusCode.PERMISSION_DENIED: 403,
    StatusCode.NOT_FOUND: 404,
    StatusCode.UNIMPLEMENTED: 405,
    StatusCode.RESOURCE_EXHAUSTED: 413,
    StatusCode.CANCELLED: 499,
    StatusCode.INTERNAL: 500,
    StatusCode.UNAVAILABLE: 503,
    StatusCode.DEADLINE_EXCEEDED: 504,
}


def json_response(value: object, status: int = 200) -> Response:
    text = json.dumps(value, separators=(",", ":")) + "\n"
    return Response(text, status, media_type="application/json")


def refusal(error: NextprobeError) -> Response:
    return _response(error, {"code": error.code.name, "message": error.message})


def mcp_refusal(error: NextprobeError) -> Response:
    """An MCP client shows the message only if it is in a JSON-RPC error."""
    cause = {"code": INVALID_REQUEST, "message": error.message}
    return _response(error, {"jsonrpc": "2.0", "id": None, "error": cause})


def _response(error: NextprobeError, body: Mapping[str, object]) -> Response:
    response = json_response(body, _STATUSES[error.code])
    if error.retry_after is not None:
        response.status_code = 429
        response.headers["Retry-After"] = str(math.ceil(error.retry_after))
    if error.code is StatusCode.UNAUTHENTICATED:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
