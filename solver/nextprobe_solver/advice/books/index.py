"""The books that a solver knows, found by the rules that they were built for."""

from functools import cache
from importlib.resources.abc import Traversable
from pathlib import Path

from nextprobe_solver.advice.books.book import Book, play_of
from nextprobe_solver.advice.books.files import (
    SUFFIX,
    books_in,
    built_in_books,
    check_rules,
    read_book,
)
from nextprobe_solver.advice.books.verifying import Replay, verify
from nextprobe_solver.base.errors import InputError
from nextprobe_solver.formats.catalog import Catalog
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.rules import Rules


class BookIndex:
    """The built-in books and those in `directory`, which take their place for the same rules.

    Every book in the directory is read and replayed at once.
    """

    def __init__(self, catalog: Catalog, directory: Path | None = None) -> None:
        self._books: dict[Rules, Book] = {}
        files: dict[Rules, Traversable] = {}
        for file in books_in(Path(directory)) if directory else []:
            book, _ = read_verified(file, catalog)
            rules = play_of(book.rules)
            if files.setdefault(rules, file) != file:
                raise InputError(f"{file}: it is for the same rules as {files[rules]}; keep one")
            self._books[rules] = book

    def book_for(self, rules: Rules) -> Book | None:
        rules = play_of(rules)
        return self._books.get(rules) or (_built_in(rules) if rules in _built_in_files() else None)


def read_verified(
    file: Traversable, catalog: Catalog, game: Game | None = None
) -> tuple[Book, Replay]:
    """Raises InputError, naming the file, unless the book is sound and, given one, for the game."""
    book = read_book(file, catalog)
    try:
        if game:
            check_rules(book, game)
        return book, verify(book)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


@cache
def _built_in_files() -> dict[Rules, Traversable]:
    """Each is named after its game, so that none has to be read before it is needed."""
    game = Catalog().game
    return {play_of(game(file.name.removesuffix(SUFFIX)).rules): file for file in built_in_books()}


@cache
def _built_in(rules: Rules) -> Book:
    return read_book(_built_in_files()[rules], Catalog())
