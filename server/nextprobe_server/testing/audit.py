"""Finds the smallest input on which a feedback function is wrong, and says why it is."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, islice

from nextprobe_server.testing.calling import FORMS, Caller, Outcome, likely_forms
from nextprobe_server.testing.cases import (
    Case,
    cases_for_each_letter,
    seeded_cases,
    shrink,
    size_of,
    smallest_cases,
)
from nextprobe_server.testing.feedback_forms import check_numbering, returned_pegs
from nextprobe_server.testing.games import read_game
from nextprobe_solver import Fault, Feedback, Game, InputError
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import counted, show
from nextprobe_solver.feedback.faults import Marker, Variant, describe

# The smallest cases may have this many positions in all, which covers any game of length 5.
_ORDERED_POSITIONS = 600_000
_SEEDED_CASES = 3_000
_TRIAL_CASES = 40
_DIAGNOSED_CASES = 5_000
_REPEATED_CALLS = 40
"""Pegs that come in the same order so many times over are not shuffled."""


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

    `takes` is the form of a code: `text`, `lowercase`, `names`, `symbols`, `long-names`, `numbers`
    or `array`. Unset, it is the likeliest form that the function answers to. An ambiguous result
    raises InputError.
    """
    __tracebackhide__ = True
    if not callable(function):
        raise InputError(f"{show(function)} is not a function; give it before the game", "function")
    if takes not in (None, *FORMS):
        raise InputError(f"{show(takes)} is none of {', '.join(FORMS)}", "takes")
    played = read_game(game, round, rules, words)
    if played.rules.lies:
        field = "marks_per_row" if played.rules.false_marks else "max_wrong_rows"
        truthful = {"lies": {field: 0}}
        advice = f"audit the function that gives the true feedback, with rules={truthful}"
        raise InputError(f"an audit cannot tell a lie from a fault; {advice}", "rules.lies")
    plan = _Plan(played)
    forms = [takes] if takes else likely_forms(played)  # The first form wins a tie.
    callers = [Caller(function, played, form, probe_first) for form in forms]
    caller = max(callers, key=lambda caller: caller.count_answers(plan.trial))
    if not takes and caller.takes == "numbers" and not caller.is_mostly_right(plan.trial):
        # A function that takes text may misread a list of numbers, and raise no error.
        caller = next((other for other in callers if other.is_mostly_right(plan.trial)), caller)
    win = next((caller(case) for case in plan.cases if case.secret == case.probe), None)
    if win and win.feedback:
        check_numbering(win.feedback, win.returned)
    if failure := plan.first_failure(caller):
        raise _error(caller, plan, *failure) from failure[1].error
    if leak := plan.first_leak(caller):
        raise _leak_error(caller, plan, *leak)
    return Audit(len(plan.cases), plan.is_exhaustive, caller.takes)


