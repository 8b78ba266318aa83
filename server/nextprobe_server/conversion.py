"""A request's messages as the solver's values."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from google.protobuf.message import Message

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.enums import to_enum, to_option
from nextprobe_solver.game.catalog import Catalog
from nextprobe_solver.game.errors import InputError, counted, show, within
from nextprobe_solver.game.evidence import read_evidence_words
from nextprobe_solver.game.feedback import Feedback, Mark
from nextprobe_solver.game.game import Game
from nextprobe_solver.game.limits import Limits
from nextprobe_solver.game.notation import read_code, read_feedback
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Code, FeedbackKind, ProbeRule, Rules
from nextprobe_solver.game.spelling import MAX_TYPED
from nextprobe_solver.game.values import read_text

_Value = TypeVar("_Value")


def to_notebook(catalog: Catalog, message: pb.Notebook, *, lenient: bool = False) -> Notebook:
    """Whatever passes a limit is refused before the game is read, which may take long."""
    _check_rows(message.rows, catalog.limits)
    evidence = read_evidence_words(message.rejected_words, message.known_words, catalog.limits)
    with within("game"):
        game = to_game(catalog, message.game)
    return catalog.notebook(game, _to_rows(game, message.rows), *evidence.values(), lenient=lenient)


def to_game(catalog: Catalog, message: pb.Game, *, words_optional: bool = False) -> Game:
    with within("rules"):
        rules = _set_fields(message.rules)
        for name, kind in ("feedback_kind", FeedbackKind), ("probe_rule", ProbeRule):
            with within(name):
                rules[name] = to_option(kind, getattr(message.rules, name))
    return catalog.game(message.name, message.round or None, rules, words_optional=words_optional)


def to_code(game: Game, message: pb.Code) -> Code:
    typed = read_code(game, message.symbols) if message.symbols else None
    written = read_code(game, message.text) if message.text else None
    return _agreed(typed, written, game.text, "symbols")


def check_code(message: pb.Code, limits: Limits) -> None:
    """Refuses a code that is too long for any game."""
    _check_size(len(message.symbols), "symbol", limits)
    read_text(message.text, MAX_TYPED)


def _check_rows(rows: Sequence[pb.Row], limits: Limits) -> None:
    limits.check_rows(len(rows))
    for index, row in enumerate(rows):
        with within(f"rows[{index}].probe"):
            check_code(row.probe, limits)
        with within(f"rows[{index}].feedback"):
            _check_size(len(row.feedback.marks), "mark", limits, "marks")
            read_text(row.feedback.text, MAX_TYPED)


def _check_size(count: int, noun: str, limits: Limits, field: str = "") -> None:
    if count > limits.max_length:
        problem = f"there are {counted(count, noun)}; the limit on a length is {limits.max_length}"
        raise InputError(problem, field)


def _to_rows(game: Game, rows: Sequence[pb.Row]) -> Iterator[tuple[Code, Feedback]]:
    for index, row in enumerate(rows):
        with within("rows", index):
            with within("probe"):
                probe = to_code(game, row.probe)
            with within("feedback"):
                feedback = _to_feedback(game.rules, row.feedback)
        yield probe, feedback


def _to_feedback(rules: Rules, message: pb.Feedback) -> Feedback:
    given = _typed_feedback(rules, message)
    typed = read_feedback(rules, given) if given else None
    written = read_feedback(rules, message.text) if message.text else None
    fields = {
        FeedbackKind.COUNTS: "in_place and elsewhere",
        FeedbackKind.IN_PLACE_ONLY: "in_place",
        FeedbackKind.MARKS: "marks",
    }
    return _agreed(typed, written, str, fields[rules.feedback_kind])


def _typed_feedback(rules: Rules, message: pb.Feedback) -> Feedback | None:
    if len(message.marks) > rules.length:
        problem = f"there are {counted(len(message.marks), 'mark')}"
        raise InputError(f"{problem}, but the game's length is {rules.length}", "marks")
    marks = []
    for index, number in enumerate(message.marks):
        with within("marks", index):
            marks.append(to_enum(Mark, number))
    elsewhere = message.elsewhere if message.HasField("elsewhere") else None
    if message.HasField("in_place"):
        return Feedback(message.in_place, elsewhere, tuple(marks))
    if marks:
        return Feedback(marks.count(Mark.CORRECT), elsewhere, tuple(marks))
    if elsewhere is not None:
        raise InputError(f"missing beside elsewhere {elsewhere}; set it even to 0", "in_place")
    return None


def _agreed(
    typed: _Value | None, written: _Value | None, write: Callable[[_Value], str], fields: str
) -> _Value:
    """The one value of a message that has a typed form and a text."""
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
    return {
        field.name: _set_fields(value) if isinstance(value, Message) else value
        for field, value in message.ListFields()
    }
