"""The Python client of nextprobe, a constraint-solver service for deduction games."""

from nextprobe.client import Client
from nextprobe.errors import NextprobeError
from nextprobe.memory import Memory

__all__ = ["Client", "Memory", "NextprobeError"]
