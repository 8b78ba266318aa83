"""Reads rows into a Notebook. A probe that breaks the rules is kept, with a warning."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from nextprobe_solver.base.codes import Code, Codes, is_listed
from nextprobe_solver.base.errors import InputError, counted, on_board, show, within
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.feedback.rule import FeedbackInput
from nextprobe_solver.feedback.value import Feedback, Mark, agrees
from nextprobe_solver.formats.constraints import read_constraint_texts, read_constraints
from nextprobe_solver.formats.known_secrets import SecretInput, answered_by, read_secrets
from nextprobe_solver.formats.notebook_text import item_rows
from nextprobe_solver.formats.possible_secrets import (
    PossibleInput,
    read_possible_secrets,
    unfit_warnings,
)
from nextprobe_solver.formats.row_text import SOLVED, GivenRow
from nextprobe_solver.model.answers import RowPair
from nextprobe_solver.model.clues import Row
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import Notebook, row_objections
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.words.adjustments import with_rejected_and_known, with_winners

RowInput = (
    str
    | tuple[str | Sequence[int] | None, FeedbackInput | Sequence[FeedbackInput | None] | None]
    | Mapping[str, Any]
    | Sequence[Mapping[str, Any]]
)

_MOST_NOTES = 20
"""Text may hold thousands of lines that each earn a warning."""


def read_notebook(
    game: Game,
    given: Iterable[RowInput],
    rejected_words: Iterable[str],
    known_words: Iterable[str],
    limits: Limits,
    lenient: bool,
    constraints: Sequence[str],
    secret: SecretInput | None,
    possible_secrets: PossibleInput = None,
) -> Notebook:
    with within("constraints"):
        texts = read_constraint_texts(constraints)
    with within("secret"):
        secrets = () if secret is None else read_secrets(game, secret)
    notes = list[str]()
    items = given_rows(game, given, limits, notes, may_be_alone=bool(secrets))
    if secrets:
        items = list(answered_by(game, secrets, items))
    boards = list[tuple[list[Row], bool]]()
    if game.rules.boards == 1:
        rows, assumes_win = _read_rows(game, items, lenient)
    else:
        rows, boards = _read_boards(game, items, lenient)
        assumes_win = False
    unknown = [*as_warnings(notes), *_counts_read(game, items), *_unknown_words(game, rows)]
    game, rejected = with_rejected_and_known(game, rejected_words, known_words, limits)
    known = read_constraints(game, texts, "constraints")
    possible = read_possible_secrets(game, possible_secrets, limits)
    unknown += _unfit_secrets(game, secrets)
    unknown += unfit_warnings(game, possible)
    objections = list(row_objections(game, rows))  # Each board has the first of these probes.

    def winner_of(rows: list[Row], secret: Code | None) -> Code | None:
        winner = next((row.probe for row in rows if row.wins), secret)
        return winner if winner and not is_listed(rejected, winner) else None

    def notebook(game: Game, rows: list[Row], assumes_win: bool) -> Notebook:
        warnings = *game.warnings, *_warnings(game, rows, rejected, objections), *unknown
        return Notebook(game, tuple(rows), warnings, rejected, assumes_win, known, (), possible)

    winner = winner_of(rows, secrets[0] if len(secrets) == 1 else None)
    whole = notebook(with_winners(game, [winner] if winner else []), rows, assumes_win)
    if not boards:
        return whole
    alone = replace(game, rules=replace(game.rules, boards=1))
    winners = [winner_of(own, secrets[i] if secrets else None) for i, (own, _) in enumerate(boards)]
    # The boards whose winners the list lacks share one copy of it, which has them all.
    extended = with_winners(alone, filter(None, winners))
    games = (
        extended if each and each not in alone.rules.secret_space else alone for each in winners
    )
    own = (notebook(each, *board) for each, board in zip(games, boards, strict=True))
    return replace(whole, boards=tuple(own))


def listed_rows(given: Iterable[object], limits: Limits) -> list[object]:
    """List the rows without reading them, and refuse too many."""
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        raise InputError(f"{show(given)} is not a list of rows", "rows")
    items = list(islice(given, limits.max_rows + 1))
    limits.check_rows(len(items))
    return items


def row_pairs(notebook: Notebook) -> list[RowPair]:
    """Give a notebook's rows in a form that `read_notebook` takes."""
    if not notebook.boards:
        return [(row.probe, row.feedback) for row in notebook.rows]
    boards = [board.rows for board in notebook.boards]
    return [
        (row.probe, [own[index].feedback if index < len(own) else None for own in boards])
        for index, row in enumerate(notebook.rows)
    ]


def _unknown_words(game: Game, rows: list[Row]) -> list[str]:
    """Warn of probes that a guessed dictionary lacks, since a typo is the likeliest cause."""
    return [
        f"Row {number}: {game.text(probe)} is not in the lexicon; check its spelling."
        for number, (probe, _) in enumerate(rows, 1)
        if game.rules.guesses_words and probe not in game.rules.probe_space
    ]


