"""Plays many secrets with an adviser's probes, scored by the plain feedback function."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from nextprobe_solver import Game, Notebook, Row, Rules, compute_feedback
from nextprobe_solver.arena.deals import score_of
from nextprobe_solver.base.codes import Code

Rows = tuple[Row, ...]

Adviser = Callable[[Rows, tuple[Code, ...]], Code | None]
"""An adviser is given the rows and the rejected probes, and returns the next probe or None."""


class Ending(Enum):
    WON = auto()
    LOST = auto()
    UNDECIDED = auto()


@dataclass(frozen=True)
class Outcome:
    """An outcome says how one game went. `score` is 0 where the rules have no scoring."""

    ending: Ending
    probes: int
    score: int = 0
    rejections: int = 0


def play(
    rules: Rules,
    secrets: Sequence[Code],
    advise: Adviser,
    accepts: Callable[[Code], bool] = lambda probe: True,
) -> Iterator[Outcome]:
    """Yield an outcome for each secret. Games with the same history share one call of `advise`.

    A probe that is not accepted costs no turn, and counts as rejected only in its own game.
    """
    pending: list[tuple[Rows, tuple[Code, ...], Sequence[Code]]] = [((), (), secrets)]
    while pending:
        rows, rejected, playing = pending.pop()
        outcome = _outcome(rules, rows, playing)
        probe = None if outcome else advise(rows, rejected)
        if probe is None or probe in rejected:
            outcome = outcome or Outcome(Ending.UNDECIDED, len(rows))
            yield from itertools.repeat(replace(outcome, rejections=len(rejected)), len(playing))
            continue
        if not accepts(probe):
            pending.append((rows, (*rejected, probe), playing))
            continue
        parts = defaultdict(list)
        for secret in playing:
            parts[compute_feedback(rules.feedback_kind, secret, probe)].append(secret)
        for feedback, part in parts.items():
            pending.append(((*rows, Row(probe, feedback)), rejected, part))


def _outcome(rules: Rules, rows: Rows, playing: Sequence[Code]) -> Outcome | None:
    """Return the outcome of a finished game, or None while the game goes on."""
    notebook = Notebook(Game(rules), rows)
    if not notebook.is_won and notebook.probes_left != 0:
        return None
    score = score_of(rules, playing[:1], [row.probe for row in rows])
    return Outcome(Ending.WON if notebook.is_won else Ending.LOST, len(rows), score)
