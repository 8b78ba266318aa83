"""Gives CORS headers to the origins that the operator has allowed, and to no other."""

from collections.abc import Awaitable, Callable, Collection

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import request_response
from starlette.types import ASGIApp, Receive, Scope, Send


def with_cors(
    respond: Callable[[Request], Awaitable[Response]], origins: Collection[str]
) -> ASGIApp:
    """The middleware sees only allowed origins, as it would send some headers to any."""
    if not origins:
        return request_response(respond)
    for_allowed = CORSMiddleware(
        request_response(respond),
        allow_origins=list(origins),
        allow_methods=["GET", "HEAD", "POST"],
        allow_headers=["*"],
        allow_private_network=True,
        expose_headers=["Retry-After", "WWW-Authenticate"],
    )

    @request_response
    async def for_others(request: Request) -> Response:
        response = await respond(request)
        response.headers.add_vary_header("Origin")
        return response

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        is_allowed = Headers(scope=scope).get("origin") in origins
        await (for_allowed if is_allowed else for_others)(scope, receive, send)

    return app
