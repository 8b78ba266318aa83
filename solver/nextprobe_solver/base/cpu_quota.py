"""Reads the CPU quota of the process's control groups, with which Linux limits a container."""

import math
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_QUOTA_FILES = {"cgroup": ["cpu.cfs_quota_us", "cpu.cfs_period_us"], "cgroup2": ["cpu.max"]}
_MOUNT = re.compile(r"^\S+ \S+ \S+ (\S+) (\S+) .* - (cgroup2?) \S* (\S+)$", re.MULTILINE)


def cpu_quota(process: Path = Path("/proc/self")) -> int | None:
    """Return the tightest quota as a number of cores, rounded up, or None if there is none."""
    quotas = []
    with suppress(OSError, ValueError):
        for folder, names in _groups(process):
            with suppress(OSError, ValueError):  # With no quota, version 2 says "max".
                text = " ".join((folder / name).read_text() for name in names)
                quota, period = map(int, text.split())
                if quota > 0 and period > 0:
                    quotas.append(math.ceil(quota / period))
    return min(quotas, default=None)


def _groups(process: Path) -> Iterator[tuple[Path, list[str]]]:
    """Give the folder and the quota's files of the process's group, and of each one above it."""
    paths = {}
    for line in os.fsdecode((process / "cgroup").read_bytes()).splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or "cpu" in controllers.split(","):
            paths["cgroup" if controllers else "cgroup2"] = Path(path)
    mounts = os.fsdecode((process / "mountinfo").read_bytes())
    for root, point, kind, options in _MOUNT.findall(mounts):
        has_cpu = kind == "cgroup2" or "cpu" in options.split(",")
        # A container may see only its own branch, whose top is then the mount point.
        if has_cpu and kind in paths and paths[kind].is_relative_to(_unescaped(root)):
            group = paths[kind].relative_to(_unescaped(root))
            for each in group, *group.parents:
                yield _unescaped(point) / each, _QUOTA_FILES[kind]


def _unescaped(path: str) -> Path:
    return Path(re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), path))
