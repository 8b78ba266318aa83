"""A response as a tool's structured content: the same fields, as briefly as they can be put."""

from typing import Any

from google.protobuf.message import Message

from nextprobe.v1 import solver_pb2 as pb

Answer = dict[str, Any]

_LEFT_OUT = {"engine", "limits"}
_SAID_IF_FALSE = {"is_candidate", "was_candidate", "proven_optimal"}


def answer_of(message: Message) -> Answer:
    """Codes and feedback are text, and enums short names. What is unset or empty is absent."""
    values = {field.name: value for field, value in message.ListFields()}
    answer: Answer = {}
    for field in message.DESCRIPTOR.fields:
        name, value = field.name, values.get(field.name)
        if value is None or name in _LEFT_OUT:
            if name in _SAID_IF_FALSE:
                answer[name] = False
        elif isinstance(value, pb.Count):
            answer |= _count(name, value)
        else:
            answer[name] = _brief(field, value)
    return answer


def _count(name: str, count: pb.Count) -> Answer:
    if count.precision == pb.PRECISION_EXACT:
        return {name: int(count.value)}
    precision = _short_name(pb.Precision.DESCRIPTOR, count.precision)
    return {name: count.value, f"{name}_precision": precision}


def _brief(field: Any, value: Any) -> object:
    if field.message_type is pb.PositionFacts.DESCRIPTOR:
        return [{each.name: _chance(each) for each in facts.possible} for facts in value]
    if field.message_type is pb.SymbolFacts.DESCRIPTOR:
        return {facts.name: [facts.min_count, facts.max_count] for facts in value}
    return [_item(field, item) for item in value] if field.is_repeated else _item(field, value)


def _item(field: Any, value: Any) -> object:
    match value:
        case pb.Code() | pb.Feedback():
            return value.text
        case Message():
            return answer_of(value)
        case float():
            return _rounded(value)
    return _short_name(field.enum_type, value) if field.enum_type else value


def _chance(possibility: pb.Possibility) -> float | None:
    return _rounded(possibility.chance) if possibility.HasField("chance") else None


def _rounded(value: float) -> float:
    """A chance must not be rounded up to a certainty."""
    return value if 0.999 < value < 1 else float(f"{value:.5g}")


def _short_name(enum: Any, number: int) -> str:
    prefix = enum.values[0].name.removesuffix("UNSPECIFIED")
    return str(enum.values_by_number[number].name.removeprefix(prefix).lower().replace("_", "-"))
