"""What an operator chooses about a server, besides its games and limits."""

from dataclasses import dataclass, field

from nextprobe_server.serving.access import Certificate, Tokens
from nextprobe_solver.cores import usable_cores


@dataclass(frozen=True)
class Settings:
    """Port 0 takes any free port. With no `http_port` there is no HTTP and no MCP."""

    host: str = "127.0.0.1"
    port: int = 0
    http_port: int | None = None
    certificate: Certificate | None = None
    tokens: Tokens = field(default_factory=Tokens)
    allow_anonymous: bool = False
    """Whether to listen beyond loopback with no tokens."""
    workers: int = max(2, usable_cores() // 4)
    queue_size: int = 32
    drain_seconds: float = 10
    call_log: int | None = None
    """The file descriptor that gets a line for each call."""
