"""A notebook's CP-SAT model, for users who add constraints of their own."""

import math
from typing import TYPE_CHECKING

from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError
from nextprobe_solver.base.values import read_number
from nextprobe_solver.model.notebook import Notebook

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar

_FIRST_BATCH = 1_000


class NotebookModel:
    """A CP-SAT model whose solutions are a notebook's candidates, until constraints are added.

    `cp_model` is an ordinary `CpModel`. `positions` holds a variable for each position of the
    secret, whose value is the symbol there. A game of several boards needs a `board`, from 1.
    """

    def __init__(self, notebook: Notebook, board: int | None = None) -> None:
        from nextprobe_solver.engines.cpsat.model import SecretModel

        notebook = notebook.board(board)
        rules = notebook.rules
        self._model = SecretModel(rules.secret_space, notebook.clues)
        self._relaxes = rules.feedback_rule.needs_relaxation
        self.cp_model: CpModel = self._model.cp
        self.positions: list[IntVar] = []
        for number, cells in enumerate(self._model.cells, 1):
            self.positions.append(self.cp_model.new_int_var(0, len(cells) - 1, f"p{number}"))
            self.cp_model.add_map_domain(self.positions[-1], cells)

    def solutions(self, limit: int | None = None) -> list[Code]:
        """List every secret that meets the constraints, or any `limit` of them, sorted.

        A secret is listed once, however many values your own variables can take with it. An
        objective is ignored. No budget applies, so give a limit if the secrets may be very many.
        """
        from nextprobe_solver.engines.cpsat.search import Search

        wanted = math.inf if limit is None else read_number(limit, 0)
        model = self._model.copy()
        codes: set[Code] = set()
        model.cp.clear_objective()  # type: ignore[no-untyped-call]
        if problem := model.cp.validate():
            raise InputError(f"CP-SAT finds the model invalid: {problem}", "cp_model")
        while len(codes) < wanted:
            batch = int(min(wanted - len(codes), _FIRST_BATCH + len(codes)))
            found = Search(math.inf, relaxes=self._relaxes).solve(model, batch)
            codes.update(found.codes)
            if found.is_complete:
                break
            for code in set(found.codes):
                model.cp.add_bool_or([~cell for cell in model.spells(code)])
        return sorted(codes)
