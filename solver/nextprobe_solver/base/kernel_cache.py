"""Keeps compiled kernels on disk. Whatever goes wrong with that costs time, and never an answer.

Each file is a checksum and then the contents. Its folder is named after the source of all the
kernels, this file included, and so a new format is a new folder. The contents are pickles and
machine code, so nothing is read that another user could have written.
"""

import hashlib
import logging
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from nextprobe_solver.base.errors import InputError
from nextprobe_solver.base.files import write_atomically
from nextprobe_solver.base.trust import exposed_folder, others_can_write

log = logging.getLogger(__name__)

_PACKAGE = Path(__file__).parents[1]
_SOURCES = (
    *(f"base/{name}.py" for name in ("codes", "compiler", "kernel_cache", "lanes", "jit/*")),
    *("**/kernels.py", "**/kernels/*.py"),
)
_CHECKSUM_BYTES = hashlib.sha256().digest_size

# Other users may read the cache, since root often fills it for a server that runs as one of them.
_FOLDER_MODE = 0o755
_FILE_MODE = 0o644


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
    """Give what was written under the name, unless it is missing, damaged or not to be trusted."""
    _used.add(name)
    return None if _was_upgraded() else _read(name)


def write(name: str, contents: bytes) -> None:
    """Replace the file in one step, so that any number of processes may write it at once."""
    if _was_upgraded():
        return
    problem = "there is no home folder"
    if place := folder():
        try:
            if _is_trusted(place):
                _make(place)
            # Under a sticky folder, another user may have made it first.
            if _is_trusted(place):
                write_atomically(place / name, _checksum(name, contents) + contents, _FILE_MODE)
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
        place = folder()
        if place is None or not _is_trusted(place):
            return None
        with (place / name).open("rb") as file:
            # The open file is checked, so it cannot be exchanged after the check.
            if others_can_write(os.fstat(file.fileno())):
                _warn_of_exposure(place / name)
                return None
            checksum = file.read(_CHECKSUM_BYTES)
            contents = file.read()
        if checksum == _checksum(name, contents):
            return contents
    return None


def _make(place: Path) -> None:
    """Make a folder and its missing parents, which `mkdir` alone would leave to the umask."""
    for each in [*reversed(place.parents), place]:
        if not each.is_dir():
            each.mkdir(_FOLDER_MODE, exist_ok=True)


def _is_trusted(place: Path) -> bool:
    exposed = exposed_folder(place)
    if exposed:
        _warn_of_exposure(exposed)
    return exposed is None


def _warn_of_exposure(path: Path) -> None:
    _say_once(
        logging.WARNING,
        f"Cached kernels are not used, since other users can write to {path}. Let only you or root "
        "own it and write to it, or set NUMBA_CACHE_DIR to a folder of your own.",
    )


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
