"""Puts a game's rules into sentences for people."""

from collections.abc import Iterator

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_solver import Lies
from nextprobe_solver.arena import wording
from nextprobe_solver.base.errors import counted
from nextprobe_solver.base.spelling import are_letters


def for_a_puzzle(rules: pb.Rules, secret_noun: str, told: str) -> Iterator[str]:
    """Tell a reader all that is needed to solve a puzzle. `told` says what feedback tells."""
    if rules.HasField("words"):
        secret = f"a word of {counted(rules.length, 'letter')}"
        if not are_letters(rules.alphabet):
            symbols = f"{counted(rules.length, 'symbol')} out of {' '.join(rules.alphabet)}"
            secret = f"{secret_noun or 'a listed code'} of {symbols}"
        repeats = ", all different" if rules.distinct_secret_symbols else ""
    else:
        secret = f"a code of {counted(rules.length, 'symbol')} out of {' '.join(rules.alphabet)}"
        repeats = ", all different" if rules.distinct_secret_symbols else ", which may repeat"
    yield f"Find the secret, {secret}{repeats}."
    yield f"Each row is a guess that did not win, with {told}."
    yield from _on_secrets_and_lies(rules)
    yield from wording.explain_positions(rules.secret_constraints, "secret")


def constraints_and_lies(rules: pb.Rules) -> Iterator[str]:
    yield from _on_secrets_and_lies(rules)
    yield from wording.describe_probes(rules.probe_constraints)


def _on_secrets_and_lies(rules: pb.Rules) -> Iterator[str]:
    lies = Lies(rules.lies.max_wrong_rows, rules.lies.marks_per_row)
    return wording.describe_secrets_and_lies(rules.secret_constraints, lies)
