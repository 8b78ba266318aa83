"""Notebooks as people save them, in JSON or as text."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from nextprobe import NextprobeError
from nextprobe_server.cli import output
from nextprobe_server.cli.notebook_files import json_form, text_form
from nextprobe_server.cli.notebook_files.json_form import Saved
from nextprobe_server.cli.notebook_files.records import read_saved_code
from nextprobe_solver import Game, InputError, Limits
from nextprobe_solver.game.errors import within
from nextprobe_solver.game.files import read_text_file

__all__ = ["NotebookFile", "Saved"]

_LONGEST_NAME = 200


class NotebookFile:
    """Read in two steps, since the file may name the game in whose notation its rows are."""

    def __init__(self, path: str) -> None:
        self._name = "standard input" if path == "-" else path[-_LONGEST_NAME:]
        with self._named():
            self._text = _read(path)
            self._json = json_form.read(self._text, self._warn)
        self.saved = self._json or Saved()

    def rows(self, game: Game) -> list[str]:
        """Each as `PROBE=FEEDBACK`, in the game's plain notation."""
        if self._json:
            rows = json_form.rows(game, self._json)
        else:
            rows = text_form.rows(game, self._text, self._warn)
        with self._named():
            listed = list(islice(rows, Limits.max_rows + 1))
            if len(listed) > Limits.max_rows:
                raise InputError(f"has more than {Limits.max_rows} rows, which is the limit")
        if not listed:
            self._warn("it has no rows")
        return [f"{game.text(row.probe)}={row.feedback}" for row in listed]

    def secret(self, game: Game) -> str | None:
        if self.saved.secret is None:
            return None
        with self._named(), within("secret"):
            return game.text(read_saved_code(game, [self.saved.secret]))

    @contextmanager
    def _named(self) -> Iterator[None]:
        """Puts the file's name before an error that passes through."""
        try:
            yield
        except (InputError, NextprobeError) as error:
            raise InputError(f"{self._name}: {error}") from None

    def _warn(self, text: str) -> None:
        output.warnings([f"{self._name}: {text}."])


def _read(path: str) -> str:
    if path != "-":
        return read_text_file(Path(path), Limits.max_message_bytes)
    if sys.stdin is None:
        raise InputError("is closed")
    data = sys.stdin.buffer.read(Limits.max_message_bytes + 1)
    if len(data) > Limits.max_message_bytes:
        raise InputError(f"is larger than the limit of {Limits.max_message_bytes:,} bytes")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("is not UTF-8 text") from None
