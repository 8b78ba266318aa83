"""Puts a game's rules into sentences for people."""

import re
from collections.abc import Iterator

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.conversion import to_enum
from nextprobe_solver.base.errors import counted
from nextprobe_solver.feedback import FEEDBACK_RULES, FeedbackKind

_FIELDS = {
    "in_place": "how many of its symbols are in the right place",
    "elsewhere": "how many more are in the secret but in another place",
    "total": "how many symbols it shares with the secret",
    "marks": "a mark for each symbol: G if it is in the right place, Y if it belongs elsewhere, "
    "and B if the secret has no further copy of it",
}


def for_a_puzzle(rules: pb.Rules) -> Iterator[str]:
    """Tell a reader all that is needed to solve a puzzle. The rules on probes are no part of it."""
    if rules.HasField("words"):
        secret = f"a word of {counted(rules.length, 'letter')}"
        repeats = ", all different" if rules.distinct_secret_symbols else ""
    else:
        secret = f"a code of {counted(rules.length, 'symbol')} out of {' '.join(rules.alphabet)}"
        repeats = ", all different" if rules.distinct_secret_symbols else ", which may repeat"
    fields = FEEDBACK_RULES[to_enum(FeedbackKind, rules.feedback_kind)].fields
    told = ", then ".join(_FIELDS[name] for name in fields)
    yield f"Find the secret, {secret}{repeats}."
    yield f"Each row is a guess that did not win, with {told}."
    yield from _on_secrets_and_lies(rules)
    if re.search(r"\bp\d", " ".join(rules.secret_constraints), re.IGNORECASE):
        yield "The secret's positions are p1, p2 and so on, from the left."


def constraints_and_lies(rules: pb.Rules) -> Iterator[str]:
    yield from _on_secrets_and_lies(rules)
    if rules.probe_constraints:
        yield f"A probe must meet: {'; '.join(rules.probe_constraints)}."


def _on_secrets_and_lies(rules: pb.Rules) -> Iterator[str]:
    if rules.secret_constraints:
        yield f"The secret meets: {'; '.join(rules.secret_constraints)}."
    if most := rules.lies.max_wrong_rows:
        yield f"Up to {counted(most, 'row')} may have false feedback."
    if count := rules.lies.marks_per_row:
        yield f"Each row that does not win has exactly {counted(count, 'false mark')}."
