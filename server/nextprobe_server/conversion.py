"""Converts the proto's messages to the solver's values. `responses.py` goes the other way.

Enums and fields pair by name: `STRATEGY_MOST_PARTS` is `Strategy.MOST_PARTS`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import Enum
from typing import Any, TypeVar

from google.protobuf.message import Message

from nextprobe.shared_games import has_game
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.responses import from_enum
from nextprobe_solver import (
    Catalog,
    Feedback,
    FeedbackKind,
    Game,
    InputError,
    Limits,
    Mark,
    Notebook,
    ProbeRule,
    Rules,
)
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import counted, on_board, show, within
from nextprobe_solver.base.spelling import MAX_TYPED
from nextprobe_solver.base.values import read_text
from nextprobe_solver.feedback.value import COUNT_FIELDS
from nextprobe_solver.formats.constraints import read_constraint_texts
from nextprobe_solver.formats.custom_feedback import MAX_TERMS
from nextprobe_solver.formats.known_secrets import read_secrets
from nextprobe_solver.formats.notation import read_code, read_feedback
from nextprobe_solver.formats.row_text import SOLVED, longest_row, read_one_feedback
from nextprobe_solver.formats.row_values import no_mark_of_message
from nextprobe_solver.formats.rows import RowInput
from nextprobe_solver.formats.rules import MAX_BOARDS
from nextprobe_solver.words.adjustments import read_rejected_and_known
from nextprobe_solver.words.spelling import WordFields

_Enum = TypeVar("_Enum", bound=Enum)
_Value = TypeVar("_Value")


class SharedGame:
    """Holds a batch's game, which is read once for all the notebooks that give none."""

    def __init__(self, catalog: Catalog, message: pb.Game) -> None:
        self.message = message
        self._outcome: Game | InputError
        try:
            self._outcome = to_game(catalog, message)
        except InputError as error:
            self._outcome = error

    def game(self) -> Game:
        """Returns the game. If it is malformed, each notebook that needs it gets the error."""
        if isinstance(outcome := self._outcome, InputError):
            # Those who catch an error add to its field. Once Dask is loaded, `copy` would share it.
            raise type(outcome)(outcome.problem, outcome.field, outcome.reason)
        return outcome


def to_notebook(
    catalog: Catalog,
    message: pb.Notebook,
    shared: SharedGame | None = None,
    *,
    lenient: bool = False,
    secret: pb.Code | None = None,
) -> Notebook:
    game, words, texts = notebook_parts(catalog, message, shared)
    hidden = None if secret is None else _to_secrets(game, secret)
    with within("notebook"):
        rows = to_rows(game, message.rows, may_lack_feedback=secret is not None)
        possible = to_possible_secrets(game, message)
        return catalog.notebook(
            game,
            rows,
            *words.values(),
            constraints=texts,
            possible_secrets=possible,
            lenient=lenient,
            secret=hidden,
        )


def to_possible_secrets(game: Game, message: pb.Notebook) -> Iterator[Code] | None:
    """Gives the codes for the catalog, which checks symbols in a fraction of the time."""
    if not message.possible_secrets:
        return None
    return (
        tuple(code.symbols[:])
        if code.symbols and not code.text
        else to_code(game, code, f"possible_secrets[{index}]")
        for index, code in enumerate(message.possible_secrets)
    )


def notebook_parts(
    catalog: Catalog, message: pb.Notebook, shared: SharedGame | None = None
) -> tuple[Game, WordFields, Sequence[str]]:
    """Returns a notebook's game, its rejected and known words, and its constraints.

    It checks the limits before it reads the game, because a word list may be slow to read.
    """
    with within("notebook"):
        _check_rows(message.rows, catalog.limits)
        catalog.limits.check_possible_secrets(len(message.possible_secrets))
        words = read_rejected_and_known(message.rejected_words, message.known_words, catalog.limits)
        with within("constraints"):
            texts = read_constraint_texts(message.constraints)
        with within("game"):
            if shared and not has_game(message):
                return shared.game(), words, texts
            return to_game(catalog, message.game), words, texts


