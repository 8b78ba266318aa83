"""Reading and writing a user's files."""

import os
import secrets
from contextlib import suppress
from importlib.resources.abc import Traversable
from pathlib import Path

from nextprobe_solver.base.errors import InputError


def read_text_file(file: Traversable, max_bytes: int) -> str:
    """UTF-8, with or without a byte-order mark. The caller adds the file's name to an error."""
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
    """Whatever interrupts it, the file is either as it was or whole."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
