"""Reads a notebook file, in JSON or as text. `notebook_rows` finds the rows in text."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from nextprobe import NextprobeError, requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import output
from nextprobe_server.cli.notebook_rows import MOST_LINES, text_rows
from nextprobe_solver import Game, InputError, Limits
from nextprobe_solver.base.errors import show, within
from nextprobe_solver.base.files import read_text_file
from nextprobe_solver.base.values import read_number
from nextprobe_solver.formats.constraints import read_constraint_texts
from nextprobe_solver.formats.known_secrets import read_secrets
from nextprobe_solver.formats.row_text import GivenRow
from nextprobe_solver.formats.row_values import (
    Record,
    key,
    read_row,
    read_saved_code,
    role_of,
    whole_if_can_be,
)

_LONGEST_NAME = 200
_JSON_START = re.compile(r'\s*(?:(\{)|\[\s*[][{"])')
_COMMENT_OR_FENCE = re.compile(r"^[ \t]*+(?://|#|```).*", re.MULTILINE)
_NOTEBOOK = set(pb.Notebook.DESCRIPTOR.fields_by_name)
_MOST_PUNCTUATION = {"{[": 50_000, ":": 50_000 + Limits.max_words, ",": 4 * Limits.max_words}
"""No notebook has more of these, and parsing so many would be slow."""
_ROWS = ("rows", "guesses", "probes", "history", "notebook")


class NotebookFile:
    """A file is read in two steps, since it may name the game in whose notation its rows are.

    The attributes hold what it says of the game, and `rows` and `secret` read the rest.
    """

    def __init__(self, path: str) -> None:
        self._name = "standard input" if path == "-" else path[-_LONGEST_NAME:]
        with self._named():
            self._text = _read(path)
            document = _parse_json(self._text)
            self._is_json = document is not None
            fields, is_request = unwrap(document or {})
            rows_name = next((name for name in _ROWS if isinstance(fields.get(name), list)), "rows")
            has_rows = rows_name in fields
            self.game: str | None = fields.pop("game", None)
            self.rules: dict[str, Any] = fields.pop("rules", {})
            self._rows = _pop_list(fields, rows_name)
            self.rejected_words = _pop_list(fields, "rejected_words")
            self.known_words = _pop_list(fields, "known_words")
            self.constraints = _pop_list(fields, "constraints")
            self._secret = fields.pop("secret", None)
            self.round = read_round(fields.pop("round", None))
            requests.game(self.game, round=self.round, rules=self.rules)  # This checks the types.
            with within("constraints"):
                read_constraint_texts(self.constraints)
            if fields and not has_rows and not is_request:
                names = show(list(fields))
                raise InputError(f'has {names} but no "rows"; put the rows in a list there')
        if fields:
            self._warn(f"the fields {show(list(fields))} are ignored")

    def rows(self, game: Game, *, may_be_alone: bool = False) -> list[str]:
        """Return each row in the game's plain notation. `may_be_alone` allows lone probes."""
        if self._is_json:
            rows = self._json_rows(game, may_be_alone)
        else:
            rows = text_rows(game, self._text, self._warn, may_be_alone)
        with self._named():
            listed = list(islice(rows, Limits.max_rows + 1))
            if len(listed) > Limits.max_rows:
                raise InputError(f"has more than {Limits.max_rows} rows, which is the limit")
        if not (listed or self.constraints):
            self._warn("it has no rows")
        return [row.text(game) for row in listed]

    def secret(self, game: Game) -> str | None:
        if self._secret is None:
            return None
        with self._named(), within("secret"):
            if game.rules.boards > 1 and isinstance(self._secret, str):
                return self._secret  # A check takes one board's secret, and a review all of them.
            if game.rules.boards > 1 and isinstance(self._secret, list):
                with suppress(InputError):
                    return ";".join(map(game.text, read_secrets(game, self._secret)))
            return game.text(read_saved_code(game, [self._secret]))

    def _json_rows(self, game: Game, may_be_alone: bool) -> Iterator[GivenRow]:
        for index, item in enumerate(self._rows):
            with within("rows", index):
                row = read_row(game, item, may_be_alone=may_be_alone)
            yield row

    @contextmanager
    def _named(self) -> Iterator[None]:
        """Put the file's name before the message of any error that is raised inside."""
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


def _parse_json(text: str) -> dict[str, Any] | None:
    """Parse an object or a list of rows. Return None for text such as `[0,0,1,2]=1,1`."""
    text = _COMMENT_OR_FENCE.sub("", text, count=MOST_LINES)
    if not (start := _JSON_START.match(text)):
        return None
    if any(sum(map(text.count, marks)) > most for marks, most in _MOST_PUNCTUATION.items()):
        limits = f"{Limits.max_rows} rows and {Limits.max_words:,} words"
        raise InputError(f"nests too deeply or has too many values; the limits are {limits}")
    try:
        document = json.loads(text, object_pairs_hook=json_object, parse_float=whole_if_can_be)
    except json.JSONDecodeError as error:
        is_a_line = "\n" not in text[: error.pos].strip()  # Each line may be an object.
        if error.msg == "Extra data" and (is_a_line or not start[1]):
            return None
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{place} is not valid JSON: {error.msg}") from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError("nests too deeply, or holds too long a number") from None
    if isinstance(document, list):
        return {"rows": document}
    is_row = "probe" in map(role_of, document) and not document.keys() & {"game", "rules", *_ROWS}
    return {"rows": [document]} if is_row else dict(document)


def unwrap(fields: dict[str, Any]) -> tuple[dict[str, Any], bool]:
    """Move the fields of a nested notebook and game to the top, and say if this is a request."""
    is_request = isinstance(fields.get("notebook"), dict) and fields["notebook"].keys() <= _NOTEBOOK
    for wrapper in "notebook", "game":
        if isinstance(fields.get(wrapper), dict):
            inner = fields.pop(wrapper)
            renamed = [("game" if name == "name" else name, inner[name]) for name in inner]
            fields = json_object([*fields.items(), *renamed])
    return fields, is_request


def read_round(value: Any) -> int | None:
    if isinstance(value, str) and re.fullmatch(r"\d{1,9}", value):
        value = int(value)
    with within("round"):
        return None if value is None else read_number(value, 0)


def _pop_list(fields: dict[str, Any], name: str) -> list[Any]:
    value = fields.pop(name, [])
    if not isinstance(value, list):
        raise InputError(f"{show(value)} is not a list", name)
    return value


def json_object(pairs: Record) -> dict[str, Any]:
    """Make a JSON object whose names are in snake case. A null means unset, and is dropped."""
    pairs = [(name, value) for name, value in pairs if value is not None]
    for name, count in Counter(key(name) for name, _ in pairs).items():
        if count > 1:
            raise InputError(f"has {show(name)} twice in one object")
    return {_snake_case(name): value for name, value in pairs}


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[ -]", "_", name.strip()).lower()
