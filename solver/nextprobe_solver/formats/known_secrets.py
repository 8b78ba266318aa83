"""Reads what a game hid, and gives each row the feedback that follows from it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, counted, show, within
from nextprobe_solver.base.values import read_list, read_text
from nextprobe_solver.feedback.lying import Liar
from nextprobe_solver.feedback.value import Feedback, agrees
from nextprobe_solver.formats.row_text import BETWEEN_BOARDS, GivenRow, longest_row
from nextprobe_solver.formats.row_values import read_saved_code
from nextprobe_solver.model.game import Game

SecretInput = str | Sequence[int] | Sequence[str | Sequence[int]]


def read_secrets(game: Game, value: Any) -> tuple[Code, ...]:
    """Give each board's secret. Several are a list, or text such as `crane/moist`."""
    boards = game.rules.boards
    if boards == 1:
        return (read_saved_code(game, [value]),)
    if isinstance(value, str):
        text = read_text(value, longest_row(boards))
        symbols = "".join(game.rules.alphabet)
        items: Sequence[Any] = text.split(
            next((each for each in BETWEEN_BOARDS if each in text and each not in symbols), None)
        )
    else:
        items = read_list(value, "secrets, nor text")
    if len(items) != boards:
        between = ";" if "/" in game.rules.alphabet else "/"
        raise InputError(
            f"the game has {boards} boards, but {show(value)} holds "
            f"{counted(len(items), 'secret')}; give one for each, separated by {between}"
        )
    return tuple(read_saved_code(game, [item]) for item in items)


def answered_by(game: Game, secrets: Sequence[Code], rows: list[GivenRow]) -> Iterator[GivenRow]:
    """Complete each row that is a probe alone, and hold every other against the secrets."""
    is_solved = [False] * len(secrets)
    wrong = [0] * len(secrets)
    for index, (probe, given) in enumerate(rows):
        feedbacks = list(given) or [None] * len(secrets)
        for board, (secret, feedback) in enumerate(zip(secrets, feedbacks, strict=True)):
            if is_solved[board] or (given and feedback is None):
                continue
            is_solved[board] = won = probe == secret
            true = game.rules.feedback_rule.feedback(secret, probe)
            false_marks = 0 if won else game.rules.false_marks
            with within("rows", index):
                if feedback is None and false_marks:
                    raise InputError(
                        "this game shows false marks, so its feedback cannot be derived from the "
                        "secret; give the marks as they were shown"
                    )
                if feedback and not _is_shown(true, feedback, game.rules.liar, won):
                    wrong[board] += 1
                    if wrong[board] > game.rules.most_wrong_rows or feedback.won == (not won):
                        raise _mismatch(game, secret, probe, feedback, true, false_marks)
            feedbacks[board] = replace(feedback or true, won=won)
        yield GivenRow(probe, tuple(feedbacks))


def _is_shown(true: Feedback, given: Feedback, liar: Liar | None, won: bool) -> bool:
    """Say whether the game could have shown the given feedback."""
    if given.won not in (None, won):
        return False
    return liar.may_show(true, given) if liar and not won else agrees(true, given)


def _mismatch(
    game: Game, secret: Code, probe: Code, given: Feedback, true: Feedback, false_marks: int
) -> InputError:
    lie = f", with {counted(false_marks, 'mark')} made false" if false_marks else ""
    cure = "" if lie else ", or give the probe alone"
    return InputError(
        f"{game.text(probe)} has the feedback {given}, but the secret {game.text(secret)} gives "
        f"{true}{lie}; correct either one{cure}"
    )
