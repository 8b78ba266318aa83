"""Finds the fields and the rows of a notebook file that is JSON."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from nextprobe_solver.base.errors import InputError, show, within
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.formats.letter_lists import is_letter
from nextprobe_solver.formats.notebook_text import MOST_LINES, item_rows
from nextprobe_solver.formats.row_text import GivenRow
from nextprobe_solver.formats.row_values import Record, key, role_of, whole_if_can_be
from nextprobe_solver.model.game import Game

_JSON_START = re.compile(r'\s*(?:(\{)|\[\s*[][{"])')
_COMMENT_OR_FENCE = re.compile(r"^[ \t]*+(?://|#|```).*", re.MULTILINE)
_NOTEBOOK = {"game", "rows", "rejected_words", "known_words", "constraints", "possible_secrets"}
_MOST_PUNCTUATION = {"{[": 50_000, ":": 50_000 + Limits.max_words, ",": 4 * Limits.max_words}
"""No notebook has more of these, and parsing so many would be slow."""
_ROWS = ("rows", "guesses", "probes", "history", "notebook")


def parse_json(text: str) -> dict[str, Any] | None:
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
        is_one_row = document and is_letter(document[0])
        return {"rows": [document] if is_one_row else document}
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


def name_of_rows(fields: dict[str, Any]) -> str:
    """Give the name of the field that holds the rows, or the usual name if none does."""
    return next((name for name in _ROWS if isinstance(fields.get(name), list)), "rows")


def json_rows(
    game: Game, items: list[Any], warn: Callable[[str], None], may_be_alone: bool
) -> Iterator[GivenRow]:
    for index, item in enumerate(items):
        with within("rows", index):
            rows = item_rows(game, item, warn, may_be_alone)
        yield from rows


def json_object(pairs: Record) -> dict[str, Any]:
    """Make a JSON object whose names are in snake case. A null means unset, and is dropped."""
    pairs = [(name, value) for name, value in pairs if value is not None]
    for name, count in Counter(key(name) for name, _ in pairs).items():
        if count > 1:
            raise InputError(f"has {show(name)} twice in one object")
    return {_snake_case(name): value for name, value in pairs}


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[ -]", "_", name.strip()).lower()
