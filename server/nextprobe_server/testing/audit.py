"""Finds the smallest input on which a feedback function is wrong, and says why it is."""

import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from nextprobe_server.testing.cases import Case, seeded_cases, shrink, size_of, smallest_cases
from nextprobe_server.testing.feedback_forms import WrongShapeError, check_numbering, read_returned
from nextprobe_server.testing.games import read_game
from nextprobe_solver import Fault, Feedback, Game, InputError
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import counted, show
from nextprobe_solver.base.spelling import lower
from nextprobe_solver.feedback.faults import describe

# The smallest cases may have this many positions in all, which covers any game of length 5.
_ORDERED_POSITIONS = 600_000
_SEEDED_CASES = 3_000
_TRIAL_CASES = 40
_DIAGNOSED_CASES = 5_000

_ECHO = reprlib.Repr()
_ECHO.maxlist = _ECHO.maxtuple = 32
_ECHO.maxstring = _ECHO.maxother = 200


def _long_names(game: Game, code: Code) -> list[str]:
    first_alias = {symbol: alias for alias, symbol in reversed(game.aliases)}
    return [first_alias.get(symbol, game.rules.alphabet[symbol]) for symbol in code]


_FORMS: dict[str, Callable[[Game, Code], object]] = {
    "text": Game.text,
    "lowercase": lambda game, code: lower(game.text(code)),
    "names": lambda game, code: [game.rules.alphabet[symbol] for symbol in code],
    "symbols": lambda _, code: list(code),
    "long-names": _long_names,
}
"""A function may take a code in these forms. Each call gets new lists, which it may change."""


@dataclass(frozen=True)
class Audit:
    """A function was right in this many cases, when given codes in the form `takes`.

    `is_exhaustive` means that they held every input up to relabelling, or every pair of words.
    """

    cases: int
    is_exhaustive: bool
    takes: str


class WrongFeedbackError(AssertionError):
    """A function failed its audit. `actual` is None where it raised or gave no feedback.

    `faults` are the known ones that explain its answers, and `is_smallest` is whether every smaller
    input was tried, up to relabelling.
    """

    secret: Code
    probe: Code
    expected: Feedback
    actual: Feedback | None
    faults: tuple[Fault, ...]
    is_smallest: bool


def audit_feedback(
    function: Callable[..., object],
    game: str | Game | None,
    *,
    round: int | None = None,
    rules: Mapping[str, object] | None = None,
    words: Iterable[str] | None = None,
    takes: str | None = None,
    probe_first: bool = False,
) -> Audit:
    """Raise WrongFeedbackError unless `function(secret, probe)` gives the game's feedback.

    `takes` is the form of a code: `text`, `lowercase`, `names`, `symbols` or `long-names`. Unset,
    it is the likeliest form that the function answers to. An ambiguous result raises InputError.
    """
    __tracebackhide__ = True
    if not callable(function):
        raise InputError(f"{show(function)} is not a function; give it before the game", "function")
    if takes not in (None, *_FORMS):
        raise InputError(f"{show(takes)} is none of {', '.join(_FORMS)}", "takes")
    played = read_game(game, round, rules, words)
    if played.rules.lies:
        advice = 'audit the function that gives the true feedback, with rules={"lies": {}}'
        raise InputError(f"an audit cannot tell a lie from a fault; {advice}", "rules.lies")
    plan = _Plan(played)
    forms = [takes] if takes else list(_FORMS)
    if all(name == str(symbol) for symbol, name in enumerate(played.rules.alphabet)):
        forms.sort(key=lambda form: form != "symbols")  # The first form wins a tie.
    callers = [_Caller(function, played, form, probe_first) for form in forms]
    caller = max(callers, key=lambda caller: caller.count_answers(plan.trial))
    win = next((caller(case) for case in plan.cases if case.secret == case.probe), None)
    if win and win.feedback:
        check_numbering(win.feedback, win.returned)
    if failure := plan.first_failure(caller):
        raise _error(caller, plan, *failure) from failure[1].error
    return Audit(len(plan.cases), plan.is_exhaustive, caller.takes)


