"""Calls a feedback function, with its codes in the form and the order that it takes."""

import inspect
import re
import reprlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nextprobe_server.testing.cases import Case
from nextprobe_server.testing.feedback_forms import WrongShapeError, read_returned
from nextprobe_solver import Feedback, Game, InputError
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.spelling import lower

_SECRET_NAME = re.compile("secret|answer|solution|target|hidden", re.IGNORECASE)
_PROBE_NAME = re.compile("guess|probe|attempt", re.IGNORECASE)

_ECHO = reprlib.Repr()
_ECHO.maxlist = _ECHO.maxtuple = 32
_ECHO.maxstring = _ECHO.maxother = 200


def _long_names(game: Game, code: Code) -> list[str]:
    first_alias = {symbol: alias for alias, symbol in reversed(game.aliases)}
    return [first_alias.get(symbol, game.rules.alphabet[symbol]) for symbol in code]


@lru_cache
def _has_numbers(alphabet: tuple[str, ...]) -> bool:
    return all(re.fullmatch("0|-?[1-9][0-9]*", name) for name in alphabet)


def _numbers(game: Game, code: Code) -> list[int]:
    """Give the symbols' names as integers, or their places if the names are not all numbers."""
    alphabet = game.rules.alphabet
    return [int(alphabet[symbol]) for symbol in code] if _has_numbers(alphabet) else list(code)


FORMS: dict[str, Callable[[Game, Code], object]] = {
    "text": Game.text,
    "lowercase": lambda game, code: lower(game.text(code)),
    "names": lambda game, code: [game.rules.alphabet[symbol] for symbol in code],
    "symbols": lambda _, code: list(code),
    "long-names": _long_names,
    "numbers": _numbers,
    "array": lambda game, code: np.array(_numbers(game, code)),
}
"""A function may take a code in these forms. Each call gets new lists, which it may change."""


def likely_forms(game: Game) -> list[str]:
    """List the forms that the game's codes can take, with the likeliest first."""
    if not _has_numbers(game.rules.alphabet):
        return [form for form in FORMS if form != "numbers"]
    if all(name == str(symbol) for symbol, name in enumerate(game.rules.alphabet)):
        return ["symbols", *(form for form in FORMS if form not in ("symbols", "numbers"))]
    return sorted(FORMS, key=lambda form: form != "numbers")


class Outcome(NamedTuple):
    """One call gave `feedback`, or raised `error`, or returned a value that has the `flaw`."""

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
    """A caller passes cases to a feedback function, in the form and the order that it takes."""

    function: Callable[..., object]
    game: Game
    takes: str
    probe_first: bool

    def __call__(self, case: Case) -> Outcome:
        """Call the function. An ambiguous return value raises InputError."""
        try:
            returned = self.function(*self._arguments(case))
            if isinstance(returned, Iterator):
                returned = list(returned)
        except Exception as error:
            return Outcome(None, error=error)
        try:
            feedback = read_returned(self.game.rules, returned)
            if feedback.won is None:  # A function that leaves `won` to its game is not wrong.
                feedback = self.game.rules.feedback_rule.settle(
                    case.probe, feedback, case.secret == case.probe
                )
            return Outcome(feedback, returned)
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
        """Count the cases for which the function gives feedback, right or wrong."""
        count = 0
        for case in cases:
            with suppress(InputError):
                count += self(case).feedback is not None
        return count

    def is_mostly_right(self, cases: Sequence[Case]) -> bool:
        try:
            return 2 * sum(map(self.is_wrong, cases)) < len(cases)
        except InputError:
            return False

    def names_probe_first(self) -> bool | None:
        """Say whether the parameters' names put the probe first, or None if they do not tell."""
        try:
            first, second, *_ = inspect.signature(self.function).parameters
        except (TypeError, ValueError):
            return None
        probe_first = bool(_PROBE_NAME.search(first) or _SECRET_NAME.search(second))
        secret_first = bool(_SECRET_NAME.search(first) or _PROBE_NAME.search(second))
        return None if probe_first == secret_first else probe_first

    def _arguments(self, case: Case) -> list[object]:
        codes = reversed(case) if self.probe_first else case
        return [FORMS[self.takes](self.game, code) for code in codes]
