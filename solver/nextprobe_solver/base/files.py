"""Reads and writes a user's files, and reports a failure as an InputError."""

import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import BinaryIO

from nextprobe_solver.base.errors import InputError

_DRAFT = ".nextprobe-draft"
_ABANDONED_SECONDS = 3_600


def read_text_file(file: Traversable, max_bytes: int) -> str:
    """Read UTF-8 with or without a byte-order mark. The caller adds the file's name to errors."""
    try:
        with file.open("rb") as stream:
            data = stream.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    if len(data) > max_bytes:
        raise InputError(f"is larger than the limit of {max_bytes:,} bytes")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} is not UTF-8 text; save the file as UTF-8") from None


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file so that an interruption leaves it either unchanged or complete.

    This also clears its folder of the drafts that killed processes left there.
    """
    with _draft_for(path) as draft:
        draft.write(data)
        draft.flush()
        os.fsync(draft.fileno())
        if sys.platform == "win32":  # Windows cannot rename an open file.
            draft.close()
        Path(draft.name).replace(os.path.realpath(path))


def check_writable(path: Path) -> None:
    """Refuse a path that `write_atomically` could not write, and leave any file there as it is."""
    with _draft_for(path):
        pass


@contextmanager
def _draft_for(path: Path) -> Iterator[BinaryIO]:
    """Open a new file beside the path. It stays locked, which shows that its writer is alive."""
    target = Path(os.path.realpath(path))
    try:
        _clear_abandoned_drafts(target.parent)
        with ExitStack() as stack:
            while True:
                name = target.parent / f".{target.name}.{secrets.token_hex(4)}{_DRAFT}"
                stack.callback(_remove, name)
                draft = stack.enter_context(name.open("xb"))
                with suppress(OSError):  # Where there are no locks, no draft is cleared.
                    _lock(draft, waits=True)
                if name.exists():  # Another writer may have cleared it before it was locked.
                    break
            yield draft
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


def _clear_abandoned_drafts(folder: Path) -> None:
    for name in folder.glob(f".*{_DRAFT}"):
        with suppress(OSError):
            if sys.platform != "win32":
                with name.open("r+b") as draft:
                    _lock(draft, waits=False)
                    name.unlink()
            # Windows cannot remove an open file, but a draft is closed just before it is renamed.
            elif time.time() - name.stat().st_mtime > _ABANDONED_SECONDS:
                name.unlink()


def _lock(file: BinaryIO, *, waits: bool) -> None:
    """Lock a file until it is closed or its process ends, or raise OSError."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | (0 if waits else fcntl.LOCK_NB))


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
