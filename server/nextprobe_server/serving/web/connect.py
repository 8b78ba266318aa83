"""Speaks the Connect protocol's unary POST, with both of its codecs and with no compression."""

import re
from base64 import b64encode
from collections.abc import Mapping

from grpc import StatusCode
from starlette.datastructures import Headers

from nextprobe.errors import NextprobeError, error_for
from nextprobe_server.errors import to_status, too_late
from nextprobe_server.serving.web.protocol import BUSY_STATUS, STATUSES, Protocol, UnsupportedError
from nextprobe_solver.base.errors import show

BINARY_TYPE = "application/proto"
_VERSION_HEADER = "Connect-Protocol-Version"
_TIMEOUT_HEADER = "Connect-Timeout-Ms"
_MEDIA_TYPES = ("application/json", BINARY_TYPE)
_MILLISECONDS = re.compile(r"[0-9]{1,10}")


def is_connect(headers: Headers) -> bool:
    """Says whether a request has any mark of the protocol, whose version header is optional."""
    has_header = _VERSION_HEADER in headers or _TIMEOUT_HEADER in headers
    return has_header or _media_type(headers) == BINARY_TYPE


def _media_type(headers: Headers) -> str:
    return headers.get("content-type", "").partition(";")[0].strip().lower()


class Connect(Protocol):
    statuses = STATUSES | {StatusCode.RESOURCE_EXHAUSTED: BUSY_STATUS}
    code_of_unknown_path = StatusCode.UNIMPLEMENTED

    def is_binary(self) -> bool:
        """Also refuses a version, a codec or a compression that the server lacks."""
        if (version := self._headers.get(_VERSION_HEADER, "1")) != "1":
            message = f"{_VERSION_HEADER}: {show(version)} is not 1"
            raise error_for(StatusCode.INVALID_ARGUMENT, message)
        media_type = _media_type(self._headers)
        if media_type not in _MEDIA_TYPES:
            message = f"Content-Type: {show(media_type)} is not {' or '.join(_MEDIA_TYPES)}"
            raise UnsupportedError(message, 415, {"Accept-Post": ", ".join(_MEDIA_TYPES)})
        # A small compressed body could grow past the room that `Bodies` has counted for it.
        if (coding := self._headers.get("content-encoding", "")).lower() not in ("", "identity"):
            message = f"Content-Encoding: {show(coding)} is not identity; turn compression off"
            status = STATUSES[StatusCode.UNIMPLEMENTED]
            raise UnsupportedError(message, status, {"Accept-Encoding": "identity"})
        return media_type == BINARY_TYPE

    def timeout(self) -> float:
        if (text := self._headers.get(_TIMEOUT_HEADER)) is None:
            return super().timeout()
        if not _MILLISECONDS.fullmatch(text):
            allowed = "a whole number of at most 10 digits"
            message = f"{_TIMEOUT_HEADER}: {show(text)} is not {allowed}"
            raise error_for(StatusCode.INVALID_ARGUMENT, message)
        # The specification has no 0. It is what a client that rounds down has left at its deadline.
        if int(text) == 0:
            raise too_late()
        return min(int(text) / 1000, super().timeout())

    def error_body(self, error: NextprobeError) -> Mapping[str, object]:
        code = "canceled" if error.code is StatusCode.CANCELLED else error.code.name.lower()
        details = [
            {"type": detail.TypeName(), "value": b64encode(detail.value).decode().rstrip("=")}
            for detail in to_status(error).details
        ]
        return {"code": code, "message": error.message} | ({"details": details} if details else {})
