"""What every HTTP request but a health check passes through."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from grpc import StatusCode
from starlette.requests import Request
from starlette.responses import Response

from nextprobe.errors import NextprobeError, error_for
from nextprobe_server.serving.caller import Caller
from nextprobe_server.serving.dispatcher import Dispatcher
from nextprobe_server.serving.settings import Settings
from nextprobe_server.serving.web.bodies import Bodies
from nextprobe_server.serving.web.headers import check_access, timeout_of
from nextprobe_server.serving.web.refusals import refusal
from nextprobe_solver.game.errors import show


class Call(NamedTuple):
    request: Request
    body: bytes
    caller: Caller


class Endpoint(NamedTuple):
    """An error that `answer` raises is recorded under `front` and `rpc`."""

    answer: Callable[[Call], Awaitable[Response]]
    method: str | None = "POST"
    front: str = "http"
    rpc: str = "other"
    refuse: Callable[[NextprobeError], Response] = refusal
    weight: int = 1
    """How many times its own size a body counts for in memory."""


class Door:
    def __init__(self, dispatcher: Dispatcher, settings: Settings) -> None:
        self._monitor, self._settings = dispatcher.monitor, settings
        self._bodies = Bodies(dispatcher.limits.max_message_bytes)

    async def serve(self, endpoint: Endpoint, request: Request) -> Response:
        caller, size = Caller(endpoint.front, _peer(request)), 0
        try:
            check_access(request.headers, self._settings)
            _check_method(request, endpoint.method)
            caller = Caller(caller.front, caller.peer, timeout_of(request.headers))
            async with self._bodies.receive(request, caller, endpoint.weight) as body:
                size = len(body)
                with _leaving_on_disconnect(request, caller):
                    return await endpoint.answer(Call(request, body, caller))
        except NextprobeError as error:
            self._monitor.record(endpoint.rpc, caller, size, error=error)
            response = endpoint.refuse(error)
        if endpoint.method and response.status_code == 405:
            response.headers["Allow"] = endpoint.method
        return response


def _check_method(request: Request, method: str | None) -> None:
    if method not in (None, request.method):
        message = f"this path takes {method}, not {show(request.method)}"
        raise error_for(StatusCode.UNIMPLEMENTED, message)


def _peer(request: Request) -> str:
    """As gRPC writes it."""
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
