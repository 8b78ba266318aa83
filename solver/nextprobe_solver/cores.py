"""How many threads are worth starting."""

import os


def usable_cores() -> int:
    """Those that the process may run on, which in a container can be few of the machine's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
