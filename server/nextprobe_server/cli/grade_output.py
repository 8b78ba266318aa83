"""Stamps each line that `nextprobe grade` writes with all that it depends on, and resumes a run."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import deepcopy
from io import BufferedIOBase
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli.grade_records import Line, named_game
from nextprobe_solver import InputError
from nextprobe_solver.advice.books.files import books_in
from nextprobe_solver.base.spelling import slug

FORMAT = 1


class Stamper:
    """A stamp ties a line of the output to its record, the options, its game and the books."""

    def __init__(
        self, default: pb.Game, effort: str, games: Iterable[pb.GameInfo], books: Path | None
    ) -> None:
        self._default_name = default.name
        self._game_digests = {game.name: game.digest for game in games}
        self._settings = hashlib.sha256(_options(default, effort) + _digest_of_books(books))
        self._first_settings = hashlib.sha256(_options(_without_zero_lies(default), effort))

    def stamp(self, line: Line) -> dict[str, object]:
        name = slug((named_game(line) or self._default_name).strip())
        digest = self._settings.copy()
        digest.update(f"\n{self._game_digests.get(name)}\n".encode() + line.data.strip())
        return _stamp(line, digest.hexdigest())

    def stamped(self, line: Line, answer: str) -> bytes:
        """Give the output's line, which has the stamp's fields and then those of a JSON object."""
        return f"{json.dumps(self.stamp(line))[:-1]}, {answer[1:]}\n".encode()

    def starts(self, line: Line) -> tuple[bytes, ...]:
        """Give the ways in which the output for this line may begin.

        The first files of this format hashed the record and the options alone.
        """
        first = self._first_settings.copy()
        first.update(line.data.strip())
        stamps = self.stamp(line), _stamp(line, first.hexdigest())
        return tuple(json.dumps(stamp).removesuffix("}").encode() for stamp in stamps)


class Resumed(NamedTuple):
    lines: Iterator[Line]
    """These are still to be graded."""
    counts: Counter[str]
    """So many of the finished lines are `graded`, and so many hold an `error`."""


def skip_graded(lines: Iterator[Line], graded: BufferedIOBase, stamper: Stamper) -> Resumed:
    """Move both files past the finished lines, and cut off a line that was half written."""
    finished = 0
    counts = Counter[str]()
    for number, text in enumerate(graded, 1):
        line = next(lines, None)
        starts = stamper.starts(line) if line else ()
        is_begun = any(start.startswith(text[: len(start)]) for start in starts)
        if line and is_begun and not text.endswith(b"\n"):
            lines = chain([line], lines)
            break
        if not text.startswith(starts):
            raise InputError(
                f"its line {number} was not graded from this input with these options, or its "
                "game, words or books have changed; resume with the same ones, or write to "
                "another file"
            )
        finished += len(text)
        counts["graded" if b'"grades": [' in text else "error"] += 1
    graded.seek(finished)
    graded.truncate()
    return Resumed(lines, counts)


def digest_of_sources(games: Iterable[pb.GameInfo], books: Path | None) -> bytes:
    """Hash the games and the books, which every worker must have alike."""
    listed = json.dumps(sorted((game.name, game.digest) for game in games))
    return hashlib.sha256(listed.encode() + _digest_of_books(books)).digest()


def _stamp(line: Line, digest: str) -> dict[str, object]:
    return {"format": FORMAT, "line": line.number, "digest": digest[:12]}


def _options(default: pb.Game, effort: str) -> bytes:
    """The message holds the contents of any word file, so those are covered too."""
    return default.SerializeToString(deterministic=True) + effort.encode()


def _without_zero_lies(game: pb.Game) -> pb.Game:
    """Give the message as the first files hashed it, when a 0 in `Lies` was not written."""
    plain = deepcopy(game)
    for field, count in game.rules.lies.ListFields():
        if not count:
            plain.rules.lies.ClearField(field.name)  # type: ignore[arg-type]
    return plain


def _digest_of_books(folder: Path | None) -> bytes:
    files = books_in(folder) if folder else []
    return b"".join(sorted(hashlib.sha256(file.read_bytes()).digest() for file in files))
