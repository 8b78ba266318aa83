"""Says what a row's marks show at a glance."""

from collections.abc import Iterator

from nextprobe_solver.model.answers import Cell
from nextprobe_solver.questions.letters.notes import Finding, Notes
from nextprobe_solver.questions.letters.phrasing import clauses, ordinals, sentence, times
from nextprobe_solver.questions.letters.reading import ReadRow


def from_each_row(notes: Notes) -> Iterator[Finding]:
    for row in notes.rows:
        if row.marks:
            notes.look()
            finding = shown_by(row)
            if notes.is_news(finding):
                said = clauses(_news(notes, row, finding))
                finding.reason = sentence(f"{notes.phrasing.row(row.number)} shows that {said}")
                yield finding


def shown_by(row: ReadRow) -> Finding:
    """Give all that a row's marks say, with no reason yet."""
    finding = Finding(own_rows=[row.number])
    for mark in row.marks:
        for cell in mark.holds:
            (finding.placed if mark.least else finding.ruled_out).append(Cell(*cell))
        for symbol, earlier in mark.copies:
            if mark.least:
                finding.at_least[symbol] = max(earlier + 1, finding.at_least.get(symbol, 0))
            else:
                finding.at_most[symbol] = min(earlier, finding.at_most.get(symbol, earlier))
    for symbol, copies in finding.at_most.items():
        places = _places(finding.placed, symbol)
        if len(places) == copies:
            others = set(range(len(row.probe))) - set(places)
            finding.ruled_out += [Cell(position, symbol) for position in others]
    return finding


def _news(notes: Notes, row: ReadRow, finding: Finding) -> list[str]:
    """Say what the notes lack: letters in place, then those elsewhere, then the absent ones."""
    phrasing = notes.phrasing
    in_place = []
    elsewhere = []
    absent = []
    named = (cell.symbol for cell in (*finding.placed, *finding.ruled_out))
    for symbol in dict.fromkeys([*row.probe, *named]):
        name = phrasing.name(symbol)
        places = _places(finding.placed, symbol)
        misses = _places(finding.ruled_out, symbol)
        least = finding.at_least.get(symbol, 0)
        most = finding.at_most.get(symbol)
        is_crossed_out = not set(misses).isdisjoint(notes.open[symbol])
        is_placed = not set(places).isdisjoint(notes.open[symbol])
        is_counted = least > max(notes.at_least(symbol).copies, len(places)) or (
            most is not None and most < notes.at_most(symbol).copies
        )
        if most == 0:
            absent += [symbol] * is_crossed_out
        elif most == len(places):
            if is_placed or is_crossed_out:
                in_place.append(f"{name} is {ordinals(places, 'and')} and nowhere else")
        else:
            if is_placed:
                in_place.append(f"{name} is {ordinals(places, 'and')}")
            if is_counted or is_crossed_out:
                elsewhere.append(_elsewhere(notes, symbol, finding))
    gone = [f"there is no {phrasing.names(absent, 'or')}"] if absent else []
    return in_place + elsewhere + gone


def _elsewhere(notes: Notes, symbol: int, finding: Finding) -> str:
    """Say how often a symbol is in the word, and where it is not."""
    name = notes.phrasing.name(symbol)
    least = finding.at_least.get(symbol, 0)
    misses = _places(finding.ruled_out, symbol)
    if symbol in finding.at_most:
        most = finding.at_most[symbol]
        how_often = f" {'exactly' if least == most else 'at most'} {times(most)}"
    elif least <= len(notes.settled[symbol]):
        return f"{name} is not {ordinals(misses, 'or')}"
    else:
        how_often = f" at least {times(least)}" if least > 1 else ""
    but = f", but not {ordinals(misses, 'or')}" if misses else ""
    return f"{name} is in {notes.phrasing.word}{how_often}{but}"


def _places(cells: list[Cell], symbol: int) -> list[int]:
    return sorted({cell.position for cell in cells if cell.symbol == symbol})
