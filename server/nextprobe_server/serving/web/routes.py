"""Checks each HTTP request, and routes it to an RPC, MCP, the page, health or metrics."""

import asyncio
import json
import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from grpc import StatusCode
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.types import INVALID_REQUEST
from prometheus_client.exposition import choose_encoder
from starlette import types as asgi
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response

from nextprobe.errors import NextprobeError, error_for
from nextprobe.rpcs import RPCS, SERVICE
from nextprobe_server.serving.admission import LARGEST_MESSAGES_HELD
from nextprobe_server.serving.dispatcher import Dispatcher
from nextprobe_server.serving.queues import Caller
from nextprobe_server.serving.settings import Settings
from nextprobe_server.serving.web.access import check_access
from nextprobe_server.serving.web.async_dispatcher import AsyncDispatcher
from nextprobe_server.serving.web.bodies import Bodies
from nextprobe_server.serving.web.json_requests import check_size, read_request
from nextprobe_server.serving.web.mcp_server import CALLER_KEY, make_server
from nextprobe_server.serving.web.page_files import PageFiles, is_page_path
from nextprobe_solver.base.errors import show

_RPC_PATHS = {f"/{SERVICE.full_name}/{rpc}": rpc for rpc in RPCS}
_METHODS = dict.fromkeys([*_RPC_PATHS, "/mcp"], "POST") | {"/metrics": "GET"}
_STATUSES = {
    StatusCode.INVALID_ARGUMENT: 400,
    StatusCode.FAILED_PRECONDITION: 400,
    StatusCode.UNAUTHENTICATED: 401,
    StatusCode.PERMISSION_DENIED: 403,
    StatusCode.NOT_FOUND: 404,
    StatusCode.UNIMPLEMENTED: 405,
    StatusCode.RESOURCE_EXHAUSTED: 413,
    StatusCode.CANCELLED: 499,
    StatusCode.INTERNAL: 500,
    StatusCode.UNAVAILABLE: 503,
    StatusCode.DEADLINE_EXCEEDED: 504,
}


class Routes:
    """Answers HTTP requests. MCP keeps no session, so any replica can take any request."""

    def __init__(self, dispatcher: Dispatcher, settings: Settings) -> None:
        self.is_serving, self.dispatcher = False, AsyncDispatcher(dispatcher)
        self._settings, self._monitor = settings, dispatcher.monitor
        most = dispatcher.limits.max_message_bytes
        self._bodies, self._page = Bodies(most), PageFiles()
        # The SDK's own checks of tokens and origins stay off, because `respond` makes them.
        self.mcp = StreamableHTTPSessionManager(
            make_server(self.dispatcher),
            json_response=True,
            stateless=True,
            max_request_body_size=most,
        )

    async def respond(self, request: Request) -> Response:
        path = request.scope["path"].removesuffix("/")
        if path == "/health":
            status, code = ("SERVING", 200) if self.is_serving else ("NOT_SERVING", 503)
            return _json_response({"status": status}, code)
        # The SDK keeps copies of an MCP body, and all that it parsed, until the call ends.
        front, weight = ("mcp", LARGEST_MESSAGES_HELD) if path == "/mcp" else ("http", 1)
        caller, size = Caller(front, _peer(request)), 0
        try:
            # The page has to load before it can ask for a token.
            is_public = request.method in ("GET", "HEAD") and is_page_path(request.scope["path"])
            check_access(path, request.headers, self._settings, needs_token=not is_public)
            if is_public:
                return await self._public(request)
            if _METHODS.get(path, request.method) != request.method:
                message = f"this path takes {_METHODS[path]}, not {show(request.method)}"
                raise error_for(StatusCode.UNIMPLEMENTED, message)
            caller = Caller(front, caller.peer, _timeout(request.headers))
            async with self._bodies.receive(request, caller, weight) as body:
                size = len(body)
                with _leaving_on_disconnect(request, caller):
                    return await self._route(path, request, body, caller)
        except NextprobeError as error:
            self._monitor.record(_RPC_PATHS.get(path, "other"), caller, size, error=error)
            return _error_response(error, path)

    async def _route(self, path: str, request: Request, body: bytes, caller: Caller) -> Response:
        if rpc := _RPC_PATHS.get(path):
            read = partial(read_request, rpc, body, self.dispatcher.limits)
            result = await self.dispatcher.answer(rpc, caller, len(body), read, _message_response)
            return _error_response(result, path) if isinstance(result, NextprobeError) else result
        if path == "/mcp":
            return await self._answer_mcp(request, body, caller)
        if path == "/metrics":
            encode, media_type = choose_encoder("text/plain")
            return Response(encode(self._monitor.registry), media_type=media_type)
        raise _nothing_at(request)

    async def _public(self, request: Request) -> Response:
        if response := await self._page.response(request):
            return response
        raise _nothing_at(request)

    async def _answer_mcp(self, request: Request, body: bytes, caller: Caller) -> Response:
        """Replays the body to the SDK's ASGI handler, and collects the response that it sends."""
        check_size(body, self.dispatcher.limits)
        received: asyncio.Queue[asgi.Message] = asyncio.Queue()
        received.put_nowait({"type": "http.request", "body": body})
        sent: list[asgi.Message] = []

        async def send(message: asgi.Message) -> None:
            sent.append(message)

        await self.mcp.handle_request({**request.scope, CALLER_KEY: caller}, received.get, send)
        start, *parts = sent
        response = Response(b"".join(part["body"] for part in parts), start["status"])
        response.raw_headers = start["headers"]
        if response.status_code >= 400:
            error = error_for(StatusCode.INVALID_ARGUMENT, "it is not an MCP request")
            self._monitor.record("other", caller, len(body), error=error)
        return response


