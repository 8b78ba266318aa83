"""Puts the letters that a word is known to have in the places that are left for them."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations

from nextprobe_solver.model.answers import Cell
from nextprobe_solver.questions.letters.notes import Finding, Notes, rows_of
from nextprobe_solver.questions.letters.phrasing import cited, ordinals, sentence, times
from nextprobe_solver.questions.wording import joined


def no_further_copy(notes: Notes) -> Iterator[Finding]:
    """Take a letter from its other places once all its copies are placed."""
    phrasing = notes.phrasing
    for symbol in notes.symbols:
        most, grounds = notes.at_most(symbol)
        places = notes.settled[symbol]
        if notes.open[symbol] and most == len(places):
            name = phrasing.name(symbol)
            limit = f"has {name} only {times(most)}" if grounds else f"repeats no {phrasing.letter}"
            reason = sentence(
                f"{phrasing.word} {limit}{cited(rows_of(grounds))}, "
                f"so {name} is {ordinals(places, 'and')} and nowhere else"
            )
            cells = [Cell(position, symbol) for position in notes.open[symbol]]
            yield Finding(reason, grounds=grounds, ruled_out=cells)


def only_places_left(notes: Notes) -> Iterator[Finding]:
    """Place a letter that has no more places left than copies to place."""
    for symbol, count in notes.unplaced().items():
        places = notes.open[symbol]
        if len(places) == count:
            has, grounds = _having(notes, [symbol])
            other = "other " if notes.settled[symbol] else ""
            verb = "place left for it is" if count == 1 else "places left for it are"
            reason = sentence(f"{has}, and the only {other}{verb} the {ordinals(places, 'and')}")
            yield Finding(reason, grounds=grounds, placed=[Cell(p, symbol) for p in places])


def places_left_for_several(notes: Notes) -> Iterator[Finding]:
    """Keep some places for the two, three or all unplaced letters that need every one of them."""
    unplaced = notes.unplaced()
    sizes = sorted(size for size in {2, 3, len(unplaced)} if size > 1)
    for group in chain.from_iterable(combinations(unplaced, size) for size in sizes):
        notes.look()
        places = {position for symbol in group for position in notes.open[symbol]}
        if len(places) == sum(unplaced[symbol] for symbol in group):
            has, grounds = _having(notes, group)
            where = f"the {ordinals(places, 'and')} places"
            if len(places) == sum(len(symbols) > 1 for symbols in notes.left):
                where = f"all {len(places)} open places" if len(places) > 2 else "both open places"
            reason = sentence(
                f"{has}. They need {where}, so no other {notes.phrasing.letter} is there"
            )
            cells = [Cell(p, other) for p in places for other in notes.left[p].difference(group)]
            yield Finding(reason, grounds=grounds, ruled_out=cells)


def still_to_place(notes: Notes, symbols: Sequence[int]) -> str:
    """Name the unplaced copies of some symbols, as in "R, T twice and a second E"."""
    phrasing = notes.phrasing
    names = []
    for symbol in symbols:
        placed = len(notes.settled[symbol])
        known = notes.at_least(symbol).copies
        if known > 1 and not placed:
            names.append(f"{phrasing.name(symbol)} {times(known)}")
        else:
            names += [phrasing.copy(symbol, earlier) for earlier in range(placed, known)]
    return joined(names, "and")


def _having(notes: Notes, symbols: Sequence[int]) -> tuple[str, list[Finding]]:
    """Say that the word has some unplaced symbols, and give the grounds."""
    grounds = [finding for symbol in symbols for finding in notes.at_least(symbol).grounds]
    has = f"{notes.phrasing.word} has {still_to_place(notes, symbols)}"
    return f"{has}{cited(rows_of(grounds))}", grounds
