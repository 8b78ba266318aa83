"""Plays dealt games with an adviser's probes, and judges them by the plain feedback function."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from nextprobe_solver.arena.deals import Deal, score_of
from nextprobe_solver.base.codes import Code
from nextprobe_solver.formats.row_text import GivenRow
from nextprobe_solver.model.rules import Rules

Rows = tuple[GivenRow, ...]

Adviser = Callable[[Rows, tuple[Code, ...]], Code | None]
"""An adviser is given the rows and the rejected probes, and returns the next probe or None."""


class Ending(Enum):
    WON = auto()
    LOST = auto()
    UNDECIDED = auto()
    """The adviser had no probe, or insisted on one that was rejected."""


class Outcome(NamedTuple):
    """An outcome says how one game went. `score` is 0 where the rules have no scoring."""

    ending: Ending
    probes: int
    score: int = 0
    rejections: int = 0


class _History(NamedTuple):
    """What has happened so far in the games of some deals, which a player cannot tell apart."""

    deals: Sequence[Deal]
    rows: Rows = ()
    rejected: tuple[Code, ...] = ()


def play(
    rules: Rules,
    deals: Sequence[Deal],
    advise: Adviser,
    accepts: Callable[[Code], bool] = lambda probe: True,
) -> Iterator[Outcome]:
    """Play every deal to its end, and yield the outcomes in no particular order.

    Games that start with no rows share one call of `advise` for as long as their rows are the
    same. A probe that is not accepted costs no turn, and counts as rejected only in its own game.
    """
    pending = list(_first_histories(rules, deals))
    while pending:
        history = pending.pop()
        if ending := _ending(rules, history):
            yield from _outcomes(rules, history, ending)
            continue
        probe = advise(history.rows, history.rejected)
        if probe is None or probe in history.rejected:
            yield from _outcomes(rules, history, Ending.UNDECIDED)
        elif accepts(probe):
            pending += _after_probe(rules, history, probe)
        else:
            pending.append(history._replace(rejected=(*history.rejected, probe)))


def _first_histories(rules: Rules, deals: Sequence[Deal]) -> Iterator[_History]:
    """Start the games. One whose deal has a first probe starts with that row."""
    if unopened := [deal for deal in deals if deal.first_probe is None]:
        yield _History(unopened)
    for deal in deals:
        if deal.first_probe is not None:
            yield from _after_probe(rules, _History([deal]), deal.first_probe)


def _after_probe(rules: Rules, history: _History, probe: Code) -> Iterator[_History]:
    """Play a probe, and split the deals by what their boards show."""
    played = [row.probe for row in history.rows]
    parts = defaultdict(list)
    for deal in history.deals:
        parts[tuple(deal.shown(rules, played, probe))].append(deal)
    for feedbacks, deals in parts.items():
        yield _History(deals, (*history.rows, GivenRow(probe, feedbacks)), history.rejected)


def _ending(rules: Rules, history: _History) -> Ending | None:
    """Say how the games ended, or give None while they go on.

    No lie hides a win or fakes one, so the first deal speaks for them all.
    """
    if set(history.deals[0].secrets) <= {row.probe for row in history.rows}:
        return Ending.WON
    if rules.max_probes and len(history.rows) == rules.max_probes:
        return Ending.LOST
    return None


def _outcomes(rules: Rules, history: _History, ending: Ending) -> list[Outcome]:
    """Give each deal's outcome. Only under lies can deals with the same rows differ in score."""
    played = [row.probe for row in history.rows]

    def outcome_of(deal: Deal) -> Outcome:
        score = 0 if ending is Ending.UNDECIDED else score_of(rules, deal.secrets, played)
        return Outcome(ending, len(played), score, len(history.rejected))

    if rules.lies:
        return list(map(outcome_of, history.deals))
    return [outcome_of(history.deals[0])] * len(history.deals)
