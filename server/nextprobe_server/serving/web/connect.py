"""Speaks the Connect protocol's unary POST, with both of its codecs and with no compression."""

import re
from base64 import b64encode
from collections.abc import Mapping

from grpc import StatusCode

from nextprobe.errors import NextprobeError, error_for
from nextprobe_server.errors import to_status
from nextprobe_server.serving.web.protocol import BUSY_STATUS, STATUSES, Protocol, UnsupportedError
from nextprobe_solver.base.errors import show

VERSION_HEADER = "Connect-Protocol-Version"
BINARY_TYPE = "application/proto"
_MEDIA_TYPES = ("application/json", BINARY_TYPE)
_MILLISECONDS = re.compile(r"[0-9]{1,10}")


class Connect(Protocol):
    statuses = STATUSES | {StatusCode.RESOURCE_EXHAUSTED: BUSY_STATUS}
    code_of_unknown_path = StatusCode.UNIMPLEMENTED

    def is_binary(self) -> bool:
        """Also refuses a version, a codec or a compression that the server lacks."""
        if (version := self._headers[VERSION_HEADER]) != "1":
            message = f"{VERSION_HEADER}: {show(version)} is not 1"
            raise error_for(StatusCode.INVALID_ARGUMENT, message)
        media_type = self._headers.get("content-type", "").partition(";")[0].strip().lower()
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
        if (text := self._headers.get("connect-timeout-ms")) is None:
            return super().timeout()
        if not (_MILLISECONDS.fullmatch(text) and int(text)):
            allowed = "a positive whole number of at most 10 digits"
            message = f"Connect-Timeout-Ms: {show(text)} is not {allowed}"
            raise error_for(StatusCode.INVALID_ARGUMENT, message)
        return min(int(text) / 1000, super().timeout())

    def error_body(self, error: NextprobeError) -> Mapping[str, object]:
        code = "canceled" if error.code is StatusCode.CANCELLED else error.code.name.lower()
        details = [
            {"type": detail.TypeName(), "value": b64encode(detail.value).decode().rstrip("=")}
            for detail in to_status(error).details
        ]
        return {"code": code, "message": error.message} | ({"details": details} if details else {})
