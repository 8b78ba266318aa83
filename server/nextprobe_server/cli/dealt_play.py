"""Deals and plays the games that one secret does not settle.

Those have several boards, false marks, or a first probe that the game draws.
"""

import itertools
import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nextprobe_server.cli.self_play import Ending, Outcome, sample_secrets
from nextprobe_solver import Game, InputError, Rules
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import counted
from nextprobe_solver.formats.row_text import SOLVED

Rows = tuple[tuple[Code, str], ...]
"""Each row has its probe, and the feedback of all its boards as text."""

_MOST_LISTED = 1 << 18


class Deal(NamedTuple):
    """A deal is all that chance decides in one game. `seed` fixes its false marks."""

    secrets: tuple[Code, ...]
    first_probe: Code | None = None
    seed: int = 0


def is_dealt(game: Game) -> bool:
    return game.rules.boards > 1 or bool(game.rules.false_marks) or game.random_first_probe


def deal_count(game: Game) -> int | None:
    """Count the deals, or return None if chance decides more than their secrets."""
    rules = game.rules
    if rules.false_marks or game.random_first_probe:
        return None
    return math.perm(rules.secret_count, rules.boards)


def choose_deals(game: Game, count: int, rng: random.Random) -> list[Deal]:
    """Return every deal if there are at most `count`, and otherwise draw that many."""
    rules, total = game.rules, deal_count(game)
    if total and total <= count:
        return list(map(Deal, itertools.permutations(rules.secret_space, rules.boards)))
    return draw_deals(game, count, rng)


def draw_deals(game: Game, count: int, rng: random.Random) -> list[Deal]:
    """Draw deals independently of each other. The boards of one deal have different secrets."""
    rules = game.rules
    if rules.secret_count < rules.boards:
        needed = f"{counted(rules.boards, 'board')} must each have a secret of their own"
        raise InputError(f"{needed}, but the game has {counted(rules.secret_count, 'secret')}")
    listed = list(rules.secret_space) if rules.secret_count <= _MOST_LISTED else None

    def draw(size: int) -> list[Code]:
        return rng.sample(listed, size) if listed else sample_secrets(rules, size, rng)

    def deal() -> Deal:
        secrets = tuple(draw(rules.boards))
        return Deal(secrets, draw(1)[0] if game.random_first_probe else None, rng.getrandbits(64))

    return [deal() for _ in range(count)]


def play(
    rules: Rules,
    deals: Sequence[Deal],
    advise: Callable[[Rows, tuple[Code, ...]], Code | None],
    accepts: Callable[[Code], bool],
) -> Iterator[Outcome]:
    """Yield an outcome for each deal, as `self_play.play` does for each secret."""
    pending: list[tuple[Rows, tuple[Code, ...], list[Deal]]] = []

    def add_row(rows: Rows, rejected: tuple[Code, ...], probe: Code, playing: list[Deal]) -> None:
        parts = defaultdict(list)
        for deal in playing:
            parts[_feedback(rules, deal, rows, probe)].append(deal)
        pending.extend(((*rows, (probe, text)), rejected, part) for text, part in parts.items())

    if unopened := [deal for deal in deals if deal.first_probe is None]:
        pending.append(((), (), unopened))
    for deal in deals:
        if deal.first_probe is not None:
            add_row((), (), deal.first_probe, [deal])
    while pending:
        rows, rejected, playing = pending.pop()
        ending, left = Ending.UNDECIDED, rules.max_probes - len(rows)
        if set(playing[0].secrets) <= dict(rows).keys():
            ending = Ending.WON
        elif rules.max_probes and not left:
            ending = Ending.LOST
        elif (probe := advise(rows, rejected)) is not None and probe not in rejected:
            if accepts(probe):
                add_row(rows, rejected, probe, playing)
            else:
                pending.append((rows, (*rejected, probe), playing))
            continue
        for deal in playing:
            yield Outcome(ending, len(rows), _score(rules, deal, rows, ending), len(rejected))


def _feedback(rules: Rules, deal: Deal, rows: Rows, probe: Code) -> str:
    """Write what each board shows. The lies of a row do not depend on the order of play."""
    rng, played = np.random.default_rng([deal.seed, len(rows)]), dict(rows)
    return "/".join(
        SOLVED if secret in played else str(rules.shown(secret, probe, rng))
        for secret in deal.secrets
    )


def _score(rules: Rules, deal: Deal, rows: Rows, ending: Ending) -> int:
    if not rules.scoring or ending is Ending.UNDECIDED:
        return 0
    if ending is Ending.WON:
        return int(rules.scoring.for_win(rules.max_probes - len(rows)))
    in_place = (rules.feedback(deal.secrets[0], probe).in_place for probe, _ in rows)
    return int(rules.scoring.for_loss(max(in_place)))
