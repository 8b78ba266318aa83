"""Calls an author's feedback function in the way that it expects."""

import reprlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from nextprobe_server.testing.cases import Case
from nextprobe_server.testing.returns import WrongShapeError, has_numbered_marks, read_returned
from nextprobe_solver import Feedback, Game, InputError, Mark
from nextprobe_solver.game.errors import show
from nextprobe_solver.game.rules import Code
from nextprobe_solver.game.spelling import lower


def _names(game: Game, code: Code) -> list[str]:
    return [game.rules.alphabet[symbol] for symbol in code]


def _long_names(game: Game, code: Code) -> list[str]:
    first_alias = {symbol: alias for alias, symbol in reversed(game.aliases)}
    return [first_alias.get(symbol, game.rules.alphabet[symbol]) for symbol in code]


FORMS: dict[str, Callable[[Game, Code], object]] = {
    "text": Game.text,
    "lowercase": lambda game, code: lower(game.text(code)),
    "names": _names,
    "symbols": lambda _, code: list(code),
    "long-names": _long_names,
}
"""What a function may take for a code. Each call gets new lists, which it is free to change."""

_ECHO = reprlib.Repr()
_ECHO.maxlist = _ECHO.maxtuple = 32
_ECHO.maxstring = _ECHO.maxother = 200


class Outcome(NamedTuple):
    """Without `feedback`, the function raised `error`, or else returned what `flaw` is about."""

    feedback: Feedback | None
    returned: object = None
    error: Exception | None = None
    flaw: str = ""

    def __str__(self) -> str:
        if self.error is not None:
            return f"raised {_ECHO.repr(self.error)}"
        return f"returned {_ECHO.repr(self.returned)}: {self.flaw or f'that is {self.feedback}'}"


@dataclass(frozen=True)
class Caller:
    function: Callable[..., object]
    game: Game
    takes: str
    probe_first: bool

    def __call__(self, case: Case) -> Outcome:
        """Raises InputError for a return value that is ambiguous."""
        try:
            returned = self.function(*self._arguments(case))
            if isinstance(returned, Iterator):
                returned = list(returned)
        except Exception as error:
            return Outcome(None, error=error)
        try:
            return Outcome(read_returned(self.game.rules, returned), returned)
        except WrongShapeError as error:
            return Outcome(None, returned, flaw=error.problem)
        except InputError as error:
            raise InputError(f"{error}, in the result of {self.text(case)}", "function") from None

    def is_wrong(self, case: Case) -> bool:
        return self(case).feedback != case.feedback(self.game.rules)

    def text(self, case: Case) -> str:
        name = getattr(self.function, "__name__", "")
        arguments = ", ".join(map(_ECHO.repr, self._arguments(case)))
        return f"{name if name.isidentifier() else 'function'}({arguments})"

    def count_answers(self, cases: Sequence[Case]) -> int:
        """How many of the cases get feedback, right or wrong."""
        count = 0
        for case in cases:
            with suppress(InputError):
                count += self(case).feedback is not None
        return count

    def check_numbering(self, win: Case) -> None:
        """Engines number their marks in every order, and a win shows which is `correct`."""
        outcome = self(win)
        marks = set(outcome.feedback.marks if outcome.feedback else ())
        if len(marks) == 1 and marks != {Mark.CORRECT} and has_numbered_marks(outcome.returned):
            raise InputError(
                f"a win gives {show(outcome.returned)}, so its numbers have no sure reading; "
                "use absent, present and correct, or 0, 1 and 2 in that order",
                "function",
            )

    def _arguments(self, case: Case) -> list[object]:
        codes = reversed(case) if self.probe_first else case
        return [FORMS[self.takes](self.game, code) for code in codes]


def forms_for(game: Game) -> list[str]:
    """The likeliest first: numbers for a game whose symbols have no other names."""
    is_numbered = all(name == str(symbol) for symbol, name in enumerate(game.rules.alphabet))
    return sorted(FORMS, key=lambda form: not (is_numbered and form == "symbols"))
