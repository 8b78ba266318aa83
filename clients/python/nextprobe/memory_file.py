"""This module reads and writes a memory's JSON file, whose format is in docs/words.md."""

import json
import os
import reprlib
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import grpc

from nextprobe.errors import BadRequestError
from nextprobe.spelling import game_key, word_of

Contents = dict[tuple[str, int], dict[str, bool]]
"""For each game and word length, this maps a word to whether it is in the dictionary."""

_FORMAT = 1
_MAX_BYTES = 64 * 2**20
_LOCK_SECONDS = 30
_LISTS = {"rejected_words": False, "known_words": True}


class MemoryFile:
    def __init__(self, path: Path) -> None:
        self._name = str(path)
        self._path = Path(os.path.realpath(path))  # Writing must not replace a link.

    def read(self) -> Contents:
        """Return the file's words. A file that is empty or does not exist yet has none."""
        try:
            if not self._path.exists() and self._path.parent.is_dir():
                return {}
            if not self._path.is_file():
                raise self._error("is not a file, nor a new name in a folder that exists")
            with self._path.open("rb") as stream:
                data = stream.read(_MAX_BYTES + 1)
        except OSError as error:
            raise self._error(f"cannot be read: {error.strerror}") from None
        self._check_size(data)
        try:
            return _from_json(json.loads(data, object_pairs_hook=_unique)) if data.strip() else {}
        except (ValueError, RecursionError) as error:
            problem = f"is damaged, or is no memory file of format {_FORMAT}: {error}"
            raise self._error(f"{problem}; mend it, or name another file") from None

    def change(self, update: Callable[[Contents], None]) -> None:
        """Read, update and write the file under a lock, so that no other process loses words."""
        # This import is slow, so it waits until a file is written.
        from filelock import FileLock, Timeout

        try:
            with FileLock(self._beside("lock"), timeout=_LOCK_SECONDS):
                contents = self.read()
                update(contents)
                self._write(json.dumps(_to_json(contents), indent=2).encode() + b"\n")
        except Timeout:
            raise self._error(f"another process has held it for {_LOCK_SECONDS} seconds") from None
        except OSError as error:
            raise self._error(f"cannot be written: {error.strerror}") from None

    def _write(self, data: bytes) -> None:
        """Replace the file atomically, so that an interruption cannot leave it half written."""
        self._check_size(data)
        draft = self._beside("nextprobe-new")
        draft.unlink(missing_ok=True)  # The lock is held, so any earlier writer has died.
        try:
            with draft.open("xb") as stream:
                with suppress(FileNotFoundError):
                    shutil.copymode(self._path, draft)
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(self._path)
        finally:
            draft.unlink(missing_ok=True)

    def _beside(self, suffix: str) -> Path:
        return self._path.with_name(f".{self._path.name}.{suffix}")

    def _check_size(self, data: bytes) -> None:
        if len(data) > _MAX_BYTES:
            raise self._error(f"passes the limit of {_MAX_BYTES:,} bytes")

    def _error(self, problem: str) -> BadRequestError:
        name = self._name if len(self._name) <= 300 else f"...{self._name[-300:]}"
        return BadRequestError(grpc.StatusCode.FAILED_PRECONDITION, f"{name}: {problem}")


def _to_json(contents: Contents) -> dict[str, object]:
    games = [
        {"game": game, "length": length}
        | {key: sorted(w for w in seen if seen[w] is is_known) for key, is_known in _LISTS.items()}
        for (game, length), seen in sorted(contents.items())
    ]
    return {"format": _FORMAT, "games": games}


def _from_json(value: object) -> Contents:
    """Check and convert parsed JSON. Unknown keys are errors, since a write would drop them."""
    if isinstance(value, dict) and value.get("format", _FORMAT) != _FORMAT:
        raise ValueError(f"its format is {reprlib.repr(value['format'])}")
    contents: Contents = {}
    for item in _fields(value, format=int, games=list)["games"]:
        entry = _fields(item, game=str, length=int, **dict.fromkeys(_LISTS, list))
        seen = contents.setdefault((game_key(entry["game"]), entry["length"]), {})
        for key, is_known in _LISTS.items():
            for text in entry[key]:
                word = word_of(text)
                if not word or len(word) != entry["length"]:
                    wanted = f"{reprlib.repr(entry['length'])} letters from A to Z"
                    raise ValueError(f"{reprlib.repr(text)} is not a word of {wanted}")
                if seen.setdefault(word, is_known) is not is_known:
                    raise ValueError(f"{reprlib.repr(text)} is both known and rejected")
    return contents


def _fields(value: object, **kinds: type) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{reprlib.repr(value)} is not an object with {', '.join(kinds)}")
    if strays := sorted(value.keys() - kinds.keys()):
        raise ValueError(f"{reprlib.repr(strays[0])} is none of the keys {', '.join(kinds)}")
    for key, kind in kinds.items():
        if type(value.get(key)) is not kind:
            wanted = {int: "a whole number", str: "text", list: "a list"}[kind]
            raise ValueError(f"{key} is missing, or is not {wanted}")
    return value


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(table := dict(pairs)) < len(pairs):
        raise ValueError("an object has a key twice")
    return table
