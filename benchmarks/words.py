"""Proofs on word lists, on one core, beside Alex Selby's solver.

Both sides start from the files, so reading them and preparing tables are part of the time.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import peers
from benchmarks.measuring import BenchmarkError, expect, proven_total_of, time_solver
from benchmarks.options import Options
from benchmarks.report import Figure, race
from nextprobe_solver import Effort, Game, Row, Solver, compute_feedback
from nextprobe_solver.game.notation import read_code
from nextprobe_solver.game.word_files import read_word_file

LISTS = "sample500.txt", "answers-2315.txt", "guesses-12972.txt"

_SAMPLE_TOTAL = 1_495
_OPENING, _OPENING_TOTAL = "salet", 7_920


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


def _prove_list(words: Path, solver: Solver) -> int:
    game = solver.catalog.game("wordle", rules={"words": read_word_file(words)})
    return _prove(solver, game)


def _prove_opening(secrets: Path, probes: Path, solver: Solver) -> int:
    """Every secret takes the opening, and then the proven total of its part."""
    words = read_word_file(secrets) | {"extra_probes": read_word_file(probes)["secrets"]}
    game = solver.catalog.game("wordle", rules={"words": words})
    kind, opening = game.rules.feedback_kind, read_code(game, _OPENING)
    codes = game.rules.words.secrets.tolist() if game.rules.words else []
    rows = {Row(opening, compute_feedback(kind, tuple(secret), opening)) for secret in codes}
    return len(codes) + sum(_prove(solver, game, row) for row in sorted(rows) if not row.wins)


def _prove(solver: Solver, game: Game, *rows: Row) -> int:
    notebook = solver.catalog.notebook(game, rows)
    return proven_total_of(solver.suggest_probe(notebook, effort=Effort.PROVE))
