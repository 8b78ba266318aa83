"""Keeps compiled kernels on disk. Whatever goes wrong with that costs time, and never an answer.

Each file is a checksum and then the contents. Its folder is named after the source of all the
kernels, this file included, and so a new format is a new folder.
"""

import hashlib
import logging
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from nextprobe_solver.base.errors import InputError
from nextprobe_solver.base.files import write_atomically

log = logging.getLogger(__name__)

_PACKAGE = Path(__file__).parents[1]
_SOURCES = (
    *(f"base/{name}.py" for name in ("codes", "compiler", "kernel_cache", "lanes", "jit/*")),
    *("**/kernels.py", "**/kernels/*.py"),
)
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def _stamps() -> list[tuple[int, int]] | None:
    with suppress(OSError):
        return [(status.st_mtime_ns, status.st_size) for status in map(Path.stat, _FILES)]
    return None


# These are taken before any kernel is imported, since an upgrade may replace the files later.
_FILES = sorted(file for pattern in _SOURCES for file in _PACKAGE.glob(pattern))
_STAMPS = _stamps()
_VERSION = f"kernels-{hashlib.sha256(b''.join(map(Path.read_bytes, _FILES))).hexdigest()[:16]}"

_used: set[str] = set()
"""These are the files that this process has asked for."""
_said: set[int] = set()


def folder() -> Path | None:
    """Give the folder for compiled kernels, unless the user has no home and has named no other."""
    if named := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(named) / _VERSION
    with suppress(RuntimeError, OSError):
        if (usual := user_cache_path("nextprobe")).is_absolute():
            return usual / _VERSION
    return None


def read(name: str) -> bytes | None:
    """Give what was written under the name, unless it is missing, unreadable or damaged."""
    _used.add(name)
    return None if _was_upgraded() else _read(name)


def write(name: str, contents: bytes) -> None:
    """Replace the file in one step, so that any number of processes may write it at once."""
    if _was_upgraded():
        return
    problem = "there is no home folder"
    if place := folder():
        try:
            place.mkdir(parents=True, exist_ok=True)
            write_atomically(place / name, _checksum(name, contents) + contents)
            return
        except OSError as error:
            problem = f"{place}: cannot be made: {error.strerror}"
        except InputError as error:
            problem = str(error)
    _say_once(
        logging.WARNING,
        f"Compiled kernels cannot be kept, so the next start compiles them again ({problem}). "
        "Set NUMBA_CACHE_DIR to a folder that can be written.",
    )


def announce_compiling() -> None:
    _say_once(logging.INFO, "compiling the kernels that this needs, which happens once")


def mark_complete(target: str) -> None:
    """Record that the files used so far are all that this target needs."""
    if not is_complete(target):
        write(f"complete-{target}", "\n".join(sorted(_used)).encode())


def is_complete(target: str) -> bool:
    names = _read(f"complete-{target}")
    return names is not None and all(map(_read, names.decode().split()))


def _read(name: str) -> bytes | None:
    with suppress(OSError):
        data = (place / name).read_bytes() if (place := folder()) else b""
        if data[:_CHECKSUM_BYTES] == _checksum(name, contents := data[_CHECKSUM_BYTES:]):
            return contents
    return None


def _checksum(name: str, contents: bytes) -> bytes:
    """It covers the name, so that one kernel's file cannot pass for another's."""
    return hashlib.sha256(f"{_VERSION}/{name}".encode() + contents).digest()


def _was_upgraded() -> bool:
    """After that, this process may hold kernels of two versions, so it leaves the cache alone."""
    return _stamps() != _STAMPS


def _say_once(level: int, message: str) -> None:
    if level not in _said:
        _said.add(level)
        log.log(level, message)
