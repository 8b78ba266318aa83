"""This is the Python client of nextprobe, a constraint-solver service for deduction games."""

from nextprobe.client import AsyncClient, Client
from nextprobe.errors import (
    AuthenticationError,
    BadRequestError,
    BusyError,
    DeadlineError,
    GameNotFoundError,
    NextprobeError,
    UnavailableError,
    UndecidedError,
)
from nextprobe.memory import Memory

# Both Python packages take their version from here, and a test holds the other clients to it.
__version__ = "0.2.0"

__all__ = [
    "AsyncClient",
    "AuthenticationError",
    "BadRequestError",
    "BusyError",
    "Client",
    "DeadlineError",
    "GameNotFoundError",
    "Memory",
    "NextprobeError",
    "UnavailableError",
    "UndecidedError",
]
