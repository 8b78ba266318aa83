"""What the solver needs to know of its machine. Importing this does not load Numba."""

import os


def usable_cores() -> int:
    """Count the cores that the process may run on, which in a container can be few."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
