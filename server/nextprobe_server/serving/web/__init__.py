"""This package serves HTTP and MCP. Importing it without the `web` extra raises an InputError."""

from nextprobe_solver import InputError

try:
    from nextprobe_server.serving.web.http_front import HttpFront
    from nextprobe_server.serving.web.mcp_server import serve_stdio
except ImportError as error:
    raise InputError(
        f"the page, HTTP and MCP need the `web` extra ({error}); "
        "run pip install '.[web]' in nextprobe's source folder"
    ) from None

__all__ = ["HttpFront", "serve_stdio"]
