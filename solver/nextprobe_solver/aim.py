"""What advice plays for."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver.answers import NotebookState
from nextprobe_solver.candidates import Candidates, find_candidates
from nextprobe_solver.game.codes import are_among, in_order
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Codes, ProbeRule
from nextprobe_solver.states import fitting_probes
from nextprobe_solver.stop import Stop


@dataclass(frozen=True)
class Aim:
    codes: Codes
    """In order, and at least one."""
    weights: NDArray[np.float64] | None = None
    are_candidates: bool = True
    """False for what stands in for them: words of the wider list, or codes that nearly fit."""
    is_complete: bool = True
    estimate: float | None = None
    """Of how many there are in all, where these are a near-uniform sample."""


def aim_of(notebook: Notebook, found: Candidates, state: NotebookState, stop: Stop) -> Aim | None:
    """None where there is nothing to play for."""
    rules = notebook.rules
    has_unplayable = rules.distinct_probe_symbols and not rules.distinct_secret_symbols
    if state is NotebookState.OPEN and has_unplayable and not found.is_complete:
        # A sample of all the candidates may hold none that can be won.
        game = replace(notebook.game, rules=replace(rules, distinct_secret_symbols=True))
        playable = find_candidates(replace(notebook, game=game), None, stop).codes
        return Aim(in_order(np.concatenate([found.codes, playable])), is_complete=False)
    if state is NotebookState.OPEN:
        estimate = found.count(notebook).value if found.estimate else None
        if (sample := found.thinned()) is not found:
            found, estimate = sample, len(found.codes)
        return Aim(found.codes, found.weights, True, found.is_complete, estimate)
    if state is NotebookState.NOT_IN_WORD_LIST and len(wider := fitting_probes(notebook, stop)):
        return Aim(wider, are_candidates=False)
    is_free = rules.probe_rule is ProbeRule.ANY and notebook.probes_left != 0
    if (
        state is NotebookState.UNDECIDED
        and found.nearest is not None
        and is_free
        and not stop.is_set
    ):
        played = np.array([row.probe for row in notebook.rows], np.uint8)
        nearest = found.nearest[~are_among(in_order(played), found.nearest)]
        return Aim(nearest, are_candidates=False, is_complete=False) if len(nearest) else None
    return None
