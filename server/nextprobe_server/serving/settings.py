"""Holds what an operator chooses about a server."""

from collections.abc import Collection
from dataclasses import dataclass, field

from nextprobe_server.serving.credentials import Certificate, Tokens
from nextprobe_server.serving.origins import read_origin
from nextprobe_solver.base.machine import usable_cores


@dataclass(frozen=True)
class Settings:
    """Port 0 takes any free port. With no `http_port` there is no HTTP and no MCP."""

    host: str = "127.0.0.1"
    port: int = 0
    http_port: int | None = None
    certificate: Certificate | None = None
    tokens: Tokens = field(default_factory=Tokens)
    allow_anonymous: bool = False
    """This lets a server with no tokens listen beyond loopback."""
    workers: int = max(2, usable_cores() // 4)
    queue_size: int = 32
    drain_seconds: float = 10
    call_log: int | None = None
    """If this is set, it is the file descriptor that gets a line for each call."""
    allowed_origins: Collection[str] = ()
    """The web pages of these origins, such as `https://app.example`, may call over HTTP."""

    def __post_init__(self) -> None:
        origins = frozenset(map(read_origin, self.allowed_origins))
        object.__setattr__(self, "allowed_origins", origins)
