"""The Python client of nextprobe, a constraint-solver service for deduction games."""

from nextprobe.client import Client
from nextprobe.errors import NextprobeError

__all__ = ["Client", "NextprobeError"]
