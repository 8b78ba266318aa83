"""Reasons from rows that have false marks, by trying each way in which they could be false."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from nextprobe_solver.model.answers import Cell
from nextprobe_solver.questions.letters.marks import shown_by
from nextprobe_solver.questions.letters.notes import Finding, Notes
from nextprobe_solver.questions.letters.phrasing import clauses, ordinals, sentence
from nextprobe_solver.questions.letters.reading import ReadRow
from nextprobe_solver.questions.wording import joined

_Case = tuple[list[set[int]], Finding]
"""The symbols that each position can hold if a row's true marks are those of the finding."""


def from_every_case(notes: Notes) -> Iterator[Finding]:
    """Rule out what one row, or else two, rule out whichever of their marks are false."""
    cases = {row.number: _cases(notes, row) for row in notes.rows if row.cases}
    for rows in (*combinations(cases, 1), *combinations(cases, 2)):
        possible: list[set[int]] = [set() for _ in notes.left]
        for chosen in product(*(cases[row] for row in rows)):
            for own, more in zip(possible, _left_by(notes, chosen), strict=False):
                own |= more
        cells = [
            Cell(p, symbol) for p, own in enumerate(possible) for symbol in notes.left[p] - own
        ]
        if cells:
            names = joined(map(notes.phrasing.row, rows), "and")
            reason = sentence(f"whichever marks of {names} are false, {_said(notes, possible)}")
            placed = [Cell(p, *own) for p, own in enumerate(possible) if len(own) == 1]
            yield Finding(reason, rows, placed=placed, ruled_out=cells)


def _cases(notes: Notes, row: ReadRow) -> list[_Case]:
    cases = []
    for marks in row.cases:
        finding = shown_by(row._replace(marks=marks))
        left = [set(symbols) for symbols in notes.left]
        for position, symbol in notes.cells_lost_by(finding):
            left[position].remove(symbol)
        cases.append((left, finding))
    return [case for case in cases if _left_by(notes, [case])]


def _left_by(notes: Notes, cases: Sequence[_Case]) -> list[set[int]]:
    """Give what each position can hold in all these cases at once, or nothing if they clash."""
    notes.look()
    left = [set.intersection(*own) for own in zip(*(case[0] for case in cases), strict=True)]
    if not all(left):
        return []
    needed: dict[int, int] = {}
    for _, finding in cases:
        for symbol, copies in finding.at_least.items():
            needed[symbol] = max(copies, needed.get(symbol, 0))
    for symbol, copies in needed.items():
        room = sum(symbol in own for own in left)
        if copies > min(finding.at_most.get(symbol, room) for _, finding in cases) or copies > room:
            return []
    return left if sum(needed.values()) <= len(left) else []


def _said(notes: Notes, possible: list[set[int]]) -> str:
    """Say what is lost if only these symbols are left: absent letters, and then each place."""
    phrasing = notes.phrasing
    absent = set().union(*notes.left) - set().union(*possible)
    said = [f"there is no {phrasing.names(sorted(absent), 'or')}"] if absent else []
    claims = defaultdict(list)
    for position, (before, after) in enumerate(zip(notes.left, possible, strict=True)):
        lost = before - after - absent
        if after != before and (len(after) == 1 or len(after) < len(lost)):
            claims[phrasing.names(sorted(after), "or")].append(position)
        elif lost:
            claims[f"not {phrasing.names(sorted(lost), 'or')}"].append(position)
    for claim, places in claims.items():
        subject = f"{phrasing.letter}s are" if len(places) > 1 else f"{phrasing.letter} is"
        said.append(f"the {ordinals(places, 'and')} {subject} {claim}")
    return clauses(said)
