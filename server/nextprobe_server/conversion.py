"""A request's messages as the solver's values."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from google.protobuf.message import Message

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.enums import to_enum, to_option
from nextprobe_solver.game.catalog import Catalog
from nextprobe_solver.game.errors import InputError, counted, show, within
from nextprobe_solver.game.feedback import Feedback, Mark
from nextprobe_solver.game.game import Game
from nextprobe_solver.game.notation import read_code, read_feedback
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Code, FeedbackKind, ProbeRule, Rules

_Value = TypeVar("_Value")


def to_notebook(catalog: Catalog, message: pb.Notebook, *, lenient: bool = False) -> Notebook:
    with within("game"):
        game = to_game(catalog, message.game)
    rows = _to_rows(game, message.rows)
    return catalog.notebook(
        game, rows, message.rejected_words, message.known_words, lenient=lenient
    )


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


def _to_rows(game: Game, rows: Sequence[pb.Row]) -> Iterator[tuple[Code, Feedback]]:
    """Lazy, so that the catalog refuses too many rows without reading them all."""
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
