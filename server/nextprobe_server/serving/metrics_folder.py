"""Keeps the folder in which the processes of a server write their counters."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

if sys.platform != "win32":
    import fcntl

_PREFIX = "nextprobe-metrics-"
_MARK = "locked"
"""This file is made once the folder is locked, so that a new folder is never taken for stale."""


@contextmanager
def metrics_folder() -> Iterator[Path]:
    """Gives a new temporary folder, after removing any that a killed server left.

    The lock on a folder says that it is in use. It is on the folder itself, which `filelock`
    cannot do, as that also tells systemd-tmpfiles to spare it however old it is.
    """
    for mark in Path(gettempdir()).glob(f"{_PREFIX}*/{_MARK}"):
        other = mark.parent
        with suppress(OSError), _locked(other, fcntl.LOCK_NB):
            if other.stat().st_uid == os.geteuid():
                shutil.rmtree(other)
    with TemporaryDirectory(prefix=_PREFIX) as name, _locked(Path(name)):
        Path(name, _MARK).touch()
        yield Path(name)


@contextmanager
def _locked(folder: Path, flags: int = 0) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | flags)
        yield
    finally:
        os.close(descriptor)
