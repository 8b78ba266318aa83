"""Reads a notebook that a person is still entering, whose rows may be pasted or incomplete."""

from collections.abc import Iterable, Sequence
from itertools import islice, takewhile
from typing import Any

from nextprobe_solver.base.errors import InputError, counted, show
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
from nextprobe_solver.formats.rows import (
    RowInput,
    as_warnings,
    given_rows,
    read_notebook,
    row_pairs,
)
from nextprobe_solver.model.answers import Reading, RowPair
from nextprobe_solver.model.game import Game
from nextprobe_solver.words.adjustments import read_rejected_and_known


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
        for index, (_, kept) in enumerate(row_pairs(notebook) if notebook.boards else ()):
            rows[index] = _without_solved(rows[index], kept)
        return *notebook.warnings, *unfit_warnings(notebook.game, possible)

    notes = list[str]()
    rows = [*map(_pair, given_rows(game, given, limits, notes, may_be_alone=True, takes_grid=True))]
    warnings = checked(rows)
    if text == "":
        return Reading(tuple(rows), (*warnings, *as_warnings(notes)))
    try:
        pasted = _pasted_rows(game, read_text(text, limits.max_message_bytes), notes)
        rows += map(_pair, islice(pasted, limits.max_rows + 1 - len(rows)))
        if len(rows) > limits.max_rows:
            most = counted(limits.max_rows, "row")
            raise InputError(f"the notebook would have more than {most}, which is the limit")
        warnings = checked(rows)
    except InputError as error:
        raise InputError(str(error), "text") from None
    return Reading(tuple(rows), (*warnings, *as_warnings(notes)))


def _pasted_rows(game: Game, text: str, notes: list[str]) -> Iterable[GivenRow]:
    if (document := parse_json(text.removeprefix("\ufeff"))) is None:
        return text_rows(game, text, notes.append, may_be_alone=True, takes_grid=True)
    fields, _ = unwrap(document)
    if not isinstance(items := fields.pop(name_of_rows(fields), None), list):
        raise InputError('has no "rows"; put the rows in a list there')
    if fields:
        notes.append(f"only the rows are read, so the fields {show(list(fields))} are ignored")
    return json_rows(game, items, notes.append, may_be_alone=True)


def _without_solved(row: Any, kept: Any) -> RowPair:
    """Drop what a row shows on the boards that its notebook keeps no feedback for."""
    probe, feedbacks = row
    return probe, [own and each for each, own in zip(feedbacks, kept, strict=True)]


def _pair(row: GivenRow) -> RowPair:
    feedback = row.feedbacks[0] if len(row.feedbacks) == 1 else list(row.feedbacks) or None
    return row.probe or None, feedback
