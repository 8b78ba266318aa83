"""The paths of the HTTP front."""

import threading
from functools import partial
from typing import NoReturn

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from grpc import StatusCode
from prometheus_client.exposition import choose_encoder
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import request_response
from starlette.types import ASGIApp

from nextprobe.errors import NextprobeError, error_for
from nextprobe_server.serving.dispatcher import SOLVER_SERVICE
from nextprobe_server.serving.intake import MESSAGES_IN_HAND
from nextprobe_server.serving.web.bridge import Bridge
from nextprobe_server.serving.web.door import Call, Door, Endpoint
from nextprobe_server.serving.web.json_requests import read_request
from nextprobe_server.serving.web.mcp_route import McpRoute
from nextprobe_server.serving.web.refusals import json_response, mcp_refusal, refusal
from nextprobe_solver.game.errors import show


def make_app(door: Door, bridge: Bridge, mcp: McpRoute, is_serving: threading.Event) -> ASGIApp:
    endpoints = {
        f"/{SOLVER_SERVICE.full_name}/{rpc}": Endpoint(partial(_answer, bridge, rpc), rpc=rpc)
        for rpc in SOLVER_SERVICE.methods_by_name
    }
    # The SDK keeps copies of a body, and all that it parsed, until the call ends.
    endpoints["/mcp"] = Endpoint(
        mcp.answer, front="mcp", refuse=mcp_refusal, weight=MESSAGES_IN_HAND
    )
    endpoints["/metrics"] = Endpoint(partial(_metrics, bridge), "GET")
    unknown = Endpoint(_unknown, method=None)

    async def serve(request: Request) -> Response:
        path = request.scope["path"].removesuffix("/")
        if path == "/health":
            return _health(is_serving.is_set())
        return await door.serve(endpoints.get(path, unknown), request)

    return request_response(serve)


async def _answer(bridge: Bridge, rpc: str, call: Call) -> Response:
    read = partial(read_request, rpc, call.body, bridge.limits)
    outcome = await bridge.answer(rpc, call.caller, len(call.body), read, _as_json)
    return refusal(outcome) if isinstance(outcome, NextprobeError) else outcome


def _as_json(response: Message) -> Response:
    return json_response(MessageToDict(response, always_print_fields_with_no_presence=True))


def _health(is_serving: bool) -> Response:
    status, code = ("SERVING", 200) if is_serving else ("NOT_SERVING", 503)
    return json_response({"status": status}, code)


async def _metrics(bridge: Bridge, _: Call) -> Response:
    encode, media_type = choose_encoder("text/plain")
    return Response(encode(bridge.monitor.registry), media_type=media_type)


async def _unknown(call: Call) -> NoReturn:
    raise error_for(
        StatusCode.NOT_FOUND,
        f"there is nothing at {show(call.request.scope['path'])}; the paths are /health, /metrics, "
        f"/mcp and /{SOLVER_SERVICE.full_name}/RPC, where RPC is one of "
        f"{', '.join(rpc.name for rpc in SOLVER_SERVICE.methods)}",
    )
