"""The Python client of nextprobe, a constraint-solver service for deduction games."""

from nextprobe.async_client import AsyncClient
from nextprobe.client import Client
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