def to_game(catalog: Catalog, message: pb.Game, *, words_optional: bool = False) -> Game:
    rules = None
    if message.HasField("rules"):
        with within("rules"):
            rules = _set_fields(message.rules)
            for name, kind in ("feedback_kind", FeedbackKind), ("probe_rule", ProbeRule):
                rules[name] = to_option(kind, message.rules, name)
    return catalog.game(message.name, message.round or None, rules, words_optional=words_optional)


def to_code(game: Game, message: pb.Code, field: str) -> Code:
    with within(field):
        typed = read_code(game, message.symbols) if message.symbols else None
        written = read_code(game, message.text) if message.text else None
        return _agreed(typed, written, game.text, "symbols")


def to_attempt(game: Game, message: pb.Code) -> Code | InputError:
    """Reads a probe for an RPC that answers an unreadable one, and does not fail on it."""
    if not message.text and not message.symbols:
        return InputError("the probe is empty")
    try:
        return to_code(game, message, "")
    except InputError as error:
        return error


def check_code(limits: Limits, message: pb.Code, field: str) -> None:
    """Refuses a code that is too long for any game, which can be done before the game is read."""
    with within(field):
        _check_size(len(message.symbols), "symbol", limits)
        read_text(message.text, MAX_TYPED)


def to_option(kind: type[_Enum], message: Message, field: str) -> _Enum | None:
    """Reads an enum field of the message, and returns None if it is unset."""
    if not (number := getattr(message, field)):
        return None
    with within(field):
        return to_enum(kind, number)


def to_enum(kind: type[_Enum], number: int) -> _Enum:
    members = {from_enum(member): member for member in kind}
    if number not in members:
        allowed = (f"{getattr(pb, kind.__name__).Name(n)} ({n})" for n in sorted(members))
        raise InputError(f"{number} is none of {', '.join(allowed)}")
    return members[number]


def _check_rows(rows: Sequence[pb.Row], limits: Limits) -> None:
    limits.check_rows(len(rows))
    for index, row in enumerate(rows):
        if row.text:
            with within("rows", index):
                read_text(row.text, longest_row(MAX_BOARDS))
                if len(row.ListFields()) > 1:
                    raise InputError("give either this or a probe and its feedback", "text")
            continue
        check_code(limits, row.probe, f"rows[{index}].probe")
        with within(f"rows[{index}].feedback"):
            _check_feedback(row.feedback, limits)
        if len(row.board_feedbacks) > MAX_BOARDS:
            problem = f"there are {len(row.board_feedbacks):,}; the limit on boards is {MAX_BOARDS}"
            raise InputError(problem, f"rows[{index}].board_feedbacks")
        for board, feedback in enumerate(row.board_feedbacks):
            with within("rows", index), on_board(board):
                _check_feedback(feedback, limits)


def _check_feedback(feedback: pb.Feedback, limits: Limits) -> None:
    _check_size(len(feedback.marks), "mark", limits, "marks")
    if (count := len(feedback.values)) > (most := max(limits.max_length, MAX_TERMS)):
        raise InputError(f"there are {count:,}; the limit is {most}", "values")
    read_text(feedback.text, MAX_TYPED)


def _check_size(count: int, noun: str, limits: Limits, field: str = "") -> None:
    if count > limits.max_length:
        problem = f"there are {counted(count, noun)}; the limit on a length is {limits.max_length}"
        raise InputError(problem, field)


def _to_secrets(game: Game, message: pb.Code) -> Code | tuple[Code, ...]:
    if game.rules.boards == 1:
        return to_code(game, message, "secret")
    with within("secret"):
        if message.symbols:
            raise InputError("the game has several boards; give their secrets in text", "symbols")
        return read_secrets(game, message.text)


def to_rows(
    game: Game, rows: Sequence[pb.Row], *, may_lack_feedback: bool, may_lack_probe: bool = False
) -> Iterator[RowInput]:
    for index, row in enumerate(rows):
        if row.text:
            yield row.text
            continue
        has_feedback = bool(row.feedback.ListFields() or row.board_feedbacks)
        lacks_probe = may_lack_probe and has_feedback and not row.probe.ListFields()
        lacks_feedback = may_lack_feedback and not has_feedback
        with within("rows", index):
            probe = None if lacks_probe else to_code(game, row.probe, "probe")
            feedback = None if lacks_feedback else _to_feedbacks(game.rules, row)
        yield probe, feedback


