"""MCP on standard input and output, as a whole process."""

import asyncio
import os
import sys
from threading import Thread

from mcp.server.stdio import stdio_server

from nextprobe_server.service import Service
from nextprobe_server.serving.caller import Caller
from nextprobe_server.serving.dispatcher import Dispatcher
from nextprobe_server.serving.settings import Settings
from nextprobe_server.serving.web.bridge import Bridge
from nextprobe_server.serving.web.tools.server import make_server


def serve_stdio(service: Service) -> None:
    """Serve until standard input closes, as the last thing a program does.

    If the kernels are not ready by then, it ends the process with status 0 instead of returning:
    a compiler at work can neither be interrupted nor survive the interpreter's shutdown.
    """
    if sys.stdin is None:  # The process was started without one.
        return
    dispatcher = Dispatcher(service, Settings())
    warming = Thread(target=service.solver.warm_up, name="nextprobe-warm-up", daemon=True)
    try:
        asyncio.run(_serve(Bridge(dispatcher), warming))
    except* BrokenPipeError:
        pass  # The host has gone.
    finally:
        dispatcher.close()
    if warming.is_alive():
        os._exit(0)


async def _serve(bridge: Bridge, warming: Thread) -> None:
    server = make_server(bridge, lambda _: Caller("mcp"))
    async with stdio_server() as (reader, writer):
        warming.start()  # Only now does a stray print miss the protocol.
        await server.run(reader, writer, server.create_initialization_options())
