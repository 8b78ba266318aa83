"""The service over HTTP: JSON, MCP, health and metrics, on an event loop in a thread of its own."""

import asyncio
import logging
import math
import socket
import threading
import time

import h11
import uvicorn

from nextprobe_server.serving.dispatcher import Dispatcher
from nextprobe_server.serving.listening import address_of, open_socket
from nextprobe_server.serving.settings import Settings
from nextprobe_server.serving.web.bridge import Bridge
from nextprobe_server.serving.web.door import Door
from nextprobe_server.serving.web.mcp_route import McpRoute
from nextprobe_server.serving.web.routes import make_app

_IDLE_SECONDS = 75
"""Longer than a proxy's usual 60, so that it never sends on a connection that is closing."""
_POLL_SECONDS = 0.1


class HttpFront:
    """It is bound at once, to `address`. Off the main thread, uvicorn leaves the signals alone."""

    def __init__(self, dispatcher: Dispatcher, settings: Settings, port: int) -> None:
        self._is_serving, self._has_ended = threading.Event(), threading.Event()
        self._end_at = math.inf
        self._bridge = Bridge(dispatcher)
        self._mcp = McpRoute(self._bridge)
        config = uvicorn.Config(
            make_app(Door(dispatcher, settings), self._bridge, self._mcp, self._is_serving),
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level=logging.ERROR,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=_IDLE_SECONDS,
            ssl_certfile=settings.certificate.chain if settings.certificate else None,
            ssl_keyfile=settings.certificate.key if settings.certificate else None,
        )
        config.load()
        for name in ("uvicorn.error", "asyncio"):
            logging.getLogger(name).addFilter(_is_own_fault)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._run, name="nextprobe-http", daemon=True)
        self._listener = open_socket(settings, port)
        self.address = address_of(self._listener)
        # Without it, the body of each response waits 40 ms behind its head.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def start(self) -> None:
        self._thread.start()

    def report(self, *, is_serving: bool) -> None:
        (self._is_serving.set if is_serving else self._is_serving.clear)()

    def stop(self, grace: float) -> threading.Event:
        """Refuse new calls, and cancel any left after `grace` seconds. The event marks the end."""
        self._end_at = min(self._end_at, time.monotonic() + grace)
        self._server.should_exit = True
        if self._thread.ident is None:
            self._close()
        return self._has_ended

    def _run(self) -> None:
        try:
            asyncio.run(self._serve())
        finally:
            self._close()

    async def _serve(self) -> None:
        async with self._mcp.running():
            serving = asyncio.create_task(self._server.serve([self._listener]))
            while not serving.done():
                await asyncio.wait([serving], timeout=_POLL_SECONDS)
                if time.monotonic() >= self._end_at:
                    for connection in list(self._server.server_state.connections):
                        connection.transport.abort()
            serving.result()

    def _close(self) -> None:
        self._listener.close()
        self._bridge.close()
        self._has_ended.set()


def _is_own_fault(record: logging.LogRecord) -> bool:
    """uvicorn logs a traceback when broken HTTP makes it answer one request twice."""
    return not (record.exc_info and isinstance(record.exc_info[1], h11.LocalProtocolError))
