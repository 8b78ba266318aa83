"""This module holds the settings for calling a server: address, deadline, retries, TLS, token."""

import json
import os
import re
import reprlib
import ssl
from contextlib import suppress
from numbers import Real
from pathlib import Path
from types import ModuleType
from typing import Any

import grpc

from nextprobe.errors import NextprobeError, bad_argument, error_for
from nextprobe.rpcs import SERVICE
from nextprobe.statuses import error_of_call

FileName = str | os.PathLike[str]

DEFAULT_ADDRESS = "127.0.0.1:50051"
DEFAULT_TIMEOUT = 60.0

_ADDRESS = re.compile(r"(?:[\w.-]{1,253}|\[[\w:.%]{2,64}\]):(\d{1,5})", re.ASCII)
_LOCAL_ADDRESS = re.compile(
    r"(([\w-]+\.)*localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[([0:]+1?|::ffff:127(\.\d+){3})\]):\d+",
    re.IGNORECASE,
)
_HASHED_NAME = re.compile(r"[0-9a-f]{8}\.\d+")
_TOKEN = re.compile(r"[!-~]*")
_MAX_CA_BYTES = 4 * 2**20
_MAX_TIMEOUT = 10**8
"""A longer timeout counts as none, because gRPC treats a very distant deadline as expired."""

_RETRIES = {
    "name": [{"service": SERVICE.full_name}],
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
    # By default gRPC retries no request of more than 256 KiB, such as one with a long word list.
    ("grpc.per_rpc_retry_buffer_size", 32 * 2**20),
    # A retry needs the channel to reconnect, and by default its backoff grows to two minutes.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 500),
    # Despite its name, this is how long one attempt to connect may take.
    ("grpc.min_reconnect_backoff_ms", 3_000),
    # A full page of long codes can exceed gRPC's default limit of 4 MiB.
    ("grpc.max_receive_message_length", -1),
    # By default a program's channels share one connection, and so one of a server's processes.
    ("grpc.use_local_subchannel_pool", 1),
]


def is_address(text: str) -> bool:
    match = _ADDRESS.fullmatch(text)
    return match is not None and 0 < int(match[1]) < 2**16


def is_local(address: str) -> bool:
    """Say whether a HOST:PORT is on this machine, by its text alone."""
    return _LOCAL_ADDRESS.fullmatch(address) is not None


class Endpoint:
    """This base of both connections checks their arguments, without contacting the server."""

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        *,
        timeout: float | None = DEFAULT_TIMEOUT,
        tls: bool | None = None,
        tls_ca: FileName | None = None,
        token: str | None = None,
        wait_when_busy: bool = False,
    ) -> None:
        self._address = _read_address(address)
        self._credentials = _credentials(tls, tls_ca)
        self._timeout = _read_timeout(timeout)
        self._metadata = _metadata(token)
        if self._metadata and tls is None and tls_ca is None and not is_local(self._address):
            problem = (
                f"the token would cross the network to {self._address} in the clear; "
                "give tls=True, or tls=False if that network is trusted"
            )
            raise bad_argument("tls", problem)
        if not isinstance(wait_when_busy, bool):
            raise bad_argument("wait_when_busy", "it must be True or False; timeout says how long")
        self._waits = wait_when_busy
        self._set_up()

    def _set_up(self) -> None:
        """A subclass may open its channel here, once the arguments have been checked."""

    def _open_channel(self, api: ModuleType) -> Any:
        """Open a channel with `api`, which is either `grpc` or `grpc.aio`."""
        # gRPC would send even a call to this machine through the proxy in `https_proxy`.
        is_remote = not is_local(self._address)
        options = [*_OPTIONS, ("grpc.enable_http_proxy", int(is_remote))]
        if self._credentials is None:
            return api.insecure_channel(self._address, options)
        return api.secure_channel(self._address, self._credentials, options)

    def _error_of(self, call: Any) -> NextprobeError:
        """Convert a failed call to an error, adding the address where gRPC's message omits it."""
        error = error_of_call(call)
        where = self._address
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
    return float(timeout) if timeout < _MAX_TIMEOUT else None


def _metadata(token: str | None) -> tuple[tuple[str, str], ...]:
    """Return the token's header. A blank token, such as an empty variable gives, has none."""
    if token is None:
        return ()
    if not isinstance(token, str) or not _TOKEN.fullmatch(token := token.strip()):
        problem = 'it must be text, in printable ASCII with no spaces and no "Bearer" before it'
        raise bad_argument("token", problem)
    return (("authorization", f"Bearer {token}"),) if token else ()


def _credentials(tls: bool | None, tls_ca: FileName | None) -> grpc.ChannelCredentials | None:
    if not isinstance(tls, bool | None):
        raise bad_argument("tls", "it must be True or False; a CA file goes in tls_ca")
    if tls_ca is not None:
        return grpc.ssl_channel_credentials(_read_roots(tls_ca))
    return grpc.ssl_channel_credentials(_system_roots() or None) if tls else None


def _system_roots() -> bytes:
    """Return the system's CAs, since gRPC's own list lacks any that an administrator added."""
    context = ssl.create_default_context()
    paths = ssl.get_default_verify_paths()
    # OpenSSL reads a folder's certificates only when a handshake asks for one, by its hashed name.
    folders = os.environ.get(paths.openssl_capath_env, paths.openssl_capath)
    for folder in filter(None, folders.split(os.pathsep)):
        for file in Path(folder).glob("*"):
            if _HASHED_NAME.fullmatch(file.name):
                with suppress(OSError):
                    context.load_verify_locations(file)
    roots = context.get_ca_certs(binary_form=True)
    return "".join(map(ssl.DER_cert_to_PEM_cert, roots)).encode()


def _read_roots(file: FileName) -> bytes:
    """Read and check a CA file, since gRPC accepts any bytes and then fails without naming it."""
    if not isinstance(file, str | os.PathLike) or "-----BEGIN" in str(file):
        raise bad_argument("tls_ca", "it must be a file's name")
    try:
        with Path(file).open("rb") as stream:
            data = stream.read(_MAX_CA_BYTES + 1)
    except OSError as error:
        raise bad_argument("tls_ca", f"cannot read {str(file)!r}: {error.strerror}") from None
    if len(data) > _MAX_CA_BYTES:
        raise bad_argument("tls_ca", f"{str(file)!r} has more than {_MAX_CA_BYTES:,} bytes")
    text = data.decode("ascii", errors="ignore")  # A bundle's comments may be in any language.
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=text)
    except (ssl.SSLError, ValueError):
        raise bad_argument("tls_ca", f"{str(file)!r} is not a file of PEM certificates") from None
    return text.encode()
