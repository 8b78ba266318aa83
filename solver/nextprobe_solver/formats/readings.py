"""Reads a notebook that a person is still entering, whose rows may be pasted or incomplete."""

from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from nextprobe_solver.base.errors import InputError, counted, show, within
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.values import read_text
from nextprobe_solver.formats.notebook_json import json_rows, name_of_rows, parse_json, unwrap
from nextprobe_solver.formats.notebook_text import text_rows
from nextprobe_solver.formats.possible_secrets import (
    PossibleInput,
    read_possible_secrets,
    unfit_warnings,
)
from nextprobe_solver.formats.row_text import GivenRow
from nextprobe_solver.formats.row_values import read_incomplete_row
from nextprobe_solver.formats.rows import RowInput, listed_rows, read_notebook
from nextprobe_solver.model.answers import Reading, RowPair
from nextprobe_solver.model.game import Game
from nextprobe_solver.words.adjustments import read_rejected_and_known

_MOST_WARNINGS = 20
"""Text may hold thousands of lines that each earn a warning."""


def read_entered(
    game: Game,
    given: Iterable[RowInput],
    rejected_words: Iterable[str],
    known_words: Iterable[str],
    constraints: Sequence[str],
    text: str,
    limits: Limits,
    possible_secrets: PossibleInput = None,
) -> Reading:
    rejected, known = read_rejected_and_known(rejected_words, known_words, limits).values()

    possible = read_possible_secrets(game, possible_secrets, limits)

    def checked(rows: list[RowPair]) -> tuple[str, ...]:
        """Check the rows before the first incomplete one, on which the later ones may depend."""
        whole = takewhile(lambda row: None not in row, rows)
        notebook = read_notebook(game, whole, rejected, known, limits, True, constraints, None)
        return *notebook.warnings, *unfit_warnings(notebook.game, possible)

    rows = []
    for index, item in enumerate(listed_rows(given, limits)):
        with within("rows", index):
            rows.append(_pair(read_incomplete_row(game, item)))
    warnings = checked(rows)
    if text == "":
        return Reading(tuple(rows), warnings)
    notes = list[str]()
    try:
        pasted = _pasted_rows(game, read_text(text, limits.max_message_bytes), notes)
        rows += map(_pair, islice(pasted, limits.max_rows + 1 - len(rows)))
        if len(rows) > limits.max_rows:
            most = counted(limits.max_rows, "row")
            raise InputError(f"the notebook would have more than {most}, which is the limit")
        warnings = checked(rows)
    except InputError as error:
        raise InputError(str(error), "text") from None
    sentences = (f"{note[0].upper()}{note[1:]}." for note in notes[:_MOST_WARNINGS])
    return Reading(tuple(rows), (*warnings, *sentences))


def _pasted_rows(game: Game, text: str, notes: list[str]) -> Iterable[GivenRow]:
    if (document := parse_json(text.removeprefix("\ufeff"))) is None:
        return text_rows(game, text, notes.append, may_be_alone=True, takes_grid=True)
    fields, _ = unwrap(document)
    if not isinstance(items := fields.pop(name_of_rows(fields), None), list):
        raise InputError('has no "rows"; put the rows in a list there')
    if fields:
        notes.append(f"only the rows are read, so the fields {show(list(fields))} are ignored")
    return json_rows(game, items, may_be_alone=True)


def _pair(row: GivenRow) -> RowPair:
    feedback = row.feedbacks[0] if len(row.feedbacks) == 1 else list(row.feedbacks) or None
    return row.probe or None, feedback
