"""Reads and writes a user's files, and reports a failure as an InputError."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.resources.abc import Traversable
from pathlib import Path

from nextprobe_solver.base.errors import InputError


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
    """Write a file so that an interruption leaves it either unchanged or complete."""
    with _temporary_for(path) as temporary:
        with temporary.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(os.path.realpath(path))


def check_writable(path: Path) -> None:
    """Refuse a path that `write_atomically` could not write, and leave any file there as it is."""
    with _temporary_for(path) as temporary:
        temporary.touch(exist_ok=False)
        temporary.unlink()


@contextmanager
def _temporary_for(path: Path) -> Iterator[Path]:
    target = Path(os.path.realpath(path))
    temporary = target.parent / f".{target.name}.{secrets.token_hex(4)}"
    try:
        yield temporary
    except OSError as error:
        with suppress(OSError):
            temporary.unlink()
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
