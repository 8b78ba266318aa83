"""Builds a whole strategy, by asking for advice after each feedback that the advice can get."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli.backend import Backend
from nextprobe_solver import InputError

MAX_CANDIDATES = 50_000


class Branch(NamedTuple):
    """A branch is one part of a probe. If it has not won and has no `next`, it stays unsolved."""

    feedback: str
    size: int
    won: bool
    next: "Node | None"
    plausible: int | None
    """This counts the part's plausible secrets, under a guessed dictionary."""


class Node(NamedTuple):
    suggestion: pb.Suggestion
    size: int
    is_proven: bool
    branches: list[Branch]


@dataclass
class Tree:
    """The totals count each candidate once, and the probes from the root on, won or not."""

    request: pb.SuggestProbeRequest
    root: Node | None = None
    total_probes: int = 0
    worst_case: int = 0
    unsolved: int = 0
    is_proven: bool = True
    warnings: dict[str, None] = field(default_factory=dict)


def check_rules(rules: pb.Rules) -> None:
    if rules.boards > 1:
        raise InputError("a tree is for one board, as the parts of several boards multiply")
    if rules.lies.max_wrong_rows or rules.lies.marks_per_row:
        raise InputError("where feedback may be false, a probe's parts overlap and make no tree")


def check_count(count: pb.Count) -> None:
    is_exact = count.precision == pb.PRECISION_EXACT
    if not is_exact or count.value > MAX_CANDIDATES:
        found = f"there are {count.value:,.0f}" if is_exact else "these are too many to list"
        raise InputError(
            f"a tree holds at most {MAX_CANDIDATES:,} candidates, and {found}; "
            "give rows or constraints that leave fewer"
        )


def build_tree(
    backend: Backend, request: pb.SuggestProbeRequest, on_end: Callable[[int], object]
) -> Tree:
    """`request` must ask for parts. `on_end` is told how many candidates each ending holds."""
    tree, rows = Tree(request), request.notebook.rows

    def node(count: int | None, depth: int) -> Node | None:
        advice = backend.suggest_probe(request)
        tree.warnings |= dict.fromkeys(advice.warnings)
        if not advice.suggestions or _is_futile(best := advice.suggestions[0]):
            return None
        count = count or int(advice.candidate_count.value)
        exact = (part.count for part in best.parts if part.count.precision == pb.PRECISION_EXACT)
        if sum(each.value for each in exact) != count:
            cause = "the parts are too many, or the server is too old to list them"
            raise InputError(f"{best.probe.text} came without its exact parts: {cause}")
        tree.total_probes += count
        tree.worst_case = max(tree.worst_case, depth)
        tree.is_proven &= advice.proven_optimal
        branches = []
        for part in best.parts:
            size, won, below = int(part.count.value), _wins(best, part), None
            if not won:
                rows.add(
                    probe={"symbols": best.probe.symbols}, feedback={"text": part.feedback.text}
                )
                below = node(size, depth + 1)
                del rows[-1]
            if below is None:
                tree.unsolved += 0 if won else size
                on_end(size)
            plausible = part.plausible_count if part.HasField("plausible_count") else None
            branches.append(Branch(part.feedback.text, size, won, below, plausible))
        return Node(best, count, advice.proven_optimal, branches)

    tree.root = node(None, 1)
    return tree


def _wins(suggestion: pb.Suggestion, part: pb.Part) -> bool:
    return suggestion.is_candidate and part == suggestion.parts[-1]


def _is_futile(suggestion: pb.Suggestion) -> bool:
    """Where the rules forbid playing the candidates, advice would go on offering such probes."""
    is_paid = suggestion.expected_score > 0
    return len(suggestion.parts) == 1 and not suggestion.is_candidate and not is_paid
