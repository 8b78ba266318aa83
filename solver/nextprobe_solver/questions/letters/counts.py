"""Reasons from counts: which of a row's letters are the ones that it counts.

A count is of *items*. For the letters in place an item is a position with its symbol, and for the
shared letters it is a symbol with the number of its earlier copies.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import permutations

from nextprobe_solver.model.answers import Cell
from nextprobe_solver.questions.letters.notes import Finding, Notes, rows_of
from nextprobe_solver.questions.letters.phrasing import cited, clauses, sentence
from nextprobe_solver.questions.letters.reading import ReadRow
from nextprobe_solver.questions.wording import joined

_Item = tuple[int, int]


@dataclass
class _Tally:
    """One count of a row, with its items that are sure to count and those that may."""

    row: int
    is_in_place: bool
    count: int
    sure: list[_Item] = field(default_factory=list)
    open: list[_Item] = field(default_factory=list)
    grounds: list[Finding] = field(default_factory=list)

    @property
    def wanted(self) -> int:
        """So many of the open items count."""
        return self.count - len(self.sure)


def from_one_count(notes: Notes) -> Iterator[Finding]:
    """Settle a row's open items where none of them can count, or all must."""
    for tally in sorted(_tallies(notes), key=lambda each: (each.count > 0, each.is_in_place)):
        premise = _counts(notes, tally)
        by = cited(rows_of(tally.grounds))
        if not tally.wanted:
            if tally.sure:
                premise += f", namely {_named(notes, tally, tally.sure)}{by}"
            yield _concluding(notes, premise, [tally], [], tally.open)
        elif tally.wanted == len(tally.open):
            possible = _named(notes, tally, sorted(tally.sure + tally.open))
            if tally.count < len(notes.left):
                premise += f", and only {possible} can count{by}"
            yield _concluding(notes, premise, [tally], tally.open, [])


def from_two_counts(notes: Notes) -> Iterator[Finding]:
    """Compare two rows, of which one needs all the items that the other lacks to count more."""
    for more, fewer in permutations(_tallies(notes), 2):
        notes.look()
        own = [item for item in more.open if item not in fewer.open]
        others = [item for item in fewer.open if item not in more.open]
        if more.is_in_place != fewer.is_in_place or not (own or others):
            continue
        if more.wanted - fewer.wanted == len(own):
            premise = f"{_choice(notes, more)}. {sentence(_choice(notes, fewer))[:-1]}"
            yield _concluding(notes, premise, [more, fewer], own, others)


def from_none_out_of_place(notes: Notes) -> Iterator[Finding]:
    """Use a row whose shared letters are all in place: each is in its place there, or absent."""
    phrasing = notes.phrasing
    for row in notes.rows:
        if row.shared is None or row.shared != row.in_place:
            continue
        notes.look()
        premise = f"{phrasing.row(row.number)} has no {phrasing.letter} out of place"
        for symbol in dict.fromkeys(row.probe):
            played = [Cell(p, symbol) for p, own in enumerate(row.probe) if own == symbol]
            possible = [cell for cell in played if symbol in notes.left[cell.position]]
            least, grounds = notes.at_least(symbol)
            name = phrasing.name(symbol)
            if not possible:
                missing = phrasing.standing(played, "is not")
                reason = sentence(f"{premise}, and {missing}, so there is no {name}")
                yield Finding(reason, [row.number], at_most={symbol: 0})
            elif least and len(possible) == 1:
                has = f"{phrasing.word} has {name}{cited(rows_of(grounds))}"
                reason = sentence(f"{premise}, and {has}, so {phrasing.standing(possible)}")
                yield Finding(reason, [row.number], grounds, placed=possible)


def _tallies(notes: Notes) -> list[_Tally]:
    """Give the counts that have open items."""
    tallies = []
    for row in notes.rows:
        if row.shared is not None:
            tallies.append(_shared(notes, row, row.shared))
        if row.in_place is not None:
            tallies.append(_in_place(notes, row, row.in_place))
    return [tally for tally in tallies if tally.open]


def _in_place(notes: Notes, row: ReadRow, count: int) -> _Tally:
    notes.look()
    tally = _Tally(row.number, True, count)
    for position, symbol in enumerate(row.probe):
        if position in notes.settled[symbol]:
            tally.sure.append((position, symbol))
        elif position in notes.open[symbol]:
            tally.open.append((position, symbol))
    return tally


def _shared(notes: Notes, row: ReadRow, count: int) -> _Tally:
    notes.look()
    tally = _Tally(row.number, False, count)
    for position, symbol in enumerate(row.probe):
        earlier = row.probe[:position].count(symbol)
        least = notes.at_least(symbol)
        most = notes.at_most(symbol)
        if earlier < least.copies:
            tally.sure.append((symbol, earlier))
            tally.grounds += least.grounds
        elif earlier < most.copies:
            tally.open.append((symbol, earlier))
        else:
            tally.grounds += most.grounds
    return tally


def _counts(notes: Notes, tally: _Tally) -> str:
    phrasing = notes.phrasing
    row = phrasing.row(tally.row)
    letters = phrasing.letters(tally.count)
    if tally.is_in_place:
        return f"{row} has {letters} in place"
    return f"{row} shares {letters} with {phrasing.word}"


def _choice(notes: Notes, tally: _Tally) -> str:
    """Say which items make up a count, as in "P and exactly 2 of R, I and M"."""
    row = notes.phrasing.row(tally.row)
    sure = f"{_named(notes, tally, tally.sure)} and " if tally.sure else ""
    items = f"{sure}exactly {tally.wanted} of {_named(notes, tally, tally.open)}"
    by = cited(rows_of(tally.grounds))
    if tally.is_in_place:
        return f"{row} has in place {items}"
    return f"{row} shows that {notes.phrasing.word} has {items}{by}"


def _named(notes: Notes, tally: _Tally, items: Iterable[_Item]) -> str:
    phrasing = notes.phrasing
    if not tally.is_in_place:
        return joined((phrasing.copy(*item) for item in items), "and")
    probe = notes.rows[tally.row].probe
    copies = ((symbol, probe[:position].count(symbol)) for position, symbol in items)
    return joined((phrasing.copy(*copy).replace("a ", "its ", 1) for copy in copies), "and")


def _concluding(
    notes: Notes, premise: str, tallies: Sequence[_Tally], true: list[_Item], false: list[_Item]
) -> Finding:
    """Make the finding that some items count and others do not."""
    phrasing = notes.phrasing
    finding = Finding(
        own_rows=[tally.row for tally in tallies],
        grounds=[ground for tally in tallies for ground in tally.grounds],
    )
    said = []
    if tallies[0].is_in_place:
        finding.placed = [Cell(*item) for item in true]
        finding.ruled_out = [Cell(*item) for item in false]
        said += [phrasing.standing(finding.placed)] if true else []
        said += [phrasing.standing(finding.ruled_out, "is not")] if false else []
    else:
        finding.at_least = {symbol: earlier + 1 for symbol, earlier in sorted(true)}
        for symbol, earlier in false:
            finding.at_most.setdefault(symbol, earlier)
        if true:
            said.append(f"{phrasing.word} has {_named(notes, tallies[0], true)}")
        if false:
            lacking = (phrasing.copy(*item).removeprefix("a ") for item in finding.at_most.items())
            said.append(f"there is no {joined(lacking, 'or')}")
    conclusion = clauses(said)
    is_short = len(tallies) == 1 and not tallies[0].count
    finding.reason = sentence(f"{premise}{', so' if is_short else '. So'} {conclusion}")
    return finding
