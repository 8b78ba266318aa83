"""Reads rows into a Notebook. A probe that breaks the rules is kept, with a warning."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from nextprobe_solver.base.codes import Codes, is_listed
from nextprobe_solver.base.errors import InputError, counted, show, within
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.feedback.rule import FeedbackInput
from nextprobe_solver.formats.constraints import read_constraint_texts, read_constraints
from nextprobe_solver.formats.notation import read_code, read_feedback, split_row
from nextprobe_solver.model.clues import Row
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import Notebook, probe_objection
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.words.adjustments import with_rejected_and_known, with_winner

RowInput = tuple[str | Sequence[int], FeedbackInput] | str


def read_notebook(
    game: Game,
    given: Iterable[RowInput],
    rejected_words: Iterable[str],
    known_words: Iterable[str],
    limits: Limits,
    lenient: bool,
    constraints: Sequence[str],
) -> Notebook:
    with within("constraints"):
        texts = read_constraint_texts(constraints)
    rows, assumes_win = _read_rows(game, given, limits, lenient)
    unknown = _unknown_words(game, rows)
    game, rejected = with_rejected_and_known(game, rejected_words, known_words, limits)
    winner = next((row.probe for row in rows if row.wins), None)
    if winner and not is_listed(rejected, winner):
        game = with_winner(game, winner)
    warnings = *game.warnings, *_warnings(game, rows, rejected), *unknown
    return Notebook(
        game,
        tuple(rows),
        warnings,
        rejected,
        assumes_win,
        read_constraints(game, texts, "constraints"),
    )


def _unknown_words(game: Game, rows: list[Row]) -> list[str]:
    """Warn of probes that a guessed dictionary lacks, since a typo is the likeliest cause."""
    return [
        f"Row {number}: {game.text(probe)} is not in the lexicon; check its spelling."
        for number, (probe, _) in enumerate(rows, 1)
        if game.rules.guesses_words and probe not in game.rules.probe_space
    ]


def _read_rows(
    game: Game, given: Iterable[RowInput], limits: Limits, lenient: bool
) -> tuple[list[Row], bool]:
    """Give the rows, and whether the last was taken to win without saying so."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError(f"{show(given)} is not a list of rows", "rows")
    items = list(islice(given, limits.max_rows + 1))
    limits.check_rows(len(items))
    rows, assumes_win = list[Row](), False
    for index, item in enumerate(items):
        with within("rows", index):
            if not lenient:
                _check_game_goes_on(game.rules, rows)
            probe, feedback = _read_row(game, item)
            with within("feedback"):
                settled = game.rules.feedback_rule.settle(
                    probe, feedback, index == len(items) - 1, game.rules.lies is not None
                )
            rows.append(Row(probe, settled))
            assumes_win = feedback.won is None and settled.won is True
    return rows, assumes_win


def _read_row(game: Game, item: RowInput) -> Row:
    pair = split_row(item) if isinstance(item, str) else item
    if not isinstance(pair, Sequence) or len(pair) != 2:
        raise InputError(f"{show(item)} is neither a (probe, feedback) pair nor PROBE=FEEDBACK")
    with within("probe"):
        probe = read_code(game, pair[0])
    with within("feedback"):
        return Row(probe, read_feedback(game.rules, pair[1]))


def _check_game_goes_on(rules: Rules, rows: list[Row]) -> None:
    if rows and rows[-1].wins:
        raise InputError(f"row {len(rows)} won the game, so no row follows; start a new notebook")
    if rules.max_probes and len(rows) >= rules.max_probes:
        raise InputError(
            f"the game ends after {counted(rules.max_probes, 'probe')}; start a new notebook"
        )


def _warnings(game: Game, rows: list[Row], rejected: Codes) -> Iterator[str]:
    probes = [row.probe for row in rows]
    for index, row in enumerate(rows):
        first = probes.index(row.probe)
        if first < index:
            differs = "" if rows[first] == row else ", with other feedback"
            yield f"Row {index + 1} repeats the probe of row {first + 1}{differs}."
        elif is_listed(rejected, row.probe):
            word = game.text(row.probe)
            yield f"Row {index + 1}: {word} is among the rejected words. Its feedback still counts."
        elif objection := probe_objection(game, rows[:index], row.probe):
            yield f"Row {index + 1}: {objection}. Its feedback still counts."
