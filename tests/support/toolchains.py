"""Programs that some tests need and a machine may lack."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock

ROOT = Path(__file__).parents[2]


def require_program(name):
    """The program's path. Without it the test is skipped, or under NEXTPROBE_SKIP_NOTHING fails."""
    __tracebackhide__ = True
    if path := shutil.which(name):
        return path
    if os.environ.get("NEXTPROBE_SKIP_NOTHING"):
        pytest.fail(f"{name} is not on PATH, and NEXTPROBE_SKIP_NOTHING is set", pytrace=False)
    pytest.skip(f"{name} is not on PATH")


def build_client(language):
    make(f"build/{language}/built")


def make(target):
    lock = ROOT / "build" / f"{target.replace('/', '-')}.lock"
    with FileLock(lock):  # The tests run in several processes.
        subprocess.run(["make", target], cwd=ROOT, check=True)
