"""Sorts what each row says into the forms that a player reasons with."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nextprobe_solver.base.codes import Code
from nextprobe_solver.feedback.rule import Condition, in_place_is, is_probe, shared_is
from nextprobe_solver.feedback.value import is_partial
from nextprobe_solver.model.clues import Clue, LyingRow, RowClue
from nextprobe_solver.model.notebook import Notebook

_MOST_CASES = 16
"""A player tries no more ways than this in which one row could be false."""


class ReadRow(NamedTuple):
    number: int
    """This is the row's index, from 0."""
    probe: Code
    marks: list[Condition]
    """Each of these says that one statement is true, or that it is false."""
    in_place: int | None
    shared: int | None
    is_whole: bool
    """Whether these say all that the row's feedback does."""
    cases: Sequence[list[Condition]] = ()
    """Where some marks are false, the true ones are one of these, each in the form of `marks`."""

    @property
    def is_only_marks(self) -> bool:
        return self.is_whole and self.in_place is None and self.shared is None


def read_rows(notebook: Notebook) -> list[ReadRow]:
    """Read each row. One that may be wholly wrong tells nothing here, unless it won."""
    pairs = enumerate(zip(notebook.rows, notebook.clues, strict=False))
    return [_read(index, row.probe, clue) for index, (row, clue) in pairs]


def _read(index: int, probe: Code, clue: Clue) -> ReadRow:
    marks = []
    in_place = None
    shared = None
    is_whole = isinstance(clue, RowClue)
    for condition in clue.conditions():
        if condition.is_single:
            marks.append(condition)
        elif condition == in_place_is(condition.least, probe):
            in_place = condition.least
        elif condition == shared_is(condition.least, probe):
            shared = condition.least
        elif condition.size and condition != is_probe(probe, False):
            is_whole = False
    cases = list(_cases(clue)) if isinstance(clue, LyingRow) else []
    return ReadRow(index, probe, marks, in_place, shared, is_whole, cases)


def _cases(clue: LyingRow) -> Iterator[list[Condition]]:
    """Give what the row would say with each choice of true marks, if the choices are few."""
    rules = clue.rules
    probe, shown = clue.row
    if is_partial(shown) or clue.liar.lie_count > _MOST_CASES:
        return
    for true in clue.liar.lies_about(probe, shown):  # Each is a lie about the other.
        conditions = list(rules.feedback_rule.encode(probe, true))
        is_possible = all(each.least <= each.size for each in conditions)
        if is_possible and true.in_place < rules.length:
            yield [each for each in conditions if each.is_single]
