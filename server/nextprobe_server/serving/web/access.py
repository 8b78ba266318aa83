"""Decides who may make an HTTP request, from its token, its `Host` and its `Origin`."""

import re

from grpc import StatusCode
from starlette.datastructures import Headers

from nextprobe.errors import NextprobeError, error_for
from nextprobe_server.serving.settings import Settings
from nextprobe_solver.base.errors import show

_LOOPBACK = r"((\w[\w-]*\.)*localhost\.?|127(\.\d{1,3}){3}|\[::1\])"
_ADDRESS = r"(\d+(\.\d+){3}|\[[\w:.]+\])"
_FLAGS = re.ASCII | re.IGNORECASE
_LOCAL_ORIGIN = re.compile(rf"https?://{_LOOPBACK}(:\d+)?", _FLAGS)
_ADDRESS_ORIGIN = re.compile(rf"https?://(?P<host>{_ADDRESS}(:\d+)?)", _FLAGS)
# No web site can point an address at this machine, nor own a name with no dot, such as the one
# that nginx sends for an upstream.
_LOCAL_HOST = re.compile(rf"({_LOOPBACK}|{_ADDRESS}|[\w-]*)(:\d+)?", _FLAGS)


def check_access(path: str, headers: Headers, settings: Settings, *, needs_token: bool) -> None:
    """Checks the token. A server with none refuses web pages, even those open on its machine.

    An anonymous server refuses them only at /mcp, as the specification of MCP requires. The pages
    of loopback and of the allowed origins are never refused.
    """
    if settings.tokens:
        if needs_token:
            settings.tokens.check(headers.get("authorization", ""))
        return
    host = headers.get("host", "")
    origin = headers.get("origin")
    if not (settings.allow_anonymous or _LOCAL_HOST.fullmatch(host)):
        raise _refusal("Host", host, "--token-file or --allow-anonymous")
    if origin is None or origin in settings.allowed_origins or _LOCAL_ORIGIN.fullmatch(origin):
        return
    if path == "/mcp":
        flags = (
            "--allow-origin or --token-file, as --allow-anonymous does not open MCP to web pages"
        )
        raise _refusal("Origin", origin, flags)
    if not (settings.allow_anonymous or _is_own_page(origin, host)):
        raise _refusal("Origin", origin, "--allow-origin, --token-file or --allow-anonymous")


def _is_own_page(origin: str, host: str) -> bool:
    """Only an address shows this, because DNS rebinding can give any site's name to this server."""
    found = _ADDRESS_ORIGIN.fullmatch(origin)
    return found is not None and found["host"] == host


def _refusal(header: str, value: str, flags: str) -> NextprobeError:
    advice = f"to serve others, start the server with {flags}"
    message = f"the {header} {show(value)} is not localhost; {advice}"
    return error_for(StatusCode.PERMISSION_DENIED, message)
