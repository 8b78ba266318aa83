"""Who may call: bearer tokens, and the certificate that keeps them from being overheard."""

import hashlib
import re
import ssl
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from grpc import StatusCode

from nextprobe.errors import error_for
from nextprobe_solver import InputError

_TOKEN = re.compile(r"[!-~]+")


class Tokens:
    """With none, every call is let in. Only their digests are kept, and compared."""

    def __init__(self, tokens: Iterable[str] = ()) -> None:
        self._digests = set()
        for token in tokens:
            if not _TOKEN.fullmatch(token):
                raise InputError("a token must be printable ASCII with no spaces")
            self._digests.add(_digest(token))

    @classmethod
    def read(cls, file: Path) -> Self:
        """One token on each line. Empty lines and those that start with # are passed over."""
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
        """Raise unless the value of a call's `authorization` header lets it in."""
        scheme, _, token = authorization.strip().partition(" ")
        is_bearer = scheme.lower() == "bearer"
        if self and not (is_bearer and _digest(token.strip()) in self._digests):
            cause = "the token is not one of this server's" if is_bearer else "a token is needed"
            advice = "send the header `authorization: Bearer TOKEN` with one from its operator"
            raise error_for(StatusCode.UNAUTHENTICATED, f"{cause}; {advice}")


@dataclass(frozen=True)
class Certificate:
    """A certificate chain and its private key, in PEM files. They are checked at once."""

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


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()
