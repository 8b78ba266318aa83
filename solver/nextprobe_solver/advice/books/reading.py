"""Looks a notebook up in a book, allowing for renamed symbols and reordered positions."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from nextprobe_solver.advice.books.book import Book
from nextprobe_solver.advice.search.kernels.play_out import ENDING
from nextprobe_solver.advice.value import Choice, score_key, value_of
from nextprobe_solver.base.codes import Array, Code, Codes, pack_codes
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.feedback.kernels import feedbacks_to
from nextprobe_solver.model.answers import Basis
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import Rules

_Column = tuple[int, ...]


def look_up(book: Book, notebook: Notebook, pool: CandidatePool) -> Choice | None:
    """Return the book's probe, if the rows so far are the book's or a relabelling of them."""
    if not (found := find_node(book, notebook)):
        return None
    node, relabelling = found
    endings = _play_out(book, notebook, node, relabelling.to_book(pool.codes))
    basis = Basis.OPTIMAL if book.is_proven and not notebook.rows else Basis.ACHIEVABLE
    value = value_of(endings, notebook, pool, basis)
    return Choice(relabelling.from_book(book.probe(node)), value)


def find_node(book: Book, notebook: Notebook) -> "tuple[int, Relabelling] | None":
    """Return the node that the notebook's rows lead to, with the relabelling that they need."""
    node = 0
    in_book = []
    for row in notebook.rows:
        in_book.append(book.probe(node))
        feedback = book.rules.pack(row.feedback)
        [node] = book.children(np.array([node]), np.array([feedback])).tolist()
        if node < 0:
            return None
    relabelling = find_relabelling(book.rules, [row.probe for row in notebook.rows], in_book)
    return (node, relabelling) if relabelling else None


def _play_out(book: Book, notebook: Notebook, node: int, candidates: Codes) -> Array:
    """Return each candidate's ENDING under the book from a node on. All are played at once."""
    endings = np.zeros(len(candidates), ENDING)
    endings["in_place"] = notebook.best_in_place
    playing = np.arange(len(candidates))
    nodes = np.full(len(candidates), node)
    while len(playing):
        secrets = pack_codes(candidates[playing])
        probes = book.probes[nodes]
        in_place = (secrets == probes).sum(axis=1)
        endings["probes"][playing] += 1
        endings["in_place"][playing] = np.maximum(endings["in_place"][playing], in_place)
        nodes = book.children(nodes, feedbacks_to(book.rules.packing, probes, secrets))
        goes_on = (nodes >= 0) & (in_place < book.rules.length)
        playing = playing[goes_on]
        nodes = nodes[goes_on]
    return endings


def endings_of(book: Book, pool: CandidatePool) -> Array:
    """Give an ENDING for each of the game's secrets."""
    return _play_out(book, Notebook(Game(book.rules)), 0, pool.codes)


def score_key_of(book: Book) -> tuple[Fraction, ...]:
    """Return the `score_key` of following the book from the start, by which books are compared."""
    pool = choose_engine(book.rules, Stop()).candidates([])
    choice = look_up(book, Notebook(Game(book.rules)), pool)
    return score_key(choice.value if choice else None)


@dataclass(frozen=True)
class Relabelling:
    """Translates between a player's codes and a book's.

    The book's position i is the player's `positions[i]`, and the player's symbol s is the book's
    `symbols[s]`.
    """

    positions: list[int]
    symbols: list[int]

    def to_book(self, codes: Codes) -> Codes:
        return np.array(self.symbols, np.uint8)[codes[:, self.positions]]

    def from_book(self, code: Code) -> Code:
        by_position = sorted(zip(self.positions, code, strict=True))
        return tuple(self.symbols.index(symbol) for _, symbol in by_position)


def find_relabelling(
    rules: Rules, played: Sequence[Code], in_book: Sequence[Code]
) -> Relabelling | None:
    """Find a relabelling that turns each probe played into the book's and preserves the game."""
    positions = list(range(rules.length))
    symbols = list(range(rules.alphabet_size))
    if list(played) == list(in_book):
        return Relabelling(positions, symbols)
    if not rules.is_symmetric:
        return None
    own_columns, book_columns = (list(zip(*probes, strict=True)) for probes in (played, in_book))
    found = _match_columns(
        dict(enumerate(own_columns)), book_columns, {}, rules.feedback_rule.may_move_positions
    )
    if found is None:
        return None
    positions, images = found
    unplayed = iter(sorted(set(symbols) - set(images.values())))
    renamed = [images[symbol] if symbol in images else next(unplayed) for symbol in symbols]
    return Relabelling(positions, renamed)


def _match_columns(
    own_columns: dict[int, _Column],
    book_columns: list[_Column],
    images: dict[int, int],
    may_move: bool,
) -> tuple[list[int], dict[int, int]] | None:
    """Pair the book's other columns with the player's, extending a one-to-one map of symbols."""
    if not book_columns:
        return [], images
    first_positions = {column: position for position, column in reversed(own_columns.items())}
    for position in sorted(first_positions.values()) if may_move else [min(own_columns)]:
        pairs = {*images.items(), *zip(own_columns[position], book_columns[0], strict=True)}
        if len(pairs) == len(dict(pairs)) == len({image for _, image in pairs}):
            rest = {other: column for other, column in own_columns.items() if other != position}
            if found := _match_columns(rest, book_columns[1:], dict(pairs), may_move):
                return [position, *found[0]], found[1]
    return None
