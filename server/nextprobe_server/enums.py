"""The contract's enums and the solver's, whose values pair up by name.

`STRATEGY_MOST_PARTS` is `Strategy.MOST_PARTS`.
"""

from enum import Enum
from typing import Any, TypeVar

from google.protobuf.descriptor import EnumDescriptor

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_solver import answers
from nextprobe_solver.game.errors import InputError
from nextprobe_solver.game.faults import Fault
from nextprobe_solver.game.feedback import Mark
from nextprobe_solver.game.rules import FeedbackKind, ProbeRule

_Enum = TypeVar("_Enum", bound=Enum)

_ENUMS: dict[type[Enum], EnumDescriptor] = {
    answers.Basis: pb.Basis.DESCRIPTOR,
    answers.Effort: pb.Effort.DESCRIPTOR,
    answers.Engine: pb.Engine.DESCRIPTOR,
    answers.NotebookState: pb.NotebookState.DESCRIPTOR,
    answers.Precision: pb.Precision.DESCRIPTOR,
    answers.Strategy: pb.Strategy.DESCRIPTOR,
    answers.Verdict: pb.Verdict.DESCRIPTOR,
    Fault: pb.Fault.DESCRIPTOR,
    FeedbackKind: pb.FeedbackKind.DESCRIPTOR,
    Mark: pb.Mark.DESCRIPTOR,
    ProbeRule: pb.ProbeRule.DESCRIPTOR,
}


def to_enum(kind: type[_Enum], number: int) -> _Enum:
    members = {from_enum(member): member for member in kind}
    if number not in members:
        allowed = (f"{_ENUMS[kind].values_by_number[n].name} ({n})" for n in sorted(members))
        raise InputError(f"{number} is none of {', '.join(allowed)}")
    return members[number]


def to_option(kind: type[_Enum], number: int) -> _Enum | None:
    """None where the field is unset."""
    return to_enum(kind, number) if number else None


def from_enum(member: Enum) -> Any:
    enum = _ENUMS[type(member)]
    prefix = enum.values[0].name.removesuffix("UNSPECIFIED")
    return enum.values_by_name[prefix + member.name].number
