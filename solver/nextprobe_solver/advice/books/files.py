"""The book file: gzipped JSON that holds the rules and the tree. docs/books.md has the format."""

import gzip
import json
import zlib
from dataclasses import asdict
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import numpy as np

from nextprobe_solver.advice.books.book import Book, play_of
from nextprobe_solver.advice.budget import MAX_SECRETS
from nextprobe_solver.base.codes import Codes
from nextprobe_solver.base.errors import InputError, show
from nextprobe_solver.base.files import write_atomically
from nextprobe_solver.formats.catalog import Catalog
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.rules import Rules

SUFFIX = ".book"
_FORMAT = 1
_MAX_BYTES = 64 << 20
_BAD_CONTENTS = (ValueError, LookupError, TypeError, OverflowError, RecursionError)


def built_in_books() -> list[Traversable]:
    return books_in(resources.files("nextprobe_seeds") / "books")


def books_in(directory: Traversable) -> list[Traversable]:
    try:
        files = sorted(directory.iterdir(), key=lambda file: file.name)
    except OSError as error:
        raise InputError(f"{directory}: cannot list its books: {error.strerror}") from None
    return [file for file in files if file.name.lower().endswith(SUFFIX) and file.name[0] != "."]


def write_book(path: Path, book: Book, *, game: str, round: int | None, width: int) -> None:
    """Name a `game` only if the book is for that game's own rules."""
    contents = {
        "format": _FORMAT,
        "game": game,
        "round": round,
        "rules": _fields_of(book.rules),
        "width": width,
        "parents": book.parents.tolist(),
        "feedbacks": book.feedbacks.tolist(),
        "probes": book.probes.ravel().tolist(),
    }
    text = json.dumps(contents, separators=(",", ":"))
    write_atomically(path, gzip.compress(text.encode(), mtime=0))


def read_book(file: Traversable, catalog: Catalog) -> Book:
    """Raises InputError, naming the file, if it is damaged or its game now has other rules."""
    try:
        with file.open("rb") as raw, gzip.open(raw) as unpacked:
            contents = json.loads(unpacked.read(_MAX_BYTES))
        if contents["format"] != _FORMAT:
            raise InputError(
                f"its format is {show(contents['format'])}, and this release reads {_FORMAT}"
            )
        book = _book_from(contents, catalog)
        if contents["game"] in [game.name for game in catalog.games()]:
            check_rules(book, catalog.game(contents["game"], contents["round"]))
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    except (gzip.BadGzipFile, zlib.error, EOFError, *_BAD_CONTENTS):
        raise InputError(f"{file}: it is damaged, or is not a book; build it again") from None
    except OSError as error:
        raise InputError(f"{file}: cannot read it: {error.strerror}") from None
    return book


def check_rules(book: Book, game: Game) -> None:
    built_for, asked = vars(play_of(book.rules)), vars(play_of(game.rules))
    if differences := [name for name in asked if built_for[name] != asked[name]]:
        raise InputError(
            f"it was built for other rules than those of {game.name or 'this game'}: "
            f"they differ in {', '.join(differences)}"
        )


def _book_from(contents: dict[str, Any], catalog: Catalog) -> Book:
    rules = catalog.game(rules=contents["rules"]).rules
    parents, feedbacks = (np.array(contents[name], np.int64) for name in ("parents", "feedbacks"))
    probes = np.array(contents["probes"], np.uint8).reshape(len(parents), rules.length)
    is_tree = parents.shape == feedbacks.shape == (len(parents),) and parents[0] == -1
    if not is_tree or (parents >= np.arange(len(parents))).any() or (parents[1:] < 0).any():
        raise ValueError("not a tree")
    if probes.max() >= rules.alphabet_size or rules.secret_count > MAX_SECRETS:
        raise ValueError("not of its game")
    return Book(rules, parents, feedbacks, probes)


def _fields_of(rules: Rules) -> dict[str, Any]:
    """The rules as a request or a game file gives them."""
    fields = {name: value for name, value in vars(rules).items() if value is not None}
    if rules.scoring:
        fields["scoring"] = asdict(rules.scoring)
    if rules.words:
        secrets, probes = (_spelled(rules, c) for c in (rules.words.secrets, rules.words.probes))
        fields["words"] = {"secrets": secrets, "extra_probes": sorted({*probes} - {*secrets})}
        if rules.words.weights is not None:
            fields["words"]["weights"] = rules.words.weights.tolist()
    return fields


def _spelled(rules: Rules, codes: Codes) -> list[str]:
    return ["".join(rules.alphabet[symbol] for symbol in code) for code in codes.tolist()]
