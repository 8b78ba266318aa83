"""Writes the service's messages with the names of options in place of those of rules."""

import re

from nextprobe import NextprobeError
from nextprobe.errors import numbered
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.phrasing import HasState, in_terms, last_name, state_in_terms

_OPTIONS = {
    name: f"--{name.replace('_', '-')}"
    for name in (*pb.Rules.DESCRIPTOR.fields_by_name, *pb.Lies.DESCRIPTOR.fields_by_name)
    if name != "lies"
} | {
    "marks_per_row": "--false-marks",
    "custom_feedback": "--custom-mark or --custom-count",
    "secret_constraints": "--secret-constraint",
    "probe_constraints": "--probe-constraint",
    "loss_points_per_in_place": "the LOSS of --scoring",
}
"""This maps the name of a rule to the option that sets it."""


def state_text(response: HasState) -> str:
    return state_in_terms(response, _as_option)


def error_text(error: NextprobeError) -> str:
    if not error.phrases:
        return error.message
    problem = in_terms(error.phrases, _as_option)
    if error.field.endswith("words.secrets"):
        problem += " (see --words)"
    place = _OPTIONS.get(last_name(error.field), error.field)
    if term := re.search(r"custom_feedback\.(mark|count)s(?:\[(\d+)\])?", error.field):
        place = f"--custom-{term[1]}" + (f" ({term[1]} {int(term[2]) + 1})" if term[2] else "")
    return f"{place}{numbered(error.field)}: {problem}"


def _as_option(phrase: pb.Phrase) -> str:
    name = last_name(phrase.field)
    if name not in _OPTIONS:
        return phrase.text
    option = _OPTIONS[name]
    if not phrase.value:
        return option
    if name == "loss_points_per_in_place":
        return "give a --scoring without LOSS"
    if phrase.value == "false":
        return f"give --no-{option.removeprefix('--')}"
    return f"give {option} {phrase.value}"
