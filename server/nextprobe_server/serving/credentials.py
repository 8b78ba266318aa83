"""Holds a server's bearer tokens and its certificate, which it can read again while it serves."""

import hashlib
import os
import re
import socket
import ssl
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import grpc
from grpc import StatusCode

from nextprobe.errors import error_for
from nextprobe_solver import InputError

_TOKEN = re.compile(r"[!-~]+")
_HANDSHAKE_SECONDS = 30
_ED25519_KEY = bytes.fromhex("302a300506032b6570032100")
"""In a certificate's DER, these bytes come just before such a public key, as do the next."""
_P521_KEY = bytes.fromhex("06052b8104002303")


class Tokens:
    """A call must present one of these tokens, if there are any. Only their digests are kept."""

    def __init__(self, tokens: Iterable[str] = ()) -> None:
        self.file: Path | None = None
        """The tokens were read from this file, if from any."""
        self._digests = set()
        for token in tokens:
            if not _TOKEN.fullmatch(token):
                raise InputError("a token must be printable ASCII with no spaces")
            self._digests.add(_digest(token))

    @classmethod
    def read(cls, file: Path) -> Self:
        """Reads one token from each line, and skips empty lines and those that start with #."""
        try:
            lines = [line.strip() for line in file.read_text("utf-8-sig").splitlines()]
            tokens = cls(line for line in lines if line and not line.startswith("#"))
        except OSError as error:
            raise InputError(f"{file}: cannot read its tokens: {error.strerror}") from None
        except UnicodeError:
            raise InputError(f"{file}: it is not UTF-8 text") from None
        except InputError as error:
            raise InputError(f"{file}: {error}, alone on its line") from None
        if not tokens:
            raise InputError(f"{file}: it holds no token; put one on each line")
        tokens.file = file
        return tokens

    def __bool__(self) -> bool:
        return bool(self._digests)

    def check(self, authorization: str) -> None:
        """Raises NextprobeError unless the value of an `authorization` header is accepted."""
        scheme, _, token = authorization.strip().partition(" ")
        is_bearer = scheme.lower() == "bearer"
        if self and not (is_bearer and _digest(token.strip()) in self._digests):
            cause = "the token is not one of this server's" if is_bearer else "a token is needed"
            advice = "send the header `authorization: Bearer TOKEN` with one from its operator"
            raise error_for(StatusCode.UNAUTHENTICATED, f"{cause}; {advice}")

    def replace_with(self, other: Self) -> None:
        """Lets in only the other's tokens, from the next call on."""
        self._digests = other._digests


class _Pem(NamedTuple):
    """These are the contents of a certificate's files, in the order that gRPC takes."""

    key: bytes
    chain: bytes


@dataclass(unsafe_hash=True)
class Certificate:
    """This names the PEM files of a certificate chain and its key. It reads and checks them once.

    What it has read stays in force, whatever becomes of the files, until `replace_with`.
    """

    chain: Path
    key: Path

    def __post_init__(self) -> None:
        try:
            self._pem = _Pem(self.key.read_bytes(), self.chain.read_bytes())
            self._context: ssl.SSLContext | None = self._load()
        except OSError as error:
            raise InputError(
                f"{self.chain} and {self.key} are not a PEM certificate and its unencrypted key: "
                f"{error.strerror}"
            ) from None
        if not _can_serve(self._pem):
            raise InputError(
                f"gRPC cannot serve TLS with {self.chain} and {self.key}; the key must be RSA, or "
                "ECDSA on P-256 or P-384, and not Ed25519, Ed448 or on another curve such as P-521"
            )

    def replace_with(self, other: Self) -> None:
        """Shows the other's certificate to each new connection. Open ones go on as they are."""
        self._pem = other._pem
        self._context = other._context or other._load()

    def grpc_credentials(self) -> grpc.ServerCredentials:
        """Gives credentials for one gRPC port, which asks for any new pair at each handshake."""
        served = self._pem

        def fetch() -> Any:
            """Gives None for no change, which gRPC allows and its type stubs do not."""
            nonlocal served
            if served == self._pem:
                return None
            served = self._pem
            return grpc.ssl_server_certificate_configuration([served])

        first = grpc.ssl_server_certificate_configuration([served])
        return grpc.dynamic_ssl_server_credentials(first, fetch)

    def ssl_context(self) -> ssl.SSLContext:
        """Gives a context for an HTTP port, which passes each handshake to the latest one."""

        def pass_on(connection: ssl.SSLSocket | ssl.SSLObject, *_: object) -> None:
            connection.context = self._context or connection.context

        context = self._load()
        context.sni_callback = pass_on  # OpenSSL calls it even if the client names no server.
        return context

    def __getstate__(self) -> dict[str, object]:
        """Leaves out the context, which cannot be sent to another process."""
        return vars(self) | {"_context": None}

    def _load(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        with (
            _as_read(self.chain, self._pem.chain) as chain,
            _as_read(self.key, self._pem.key) as key,
        ):
            context.load_cert_chain(chain, key, password="")
        return context


@contextmanager
def _as_read(file: Path, contents: bytes) -> Iterator[Path]:
    """Gives a path to what was read from a file, since `ssl` loads only from paths.

    On Linux it is a copy in memory, as a process may be started long after the file has changed.
    """
    if sys.platform == "linux" and hasattr(os, "memfd_create") and Path("/proc/self/fd").is_dir():
        with os.fdopen(os.memfd_create("nextprobe-pem"), "wb") as copy:
            copy.write(contents)
            copy.flush()
            yield Path(f"/proc/self/fd/{copy.fileno()}")
    else:
        yield file


def _can_serve(pem: _Pem) -> bool:
    """gRPC loads some keys that it cannot use, so only a handshake can tell."""
    try:
        served = _served_certificate(grpc.ssl_server_credentials([pem]))
    except (OSError, RuntimeError):
        return False
    # Older releases of gRPC serve these keys to OpenSSL, but not to gRPC's own client.
    return _ED25519_KEY not in served and _P521_KEY not in served


def _served_certificate(credentials: grpc.ServerCredentials) -> bytes:
    """Shakes hands with an empty server on loopback, and returns its certificate as DER."""
    server = grpc.server(ThreadPoolExecutor(1), options=[("grpc.so_reuseport", 0)])
    port = server.add_secure_port("127.0.0.1:0", credentials)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    # Whether to trust the certificate is for the server's clients to say.
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    context.set_alpn_protocols(["h2"])
    server.start()
    try:
        plain = socket.create_connection(("127.0.0.1", port), _HANDSHAKE_SECONDS)
        with plain, context.wrap_socket(plain) as secure:
            secure.recv(1)  # The server speaks once it has finished its side.
            return secure.getpeercert(binary_form=True) or b""
    finally:
        server.stop(None).wait()


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()
