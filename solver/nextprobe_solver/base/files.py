"""Reads and writes a user's files, and reports a failure as an InputError."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.resources.abc import Traversable
from pathlib import Path

from nextprobe_solver.base.errors import InputError

_DRAFT = ".nextprobe-draft"
_LOCK = ".nextprobe-lock"
_PRIVATE = 0o600
_USUAL = 0o666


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


def write_atomically(path: Path, data: bytes, mode: int | None = None) -> None:
    """Write a file so that an interruption leaves it either unchanged or complete.

    The file gets `mode`, less the umask, if that is given, and otherwise keeps its permissions.
    This also clears its folder of the drafts that killed processes left there.
    """
    target = Path(os.path.realpath(path))
    with _draft_for(path) as draft:
        keeps_permissions = mode is None and target.exists()
        if mode is None:
            mode = _PRIVATE if keeps_permissions else _USUAL
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as stream:
            if keeps_permissions:
                _copy_permissions(target, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)


def check_writable(path: Path) -> None:
    """Refuse a path that `write_atomically` could not write, and leave any file there as it is."""
    with _draft_for(path) as draft:
        draft.touch()


def _copy_permissions(source: Path, target: Path) -> None:
    """Copy a file's mode, and its group and owner as far as this user may set them."""
    if sys.platform != "win32":
        status = source.stat()
        with suppress(OSError):
            os.chown(target, -1, status.st_gid)
            os.chown(target, status.st_uid, -1)
    shutil.copymode(source, target)


@contextmanager
def _draft_for(path: Path) -> Iterator[Path]:
    """Claim a new name beside the path, after removing the drafts that nobody has claimed."""
    target = Path(os.path.realpath(path))
    try:
        target.parent.stat()  # A lock would make a missing folder.
        for other in target.parent.glob(f".*{_DRAFT}"):
            with suppress(OSError), _claimed(other):
                pass
        draft = target.parent / f".{target.name}.{secrets.token_hex(4)}{_DRAFT}"
        with _claimed(draft):
            yield draft
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}") from None


@contextmanager
def _claimed(draft: Path) -> Iterator[None]:
    """Hold a draft's lock, and then remove both. Raise OSError if a living writer holds it."""
    from filelock import FileLock  # This import is slow, so it waits until a file is written.

    lock_file = draft.with_suffix(_LOCK)
    lock = FileLock(lock_file)
    lock.acquire(timeout=0)
    try:
        yield
    finally:
        _remove(draft)
        lock.release()
        _remove(lock_file)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
