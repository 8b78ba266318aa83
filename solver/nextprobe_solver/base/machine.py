"""What the solver needs to know of its machine. Importing this does not load Numba."""

import os

from nextprobe_solver.base.cpu_quota import cpu_quota


def usable_cores() -> int:
    """Count the cores that the process may run on, but no more than its CPU quota allows."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(filter(None, [cores, cpu_quota()]), default=1)
