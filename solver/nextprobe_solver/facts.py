"""What each position can still hold, and how often each symbol can occur."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver.answers import Facts, Occurrences, Possibility, Status
from nextprobe_solver.candidates import Candidates
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Codes, Rules
from nextprobe_solver.stop import Stop, StoppedError

_CP_SAT_BUDGET = 6.0
"""In CP-SAT's deterministic seconds."""
_CODES_AT_ONCE = 1 << 16

_Table = NDArray[np.bool_]
_Masses = NDArray[np.float64]


def deduce(notebook: Notebook, found: Candidates, status: Status, stop: Stop) -> Facts:
    rules, count = notebook.rules, found.count(notebook)
    if found.is_complete and not len(found.codes):
        return Facts(status, ((),) * rules.length, (), count)
    try:
        can_hold, can_occur, masses = _tally(rules, found.codes, found.weights, stop)
    except StoppedError:
        found = Candidates(found.codes[:0], None, found.engine, is_complete=False)
        can_hold, can_occur, masses = _tally(rules, found.codes, None, stop)
    chances, is_settled = None, True
    if found.is_complete:
        chances = masses / masses.sum(axis=1, keepdims=True)
    elif not notebook.rows and not rules.words:
        # Nothing favours a symbol or a position yet.
        can_hold[:], can_occur[:] = True, _can_occur_at_the_start(rules)
        chances = np.full(can_hold.shape, 1 / rules.alphabet_size)
    else:
        is_settled = _prove(notebook, found, can_hold, can_occur, stop)
        if found.estimate:
            # What is possible but was not drawn counts as half a draw.
            draws = np.maximum(masses, can_hold / 2)
            chances = draws / draws.sum(axis=1, keepdims=True)
    if not is_settled:
        warning = f"{stop.cause}, so some of what is listed as possible may not be."
        status = replace(status, warnings=(*status.warnings, warning), cut_short=stop.is_set)
    positions = tuple(
        tuple(
            Possibility(symbol, None if chances is None else float(chances[position, symbol]))
            for symbol in np.flatnonzero(symbols).tolist()
        )
        for position, symbols in enumerate(can_hold)
    )
    counts = enumerate(np.flatnonzero(copies).tolist() for copies in can_occur)
    occurrences = tuple(Occurrences(symbol, each[0], each[-1]) for symbol, each in counts if each)
    return Facts(status, positions, occurrences, count)


def _tally(
    rules: Rules, codes: Codes, weights: _Masses | None, stop: Stop
) -> tuple[_Table, _Table, _Masses]:
    """What occurs by position and symbol, and by symbol and number of copies; the first's mass."""
    masses = np.zeros((rules.length, rules.alphabet_size))
    can_occur = np.zeros((rules.alphabet_size, rules.length + 1), bool)
    for block in stop.blocks(len(codes), _CODES_AT_ONCE):
        columns, own = codes[block].T.copy(), None if weights is None else weights[block]
        masses += [np.bincount(column, own, rules.alphabet_size) for column in columns]
        for symbol in range(rules.alphabet_size):
            can_occur[symbol, (columns == symbol).sum(axis=0, dtype=np.uint8)] = True
    return masses > 0, can_occur, masses


def _can_occur_at_the_start(rules: Rules) -> _Table:
    copies = np.arange(rules.length + 1)
    if not rules.distinct_secret_symbols:
        return copies >= 0
    return np.asarray((copies <= 1) & (copies >= (rules.length == rules.alphabet_size)))


def _prove(
    notebook: Notebook, found: Candidates, can_hold: _Table, can_occur: _Table, stop: Stop
) -> bool:
    """Leave out of the tables only what CP-SAT refutes. Return whether it settled everything."""
    from nextprobe_solver.cpsat.deducing import refute

    known = map(tuple, found.codes.tolist())
    refuted = refute(notebook.rules, notebook.rows, known, _CP_SAT_BUDGET, stop)
    can_hold[:] = can_occur[:] = True
    for symbol, position, copies in refuted.claims:
        if position is None:
            can_occur[symbol, copies] = False
        else:
            can_hold[position, symbol] = False
    return refuted.is_complete