class _Plan:
    """A plan lists an audit's cases: the smallest ones in order, and then random ones.

    The random ones follow even an exhaustive search, as a function may mishandle one symbol.
    """

    def __init__(self, game: Game) -> None:
        limit = _ORDERED_POSITIONS // game.rules.length
        self.ordered, self.is_exhaustive = smallest_cases(game.rules, limit)
        drawn = islice(seeded_cases(game.rules, 0), _SEEDED_CASES)
        seeded = set(chain(drawn, cases_for_each_letter(game.rules, 0))).difference(self.ordered)
        self.seeded = sorted(seeded, key=size_of)
        self.cases = self.ordered + self.seeded
        self.trial = self.cases[:: max(len(self.cases) // _TRIAL_CASES, 1)]

    def first_failure(self, caller: Caller) -> tuple[Case, Outcome] | None:
        for case in self.cases:
            if (outcome := caller(case)).feedback != case.feedback(caller.game.rules):
                return case, outcome
        return None

    def first_leak(self, caller: Caller) -> tuple[Case, Case] | None:
        """Find two cases with the same counts, for which a right function orders its pegs apart."""
        rules = caller.game.rules
        earliest = dict[Feedback | None, tuple[Case, object]]()

        def is_steady(case: Case, pegs: object) -> bool:
            calls = (caller(case).returned for _ in range(_REPEATED_CALLS))
            return all(returned_pegs(rules, returned) == pegs for returned in calls)

        for case in self.cases:
            outcome = caller(case)
            if (pegs := returned_pegs(rules, outcome.returned)) is None:
                return None
            earlier, its_pegs = earliest.setdefault(outcome.feedback, (case, pegs))
            if pegs != its_pegs:
                is_leak = is_steady(earlier, its_pegs) and is_steady(case, pegs)
                return (earlier, case) if is_leak else None
        return None


def _error(caller: Caller, plan: _Plan, found: Case, outcome: Outcome) -> WrongFeedbackError:
    case = shrink(caller.game.rules, found, caller.is_wrong)
    if case != found:
        outcome = caller(case)
    is_smallest = found in plan.ordered
    evidence = list(dict.fromkeys([case, *plan.ordered[:_DIAGNOSED_CASES], *plan.seeded]))
    suspects = _suspects(caller, evidence)
    lines = [
        "This is the smallest such input" + ("." if is_smallest else " that was found."),
        *_diagnosis(caller.game, evidence, suspects),
        *_hints(caller, plan, evidence, is_explained=bool(suspects)),
    ]
    return _report(caller, case, outcome, lines, tuple(suspects), is_smallest)


def _leak_error(caller: Caller, plan: _Plan, earlier: Case, case: Case) -> WrongFeedbackError:
    fault = Fault.PEGS_IN_POSITION_ORDER
    lines = [
        f"{caller.text(earlier)} {caller(earlier)} too, with its pegs in another order.",
        f"The fault {fault} explains that, though all the counts are right.",
        describe(fault),
    ]
    return _report(caller, case, caller(case), lines, (fault,), case in plan.ordered)


def _report(
    caller: Caller,
    case: Case,
    outcome: Outcome,
    findings: list[str],
    faults: tuple[Fault, ...],
    is_smallest: bool,
) -> WrongFeedbackError:
    game = caller.game
    expected = case.feedback(caller.game.rules)
    lines = [
        f"For the secret {game.text(case.secret)} and the probe {game.text(case.probe)}, "
        f"the right feedback is {expected}.",
        f"{caller.text(case)} {outcome}.",
        *findings,
    ]
    error = WrongFeedbackError("\n".join(lines))
    error.secret, error.probe = case
    error.expected = expected
    error.actual = outcome.feedback
    error.faults = faults
    error.is_smallest = is_smallest
    return error


def _diagnosis(
    game: Game, evidence: list[Case], suspects: Mapping[Fault, Variant | Marker]
) -> Iterator[str]:
    for fault, variant in suspects.items():
        yield f"The fault {fault} explains all {counted(len(evidence), 'answer')} compared with it."
        if isinstance(variant, Marker):
            yield f"The marker is the symbol {game.rules.alphabet[variant.symbol]}."
        yield describe(fault)
    if not suspects:
        yield "It has none of the known faults."


def _hints(caller: Caller, plan: _Plan, evidence: list[Case], is_explained: bool) -> Iterator[str]:
    """Say how else the function may be meant to be called."""
    if _may_be_swapped(caller, is_explained):
        swapped = replace(caller, probe_first=not caller.probe_first)
        order = f"probe_first={swapped.probe_first}"
        if _is_right(swapped, plan):
            yield f"With its two arguments swapped it is right; if it means them so, pass {order}."
            return
        for fault in () if is_explained else _suspects(swapped, evidence):
            yield f"With its two arguments swapped ({order}), it has the fault {fault}."
    game = caller.game
    forms = likely_forms(caller.game)
    if forms[0] == "symbols" and caller.takes in ("symbols", "array"):
        size = game.rules.alphabet_size
        from_one = replace(game.rules, alphabet=tuple(str(n + 1) for n in range(size)))
        takes = "array" if caller.takes == "array" else "numbers"
        if _is_right(replace(caller, game=replace(game, rules=from_one), takes=takes), plan):
            yield (
                f"It is right on the integers 1 to {size}; if those are the game's symbols, "
                f'pass rules={{"alphabet": range(1, {size + 1})}}.'
            )
            return
    if not is_explained:
        others = (replace(caller, takes=form) for form in forms if form != caller.takes)
        if other := next((other for other in others if _is_right(other, plan)), None):
            yield (
                f"It is right when called as {other.text(evidence[0])}; "
                f"if the game calls it only so, pass takes={other.takes!r}."
            )


def _may_be_swapped(caller: Caller, is_explained: bool) -> bool:
    """Swapping can hide a fault, as where only probes repeat symbols, so it needs a reason.

    The names of the parameters are one. Otherwise the order must matter to right feedback.
    """
    if (named := caller.names_probe_first()) is not None:
        return named != caller.probe_first
    return not is_explained and not caller.game.rules.packing.is_symmetric


def _is_right(caller: Caller, plan: _Plan) -> bool:
    try:
        return not any(map(caller.is_wrong, plan.trial)) and not plan.first_failure(caller)
    except InputError:
        return False


def _suspects(caller: Caller, cases: list[Case]) -> dict[Fault, Variant | Marker]:
    """Return each fault with a variant of it that gives the function's answer in every case."""
    rules = caller.game.rules
    rule = rules.feedback_rule
    variants = rules.feedback_rule.variants_over(rules.alphabet_size)
    suspects = [(fault, each) for fault, own in variants.items() for each in own]
    for case in cases:
        try:
            given = caller(case).feedback
        except InputError:
            return {}
        suspects = [each for each in suspects if rule.faulty_feedback(each[1], *case) == given]
        if not suspects:
            break
    return dict(suspects)
