"""A notebook in JSON: a message of the contract, a plain object, or a list of rows."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli.notebook_files.records import Record, key, read_record
from nextprobe_server.cli.notebook_files.text_form import read_line
from nextprobe_solver import Game, InputError, Row
from nextprobe_solver.game.errors import show, within
from nextprobe_solver.game.values import read_number

_START = re.compile(r'\s*(?:(\{)|\[\s*[][{"])')
_ASIDE = re.compile(r"^[ \t]*(?://|#|```).*", re.MULTILINE)  # A comment, or a Markdown fence.
_NOTEBOOK = set(pb.Notebook.DESCRIPTOR.fields_by_name)
_ROWS = ("rows", "guesses", "probes", "history", "notebook")


@dataclass(frozen=True)
class Saved:
    """What a file says. `rules` are as the client takes them, and the rest is still unread."""

    name: str | None = None
    round: int | None = None
    rules: dict[str, Any] = field(default_factory=dict)
    rows: list[Any] = field(default_factory=list)
    rejected_words: list[str] = field(default_factory=list)
    known_words: list[str] = field(default_factory=list)
    secret: Any = None


def read(text: str, warn: Callable[[str], None]) -> Saved | None:
    """None if the text is not meant as JSON, as `[0,0,1,2]=1,1` is not."""
    text = _ASIDE.sub("", text)
    if not (start := _START.match(text)):
        return None
    try:
        document = json.loads(text, object_pairs_hook=_object, parse_float=_number)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and not start[1]:
            return None
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{place} is not valid JSON: {error.msg}") from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError("nests too deeply, or holds too long a number") from None
    return Saved(rows=document) if isinstance(document, list) else _saved(document, warn)


def rows(game: Game, saved: Saved) -> Iterator[Row]:
    for index, item in enumerate(saved.rows):
        with within("rows", index):
            row = read_line(game, item) if isinstance(item, str) else None
            row = row or read_record(game, _record(item))
        yield row


def _record(item: object) -> Record:
    match item:
        case dict():
            return list(item.items())
        case [probe, feedback]:
            return [("probe", probe), ("feedback", feedback)]
        case [probe, int() as in_place, int() as elsewhere]:
            return [("probe", probe), ("feedback", [in_place, elsewhere])]
    raise InputError(f'{show(item)} is not "PROBE=FEEDBACK", a pair of the two, or an object')


def _saved(fields: dict[str, Any], warn: Callable[[str], None]) -> Saved:
    is_request = isinstance(fields.get("notebook"), dict) and fields["notebook"].keys() <= _NOTEBOOK
    for wrapper in "notebook", "game":
        if isinstance(fields.get(wrapper), dict):
            inner = fields.pop(wrapper)
            renamed = [("game" if name == "name" else name, inner[name]) for name in inner]
            fields = _object([*fields.items(), *renamed])
    rows_name = next((name for name in _ROWS if isinstance(fields.get(name), list)), "rows")
    has_rows = rows_name in fields
    round = fields.pop("round", None)
    saved = Saved(
        name=fields.pop("game", None),
        round=int(round) if isinstance(round, str) and re.fullmatch(r"\d{1,9}", round) else round,
        rules=fields.pop("rules", {}),
        rows=_list(fields, rows_name),
        rejected_words=_list(fields, "rejected_words"),
        known_words=_list(fields, "known_words"),
        secret=fields.pop("secret", None),
    )
    if saved.round is not None:
        with within("round"):
            read_number(saved.round, 0)
    requests.game(saved.name, round=saved.round, rules=saved.rules)  # Refuses a wrong type.
    if fields and not has_rows and not is_request:
        raise InputError(f'has {show(list(fields))} but no "rows"; put the rows in a list there')
    if fields:
        warn(f"the fields {show(list(fields))} are ignored")
    return saved


def _list(fields: dict[str, Any], name: str) -> list[Any]:
    value = fields.pop(name, [])
    if not isinstance(value, list):
        raise InputError(f"{show(value)} is not a list", name)
    return value


def _object(pairs: Record) -> dict[str, Any]:
    """With names in the proto's own spelling, and without nulls, which mean unset."""
    pairs = [(name, value) for name, value in pairs if value is not None]
    for name, count in Counter(key(name) for name, _ in pairs).items():
        if count > 1:
            raise InputError(f"has {show(name)} twice in one object")
    return {_snake_case(name): value for name, value in pairs}


def _number(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[ -]", "_", name.strip()).lower()
