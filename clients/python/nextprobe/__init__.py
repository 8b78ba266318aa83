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
