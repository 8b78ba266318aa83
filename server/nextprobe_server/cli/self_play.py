"""Playing many secrets by an adviser's probes, with the plain feedback function as the judge."""

import itertools
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from nextprobe_solver import Row, Rules, Scoring, compute_feedback
from nextprobe_solver.game.legality import all_secrets
from nextprobe_solver.game.rules import Code

Adviser = Callable[[tuple[Row, ...]], Code | None]
"""The probe to play after some rows, or None if it has none."""


class Ending(Enum):
    WON = auto()
    LOST = auto()
    UNDECIDED = auto()


@dataclass(frozen=True)
class Outcome:
    """How one game went. `score` is 0 where the rules have no scoring."""

    ending: Ending
    probes: int
    score: int = 0


def sample_secrets(rules: Rules, size: int, rng: random.Random) -> list[Code]:
    """`size` different secrets, each as likely as any other. A large game is never listed."""
    if rules.words or rules.secret_count <= 2 * size:
        return rng.sample(all_secrets(rules), size)
    draw = rng.sample if rules.distinct_secret_symbols else rng.choices
    secrets: dict[Code, None] = {}
    while len(secrets) < size:
        secrets[tuple(draw(range(rules.alphabet_size), k=rules.length))] = None
    return list(secrets)


def play(rules: Rules, secrets: Sequence[Code], advise: Adviser) -> Iterator[Outcome]:
    """One outcome per secret. Games with the same rows are played together, and ask only once."""
    pending: list[tuple[tuple[Row, ...], Sequence[Code]]] = [((), secrets)]
    while pending:
        rows, playing = pending.pop()
        outcome = _outcome(rules, rows)
        probe = None if outcome else advise(rows)
        if probe is None:
            outcome = outcome or Outcome(Ending.UNDECIDED, len(rows))
            yield from itertools.repeat(outcome, len(playing))
            continue
        parts = defaultdict(list)
        for secret in playing:
            parts[compute_feedback(rules.feedback_kind, secret, probe)].append(secret)
        pending += (((*rows, Row(probe, feedback)), part) for feedback, part in parts.items())


def _outcome(rules: Rules, rows: tuple[Row, ...]) -> Outcome | None:
    """None while the game goes on."""
    scoring = rules.scoring or Scoring(0, 0)
    spare = rules.max_probes - len(rows)
    if rows and rows[-1].wins:
        points = scoring.last_probe_points + scoring.points_per_spare_probe * spare
        return Outcome(Ending.WON, len(rows), points)
    if rules.max_probes and not spare:
        best = max(row.feedback.in_place for row in rows)
        return Outcome(Ending.LOST, len(rows), scoring.loss_points_per_in_place * best)
    return None
