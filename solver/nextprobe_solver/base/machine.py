"""What the solver needs to know of its machine. Importing this does not load Numba."""

import hashlib
import os
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from nextprobe_solver.base.cpu_quota import cpu_quota

_PACKAGE = Path(__file__).parents[1]
_KERNEL_SOURCES = "base/compiler.py", "base/lanes.py", "**/kernels.py", "**/kernels/*.py"


def usable_cores() -> int:
    """Count the cores that the process may run on, but no more than its CPU quota allows."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(filter(None, [cores, cpu_quota()]), default=1)


@cache
def kernel_cache() -> Path:
    """Return the folder for compiled kernels, which is named after the source of them all.

    Numba alone would notice a change to a kernel's own file, but not to a file that it calls into.
    """
    sources = sorted(file for pattern in _KERNEL_SOURCES for file in _PACKAGE.glob(pattern))
    digest = hashlib.sha256(bytes(_PACKAGE) + b"".join(map(Path.read_bytes, sources)))
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("nextprobe"))
    return root / f"kernels-{digest.hexdigest()[:16]}"
