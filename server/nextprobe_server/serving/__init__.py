"""This package serves the service over gRPC, HTTP and MCP, with queues, tokens and metrics."""

from nextprobe_server.serving.credentials import Certificate, Tokens
from nextprobe_server.serving.server import Server
from nextprobe_server.serving.settings import Settings

__all__ = ["Certificate", "Server", "Settings", "Tokens"]
