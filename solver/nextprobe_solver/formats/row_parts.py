"""Joins the parts of rows that a text spreads over several lines.

Feedback may stand below its probe, and a shared grid above or below its words. Quordle's grid has
two boards to a line, in bands one below another.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest
from typing import NamedTuple

from nextprobe_solver.base.errors import InputError, counted
from nextprobe_solver.base.limits import CEILINGS
from nextprobe_solver.formats.row_text import GivenRow
from nextprobe_solver.model.game import Game

BAND_WIDTH = 2
"""A band of a shared grid has this many boards."""


class Part(NamedTuple):
    """A line gives a whole row, a probe or feedback."""

    line: int
    row: GivenRow
    fault: InputError | None = None
    """This is raised if no other part completes the row."""

    @property
    def kind(self) -> tuple[bool, bool]:
        """Whether it has a probe, and whether it has feedback."""
        return bool(self.row.probe), bool(self.row.feedbacks)


def joined_rows(game: Game, parts: Iterable[Part]) -> Iterator[GivenRow]:
    """Pair each run of probes with the run of feedback beside it."""
    waiting = list[Part]()
    for kind, group in groupby(_with_bands_joined(game, parts), lambda part: part.kind):
        if all(kind):
            yield from _alone(waiting)
            yield from (part.row for part in group)
            waiting = []
        elif waiting:
            run = _listed(group)
            yield from _paired(*((run, waiting) if kind[0] else (waiting, run)))
            waiting = []
        else:
            waiting = _listed(group)
    yield from _alone(waiting)


def _listed(parts: Iterable[Part], bands: int = 1) -> list[Part]:
    run = []
    for part in parts:
        run.append(part)
        if len(run) > bands * (most := CEILINGS["max_rows"]):
            raise InputError(f"has more than {most} rows, which is the limit")
    return run


def _alone(parts: list[Part]) -> Iterator[GivenRow]:
    for part in parts:
        if part.fault:
            raise part.fault
        yield part.row


def _paired(probes: list[Part], feedbacks: list[Part]) -> Iterator[GivenRow]:
    if len(probes) != len(feedbacks):
        raise InputError(
            f"line {probes[0].line} starts {counted(len(probes), 'probe')}, but line "
            f"{feedbacks[0].line} starts the feedback of {len(feedbacks)}; give each probe its own"
        )
    for probe, feedback in zip(probes, feedbacks, strict=True):
        yield GivenRow(probe.row.probe, feedback.row.feedbacks)


def _with_bands_joined(game: Game, parts: Iterable[Part]) -> Iterator[Part]:
    boards = game.rules.boards
    for is_narrow, group in groupby(parts, lambda part: 0 < len(part.row.feedbacks) < boards):
        if not is_narrow:
            yield from group
            continue
        for level in zip_longest(*_bands(game, _listed(group, boards // BAND_WIDTH))):
            present = [part for part in level if part]
            first = next((part for part in present if part.row.probe), present[0])
            for part in present:
                if part.row.probe not in ((), first.row.probe):
                    lines = f"lines {first.line} and {part.line}"
                    raise InputError(f"{lines} are one row of the grid, but their probes differ")
            own = (part.row.feedbacks if part else (None,) * BAND_WIDTH for part in level)
            yield first._replace(row=GivenRow(first.row.probe, sum(own, ())))


def _bands(game: Game, parts: list[Part]) -> list[list[Part]]:
    """Part a grid at its blank lines, or else where a band's boards are solved or lost."""
    count = game.rules.boards // BAND_WIDTH
    runs = groupby(enumerate(parts), lambda each: each[1].line - each[0])
    bands = [[part for _, part in run] for _, run in runs]
    if len(bands) == count and len(parts) > count:
        return bands
    bands = [[]]
    solved = set[int]()
    for part in parts:
        if len(solved) == BAND_WIDTH or 0 < game.rules.max_probes == len(bands[-1]):
            bands.append([])
            solved.clear()
        bands[-1].append(part)
        for board, feedback in enumerate(part.row.feedbacks):
            if feedback and feedback.in_place == game.rules.length:
                solved.add(board)
    if count not in (len(bands), len(parts)):
        raise InputError(
            f"line {parts[0].line}: this grid has {BAND_WIDTH} boards to a line, so the game's "
            f"{game.rules.boards} boards need {count} blocks, with a blank line between them"
        )
    return bands if len(bands) == count else [[part] for part in parts]
