"""What a row says of the secret under a fault's variant, in terms that both engines can take."""

from collections.abc import Iterator, Sequence
from typing import Protocol, TypeVar

from nextprobe_solver.game.faults import Variant
from nextprobe_solver.game.feedback import Feedback, Mark
from nextprobe_solver.game.notebook import Row
from nextprobe_solver.game.rules import Code

_Truth = TypeVar("_Truth")


class Logic(Protocol[_Truth]):
    """Statements about the secret: a Boolean for each listed secret, or a literal of CP-SAT."""

    def holds(self, position: int, symbol: int) -> _Truth: ...

    def has_copy(self, symbol: int, earlier: int) -> _Truth:
        """That the secret has the symbol more than `earlier` times."""

    def negation(self, statement: _Truth) -> _Truth: ...

    def any_of(self, statements: Sequence[_Truth]) -> _Truth: ...

    def both(self, first: _Truth, second: _Truth) -> _Truth: ...


def true_row(variant: Variant, row: Row) -> Row | None:
    """What a right engine would have answered, if the variant only misreports the counts."""
    in_place, elsewhere = row.feedback.in_place, row.feedback.elsewhere or 0
    if variant is Variant.SWAPPED:
        return Row(row.probe, Feedback(elsewhere, in_place))
    if variant is Variant.TOTAL_AS_ELSEWHERE:
        # A total below the count in place stands for feedback that no secret gives.
        rest = elsewhere - in_place if elsewhere >= in_place else len(row.probe) + 1
        return Row(row.probe, Feedback(in_place, rest))
    return None


def tallies(
    logic: Logic[_Truth], variant: Variant, row: Row
) -> Iterator[tuple[Sequence[_Truth], int]]:
    """Groups of statements, and how many of each must be true, for a variant with no `true_row`."""
    probe, feedback = row
    correct, present = [], []
    for position, symbol in enumerate(probe):
        in_place, found = logic.holds(position, symbol), _found(logic, variant, probe, position)
        is_lossy = variant is Variant.ONE_PASS_LOSING_CORRECT
        correct.append(logic.both(in_place, found) if is_lossy else in_place)
        present.append(logic.both(logic.negation(in_place), found))
    if feedback.elsewhere is not None:
        yield correct, feedback.in_place
        yield present, feedback.elsewhere
    for position, mark in enumerate(feedback.marks):
        yield [correct[position]], int(mark == Mark.CORRECT)
        yield [present[position]], int(mark == Mark.PRESENT)


def _found(logic: Logic[_Truth], variant: Variant, probe: Code, position: int) -> _Truth:
    """That the variant finds a match for this position, should it not match in place."""
    symbol = probe[position]
    match variant:
        case Variant.PROBE_IN_SECRET:
            return logic.has_copy(symbol, 0)
        case Variant.PROBE_IN_REST_OF_SECRET:
            others = [place for place, played in enumerate(probe) if played != symbol]
            return logic.any_of([logic.holds(place, symbol) for place in others])
        case Variant.SECRET_IN_PROBE:
            return logic.any_of([logic.holds(position, played) for played in sorted(set(probe))])
        case Variant.SECRET_IN_REST_OF_PROBE:
            return logic.any_of(
                [
                    logic.both(logic.holds(position, played), _is_spare(logic, probe, played))
                    for played in sorted(set(probe))
                ]
            )
        case _:
            return logic.has_copy(symbol, probe[:position].count(symbol))


def _is_spare(logic: Logic[_Truth], probe: Code, symbol: int) -> _Truth:
    """That some copy of the symbol in the probe does not match in place."""
    places = [place for place, played in enumerate(probe) if played == symbol]
    return logic.any_of([logic.negation(logic.holds(place, symbol)) for place in places])
