"""Finds the smallest input on which a feedback function is wrong, and says why it is."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice

from nextprobe_server.testing.calling import FORMS, Caller, Outcome, forms_for
from nextprobe_server.testing.cases import Case, seeded_cases, shrink, size_of, smallest_cases
from nextprobe_server.testing.games import read_game
from nextprobe_solver import Fault, Feedback, Game, InputError
from nextprobe_solver.game.errors import counted, show
from nextprobe_solver.game.faults import describe, variant_feedback, variants_of
from nextprobe_solver.game.rules import Code

_ORDERED_POSITIONS = 600_000
"""The smallest cases may have this many positions in all: enough for any game of length 5."""

_SEEDED_CASES = 3_000
_TRIAL_CASES = 40
_DIAGNOSED_CASES = 5_000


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
    if takes not in (None, *FORMS):
        raise InputError(f"{show(takes)} is none of {', '.join(FORMS)}", "takes")
    played = read_game(game, round, rules, words)
    plan = _Plan.of(played)
    forms = [takes] if takes else forms_for(played)
    callers = [Caller(function, played, form, probe_first) for form in forms]
    caller = max(callers, key=lambda caller: caller.count_answers(plan.trial))
    if plan.win:
        caller.check_numbering(plan.win)
    if failure := plan.first_failure(caller):
        raise _error(caller, plan, *failure) from failure[1].error
    return Audit(len(plan.ordered) + len(plan.seeded), plan.is_exhaustive, caller.takes)


@dataclass(frozen=True)
class _Plan:
    """Seeded cases follow even an exhaustive search, as a function may mishandle one symbol."""

    ordered: list[Case]
    seeded: list[Case]
    is_exhaustive: bool

    @classmethod
    def of(cls, game: Game) -> "_Plan":
        rules = game.rules
        ordered, is_exhaustive = smallest_cases(rules, _ORDERED_POSITIONS // rules.length)
        seeded = set(islice(seeded_cases(rules, 0), _SEEDED_CASES)).difference(ordered)
        return cls(ordered, sorted(seeded, key=size_of), is_exhaustive)

    @property
    def trial(self) -> list[Case]:
        cases = self.ordered + self.seeded
        return cases[:: max(len(cases) // _TRIAL_CASES, 1)]

    @property
    def win(self) -> Case | None:
        cases = self.ordered + self.seeded
        return next((case for case in cases if case.secret == case.probe), None)

    def first_failure(self, caller: Caller) -> tuple[Case, Outcome] | None:
        for case in self.ordered + self.seeded:
            if (outcome := caller(case)).feedback != case.feedback(caller.game.rules):
                return case, outcome
        return None


def _error(caller: Caller, plan: _Plan, found: Case, outcome: Outcome) -> WrongFeedbackError:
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
    caller: Caller, plan: _Plan, evidence: list[Case], faults: tuple[Fault, ...]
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
        others = (replace(caller, takes=form) for form in FORMS if form != caller.takes)
        if other := next((other for other in others if _is_right(other, plan)), None):
            yield (
                f"It is right when called as {other.text(evidence[0])}; "
                f"if the game calls it only so, pass takes={other.takes!r}."
            )


def _is_right(caller: Caller, plan: _Plan) -> bool:
    try:
        return not any(map(caller.is_wrong, plan.trial)) and not plan.first_failure(caller)
    except InputError:
        return False


def _faults_of(caller: Caller, cases: list[Case]) -> tuple[Fault, ...]:
    """Those with one variant that gives the function's answer in every case."""
    kind = caller.game.rules.feedback_kind
    suspects = [(fault, variant) for fault in Fault for variant in variants_of(fault, kind)]
    for case in cases:
        try:
            given = caller(case).feedback
        except InputError:
            return ()
        suspects = [each for each in suspects if variant_feedback(each[1], kind, *case) == given]
        if not suspects:
            break
    return tuple(dict.fromkeys(fault for fault, _ in suspects))
