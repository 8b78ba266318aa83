"""Plays many secrets with an adviser's probes, scored by the plain feedback function."""

import itertools
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from nextprobe_server.testing.drawing import draw_allowed
from nextprobe_solver import Game, InputError, Notebook, Row, Rules, Scoring, compute_feedback
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import counted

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


def sample_secrets(rules: Rules, size: int, rng: random.Random) -> list[Code]:
    """Draw `size` different secrets uniformly, without listing the secrets of a large game."""
    if rules.secret_constraints:
        secrets = draw_allowed(rules.secret_space, size, rng)
        if len(secrets) < size:
            found = f"only {len(secrets):,} of {counted(size, 'secret')} came up"
            raise InputError(f"the constraints allow too few secrets to draw at random: {found}")
        return secrets
    if rules.words or rules.secret_count <= 2 * size:
        return rng.sample(list(rules.secret_space), size)
    draw = rng.sample if rules.distinct_secret_symbols else rng.choices
    drawn: dict[Code, None] = {}
    while len(drawn) < size:
        drawn[tuple(draw(range(rules.alphabet_size), k=rules.length))] = None
    return list(drawn)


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
        outcome = _outcome(rules, rows)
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


def _outcome(rules: Rules, rows: Rows) -> Outcome | None:
    """Return the outcome of a finished game, or None while the game goes on."""
    notebook, scoring = Notebook(Game(rules), rows), rules.scoring or Scoring(0, 0)
    if notebook.is_won:
        return Outcome(Ending.WON, len(rows), scoring.for_win(notebook.probes_left or 0))
    points = scoring.for_loss(notebook.best_in_place)
    return Outcome(Ending.LOST, len(rows), points) if notebook.probes_left == 0 else None
