"""Plays the games that one secret does not settle.

Those have several boards, false marks, or a first probe that the game draws.
"""

import itertools
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from nextprobe_server.cli.self_play import Ending, Outcome
from nextprobe_solver import Game, Rules
from nextprobe_solver.arena.deals import Deal, draw_deals, score_of
from nextprobe_solver.base.codes import Code
from nextprobe_solver.formats.row_text import SOLVED

Rows = tuple[tuple[Code, str], ...]
"""Each row has its probe, and the feedback of all its boards as text."""


def is_dealt(game: Game) -> bool:
    return game.rules.boards > 1 or bool(game.rules.false_marks) or game.random_first_probe


def deal_count(game: Game) -> int | None:
    """Count the deals, or return None if chance decides more than their secrets."""
    rules = game.rules
    if rules.false_marks or game.random_first_probe:
        return None
    return int(rules.secret_count**rules.boards)


def choose_deals(game: Game, count: int, rng: random.Random) -> list[Deal]:
    """Return every deal if there are at most `count`, and otherwise draw that many."""
    rules, total = game.rules, deal_count(game)
    if total and total <= count:
        return list(map(Deal, itertools.product(rules.secret_space, repeat=rules.boards)))
    return draw_deals(game, count, rng)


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
            probes = [probe for probe, _ in rows]
            score = 0 if ending is Ending.UNDECIDED else score_of(rules, deal.secrets, probes)
            yield Outcome(ending, len(rows), score, len(rejected))


def _feedback(rules: Rules, deal: Deal, rows: Rows, probe: Code) -> str:
    shown = deal.shown(rules, [each for each, _ in rows], probe)
    return "/".join(SOLVED if feedback is None else str(feedback) for feedback in shown)
