"""Follows a book, which is a whole strategy that was searched ahead of time."""

import math
from collections.abc import Sequence

from nextprobe_solver.advice.books.reading import find_node, look_up
from nextprobe_solver.advice.method import Method, Offer, Task, Values
from nextprobe_solver.advice.value import Choice
from nextprobe_solver.base.codes import Code


class FromBook(Method):
    """The book answers alone where a search could prove nothing, or the book has a proof.

    Elsewhere its probe competes with those of the search, which may better it in a small position
    and alone can give runners-up.
    """

    is_instant = True

    def applies(self, task: Task) -> bool:
        book = task.books.book_for(task.board.notebook.rules)
        if book is None:
            return False
        # Where the search can prove its own answer, a proven book only saves it the opening.
        if book.is_proven and not _is_past_proving(task):
            wants_proof = math.isinf(task.budget.provable_pairs)
            if task.board.notebook.rows or wants_proof or not task.is_usual:
                return False
        return _is_plain(task) and find_node(book, task.board.notebook) is not None

    def choose(self, task: Task) -> Offer:
        book = task.books.book_for(task.board.notebook.rules)
        choice = book and look_up(book, task.board.notebook, task.board.pool)
        if not book or not choice:
            return Offer([])
        return Offer(
            [choice], is_final=task.is_usual and (book.is_proven or _is_past_proving(task))
        )

    def values(self, task: Task, best: Choice, probes: Sequence[Code]) -> Values:
        """Value no probe of a large position, as a grade should cost about what its advice did."""
        return dict.fromkeys(probes) if _is_past_proving(task) else {}


def _is_plain(task: Task) -> bool:
    """Say whether just what plain rows tell is known of the secret, as a book assumes."""
    position = task.position
    notebook = task.board.notebook
    is_known = position.is_single and position.knows_the_secrets and task.board.is_listed
    return task.looks_ahead and is_known and notebook.has_plain_rows and not notebook.side_clues


def _is_past_proving(task: Task) -> bool:
    board = task.board
    return len(board.pool) * board.notebook.rules.probe_space.size > task.budget.provable_pairs