class _Outcome(NamedTuple):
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
class _Caller:
    """A caller passes cases to a feedback function, in the form and the order that it takes."""

    function: Callable[..., object]
    game: Game
    takes: str
    probe_first: bool

    def __call__(self, case: Case) -> _Outcome:
        """Call the function. An ambiguous return value raises InputError."""
        try:
            returned = self.function(*self._arguments(case))
            if isinstance(returned, Iterator):
                returned = list(returned)
        except Exception as error:
            return _Outcome(None, error=error)
        try:
            feedback = read_returned(self.game.rules, returned)
            if feedback.won is None:  # A function that leaves `won` to its game is not wrong.
                feedback = self.game.rules.feedback_rule.settle(
                    case.probe, feedback, case.secret == case.probe
                )
            return _Outcome(feedback, returned)
        except WrongShapeError as error:
            return _Outcome(None, returned, flaw=error.problem)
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

    def _arguments(self, case: Case) -> list[object]:
        codes = reversed(case) if self.probe_first else case
        return [_FORMS[self.takes](self.game, code) for code in codes]


class _Plan:
    """A plan lists an audit's cases: the smallest ones in order, and then random ones.

    The random ones follow even an exhaustive search, as a function may mishandle one symbol.
    """

    def __init__(self, game: Game) -> None:
        limit = _ORDERED_POSITIONS // game.rules.length
        self.ordered, self.is_exhaustive = smallest_cases(game.rules, limit)
        seeded = set(islice(seeded_cases(game.rules, 0), _SEEDED_CASES)).difference(self.ordered)
        self.seeded = sorted(seeded, key=size_of)
        self.cases = self.ordered + self.seeded
        self.trial = self.cases[:: max(len(self.cases) // _TRIAL_CASES, 1)]

    def first_failure(self, caller: _Caller) -> tuple[Case, _Outcome] | None:
        for case in self.cases:
            if (outcome := caller(case)).feedback != case.feedback(caller.game.rules):
                return case, outcome
        return None


def _error(caller: _Caller, plan: _Plan, found: Case, outcome: _Outcome) -> WrongFeedbackError:
    game = caller.game
    case = shrink(game.rules, found, caller.is_wrong)
    if case != found:
        outcome = caller(case)
    is_smallest = found in plan.ordered
    evidence = list(dict.fromkeys([case, *plan.ordered[:_DIAGNOSED_CASES], *plan.seeded]))
    faults = _faults_of(caller, evidence)
    expected = case.feedback(game.rules)
    lines = [
        f"For the secret {game.text(case.secret)} and the probe {game.text(case.probe)}, "
        f"the right feedback is {expected}.",
        f"{caller.text(case)} {outcome}.",
        "This is the smallest such input" + ("." if is_smallest else " that was found."),
        *_diagnosis(caller, plan, evidence, faults),
    ]
    error = WrongFeedbackError("\n".join(lines))
    error.secret, error.probe = case
    error.expected, error.actual = expected, outcome.feedback
    error.faults, error.is_smallest = faults, is_smallest
    return error


def _diagnosis(
    caller: _Caller, plan: _Plan, evidence: list[Case], faults: tuple[Fault, ...]
) -> Iterator[str]:
    for fault in faults:
        yield f"The fault {fault} explains all {counted(len(evidence), 'answer')} compared with it."
        yield describe(fault)
    if not faults:
        yield "It has none of the known faults."
    swapped = replace(caller, probe_first=not caller.probe_first)
    order = f"probe_first={swapped.probe_first}"
    if _is_right(swapped, plan):
        yield f"With its two arguments swapped it is right; if it means them so, pass {order}."
    elif not faults:
        for fault in _faults_of(swapped, evidence):
            yield f"With its two arguments swapped ({order}), it has the fault {fault}."
        others = (replace(caller, takes=form) for form in _FORMS if form != caller.takes)
        if other := next((other for other in others if _is_right(other, plan)), None):
            yield (
                f"It is right when called as {other.text(evidence[0])}; "
                f"if the game calls it only so, pass takes={other.takes!r}."
            )


def _is_right(caller: _Caller, plan: _Plan) -> bool:
    try:
        return not any(map(caller.is_wrong, plan.trial)) and not plan.first_failure(caller)
    except InputError:
        return False


def _faults_of(caller: _Caller, cases: list[Case]) -> tuple[Fault, ...]:
    """Return the faults of which some variant gives the function's answer in every case."""
    rule = caller.game.rules.feedback_rule
    suspects = [(fault, each) for fault, variants in rule.variants.items() for each in variants]
    for case in cases:
        try:
            given = caller(case).feedback
        except InputError:
            return ()
        suspects = [each for each in suspects if rule.faulty_feedback(each[1], *case) == given]
        if not suspects:
            break
    return tuple(dict.fromkeys(fault for fault, _ in suspects))
