"""This is a test kit for the authors of games. The names here are its whole public surface.

They load on first use, as every run of pytest imports this package for its plugin.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Audit", "WrongFeedbackError", "assert_consistent", "assert_unique", "audit_feedback"]

if TYPE_CHECKING:
    from nextprobe_server.testing.audit import Audit, WrongFeedbackError, audit_feedback
    from nextprobe_server.testing.consistency import assert_consistent, assert_unique
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "consistency" if name.startswith("assert_") else "audit"
        return getattr(import_module(f"{__name__}.{module}"), name)
