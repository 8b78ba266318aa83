"""Reads a notebook file or a file of codes, in JSON or as text."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from nextprobe import NextprobeError, requests
from nextprobe_server.cli import output
from nextprobe_server.cli.overrides import saved_rules
from nextprobe_solver import Game, InputError, Limits
from nextprobe_solver.base.errors import show, within
from nextprobe_solver.base.files import read_text_file
from nextprobe_solver.base.values import read_number
from nextprobe_solver.formats.constraints import read_constraint_texts
from nextprobe_solver.formats.known_secrets import read_secrets
from nextprobe_solver.formats.notebook_json import json_rows, name_of_rows, parse_json, unwrap
from nextprobe_solver.formats.notebook_text import text_rows
from nextprobe_solver.formats.row_values import read_saved_code

_LONGEST_NAME = 200
_CODE_LISTS = "possible_secrets", "candidates"
_COUNT_LINE = re.compile(r".*\d.* (candidates?|plausible)\b.*\.")


class NotebookFile:
    """A file is read in two steps, since it may name the game in whose notation its rows are.

    The attributes hold what it says of the game, and `rows` and `secret` read the rest.
    """

    def __init__(self, path: str) -> None:
        self._name = _name_of(path)
        with self._named():
            self._text = _read(path)
            document = parse_json(self._text)
            self._is_json = document is not None
            fields, is_request = unwrap(document or {})
            rows_name = name_of_rows(fields)
            has_rows = rows_name in fields
            self.game: str | None = fields.pop("game", None)
            self.rules = saved_rules(fields.pop("rules", None))
            self._rows = _pop_list(fields, rows_name)
            self.rejected_words = _pop_list(fields, "rejected_words")
            self.known_words = _pop_list(fields, "known_words")
            self.constraints = _pop_list(fields, "constraints")
            self.possible_secrets = _pop_list(fields, "possible_secrets")
            self._secret = fields.pop("secret", None)
            self.round = read_round(fields.pop("round", None))
            requests.game(self.game, round=self.round)  # This checks the types.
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
            rows = json_rows(game, self._rows, self._warn, may_be_alone)
        else:
            rows = text_rows(game, self._text, self._warn, may_be_alone)
        with self._named():
            listed = list(islice(rows, Limits.max_rows + 1))
            if len(listed) > Limits.max_rows:
                raise InputError(f"has more than {Limits.max_rows} rows, which is the limit")
        if not (listed or self.constraints or self.possible_secrets):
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

    @contextmanager
    def _named(self) -> Iterator[None]:
        """Put the file's name before the message of any error that is raised inside."""
        try:
            yield
        except (InputError, NextprobeError) as error:
            raise InputError(f"{self._name}: {error}") from None

    def _warn(self, text: str) -> None:
        output.warnings([f"{self._name}: {text}."])


def read_code_file(path: str, game: Game) -> list[str]:
    """Read codes in the game's notation: one on each line, or a JSON list of them.

    Blank lines and comments are passed over, as is the count that `candidates` prints first.
    """
    codes = []
    try:
        for place, value in _codes_in(_read(path), game):
            with within(place):
                codes.append(game.text(read_saved_code(game, [value])))
            if len(codes) > Limits.max_words:
                raise InputError(f"has more than {Limits.max_words:,} codes, which is the limit")
        if not codes:
            raise InputError("has no code, so no secret would fit")
    except InputError as error:
        raise InputError(f"{_name_of(path)}: {error}") from None
    return codes


def _codes_in(text: str, game: Game) -> Iterator[tuple[str, Any]]:
    """Give each code of a file as it is written, after its place there."""
    if (document := parse_json(text)) is not None:
        fields, _ = unwrap(document)
        name = next((each for each in _CODE_LISTS if each in fields), "rows")
        yield from ((f"item {n}", each) for n, each in enumerate(_pop_list(fields, name), 1))
        return
    has_comments = not any(name.startswith("#") for name in game.rules.alphabet)
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        is_comment = has_comments and line.startswith("#")
        if line and not is_comment and not (number == 1 and _COUNT_LINE.fullmatch(line)):
            yield f"line {number}", line


def _name_of(path: str) -> str:
    return "standard input" if path == "-" else path[-_LONGEST_NAME:]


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
