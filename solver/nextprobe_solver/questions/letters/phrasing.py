"""Names letters, places and rows in a player's words."""

from collections.abc import Collection, Iterable, Sequence

from nextprobe_solver.base.errors import counted
from nextprobe_solver.base.spelling import are_letters
from nextprobe_solver.model.answers import Cell
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.questions.wording import joined, name_rows

_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]


class Phrasing:
    """The phrases of one notebook. The secret is "the word", "the equation" or the like."""

    def __init__(self, notebook: Notebook) -> None:
        self._notebook = notebook
        self._names = notebook.rules.alphabet
        is_word = are_letters(self._names)
        self.letter = "letter" if is_word else "symbol"
        self.noun = (notebook.game.secret_noun or ("word" if is_word else "secret")).split()[-1]
        self.word = f"the {self.noun}"

    def name(self, symbol: int) -> str:
        return self._names[symbol]

    def names(self, symbols: Iterable[int], conjunction: str) -> str:
        return joined(map(self.name, symbols), conjunction)

    def letters(self, count: int) -> str:
        return counted(count, self.letter) if count else f"no {self.letter}"

    def row(self, index: int) -> str:
        return f"row {index + 1} ({self._notebook.game.text(self._notebook.rows[index].probe)})"

    def copy(self, symbol: int, earlier: int) -> str:
        """Name the copy of a symbol that follows so many others, as in "a second E"."""
        return f"a {ordinal(earlier)} {self.name(symbol)}" if earlier else self.name(symbol)

    def standing(self, cells: Iterable[Cell], verb: str = "is") -> str:
        """Say where symbols stand, as in "P is first and T is fifth"."""
        said = (f"{self.name(symbol)} {verb} {ordinal(position)}" for position, symbol in cells)
        return joined(said, "and")


def ordinal(index: int) -> str:
    if index < len(_ORDINALS):
        return _ORDINALS[index]
    number = index + 1
    suffix = "th" if number < 20 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def ordinals(positions: Iterable[int], conjunction: str) -> str:
    return joined(map(ordinal, sorted(positions)), conjunction)


def times(copies: int) -> str:
    return {1: "once", 2: "twice"}.get(copies, f"{copies} times")


def cited(rows: Collection[int]) -> str:
    """Give the rows in brackets, to follow a claim that rests on them."""
    return f" ({name_rows(sorted(rows))})" if rows else ""


def clauses(parts: Sequence[str]) -> str:
    """Join clauses that may hold commas of their own."""
    *most, last = parts
    if not any("," in part or " and " in part for part in most):
        return f"{', '.join(most)}, and {last}" if most else last
    return f"{'; '.join(most)}; and {last}"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
