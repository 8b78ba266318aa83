"""Looking a notebook up in a book."""

from fractions import Fraction

import numpy as np

from nextprobe_solver.advice.books.book import Book
from nextprobe_solver.advice.books.relabelling import find_relabelling
from nextprobe_solver.advice.choice import Choice, merit, value_of
from nextprobe_solver.advice.kernels.play_out import ENDING
from nextprobe_solver.base.codes import Array, Codes, pack_codes
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.feedback.kernels import feedbacks_to
from nextprobe_solver.model.answers import Basis
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool


def look_up(book: Book, notebook: Notebook, pool: CandidatePool) -> Choice | None:
    """The book's probe, if the rows so far are the book's or a relabelling of them."""
    node, in_book = 0, []
    for row in notebook.rows:
        in_book.append(book.probe(node))
        feedback = book.rules.pack(row.feedback)
        [node] = book.children(np.array([node]), np.array([feedback])).tolist()
        if node < 0:
            return None
    relabelling = find_relabelling(book.rules, [row.probe for row in notebook.rows], in_book)
    if relabelling is None:
        return None
    endings = _play_out(book, notebook, node, relabelling.to_book(pool.codes))
    value = value_of(endings, notebook, pool, Basis.ACHIEVABLE)
    return Choice(relabelling.from_book(book.probe(node)), value)


def _play_out(book: Book, notebook: Notebook, node: int, candidates: Codes) -> Array:
    """Play all the candidates at once, a probe at a time."""
    endings = np.zeros(len(candidates), ENDING)
    endings["in_place"] = notebook.best_in_place
    playing, nodes = np.arange(len(candidates)), np.full(len(candidates), node)
    while len(playing):
        secrets, probes = pack_codes(candidates[playing]), book.probes[nodes]
        in_place = (secrets == probes).sum(axis=1)
        endings["probes"][playing] += 1
        endings["in_place"][playing] = np.maximum(endings["in_place"][playing], in_place)
        nodes = book.children(nodes, feedbacks_to(book.rules.packing, probes, secrets))
        goes_on = (nodes >= 0) & (in_place < book.rules.length)
        playing, nodes = playing[goes_on], nodes[goes_on]
    return endings


def merit_of(book: Book) -> tuple[Fraction, ...]:
    """Of playing the whole book."""
    pool = choose_engine(book.rules, Stop()).candidates([])
    choice = look_up(book, Notebook(Game(book.rules)), pool)
    return merit(choice.value if choice else None)
