"""Converts the solver's answers to the proto's messages. Enums and fields pair by name."""

from collections.abc import Sequence
from enum import Enum
from functools import cache, lru_cache
from typing import Any, TypeVar

from google.protobuf.message import Message

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_solver import Feedback, Game, Lies, Rules, Status, Suggestion
from nextprobe_solver.base.phrases import Phrased
from nextprobe_solver.feedback.value import COUNT_FIELDS
from nextprobe_solver.model.answers import RowPair
from nextprobe_solver.model.constraints import Constraint

_Message = TypeVar("_Message", bound=Message)

_CODE = pb.Code.DESCRIPTOR
_SCALARS = {bool, int, float, str}
_INLINED = "status", "outlook", "grade"
"""These parts of an answer have no message. Their fields go in the message of the whole."""


def row_fields(row: RowPair) -> dict[str, Any]:
    """Returns the fields that hold a row's probe and its feedback."""
    probe, feedback = row
    if isinstance(feedback, list):
        return {"probe": probe, "board_feedbacks": [each or pb.Feedback() for each in feedback]}
    return {"probe": probe, "feedback": feedback}


def row_messages(game: Game, rows: Sequence[RowPair]) -> list[pb.Row]:
    return [to_message(pb.Row, game, **row_fields(row)) for row in rows]


def explicit_rules(game: Game) -> pb.Rules:
    """Returns the rules with every field set but the words, even one that has its default."""
    rules = game.rules
    return to_message(
        pb.Rules,
        game,
        rules,
        boards=rules.boards,
        ignore_accents=rules.ignore_accents,
        lies=rules.lies or Lies(),
        scoring=rules.scoring or pb.Scoring(),
    )


@lru_cache(maxsize=None, typed=True)  # Members of different enums can be equal as strings.
def from_enum(member: Enum) -> Any:
    enum = getattr(pb, type(member).__name__)
    return enum.Value(enum.Name(0).removesuffix("UNSPECIFIED") + member.name)


def to_message(
    kind: type[_Message], game: Game, answer: object = None, /, **given: Any
) -> _Message:
    """Builds a message from the attributes of `answer` that have its fields' names.

    Keyword arguments supply or replace attributes. A field that gets no value, or None, is unset.
    """
    return kind(**_convert(game, kind.DESCRIPTOR, answer, given))


def _convert(game: Game, kind: Any, value: Any, given: dict[str, Any] | None = None) -> Any:
    """Returns a value in a form that protobuf's constructors take for a field of this type."""
    if kind is _CODE:
        return pb.Code(text=game.text(value), symbols=value)
    if isinstance(value, Enum):
        return from_enum(value)
    if isinstance(value, Constraint):
        return value.text
    if kind is None or isinstance(value, Message):
        return value
    given = _derived(game, value) | (given or {})
    fields = {}
    for name, inner, is_repeated in _fields_of(kind):
        if (item := given[name] if name in given else getattr(value, name, None)) is None:
            continue
        if type(item) in _SCALARS and not is_repeated:
            fields[name] = item
        elif not is_repeated:
            fields[name] = _convert(game, inner, item)
        else:
            fields[name] = [_convert(game, inner, each) for each in item]
    return fields


def _derived(game: Game, value: Any) -> dict[str, Any]:
    """Returns the fields of a value's message that are not simply its attributes."""
    fields: dict[str, Any] = {}
    for name in _INLINED:
        if part := getattr(value, name, None):
            fields |= {key: getattr(part, key) for key in part.__dataclass_fields__}
    match value:
        case Feedback():
            fields["text"] = str(value).removesuffix(",won")
            known = {*game.rules.feedback_rule.fields} - {*value.unknown}
            fields |= dict.fromkeys({*COUNT_FIELDS} - known)
        case Suggestion():
            fields["action"] = game.action(value.probe)
        case Rules():
            fields["words"] = None
            fields["boards"] = value.boards if value.boards > 1 else None
            fields["ignore_accents"] = value.ignore_accents or None
        case object(status=Status(message=message)):
            fields["state_message"] = message
            fields["state_phrases"] = message.phrases if isinstance(message, Phrased) else None
        case object(symbol=symbol):
            fields["name"] = game.rules.alphabet[symbol]
    return fields


@cache
def _fields_of(kind: Any) -> list[tuple[str, Any, bool]]:
    return [(field.name, field.message_type, field.is_repeated) for field in kind.fields]
