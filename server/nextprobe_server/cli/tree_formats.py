"""Writes a strategy tree as text, as JSON or in Graphviz's DOT language."""

import itertools
from collections.abc import Iterator
from enum import StrEnum
from statistics import fmean

from google.protobuf.json_format import MessageToDict

from nextprobe_server.cli import output
from nextprobe_server.cli.strategy_tree import Branch, Node, Tree
from nextprobe_solver.base.errors import counted

JSON_FORMAT = 1

# In a quoted label, Graphviz reads both backslash escapes, such as \N, and entities, such as &lt;.
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


class TreeFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    DOT = "dot"


def print_tree(tree: Tree, root: Node, form: TreeFormat) -> None:
    if form is TreeFormat.JSON:
        output.as_json(_as_json(tree, root))
    elif form is TreeFormat.DOT:
        print(*_dot_lines(root), sep="\n")
    else:
        if depths := list(_plausible_depths(root, 1)):
            output.line(_plausible_summary(root, depths))
        output.line(_summary(tree, root))
        output.line(f"Play {root.suggestion.probe.text}")
        for line in _text_lines(root, "  "):
            output.line(line)


def _summary(tree: Tree, root: Node) -> str:
    totals = f"{counted(root.size, 'candidate')} in {counted(tree.total_probes, 'probe')}"
    each = f"{tree.total_probes / root.size:.3f} on average and {tree.worst_case} at most"
    unsolved = f", with {tree.unsolved:,} unsolved" if tree.unsolved else ""
    return f"{totals}: {each}{unsolved}.{' Every probe is proven optimal.' * tree.is_proven}"


def _plausible_depths(node: Node, depth: int) -> Iterator[int]:
    """Give the probes that each plausible secret takes, if it is solved."""
    for branch in node.branches:
        if branch.plausible and branch.won:
            yield depth
        elif branch.plausible and branch.next:
            yield from _plausible_depths(branch.next, depth + 1)


def _plausible_summary(root: Node, depths: list[int]) -> str:
    plausible = sum(branch.plausible or 0 for branch in root.branches)
    each = f"{fmean(depths):.3f} probes on average and {max(depths)} at most"
    unsolved = f", apart from {plausible - len(depths):,} unsolved" * (plausible > len(depths))
    return f"{counted(plausible, 'plausible secret')}: {each}{unsolved}."


def _label(branch: Branch) -> str:
    plausible = "" if branch.plausible is None else f"{branch.plausible:,} plausible of "
    return f"{branch.feedback} ({plausible}{branch.size:,})"


def _text_lines(node: Node, indent: str) -> Iterator[str]:
    for branch in node.branches:
        below = branch.next
        ending = "won" if branch.won else "unsolved"
        then = f"play {below.suggestion.probe.text}" if below else ending
        yield f"{indent}{_label(branch)}: {then}"
        if below and not _is_sure_win(below):
            yield from _text_lines(below, indent + "  ")


def _is_sure_win(node: Node) -> bool:
    return all(branch.won for branch in node.branches)


def _as_json(tree: Tree, root: Node) -> dict[str, object]:
    return {
        "format": JSON_FORMAT,
        "request": MessageToDict(tree.request),
        "totalProbes": tree.total_probes,
        "worstCaseProbes": tree.worst_case,
        "unsolved": tree.unsolved,
        "provenOptimal": tree.is_proven,
        "warnings": list(tree.warnings),
        "root": _json_node(root),
    }


def _json_node(node: Node) -> dict[str, object]:
    parts = [
        {"feedback": feedback, "count": count, "won": won, "next": below and _json_node(below)}
        for feedback, count, won, below, _ in node.branches
    ]
    return {
        "probe": node.suggestion.probe.text,
        "symbols": list(node.suggestion.probe.symbols),
        "action": node.suggestion.action,
        "candidates": node.size,
        "provenOptimal": node.is_proven,
        "parts": parts,
    }


def _dot_lines(root: Node) -> Iterator[str]:
    """A probe that can win has a double border, in place of an edge to its win."""
    names = (f"n{number}" for number in itertools.count())

    def lines(node: Node, name: str) -> Iterator[str]:
        border = ", peripheries=2" if node.suggestion.is_candidate else ""
        yield f"  {name} [label={_quoted(node.suggestion.probe.text)}{border}];"
        for branch in (each for each in node.branches if not each.won):
            child = next(names)
            yield f"  {name} -> {child} [label={_quoted(_label(branch))}];"
            if branch.next:
                yield from lines(branch.next, child)
            else:
                yield f'  {child} [label="unsolved", style=dashed];'

    yield from ["digraph strategy {", "  rankdir=LR;", "  node [shape=box];"]
    yield from lines(root, next(names))
    yield "}"


def _quoted(text: str) -> str:
    return f'"{text.translate(_DOT_ESCAPES)}"'
