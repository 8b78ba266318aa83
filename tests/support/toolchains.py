"""Programs that some tests need and a machine may lack."""

import os
import shutil

import pytest


def require_program(name):
    """The program's path. Without it the test is skipped, or under NEXTPROBE_SKIP_NOTHING fails."""
    __tracebackhide__ = True
    if path := shutil.which(name):
        return path
    if os.environ.get("NEXTPROBE_SKIP_NOTHING"):
        pytest.fail(f"{name} is not on PATH, and NEXTPROBE_SKIP_NOTHING is set", pytrace=False)
    pytest.skip(f"{name} is not on PATH")
