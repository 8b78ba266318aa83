"""Where a game stands, given what was found of its candidates."""

from dataclasses import replace

from nextprobe_solver.answers import NotebookState
from nextprobe_solver.candidates import Candidates
from nextprobe_solver.game.codes import are_distinct
from nextprobe_solver.game.legality import fits, is_secret
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Codes
from nextprobe_solver.stop import Stop, StoppedError

_CP_SAT_BUDGET = 5.0
"""For finding any string of letters that fits, in CP-SAT's deterministic seconds."""


def state_of(notebook: Notebook, found: Candidates, stop: Stop) -> NotebookState:
    some_code_fits = len(found.codes) > 0 or _some_code_fits(notebook, found, stop)
    if some_code_fits is None:
        return NotebookState.UNDECIDED
    if not some_code_fits:
        return NotebookState.CONTRADICTORY
    if notebook.is_won:
        return NotebookState.SOLVED
    if notebook.probes_left == 0:
        return NotebookState.OUT_OF_PROBES
    return NotebookState.OPEN if len(found.codes) else NotebookState.NOT_IN_WORD_LIST


def _some_code_fits(notebook: Notebook, found: Candidates, stop: Stop) -> bool | None:
    """Given that no candidate was found: whether any code fits, listed or not. None if unknown."""
    any_code = replace(notebook.rules, words=None)
    if notebook.is_won:
        winner = notebook.rows[-1].probe
        return is_secret(any_code, winner) and fits(any_code, notebook.rows, winner)
    if not found.is_complete:
        return None
    if notebook.rules.words is None:
        return False
    if len(fitting_probes(notebook, stop)):
        return True
    from nextprobe_solver.cpsat.listing import find_candidate

    listing = find_candidate(any_code, notebook.rows, budget=_CP_SAT_BUDGET, stop=stop)
    return True if len(listing.codes) else False if listing.complete else None


def fitting_probes(notebook: Notebook, stop: Stop) -> Codes:
    """The words of the wider list that could be the secret, if it were not listed.

    A stop may leave none.
    """
    from nextprobe_solver.table.space import all_probes, fitting

    probes = all_probes(notebook.rules)
    try:
        probes = probes[fitting(notebook.rules, notebook.rows, probes, stop)]
    except StoppedError:
        return probes[:0]
    return probes[are_distinct(probes)] if notebook.rules.distinct_secret_symbols else probes
