"""The service as a server: its fronts, queues, access and records."""

from nextprobe_server.serving.access import Certificate, Tokens
from nextprobe_server.serving.server import Server
from nextprobe_server.serving.settings import Settings

__all__ = ["Certificate", "Server", "Settings", "Tokens"]
