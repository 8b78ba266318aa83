"""What a request's headers say: whether it may come in, and how long its caller will wait."""

import math
import re
from contextlib import suppress

from grpc import StatusCode
from starlette.datastructures import Headers

from nextprobe.errors import error_for
from nextprobe_server.serving.settings import Settings
from nextprobe_solver.game.errors import show

_LOOPBACK = r"((\w[\w-]*\.)*localhost\.?|127(\.\d{1,3}){3}|\[::1\])"
_LOCAL_ORIGIN = re.compile(rf"https?://{_LOOPBACK}(:\d+)?", re.ASCII | re.IGNORECASE)
# No web site can point an address at this machine, nor own a name with no dot, such as the one
# that nginx sends for an upstream.
_LOCAL_HOST = re.compile(
    rf"({_LOOPBACK}|\d+(\.\d+){{3}}|\[[\w:.]+\]|[\w-]*)(:\d+)?", re.ASCII | re.IGNORECASE
)


def check_access(headers: Headers, settings: Settings) -> None:
    """A server that trusts its own machine must not trust the web pages that are open on it."""
    settings.tokens.check(headers.get("authorization", ""))
    if settings.tokens or settings.allow_anonymous:
        return
    for name, local in ("Host", _LOCAL_HOST), ("Origin", _LOCAL_ORIGIN):
        if name in headers and not local.fullmatch(headers[name]):
            raise error_for(
                StatusCode.PERMISSION_DENIED,
                f"the {name} {show(headers[name])} is not localhost; to serve others, "
                "start the server with --token-file or --allow-anonymous",
            )


def timeout_of(headers: Headers) -> float | None:
    if (text := headers.get("timeout-seconds")) is None:
        return None
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    message = f"Timeout-Seconds: {show(text)} is not a positive number, such as 2.5"
    raise error_for(StatusCode.INVALID_ARGUMENT, message)