def _unfit_secrets(game: Game, secrets: Sequence[Code]) -> list[str]:
    return [
        f"{game.text(secret)} is not among this game's secrets; check its spelling."
        for secret in secrets
        if not game.rules.guesses_words and secret not in game.rules.secret_space
    ]


def given_rows(
    game: Game,
    given: Iterable[RowInput],
    limits: Limits,
    notes: list[str],
    may_be_alone: bool,
    takes_grid: bool = False,
) -> list[GivenRow]:
    """Read each item's rows, and add to `notes` what was passed over."""
    rows = []
    for index, item in enumerate(listed_rows(given, limits)):
        with within("rows", index):
            rows += item_rows(game, item, notes.append, may_be_alone, takes_grid)
        if len(rows) > limits.max_rows:
            limits.check_rows(len(rows))
    return rows


def as_warnings(notes: list[str]) -> list[str]:
    return [f"{note[0].upper()}{note[1:]}." for note in notes[:_MOST_NOTES]]


def _counts_read(game: Game, rows: list[GivenRow]) -> list[str]:
    """Show the counts that were read from each sentence, so that the player can check them."""
    return [
        f"Row {number}, {game.text(row.probe)}, is read as "
        f"{each.in_place} in place and {each.elsewhere} elsewhere."
        for number, row in enumerate(rows, 1)
        for each in row.feedbacks
        if each and each.sentence
    ]


def _read_rows(game: Game, items: list[GivenRow], lenient: bool) -> tuple[list[Row], bool]:
    """Give the rows, and whether the last was taken to win without saying so."""
    rows = list[Row]()
    assumes_win = False
    for index, (probe, (given,)) in enumerate(items):
        with within("rows", index):
            if not lenient:
                _check_game_goes_on(game.rules, rows)
            if given is None:
                raise InputError("an earlier row played the secret, so no row follows")
            with within("feedback"):
                row, assumes_win = _settled(game.rules, probe, given, index == len(items) - 1)
            rows.append(row)
    return rows, assumes_win


def _read_boards(
    game: Game, given: list[GivenRow], lenient: bool
) -> tuple[list[Row], list[tuple[list[Row], bool]]]:
    """Give the rows of the whole game, and for each board what `_read_rows` gives.

    Where feedback cannot tell a win, a board's last feedback is taken to be one.
    """
    rules = game.rules
    rows = list[Row]()
    boards = [(list[Row](), False) for _ in range(rules.boards)]
    for index, (probe, feedbacks) in enumerate(given):
        with within("rows", index):
            if not lenient:
                _check_game_goes_on(rules, rows)
            for board, ((own, _), value) in enumerate(zip(boards, feedbacks, strict=True)):
                is_last = index == len(given) - 1 or given[index + 1][1][board] is None
                with within("board_feedbacks", board):
                    is_open = _check_board(rules, own, board, probe, value)
                if is_open and value is not None:
                    with on_board(board):
                        row, assumes_win = _settled(rules, probe, value, is_last)
                    boards[board] = [*own, row], assumes_win
        rows.append(Row(probe, Feedback(won=all(own[-1].wins for own, _ in boards))))
    return rows, boards


def _check_board(
    rules: Rules, rows: list[Row], board: int, probe: Code, given: Feedback | None
) -> bool:
    """Say whether a board is open. A solved one may be blacked out, or still be truly marked."""
    if not (rows and rows[-1].wins):
        if given is None:
            raise InputError(f"missing; board {board + 1} is not solved, so it needs feedback")
        return True
    true = rules.feedback(rows[-1].probe, probe)
    if given and set(given.marks) != {Mark.ABSENT} and not agrees(true, given):
        cure = f"leave its feedback empty, or write {SOLVED} for it"
        raise InputError(f"board {board + 1} was solved in row {len(rows)}; {cure}")
    return False


def _settled(rules: Rules, probe: Code, feedback: Feedback, is_last: bool) -> tuple[Row, bool]:
    settled = rules.feedback_rule.settle(probe, feedback, is_last, rules.lies is not None)
    return Row(probe, settled), feedback.won is None and settled.won is True


def _check_game_goes_on(rules: Rules, rows: list[Row]) -> None:
    if rows and rows[-1].wins:
        raise InputError(f"row {len(rows)} won the game, so no row follows; start a new notebook")
    if rules.max_probes and len(rows) >= rules.max_probes:
        raise InputError(
            f"the game ends after {counted(rules.max_probes, 'probe')}; start a new notebook"
        )


def _warnings(
    game: Game, rows: list[Row], rejected: Codes, objections: list[str | None]
) -> Iterator[str]:
    probes = [row.probe for row in rows]
    for index, row in enumerate(rows):
        first = probes.index(row.probe)
        if first < index:
            differs = "" if rows[first] == row else ", with other feedback"
            yield f"Row {index + 1} repeats the probe of row {first + 1}{differs}."
        elif is_listed(rejected, row.probe):
            word = game.text(row.probe)
            yield f"Row {index + 1}: {word} is among the rejected words. Its feedback still counts."
        elif objection := objections[index]:
            yield f"Row {index + 1}: {objection}. Its feedback still counts."