def _to_feedbacks(rules: Rules, row: pb.Row) -> Feedback | list[Feedback | None] | str:
    if rules.boards == 1 and not row.board_feedbacks:
        with within("feedback"):
            return _to_feedback(rules, row.feedback)
    if not row.board_feedbacks and row.feedback == pb.Feedback(text=row.feedback.text):
        return row.feedback.text
    if row.feedback.ListFields() and len(row.board_feedbacks) == rules.boards:
        raise InputError("give either this or feedback, not both", "board_feedbacks")
    if len(row.board_feedbacks) != rules.boards:
        found = f"this row has {counted(len(row.board_feedbacks), 'feedback')} here"
        raise InputError(
            f"the game has {counted(rules.boards, 'board')}, and {found}; give one for each board, "
            "in place of feedback",
            "board_feedbacks",
        )
    feedbacks: list[Feedback | None] = []
    for index, each in enumerate(row.board_feedbacks):
        is_solved = rules.boards > 1 and each in (pb.Feedback(), pb.Feedback(text=SOLVED))
        with on_board(index):
            feedbacks.append(None if is_solved else _to_feedback(rules, each))
    return feedbacks if rules.boards > 1 else feedbacks[0] or ""


def _to_feedback(rules: Rules, message: pb.Feedback) -> Feedback:
    # A response leaves out a count that its text has as `?`, and may come back in a request.
    unknown = read_feedback(rules, message.text).unknown if "?" in message.text else ()
    given = _typed_feedback(rules, message, unknown)
    typed = read_feedback(rules, given) if given else None
    written = read_one_feedback(rules, message.text) if message.text else None
    won = message.won if message.HasField("won") else written.won if written else None
    if written and written.won not in (None, won):
        raise InputError(f"{show(message.text)} in text says otherwise; correct either one", "won")
    typed, written = (each and replace(each, won=won) for each in (typed, written))
    return _agreed(typed, written, str, " and ".join(rules.feedback_rule.fields))


def _typed_feedback(
    rules: Rules, message: pb.Feedback, unknown: tuple[str, ...]
) -> Feedback | None:
    if len(message.marks) > rules.length:
        problem = f"there are {counted(len(message.marks), 'mark')}"
        raise InputError(f"{problem}, but the game's length is {rules.length}", "marks")
    marks = []
    for index, number in enumerate(message.marks):
        with within("marks", index):
            if not number:
                raise no_mark_of_message(number)
            marks.append(to_enum(Mark, number))
    counts = {
        field.name: value for field, value in message.ListFields() if field.name in COUNT_FIELDS
    }
    unknown = tuple(name for name in unknown if counts and name not in counts)
    counts |= dict.fromkeys(unknown, 0)
    if list(counts) == ["elsewhere"] and not marks:
        raise InputError(
            f"missing beside elsewhere {message.elsewhere}; set it even to 0", "in_place"
        )
    implied: dict[str, Any] = {"in_place": marks.count(Mark.CORRECT), "marks": tuple(marks)}
    if not (counts or marks or message.values):
        return None
    return Feedback(**implied | counts, unknown=unknown, values=tuple(message.values))


def _agreed(
    typed: _Value | None, written: _Value | None, write: Callable[[_Value], str], fields: str
) -> _Value:
    """Returns the value given in a message's typed fields or its text, which must not differ."""
    value = written if typed is None else typed
    if value is None:
        raise InputError(f"missing; set {fields}, or text")
    if written is not None and written != value:
        raise InputError(
            f"{show(write(written))} in text differs from {show(write(value))} in {fields}; "
            "set either one, or both alike"
        )
    return value


def _set_fields(message: Message) -> dict[str, object]:
    fields: dict[str, object] = {}
    for field, value in message.ListFields():
        if field.message_type is None:
            fields[field.name] = value
        elif field.is_repeated:  # One too many is enough to have the list refused.
            fields[field.name] = [_set_fields(each) for each in value[: MAX_TERMS + 1]]
        else:
            fields[field.name] = _set_fields(value)
    return fields
