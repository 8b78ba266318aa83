"""`nextprobe tree`, replayed by the plain feedback function."""

import itertools
import re
import shlex
from pathlib import Path

import pytest

from nextprobe_server.service import Service
from nextprobe_solver import compute_feedback


def replay(tree, kind, length, size):
    """Gives the total of probes, the most for one secret, and the secrets that stay unsolved."""
    lengths, unsolved = [], 0
    for secret in itertools.product(range(size), repeat=length):
        node, probes = tree["root"], 0
        while node:
            probe, probes = tuple(node["symbols"]), probes + 1
            text = str(compute_feedback(kind, secret, probe)).removesuffix(",won")
            (part,) = (each for each in node["parts"] if each["feedback"] == text)
            assert part["won"] == (probe == secret)
            node = part["next"]
        lengths.append(probes)
        unsolved += not part["won"]
    return sum(lengths), max(lengths), unsolved


def totals(tree):
    return tree["totalProbes"], tree["worstCaseProbes"], tree["unsolved"]


def test_the_tree_of_a_proven_game_is_optimal(cli):
    tree = cli("tree mothfolio --round 1 --json").json
    assert replay(tree, "counts", 4, 4) == totals(tree) == (905, 5, 0)
    assert (tree["format"], tree["root"]["candidates"], tree["provenOptimal"]) == (1, 256, True)


@pytest.mark.parametrize(
    ("kind", "options", "loses"),
    [
        ("total", "--strategy knuth", False),
        ("marks", "--probe-rule reuse-hints", False),
        ("in-place-only", "--max-probes 2", True),
        ("counts", "--distinct-probe-symbols", True),
        ("counts", "--distinct-probe-symbols --max-probes 3 --scoring 10,1,2", True),
    ],
)
def test_a_tree_replays_to_its_totals(cli, kind, options, loses):
    tree = cli(f"tree --length 2 --alphabet-size 3 --feedback-kind {kind} {options} --json").json
    assert replay(tree, kind, 2, 3) == totals(tree)
    assert bool(tree["unsolved"]) == loses
    assert tree["provenOptimal"] is False or "knuth" not in options


def test_a_server_writes_the_same_from_any_position(cli, server):
    line = "tree codebreaker RRGB=1,1 'RYOG=0,?' --where 'p1 == G' --format json"
    local = cli(line)
    assert local == cli(f"{line} --server {server.address}")
    assert len(local.json["request"]["notebook"]["rows"]) == 2


def test_a_guessed_dictionary_gets_a_warning(cli):
    result = cli("tree wordle trade=BYBBG prose=BYYGG --effort quick")
    assert (result.status, result.err.count("The dictionary is guessed")) == (0, 1)


def test_names_stay_text_in_graphviz(cli):
    names = ['a"b', "\\N", "&lt", "x\\"]
    result = cli(f"tree --length 1 --alphabet {shlex.quote(','.join(names))} --format dot")
    labels = re.findall(r'^  n\d+ \[label="((?:[^"\\]|\\.)*)", peripheries=2\];$', result.out, re.M)
    assert labels == ['a\\"b', "\\\\N", "&amp;lt", "x\\\\"]
    assert re.findall(r'(n\d) -> (n\d) \[label="0,0 \((\d)\)"', result.out) == [
        (f"n{n}", f"n{n + 1}", str(3 - n)) for n in range(3)
    ]


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("--length 5 --alphabet-size 9", 2, "at most 50,000 candidates, and there are 59,049;"),
        ("--length 20 --alphabet-size 20", 2, "these are too many to list"),
        ("fibble", 2, "parts overlap"),
        ("mastermind --max-wrong-rows 1", 2, "parts overlap"),
        ("dordle", 2, "a tree is for one board"),
        ("mastermind --json --format dot", 2, "--format: give either this or --json"),
        ("mastermind 0012=4,0", 0, "there is no tree. Solved in 1 probe"),
        ("mastermind 0000=0,0 0001=2,0", 1, "there is no tree. Rows 1 and 2 cannot"),
    ],
)
def test_what_has_no_tree_is_refused_before_any_search(cli, monkeypatch, words, status, message):
    monkeypatch.delattr(Service, "suggest_probe")
    result = cli(f"tree {words}")
    assert (result.status, result.out) == (status, "")
    assert message in result.err


def test_a_tree_with_parts_missing_is_not_written(cli, set_params):
    set_params(max_parts=2)
    Path("words").write_text("ab ba ac cd")
    result = cli("tree --words words")
    assert (result.status, result.out) == (2, "")
    assert "without its exact parts" in result.err


def test_suggest_shows_each_boards_parts(cli):
    out = cli("suggest --length 1 --alphabet-size 3 --boards 2 --parts").out
    assert re.search(r"Feedback +Chance +Candidates\n0 +1 +0,0 +66.7% +2\n0 +1 +1,0 .*\n0 +2 ", out)
