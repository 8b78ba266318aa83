"""How a client proves who it is, and checks whom it talks to."""

import os
import re
import ssl
from pathlib import Path

import grpc

from nextprobe.errors import bad_argument

FileName = str | os.PathLike[str]

_TOKEN = re.compile(r"[!-~]*")
_MAX_CA_BYTES = 4 * 2**20


def metadata_for(token: str | None) -> tuple[tuple[str, str], ...]:
    """A blank token is none, as a variable that is set to nothing gives one."""
    if token is None:
        return ()
    if not isinstance(token, str) or not _TOKEN.fullmatch(token := token.strip()):
        problem = 'it must be text, in printable ASCII with no spaces and no "Bearer" before it'
        raise bad_argument("token", problem)
    return (("authorization", f"Bearer {token}"),) if token else ()


def credentials_for(tls: bool, tls_ca: FileName | None) -> grpc.ChannelCredentials | None:
    if not isinstance(tls, bool):
        raise bad_argument("tls", "it must be True or False; a CA file goes in tls_ca")
    if tls_ca is not None:
        return grpc.ssl_channel_credentials(_read_roots(tls_ca))
    return grpc.ssl_channel_credentials(_system_roots() or None) if tls else None


def _system_roots() -> bytes:
    """Left to itself, gRPC trusts a list of its own, which lacks what an administrator added."""
    roots = ssl.create_default_context().get_ca_certs(binary_form=True)
    return "".join(map(ssl.DER_cert_to_PEM_cert, roots)).encode()


def _read_roots(file: FileName) -> bytes:
    """gRPC would take any bytes, and then fail each call without naming the file."""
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
