"""Reading a user's file as text."""

from importlib.resources.abc import Traversable

from nextprobe_solver.game.errors import InputError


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
