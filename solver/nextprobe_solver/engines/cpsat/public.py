"""A notebook's CP-SAT model, for users who add constraints of their own."""

import math
from collections.abc import Hashable
from dataclasses import replace
from typing import TYPE_CHECKING

from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, PreconditionError
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.base.values import read_number
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.possible_secrets import PossibleSecrets

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar

_FIRST_BATCH = 1_000


class NotebookModel:
    """A CP-SAT model whose solutions are a notebook's candidates, until constraints are added.

    `cp_model` is an ordinary `CpModel`. `positions` holds a variable for each position of the
    secret, whose value is the symbol there. A game of several boards needs a `board`, from 1.

    A `Solver` takes it in place of the notebook, and then holds the secret to your constraints too.
    """

    def __init__(self, notebook: Notebook, board: int | None = None) -> None:
        from nextprobe_solver.engines.cpsat.named import NamedModel

        self._model = NamedModel(notebook.board(board))
        self.notebook = notebook
        self.board = int(board) if board and notebook.boards else None
        self.cp_model: CpModel = self._model.cp
        self.positions: list[IntVar] = self._model.positions
        self._as_built = str(self.cp_model.proto)
        self._listed: dict[bool, tuple[Hashable, list[Code]]] = {}

    def solutions(self, limit: int | None = None) -> list[Code]:
        """List every secret that meets the constraints, or any `limit` of them, sorted.

        A secret is listed once, however many values your own variables can take with it. An
        objective is ignored. No budget applies, so give a limit if the secrets may be very many.
        """
        return self._solve(math.inf if limit is None else read_number(limit, 0), Stop())

    def is_overconstrained(self, stop: Stop) -> bool:
        """Say whether constraints were added, and a search then finds no secret before the stop."""
        return str(self.cp_model.proto) != self._as_built and not self._solve(1, stop)

    def as_notebook(self, most: int, stop: Stop, *, apart_from_rows: bool = False) -> Notebook:
        """Give the notebook with the user's constraints as its possible secrets, up to `most`.

        They are the model's solutions, which is enough to know the candidates. To know what fits
        without some row, ask for the solutions `apart_from_rows`.
        """
        text = str(self.cp_model.proto)
        if text == self._as_built:
            return self.notebook
        listed_for, codes = self._listed.get(apart_from_rows, (None, []))
        if listed_for != (text, most):
            codes = self._solve(most + 1, stop, apart_from_rows)
        if stop.is_set:
            raise PreconditionError("the stop came before its solutions were listed", "cp_model")
        self._listed[apart_from_rows] = (text, most), codes
        if len(codes) > most:
            raise TooManySolutionsError(most, apart_from_rows)
        board = self.notebook.board(self.board)
        possible = PossibleSecrets.of(board.rules.secret_space.as_array(codes))
        narrowed = replace(board, possible_secrets=possible)
        if self.board is None:
            return narrowed
        boards = list(self.notebook.boards)
        boards[self.board - 1] = narrowed
        return replace(self.notebook, boards=tuple(boards))

    def _solve(self, wanted: float, stop: Stop, apart_from_rows: bool = False) -> list[Code]:
        from nextprobe_solver.engines.cpsat.search import Search

        model = self._model.copy()
        codes: set[Code] = set()
        model.cp.clear_objective()  # type: ignore[no-untyped-call]
        if problem := model.cp.validate():
            raise InputError(f"CP-SAT finds the model invalid: {problem}", "cp_model")
        if apart_from_rows:
            model.drop_rows()
        relaxes = self.notebook.rules.feedback_rule.needs_relaxation
        batch = _FIRST_BATCH
        while len(codes) < wanted and not stop.is_set:
            limit = int(min(wanted - len(codes), batch))
            found = Search(math.inf, stop, relaxes=relaxes).solve(model, limit)
            fresh = set(found.codes)
            if found.is_complete:
                return sorted(codes | fresh)
            if len(fresh) == batch:
                # No secret came twice, so starting again costs less than ruling these out.
                batch *= 8
                continue
            codes |= fresh
            batch = _FIRST_BATCH + len(codes)
            for code in fresh:
                model.cp.add_bool_or([~cell for cell in model.spells(code)])
        return sorted(codes)


class TooManySolutionsError(PreconditionError):
    """A model has more solutions than a notebook may have possible secrets."""

    def __init__(self, most: int, apart_from_rows: bool) -> None:
        cure = "add rows or constraints"
        if apart_from_rows:
            cure = "that is before its first row, so state them as the notebook's constraints"
        super().__init__(f"its constraints allow more than {most:,} secrets; {cure}", "cp_model")
