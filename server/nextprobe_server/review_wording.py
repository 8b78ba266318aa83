"""Says in sentences what a review found, for the fronts that write text."""

from collections.abc import Iterator, Sequence
from math import isclose

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_solver.base.errors import counted

LEAST_CHANCE = 0.0005
"""A smaller chance would be shown as 0.0%."""
_GRAVE_LOSS = 0.05
"""A row that throws away this much of the chance to win gets a sentence of its own."""


def is_illegal(row: pb.RowReview) -> bool:
    return row.HasField("legal") and not row.legal


def summary(review: pb.ReviewNotebookResponse) -> Iterator[str]:
    """Give the totals, and name the rows that risked the game."""
    if all(map(is_illegal, review.rows)):
        yield "No row is legal, so none has a grade."
        return
    if _adds_up(review):
        yield _length_sentence(review)
        yield from _last_chance(review.rows[-1])
    elif review.HasField("total_regret"):
        yield _totals_sentence(review)
    grave = [row for row in review.rows if row.win_chance_lost >= _GRAVE_LOSS]
    for row in grave:
        yield (
            f"Row {row.row} risked the game: {row.probe.text} was {100 * row.win_chance_lost:.1f} "
            f"points less likely to lead to a win than {row.best_probe.text}."
        )
    if any(row.regret < row.win_chance_lost for row in grave):
        yield "Regret understates a mistake near the limit, as a loss takes no more probes."
    if review.total_win_chance_lost >= LEAST_CHANCE:
        yield f"Win chance lost, summed over the rows: {review.total_win_chance_lost:.1%}."


def _adds_up(review: pb.ReviewNotebookResponse) -> bool:
    """Say whether the game was won, and the totals account for all of its rows."""
    length = review.expected_probes + review.total_regret - review.total_luck
    is_won = review.state == pb.NOTEBOOK_STATE_SOLVED
    return is_won and isclose(length, len(review.rows), abs_tol=1e-6)


def _length_sentence(review: pb.ReviewNotebookResponse) -> str:
    terms = [review.expected_probes, review.total_regret, -review.total_luck]
    expected, regret, bad_luck = _rounded_to_their_sum(terms)
    return (
        f"It took {counted(len(review.rows), 'probe')}: {expected:.2f} expected at the start, "
        f"{_term(regret)} of regret, {_term(bad_luck)} of {_luck_name(-bad_luck)}."
    )


def _rounded_to_their_sum(terms: Sequence[float]) -> list[float]:
    """Round to hundredths by the largest remainders, so that the sum stays whole."""
    hundredths = [round(100 * term) for term in terms]
    if missing := round(100 * sum(terms)) - sum(hundredths):
        errors = [missing * (100 * term - round(100 * term)) for term in terms]
        hundredths[errors.index(max(errors))] += missing
    return [each / 100 for each in hundredths]


def _term(probes: float) -> str:
    return f"{'less' if probes < 0 else 'plus'} {abs(probes):.2f}"


def _luck_name(luck: float) -> str:
    return "good luck" if luck > 0 else "bad luck" if luck < 0 else "luck"


def _last_chance(win: pb.RowReview) -> Iterator[str]:
    """Give the chance of a win on the last probe allowed, which saves no probe however lucky."""
    chance = 2**-win.bits_gained
    if not win.luck and chance < 1 - _GRAVE_LOSS:
        percent = f"{chance:.0%}" if chance >= 0.01 else "under 1%"
        yield (
            f"The last probe won with a chance of {percent}. "
            "That saved the game but no probes, so luck leaves it out."
        )


def _totals_sentence(review: pb.ReviewNotebookResponse) -> str:
    illegal = sum(map(is_illegal, review.rows))
    apart = f"{counted(illegal, 'illegal row')}, and in the others " if illegal else ""
    totals = f"{review.total_regret:z.2f} probes of regret"
    if review.HasField("total_luck"):
        luck = round(review.total_luck, 2)
        totals += f" and {abs(luck):.2f} of {_luck_name(luck)}"
    return f"In all, {apart}{totals}."
