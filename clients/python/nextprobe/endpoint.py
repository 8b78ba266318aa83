"""A server, and how it is called: the channel, the deadline, the retries and the failures."""

import json
import re
import reprlib
from numbers import Real
from typing import Any

import grpc

from nextprobe.access import FileName, credentials_for, metadata_for
from nextprobe.errors import NextprobeError, bad_argument, error_for
from nextprobe.statuses import error_of_call
from nextprobe.v1 import solver_pb2 as pb

DEFAULT_ADDRESS = "127.0.0.1:50051"
DEFAULT_TIMEOUT = 60.0

_ADDRESS = re.compile(r"(?:[\w.-]{1,253}|\[[\w:.%]{2,64}\]):(\d{1,5})", re.ASCII)
_FOR_EVER_SECONDS = 10**8
"""gRPC takes a deadline that is far enough away for one that has passed."""

_RETRIES = {
    "name": [{"service": pb.DESCRIPTOR.services_by_name["SolverService"].full_name}],
    "retryPolicy": {
        "maxAttempts": 5,
        "initialBackoff": "0.25s",
        "backoffMultiplier": 2,
        "maxBackoff": "1s",
        "retryableStatusCodes": ["UNAVAILABLE"],
    },
}
_OPTIONS = [
    ("grpc.service_config", json.dumps({"methodConfig": [_RETRIES]})),
    # gRPC would not retry a request of more than 256 KiB, such as one with a long word list.
    ("grpc.per_rpc_retry_buffer_size", 32 * 2**20),
    # A retry does not reconnect. The channel does, at a pace that would slow to two minutes.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 500),
    # Despite its name, this is how long one attempt to connect may take.
    ("grpc.min_reconnect_backoff_ms", 3_000),
    # A full page of long codes can pass gRPC's default of 4 MiB.
    ("grpc.max_receive_message_length", -1),
]


def is_address(text: str) -> bool:
    match = _ADDRESS.fullmatch(text)
    return match is not None and 0 < int(match[1]) < 2**16


class Endpoint:
    """Checks its arguments at once, and connects to nothing."""

    def __init__(
        self,
        address: str,
        timeout: float | None,
        tls: bool,
        tls_ca: FileName | None,
        token: str | None,
    ) -> None:
        self._address = _read_address(address)
        self._credentials = credentials_for(tls, tls_ca)
        self.call_options = {"timeout": _read_timeout(timeout), "metadata": metadata_for(token)}

    def open_channel(self) -> grpc.Channel:
        if self._credentials is None:
            return grpc.insecure_channel(self._address, _OPTIONS)
        return grpc.secure_channel(self._address, self._credentials, _OPTIONS)

    def open_async_channel(self) -> grpc.aio.Channel:
        if self._credentials is None:
            return grpc.aio.insecure_channel(self._address, _OPTIONS)
        return grpc.aio.secure_channel(self._address, self._credentials, _OPTIONS)

    def error_of(self, call: Any) -> NextprobeError:
        """gRPC's own messages do not say which server failed."""
        error, where = error_of_call(call), self._address
        match error.code:
            case grpc.StatusCode.UNAVAILABLE:
                how = "without" if self._credentials is None else "with"
                problem = f"cannot reach a nextprobe server at {where} {how} TLS"
            case grpc.StatusCode.DEADLINE_EXCEEDED:
                problem = f"the server at {where} did not answer in time"
            case grpc.StatusCode.UNIMPLEMENTED:
                problem = (
                    f"the server at {where} is no nextprobe server, or is too old for this call"
                )
            case _:
                return error
        return error_for(error.code, f"{problem}: {error}", error.field, error.retry_after)


def _read_address(address: object) -> str:
    if not isinstance(address, str) or not is_address(address.strip()):
        problem = f"{reprlib.repr(address)} is not HOST:PORT, such as {DEFAULT_ADDRESS}"
        raise bad_argument("address", problem)
    return address.strip()


def _read_timeout(timeout: float | None) -> float | None:
    if timeout is None:
        return None
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or not timeout > 0:
        problem = f"{reprlib.repr(timeout)} is neither a positive number of seconds nor None"
        raise bad_argument("timeout", problem)
    return float(timeout) if timeout < _FOR_EVER_SECONDS else None
