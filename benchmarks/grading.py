"""Grading many probes, grading one beside the advice, and a long `nextprobe grade`.

Times are processor times on one thread. Each side has a solver of its own, with an empty cache.
Runs of `nextprobe grade` are timed on the clock, from start to exit.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import training
from benchmarks.measuring import BenchmarkError, expect
from benchmarks.options import Options
from benchmarks.report import Figure, duration, megabytes, race
from nextprobe_solver import Basis, Catalog, Game, Solver
from nextprobe_solver.base.machine import usable_cores

_POSITIONS = 150
_PROBES = 8
_SINGLE_ROWS = 40
"""This many positions are graded with one probe each."""
_RECORDS = 100_000
"""The file for `nextprobe grade` has this many records."""
_EPISODES = 2_000
"""Two jobs race one on this many episodes of the training run."""
_PROGRAM = Path(sys.executable).with_name("nextprobe")
_Record = dict[str, Any]


def run(options: Options) -> Iterator[Figure]:
    catalog = Catalog()
    Solver(catalog).warm_up()
    yield _many_probes(catalog)
    for name in "word-guess", "codebreaker-hard":
        yield _beside_advice(catalog, name)
    yield _long_run(catalog)


def run_jobs(options: Options, episodes: int = _EPISODES) -> Iterator[Figure]:
    """Race `grade --jobs 2` against `--jobs 1`, on the training run of Wordle."""
    if options.word_lists is None or usable_cores() < 2:
        raise BenchmarkError("it needs --word-lists, and two cores")
    secrets = options.word_lists / "answers-2315.txt"
    probes = options.word_lists / "guesses-12972.txt"
    words = {"secrets": secrets.read_text().split(), "extra_probes": probes.read_text().split()}
    catalog = Catalog()
    Solver(catalog).warm_up()
    game = catalog.game("wordle", rules={"words": words})
    turns = list(training.turns(game, training.WORDLE_OPENINGS.split(), episodes))
    seconds = {}
    outputs = {}
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in")
        source.write_text("".join(json.dumps(turn._asdict()) + "\n" for turn in turns))
        lists = "--words", secrets, "--extra-probes", probes
        for jobs in "1", "2":
            command = _PROGRAM, "grade", source, "--game", "wordle", *lists, "--jobs", jobs
            started = time.monotonic()
            outputs[jobs] = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
            seconds[jobs] = time.monotonic() - started
    expect("the lines", outputs["1"].count(b"\n"), len(turns))
    expect("both outputs are the same", outputs["1"] == outputs["2"], True)
    work = f"`nextprobe grade --jobs 2` on {episodes:,} episodes of Wordle"
    yield race(work, seconds["2"], "`--jobs 1`", seconds["1"], f"the same {len(turns):,} lines")


def _records(game: Game, count: int, probes: int, most_rows: int = 3) -> Iterator[_Record]:
    """Yield positions after some random rows, each with some probes that might come next."""
    rules = game.rules
    rng = random.Random(0)
    codes = list(rules.secret_space)
    chances = rules.weights_of(rules.secret_space.listed())
    weights = None if chances is None else chances.tolist()
    while count:
        played = rng.randint(1, most_rows)
        secret, *drawn = rng.choices(codes, weights, k=1 + played + probes)
        if secret not in drawn[:played]:
            rows = [f"{game.text(code)}={rules.feedback(secret, code)}" for code in drawn[:played]]
            count -= 1
            yield {"rows": rows, "probes": [*map(game.text, drawn[played:])]}


def _cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def _many_probes(catalog: Catalog) -> Figure:
    game = catalog.game("mastermind")
    solver = Solver(catalog, threads=1)
    bases: list[Basis] = []
    records = list(_records(game, _POSITIONS, _PROBES))

    def grade_all() -> None:
        for record in records:
            found = solver.grade_probes(catalog.notebook(game, record["rows"]), record["probes"])
            bases.extend(each.grade.basis for each in found.grades if each.grade)

    seconds = _cpu_seconds(grade_all)
    work = f"Grade {_PROBES} probes in each of {_POSITIONS} positions of 4 by 6"
    result = f"{bases.count(Basis.OPTIMAL):,} of {len(bases):,} proven"
    return Figure(work, duration(seconds), result)


def _beside_advice(catalog: Catalog, name: str) -> Figure:
    game = catalog.game(name)
    grading = list[float]()
    advising = list[float]()
    graders = Solver(catalog, threads=1)
    advisers = Solver(catalog, threads=1)
    Solver(catalog).suggest_probe(catalog.notebook(game))  # This loads the lexicon or the book.
    for record in _records(game, _SINGLE_ROWS, 1):
        notebook = catalog.notebook(game, record["rows"])
        advising.append(_cpu_seconds(partial(advisers.suggest_probe, notebook)))
        grading.append(_cpu_seconds(partial(graders.grade_probes, notebook, record["probes"])))
    ratios = sorted(ours / theirs for ours, theirs in zip(grading, advising, strict=True))
    result = (
        f"{sum(grading) / sum(advising):.2f} times the advice in all, "
        f"{ratios[len(ratios) // 2]:.2f} at the median and {ratios[-1]:.2f} at worst"
    )
    work = f"Grade one probe in each of {_SINGLE_ROWS} positions of `{name}`"
    return race(work, sum(grading), "our advice", sum(advising), result)


def _long_run(catalog: Catalog) -> Figure:
    """One run is left alone. Its last records are then graded again, by a run that is killed."""
    with tempfile.TemporaryDirectory() as folder:
        source, whole, resumed = (Path(folder, name) for name in ("in", "whole", "resumed"))
        with source.open("w") as file:
            for record in _records(catalog.game("codebreaker"), _RECORDS, 2, 4):
                print(json.dumps(record), file=file)
        options = "--game", "codebreaker", "--jobs", "1", "--resume", "--output"
        command = _PROGRAM, "grade", source, *options
        started = time.monotonic()
        sizes = []
        with subprocess.Popen([*command, whole]) as process:
            while process.poll() is None:
                sizes.append(_resident_bytes(process.pid))
                time.sleep(1)
        seconds = time.monotonic() - started
        sizes = [size for size in sizes if size]
        size = whole.stat().st_size
        resumed.write_bytes(whole.read_bytes()[: int(size * 0.97)])
        with subprocess.Popen([*command, resumed]) as process:
            while process.poll() is None and resumed.stat().st_size < size * 0.98:
                time.sleep(0.1)
            process.kill()
        subprocess.run([*command, resumed], check=True)
        expect("the resumed file is the same", resumed.read_bytes() == whole.read_bytes(), True)
        expect("the lines", whole.read_bytes().count(b"\n"), _RECORDS)
    quarters = ", ".join(megabytes(sizes[len(sizes) * n // 4 - 1]) for n in (1, 2, 3, 4))
    result = f"after each quarter {quarters}; killed and resumed, the same file"
    return Figure(f"`nextprobe grade` on {_RECORDS:,} records", duration(seconds), result)


def _resident_bytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * 4096
