"""Combines two sources of rules into one message, such as a file's rules and the options."""

from copy import deepcopy

from nextprobe.filling import fill
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_solver import Limits
from nextprobe_solver.words.spelling import resize_alphabet


def saved_rules(value: object) -> pb.Rules:
    """Read a file's rules. An empty list is unset, since protobuf's JSON form may write it out."""
    return fill(pb.Rules(), {} if value is None else value, "game.rules")


def overridden(base: pb.Rules, changes: pb.Rules) -> pb.Rules:
    """Give `base` with the fields that are set in `changes`, as a request changes a named game."""
    rules = deepcopy(base)
    for field, _ in changes.ListFields():
        if field.name not in ("lies", "words"):
            rules.ClearField(field.name)  # type: ignore[arg-type]
    if changes.words.secrets or changes.words.text:
        rules.ClearField("words")
    elif changes.words.extra_probes:
        del rules.words.extra_probes[:]
    if changes.HasField("custom_feedback"):
        rules.ClearField("feedback_kind")
    elif changes.feedback_kind not in (pb.FEEDBACK_KIND_UNSPECIFIED, pb.FEEDBACK_KIND_CUSTOM):
        rules.ClearField("custom_feedback")
    if changes.alphabet:
        rules.ClearField("alphabet_size")
    elif base.alphabet and 0 < changes.alphabet_size <= Limits.max_alphabet_size:
        rules.alphabet[:] = resize_alphabet(tuple(base.alphabet), changes.alphabet_size)
    rules.MergeFrom(changes)
    return rules
