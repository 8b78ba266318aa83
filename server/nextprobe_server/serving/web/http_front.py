"""Runs the HTTP routes under uvicorn, on an event loop in a thread of its own."""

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
from nextprobe_server.serving.web.cors import with_cors
from nextprobe_server.serving.web.routes import Routes

_IDLE_SECONDS = 75
"""This exceeds a proxy's usual 60, so that it never sends on a connection that is closing."""
_POLL_SECONDS = 0.1


class HttpFront:
    """The front binds `address` when it is made. Off the main thread, uvicorn handles no signal."""

    def __init__(self, dispatcher: Dispatcher, settings: Settings) -> None:
        self._has_ended = threading.Event()
        self._end_at = math.inf
        self._routes = Routes(dispatcher, settings)
        config = uvicorn.Config(
            with_cors(self._routes.respond, settings.allowed_origins),
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level=logging.ERROR,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=_IDLE_SECONDS,
        )
        config.load()
        config.ssl = settings.certificate.ssl_context() if settings.certificate else None
        for name in ("uvicorn.error", "asyncio"):
            logging.getLogger(name).addFilter(_is_own_fault)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._run, name="nextprobe-http", daemon=True)
        is_shared = dispatcher.ledger.is_shared
        self._listener = open_socket(settings, settings.http_port or 0, is_shared=is_shared)
        self.address = address_of(self._listener)
        # Without this option, the body of each response would wait 40 ms after its headers.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def start(self) -> None:
        self._thread.start()

    def report(self, *, is_serving: bool) -> None:
        self._routes.is_serving = is_serving

    def stop(self, grace: float) -> threading.Event:
        """Refuses new calls, cancels any left after `grace` seconds, and then sets the event."""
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
        async with self._routes.mcp.run():
            serving = asyncio.create_task(self._server.serve([self._listener]))
            while not serving.done():
                await asyncio.wait([serving], timeout=_POLL_SECONDS)
                if time.monotonic() >= self._end_at:
                    for connection in list(self._server.server_state.connections):
                        connection.transport.abort()
            serving.result()

    def _close(self) -> None:
        self._listener.close()
        self._routes.dispatcher.close()
        self._has_ended.set()


def _is_own_fault(record: logging.LogRecord) -> bool:
    """Filters out the traceback that uvicorn logs when a client's broken HTTP gets two answers."""
    return not (record.exc_info and isinstance(record.exc_info[1], h11.LocalProtocolError))