def _nothing_at(request: Request) -> NextprobeError:
    return error_for(
        StatusCode.NOT_FOUND,
        f"there is nothing at {show(request.scope['path'])}; the paths are /health, /metrics, "
        f"/mcp and /{SERVICE.full_name}/RPC, where RPC is one of {', '.join(RPCS)}",
    )


def _timeout(headers: Headers) -> float | None:
    if (text := headers.get("timeout-seconds")) is None:
        return None
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    message = f"Timeout-Seconds: {show(text)} is not a positive number, such as 2.5"
    raise error_for(StatusCode.INVALID_ARGUMENT, message)


def _peer(request: Request) -> str:
    """Returns the client's address in the form that gRPC uses."""
    host, port = request.client or ("", 0)
    return f"ipv6:%5B{host}%5D:{port}" if ":" in host else f"ipv4:{host}:{port}"


@contextmanager
def _leaving_on_disconnect(request: Request, caller: Caller) -> Iterator[None]:
    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        caller.leave()

    watching = asyncio.create_task(watch())
    try:
        yield
    finally:
        watching.cancel()


def _json_response(value: object, status: int = 200) -> Response:
    text = json.dumps(value, separators=(",", ":")) + "\n"
    return Response(text, status, media_type="application/json")


def _message_response(message: Message) -> Response:
    return _json_response(MessageToDict(message, always_print_fields_with_no_presence=True))


def _error_response(error: NextprobeError, path: str) -> Response:
    body: object = {"code": error.code.name, "message": error.message}
    if path == "/mcp":  # An MCP client shows the message only if it is in a JSON-RPC error.
        cause = {"code": INVALID_REQUEST, "message": error.message}
        body = {"jsonrpc": "2.0", "id": None, "error": cause}
    response = _json_response(body, _STATUSES[error.code])
    if error.retry_after is not None:
        response.status_code = 429
        response.headers["Retry-After"] = str(math.ceil(error.retry_after))
    if error.code is StatusCode.UNAUTHENTICATED:
        response.headers["WWW-Authenticate"] = "Bearer"
    if error.code is StatusCode.UNIMPLEMENTED:
        response.headers["Allow"] = _METHODS[path]
    return response
