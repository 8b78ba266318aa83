"""Reads, writes and finds book files. They are gzipped JSON, as docs/operations.md describes."""

import gzip
import json
import zlib
from dataclasses import asdict, replace
from functools import cache, lru_cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import numpy as np

from nextprobe_solver.advice.books.book import Book, Replay, verify, without_names
from nextprobe_solver.advice.books.openings import recorded_opening
from nextprobe_solver.advice.budget import MAX_SECRETS, Budget
from nextprobe_solver.advice.value import Choice
from nextprobe_solver.base.codes import Codes
from nextprobe_solver.base.errors import InputError, show
from nextprobe_solver.base.files import write_atomically
from nextprobe_solver.formats.catalog import Catalog, built_in_catalog
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.rules import Rules, fields_of

SUFFIX = ".book"
_FORMAT = 1
_MAX_BYTES = 64 << 20
"""No more than this is read of a file once it is unzipped."""
_BAD_CONTENTS = (ValueError, LookupError, TypeError, OverflowError, RecursionError)


def built_in_books() -> list[Traversable]:
    return books_in(resources.files("nextprobe_seeds") / "books")


def books_in(directory: Traversable) -> list[Traversable]:
    """List a folder's book files by name, without the hidden ones."""
    try:
        files = sorted(directory.iterdir(), key=lambda file: file.name)
    except OSError as error:
        raise InputError(f"{directory}: cannot list its books: {error.strerror}") from None
    return [file for file in files if file.name.lower().endswith(SUFFIX) and file.name[0] != "."]


def write_book(path: Path, book: Book, *, game: str, round: int | None, width: int) -> None:
    """Write a book's file. Name a `game` only if the book is for that game's own rules."""
    contents = {
        "format": _FORMAT,
        "game": game,
        "round": round,
        "rules": _saved_fields(book.rules),
        "width": width,
        **({"proven": True} if book.is_proven else {}),
        "parents": book.parents.tolist(),
        "feedbacks": book.feedbacks.tolist(),
        "probes": book.probes.ravel().tolist(),
    }
    text = json.dumps(contents, separators=(",", ":"))
    write_atomically(path, gzip.compress(text.encode(), mtime=0))


def read_book(file: Traversable, catalog: Catalog) -> Book:
    """Read a book. Raise InputError, naming the file, if it is damaged or its game has changed.

    Only a built-in book is believed to be proven, since the tests prove each of those again.
    """
    try:
        with file.open("rb") as raw, gzip.open(raw) as unpacked:
            contents = json.loads(unpacked.read(_MAX_BYTES))
        if contents["format"] != _FORMAT:
            raise InputError(
                f"its format is {show(contents['format'])}, and this release reads {_FORMAT}"
            )
        book = _book_from(contents, catalog)
        if contents.get("proven") is True and file in built_in_books():
            book = replace(book, is_proven=True)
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
    """Raise InputError, naming the rules that differ, if the book is not for the game."""
    built_for = fields_of(without_names(book.rules))
    asked = fields_of(without_names(game.rules))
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


def _saved_fields(rules: Rules) -> dict[str, Any]:
    """Return the rules as a request or a game file gives them."""
    fields = {name: value for name, value in fields_of(rules).items() if value not in (None, ())}
    del fields["boards"]
    for name in {"secret_constraints", "probe_constraints"} & fields.keys():
        fields[name] = [each.portable_text for each in fields[name]]
    if rules.custom_feedback:
        fields["custom_feedback"] = rules.custom_feedback.as_given()
    if rules.scoring:
        fields["scoring"] = asdict(rules.scoring)
    if rules.words:
        secrets = _spelled(rules, rules.words.secrets)
        probes = _spelled(rules, rules.words.probes)
        fields["words"] = {"secrets": secrets, "extra_probes": sorted({*probes} - {*secrets})}
        if rules.words.weights is not None:
            fields["words"]["weights"] = rules.words.weights.tolist()
    return fields


def _spelled(rules: Rules, codes: Codes) -> list[str]:
    return ["".join(rules.alphabet[symbol] for symbol in code) for code in codes.tolist()]


class BookIndex:
    """Finds a book by its rules. One in `directory` replaces a built-in one for those rules.

    Every book in the directory is read and replayed at once.
    """

    def __init__(
        self, catalog: Catalog, directory: Path | None = None, *, has_built_in: bool = True
    ) -> None:
        self._has_built_in = has_built_in
        self._books: dict[Rules, Book] = {}
        files: dict[Rules, Traversable] = {}
        for file in books_in(Path(directory)) if directory else []:
            book, _ = read_verified(file, catalog)
            rules = without_names(book.rules)
            if files.setdefault(rules, file) != file:
                raise InputError(f"{file}: it is for the same rules as {files[rules]}; keep one")
            self._books[rules] = book

    def book_for(self, rules: Rules) -> Book | None:
        own = self._books.get(without_names(rules)) if self._books else None
        return own or (_built_in_for(rules) if self._has_built_in else None)

    def opening(self, notebook: Notebook, budget: Budget) -> Choice | None:
        """Give the recorded opening for this very budget, in a game that can have no book."""
        return recorded_opening(notebook, budget) if self._has_built_in else None


def read_verified(
    file: Traversable, catalog: Catalog, game: Game | None = None
) -> tuple[Book, Replay]:
    """Read and replay a book. Raise InputError, naming the file, if unsound or not for `game`."""
    book = read_book(file, catalog)
    try:
        if game:
            check_rules(book, game)
        return book, verify(book)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


@lru_cache(maxsize=8)
def _built_in_for(rules: Rules) -> Book | None:
    if (outline := without_names(rules.without_words)) not in _built_in_files():
        return None
    book = _built_in(outline)
    return book if book.rules.words == rules.words else None


@cache
def _built_in_files() -> dict[Rules, Traversable]:
    """Map rules without their words to files, by the game that each file is named after.

    This way no book or word list is read before its game is played. The book of a stage is named
    after its first round too, as in `mothfolio.3.book`.
    """
    catalog = built_in_catalog()
    files = {}
    outlines = {game.name: game for game in catalog.games()}
    for file in built_in_books():
        name, *round = file.name.removesuffix(SUFFIX).split(".")
        game = catalog.game(name, int(round[0])) if round else outlines[name]
        files[without_names(game.rules.without_words)] = file
    return files


@cache
def _built_in(rules: Rules) -> Book:
    return read_book(_built_in_files()[rules], built_in_catalog())
