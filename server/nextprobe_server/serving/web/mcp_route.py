"""MCP over streamable HTTP. It keeps no session, so any replica can take any request."""

import asyncio
from contextlib import AbstractAsyncContextManager
from typing import Any

from grpc import StatusCode
from mcp.server import ServerRequestContext
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.responses import Response
from starlette.types import Message

from nextprobe.errors import error_for
from nextprobe_server.errors import refusing_bad_input
from nextprobe_server.serving.caller import Caller
from nextprobe_server.serving.web.bridge import Bridge
from nextprobe_server.serving.web.door import Call
from nextprobe_server.serving.web.json_values import check_size
from nextprobe_server.serving.web.tools.server import make_server

_CALLER = "nextprobe.caller"


class McpRoute:
    """The door has seen to tokens, origins and disconnects, so the SDK's own checks stay off."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._manager = StreamableHTTPSessionManager(
            make_server(bridge, _caller_of),
            json_response=True,
            stateless=True,
            max_request_body_size=bridge.limits.max_message_bytes,
        )

    def running(self) -> AbstractAsyncContextManager[None]:
        return self._manager.run()

    async def answer(self, call: Call) -> Response:
        with refusing_bad_input():
            check_size(call.body, self._bridge.limits)
        received: asyncio.Queue[Message] = asyncio.Queue()
        received.put_nowait({"type": "http.request", "body": call.body})
        sent: list[Message] = []

        async def send(message: Message) -> None:
            sent.append(message)

        scope = {**call.request.scope, _CALLER: call.caller}
        await self._manager.handle_request(scope, received.get, send)
        start, *parts = sent
        response = Response(b"".join(part["body"] for part in parts), start["status"])
        response.raw_headers = start["headers"]
        if response.status_code >= 400:
            error = error_for(StatusCode.INVALID_ARGUMENT, "it is not an MCP request")
            self._bridge.monitor.record("other", call.caller, len(call.body), error=error)
        return response


def _caller_of(context: ServerRequestContext[Any, Any]) -> Caller:
    assert context.request
    caller: Caller = context.request.scope[_CALLER]
    return caller
