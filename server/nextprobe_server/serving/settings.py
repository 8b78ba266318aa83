"""Holds what an operator chooses about a server, including its bearer tokens and certificate."""

import hashlib
import re
import socket
import ssl
from collections.abc import Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import grpc
from grpc import StatusCode

from nextprobe.errors import error_for
from nextprobe_server.serving.origins import read_origin
from nextprobe_solver import InputError
from nextprobe_solver.base.machine import usable_cores

_TOKEN = re.compile(r"[!-~]+")
_HANDSHAKE_SECONDS = 30
_ED25519_KEY, _P521_KEY = map(bytes.fromhex, ["302a300506032b6570032100", "06052b8104002303"])
"""In a certificate's DER, these bytes come just before a public key of that kind."""


class Tokens:
    """A call must present one of these tokens, if there are any. Only their digests are kept."""

    def __init__(self, tokens: Iterable[str] = ()) -> None:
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


@dataclass(frozen=True)
class Certificate:
    """This names the PEM files of a certificate chain and its key, and checks them at once."""

    chain: Path
    key: Path

    def __post_init__(self) -> None:
        try:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(self.chain, self.key, password="")
        except OSError as error:
            raise InputError(
                f"{self.chain} and {self.key} are not a PEM certificate and its unencrypted key: "
                f"{error.strerror}"
            ) from None
        if not _can_serve(self):
            raise InputError(
                f"gRPC cannot serve TLS with {self.chain} and {self.key}; the key must be RSA, or "
                "ECDSA on P-256 or P-384, and not Ed25519, Ed448 or on another curve such as P-521"
            )


@dataclass(frozen=True)
class Settings:
    """Port 0 takes any free port. With no `http_port` there is no HTTP and no MCP."""

    host: str = "127.0.0.1"
    port: int = 0
    http_port: int | None = None
    certificate: Certificate | None = None
    tokens: Tokens = field(default_factory=Tokens)
    allow_anonymous: bool = False
    """This lets a server with no tokens listen beyond loopback."""
    workers: int = max(2, usable_cores() // 4)
    queue_size: int = 32
    drain_seconds: float = 10
    call_log: int | None = None
    """If this is set, it is the file descriptor that gets a line for each call."""
    allowed_origins: Collection[str] = ()
    """The web pages of these origins, such as `https://app.example`, may call over HTTP."""

    def __post_init__(self) -> None:
        origins = frozenset(map(read_origin, self.allowed_origins))
        object.__setattr__(self, "allowed_origins", origins)


def credentials_of(certificate: Certificate) -> grpc.ServerCredentials:
    pair = certificate.key.read_bytes(), certificate.chain.read_bytes()
    return grpc.ssl_server_credentials([pair])


def _can_serve(certificate: Certificate) -> bool:
    """gRPC loads some keys that it cannot use, so only a handshake can tell."""
    try:
        served = _served_certificate(credentials_of(certificate))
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
