"""Checks each HTTP request, and routes it to an RPC, MCP, a file, health or metrics."""

import asyncio
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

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
from nextprobe_server.serving.web import connect, openapi
from nextprobe_server.serving.web.access import check_access
from nextprobe_server.serving.web.async_dispatcher import AsyncDispatcher
from nextprobe_server.serving.web.bodies import Bodies
from nextprobe_server.serving.web.json_requests import check_size, read_request
from nextprobe_server.serving.web.mcp_server import CALLER_KEY, caller_in_time, make_server
from nextprobe_server.serving.web.page_files import PageFiles, is_page_path
from nextprobe_server.serving.web.protocol import (
    RPC_PATHS,
    Protocol,
    UnsupportedError,
    json_response,
    message_response,
)
from nextprobe_solver.base.errors import show

_OPENAPI_PATH = "/openapi.json"
_METHODS = dict.fromkeys([*RPC_PATHS, "/mcp"], "POST") | {"/metrics": "GET", _OPENAPI_PATH: "GET"}


class _Mcp(Protocol):
    def caller(self, peer: str) -> Caller:
        seconds = self.timeout()
        return caller_in_time(peer) if math.isinf(seconds) else Caller("mcp", peer, seconds)

    def error_body(self, error: NextprobeError) -> Mapping[str, object]:
        """An MCP client shows the message only if it is in a JSON-RPC error."""
        cause = {"code": INVALID_REQUEST, "message": error.message}
        return {"jsonrpc": "2.0", "id": None, "error": cause}


class Routes:
    """Answers HTTP requests. MCP keeps no session, so any replica can take any request."""

    def __init__(self, dispatcher: Dispatcher, settings: Settings) -> None:
        self.is_serving = False
        self.dispatcher = AsyncDispatcher(dispatcher)
        self._settings = settings
        self._monitor = dispatcher.monitor
        most = dispatcher.limits.max_message_bytes
        self._bodies = Bodies(most)
        self._page = PageFiles()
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
            return json_response({"status": status}, code)
        # The SDK keeps copies of an MCP body, and all that it parsed, until the call ends.
        front, weight = ("mcp", LARGEST_MESSAGES_HELD) if path == "/mcp" else ("http", 1)
        caller = Caller(front, _peer(request))
        size = 0
        protocol = _protocol_of(path, request.headers)
        try:
            is_public = _is_public(path, request)
            check_access(path, request.headers, self._settings, needs_token=not is_public)
            if is_public:
                return await self._answer_public(path, request, protocol)
            if _METHODS.get(path, request.method) != request.method:
                message = f"this path takes {_METHODS[path]}, not {show(request.method)}"
                raise UnsupportedError(message, 405, {"Allow": _METHODS[path]})
            caller = protocol.caller(caller.peer)
            async with self._bodies.receive(request, caller, weight) as body:
                size = len(body)
                with _leaving_on_disconnect(request, caller):
                    return await self._route(path, request, protocol, body, caller)
        except NextprobeError as error:
            self._monitor.record(RPC_PATHS.get(path, "other"), caller, size, error=error)
            return protocol.error_response(error)

    async def _route(
        self, path: str, request: Request, protocol: Protocol, body: bytes, caller: Caller
    ) -> Response:
        if rpc := RPC_PATHS.get(path):
            result = await self._answer_rpc(rpc, body, caller, is_binary=protocol.is_binary())
            return protocol.error_response(result) if isinstance(result, NextprobeError) else result
        if path == "/mcp":
            return await self._answer_mcp(request, body, caller)
        if path == "/metrics":
            encode, media_type = choose_encoder("text/plain")
            return Response(encode(self._monitor.registry), media_type=media_type)
        raise _nothing_at(request, protocol)

    async def _answer_public(self, path: str, request: Request, protocol: Protocol) -> Response:
        if path == _OPENAPI_PATH:
            return json_response(openapi.document())
        if response := await self._page.response(request):
            return response
        raise _nothing_at(request, protocol)

    async def _answer_rpc(
        self, rpc: str, body: bytes, caller: Caller, *, is_binary: bool
    ) -> Response | NextprobeError:
        if is_binary:
            data = await self.dispatcher.answer_serialized(rpc, caller, body)
            if isinstance(data, NextprobeError):
                return data
            return Response(data, media_type=connect.BINARY_TYPE)
        read = partial(read_request, rpc, body, self.dispatcher.limits)
        return await self.dispatcher.answer(rpc, caller, len(body), read, message_response)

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


def _protocol_of(path: str, headers: Headers) -> Protocol:
    if path == "/mcp":
        return _Mcp(headers)
    return connect.Connect(headers) if connect.is_connect(headers) else Protocol(headers)


def _is_public(path: str, request: Request) -> bool:
    """These need no token. The page has to load before it can ask for one."""
    is_file = path == _OPENAPI_PATH or is_page_path(request.scope["path"])
    return is_file and request.method in ("GET", "HEAD")


def _nothing_at(request: Request, protocol: Protocol) -> NextprobeError:
    return error_for(
        protocol.code_of_unknown_path,
        f"there is nothing at {show(request.scope['path'])}; the paths are {_OPENAPI_PATH}, "
        f"/health, /metrics, /mcp and /{SERVICE.full_name}/RPC, where RPC is one of "
        f"{', '.join(RPCS)}",
    )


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
