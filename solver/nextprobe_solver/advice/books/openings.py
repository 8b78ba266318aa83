"""Reads and writes the recorded openings of the built-in games that no book can hold.

With a guessed dictionary there is no list of secrets to replay, and several boards have too many.
So only the first advice is kept, as the search gave it at the normal effort. It is an estimate.
"""

import json
from fractions import Fraction
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

from nextprobe_solver.advice.budget import Budget, budget_for
from nextprobe_solver.advice.params import BudgetParams
from nextprobe_solver.advice.value import Choice, Value
from nextprobe_solver.base.files import write_atomically
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.formats.catalog import built_in_catalog
from nextprobe_solver.model.answers import Basis, Effort
from nextprobe_solver.model.notebook import Notebook

FILE_NAME = "openings.json"
_FORMAT = 1


def recorded_opening(notebook: Notebook, budget: Budget) -> Choice | None:
    """Give the best-score opening, if the notebook and the budget are just those of the record."""
    if notebook.rows or not notebook.game.dictionary or notebook.game.name not in _records():
        return None
    catalog = built_in_catalog()
    record = _records()[notebook.game.name]
    usual = catalog.notebook(catalog.game(notebook.game.name))
    if notebook != usual or budget != budget_for(usual, Effort.NORMAL, Limits(), BudgetParams()):
        return None
    figures: list[Any] = [each and Fraction(each) for each in record["figures"]]
    value = Value(Basis.ESTIMATE, *figures)
    return Choice(tuple(record["probe"]), value)


def write_openings(folder: Path, openings: dict[str, Choice]) -> None:
    """Record the openings, by the names of their games."""
    records = {name: _record(choice) for name, choice in openings.items()}
    text = json.dumps({"format": _FORMAT, "games": records}, indent=1)
    write_atomically(folder / FILE_NAME, f"{text}\n".encode())


def _record(choice: Choice) -> dict[str, Any]:
    probe, value, rival = choice
    assert value
    assert (value.basis, value.worst_case, rival) == (Basis.ESTIMATE, None, None)
    figures = value.probes, value.score, value.win_chance
    texts = [None if each is None else str(each) for each in figures]
    return {"probe": probe, "figures": texts}


@cache
def _records() -> dict[str, Any]:
    contents = json.loads((resources.files("nextprobe_seeds") / "books" / FILE_NAME).read_bytes())
    assert contents["format"] == _FORMAT
    return dict(contents["games"])
