"""Proofs on word lists, on one core, beside Alex Selby's solver.

Both sides start from the files, so reading them and preparing tables are part of the time.
"""

import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import peers
from benchmarks.measuring import BenchmarkError, expect, proven_total_of, time_solver, timed
from benchmarks.options import Options
from benchmarks.report import Figure, duration, megabytes, race
from benchmarks.serving import new_server
from nextprobe_solver import Effort, Game, Row, Solver, compute_feedback
from nextprobe_solver.formats.notation import read_code
from nextprobe_solver.formats.word_files import load_word_file, read_word_file

LISTS = "sample500.txt", "answers-2315.txt", "guesses-12972.txt"

_SAMPLE_TOTAL = 1_495
_OPENING = "salet"
_OPENING_TOTAL = 7_920


def run(options: Options) -> Iterator[Figure]:
    if options.word_lists is None:
        raise BenchmarkError("it needs --word-lists")
    sample, answers, guesses = (options.word_lists / name for name in LISTS)

    ours = time_solver(partial(_prove_list, sample))
    expect(f"our total of {sample.name}", ours.result, _SAMPLE_TOTAL)
    theirs = peers.time_peer(options.selby, peers.selby(sample, sample), _SAMPLE_TOTAL)
    work = f"Prove `{sample.name}`, one core"
    yield race(work, ours.seconds, "Selby", theirs, f"{_SAMPLE_TOTAL:,}, proven")

    ours = time_solver(partial(_prove_opening, answers, guesses))
    expect(f"our total from {_OPENING.upper()}", ours.result, _OPENING_TOTAL)
    theirs = peers.time_peer(options.selby, peers.selby(answers, guesses, _OPENING), _OPENING_TOTAL)
    work = f"Prove Wordle's total from {_OPENING.upper()}, one core"
    yield race(work, ours.seconds, "Selby", theirs, f"{_OPENING_TOTAL:,}, every part proven")

    yield from _first_answers(*(_words_in(p) for p in (sample, answers, guesses)))


def _words_in(path: Path) -> list[str]:
    return list(read_word_file(load_word_file(path)).secrets)


def _first_answers(sample: list[str], answers: list[str], guesses: list[str]) -> Iterator[Figure]:
    """Each from a new server, over gRPC."""
    rng = random.Random(0)
    some = rng.sample(answers, 800)
    made_up = set[str]()
    while len(made_up) < 130_000:
        made_up.add("".join(rng.choice(guesses)[position] for position in range(5)))
    cases: dict[str, tuple[dict[str, Any], str]] = {
        "`sample500.txt`": ({"words": {"secrets": sample}}, "normal"),
        "800 Wordle answers": ({"words": {"secrets": some}}, "prove"),
        "the same in hard mode": (
            {"words": {"secrets": some}, "probe_rule": "reuse-hints"},
            "prove",
        ),
        "the Wordle lists": ({"words": {"secrets": answers, "extra_probes": guesses}}, "normal"),
        "130,000 made-up words": ({"words": {"secrets": sorted(made_up)}}, "normal"),
    }
    for name, (rules, effort) in cases.items():
        with new_server() as server:
            ask = partial(server.client.suggest_probe, "wordle", rules=rules, effort=effort)
            seconds, advice = timed(ask)
            peak = megabytes(server.resident_bytes("peak"))
        result = f"{advice.suggestions[0].probe.text}{', proven' * advice.proven_optimal}; {peak}"
        yield Figure(f"First answer for {name}, effort {effort}", duration(seconds), result)


def _prove_list(words: Path, solver: Solver) -> int:
    game = solver.catalog.game("wordle", rules={"words": {"secrets": _words_in(words)}})
    return _prove(solver, game)


def _prove_opening(secrets: Path, probes: Path, solver: Solver) -> int:
    """Every secret takes the opening, and then the proven total of its part."""
    words = {"secrets": _words_in(secrets), "extra_probes": _words_in(probes)}
    game = solver.catalog.game("wordle", rules={"words": words})
    kind = game.rules.feedback_kind
    opening = read_code(game, _OPENING)
    codes = game.rules.words.secrets.tolist() if game.rules.words else []
    rows = {Row(opening, compute_feedback(kind, tuple(secret), opening)) for secret in codes}
    return len(codes) + sum(_prove(solver, game, row) for row in sorted(rows) if not row.wins)


def _prove(solver: Solver, game: Game, *rows: Row) -> int:
    notebook = solver.catalog.notebook(game, rows)
    return proven_total_of(solver.suggest_probe(notebook, effort=Effort.PROVE))
