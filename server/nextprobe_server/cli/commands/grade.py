"""Holds `grade`, which grades a stream of positions."""

import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from io import BufferedIOBase, BufferedReader, FileIO
from pathlib import Path
from typing import cast

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import game_options, options, output, runners
from nextprobe_server.cli.backend import open_backend
from nextprobe_server.cli.commands import ExitStatus, command
from nextprobe_server.cli.grade_dealing import Workers, answers_in_order
from nextprobe_server.cli.grade_output import Stamper, digest_of_sources, skip_graded
from nextprobe_server.cli.grade_records import read_lines
from nextprobe_server.cli.grader import Grader, Settings, grade_in_worker
from nextprobe_server.cli.options import exclusive, number, option, switch
from nextprobe_solver import InputError
from nextprobe_solver.advice.books.jobs import Runner
from nextprobe_solver.base.errors import counted, within
from nextprobe_solver.base.machine import usable_cores

_MOST_JOBS = 1_024


@command(
    option("input", "FILE", "JSON lines; standard input by default", nargs="?", default="-"),
    option("--output", "FILE", "write the grades here, not to standard output", type=Path),
    switch("--resume", "keep what --output has, and grade the rest"),
    exclusive(
        option("--jobs", "N", "processes, or calls (one per core)", type=number(1, _MOST_JOBS)),
        option("--scheduler", "ADDRESS", "run on this Dask cluster"),
    ),
    options.EFFORT,
    game_options.DEFAULT_GAME,
    options.BACKEND,
)
def grade(arguments: Namespace) -> ExitStatus:
    """Grade probes in bulk: one line of JSON out for each line in.

    echo '{"game": "mastermind", "rows": ["0012=1,1"], "probes": ["0345", "?"]}' | nextprobe grade
    nextprobe grade positions.jsonl --game wordle --output grades.jsonl --resume

    A record has `rows`, and `probes` or `replies` to grade after them. With neither, each row is
    graded. A record that is broken gets an error on its own line, and the exit status is then 2.
    """
    if arguments.server and arguments.scheduler is not None:
        raise InputError("a cluster grades by itself; leave out --server", "--scheduler")
    counts = Counter[str]()
    with open_backend(arguments) as backend, ExitStack() as files:
        game = game_options.read_game(arguments, backend)
        source = _open_input(arguments.input, files)
        lines = read_lines(source)
        target = _open_output(arguments, files)
        games = backend.list_games(pb.ListGamesRequest()).games
        stamper = Stamper(game, str(arguments.effort or "normal"), games, arguments.books)
        if arguments.resume:
            with within("--output"):
                lines, counts = skip_graded(lines, target, stamper)
        progress = files.enter_context(output.progress_bar())
        task = progress.add_task("Grading", total=os.fstat(source.fileno()).st_size or None)
        grader = Grader(backend, game, arguments.effort)
        here = grader if arguments.scheduler is None else None
        answers = answers_in_order(lines, here, _workers(arguments, grader, game, games))
        for line, answer in files.enter_context(closing(answers)):
            target.write(stamper.stamped(line, answer.text))
            target.flush()
            counts["error" if answer.is_error else "graded"] += 1
            progress.update(task, completed=line.end)
    if counts["error"]:
        output.error(f"{counted(counts['error'], 'record')} of {counts.total():,} got no grades")
    return ExitStatus.BAD_INPUT if counts["error"] else ExitStatus.ANSWER


def _workers(
    arguments: Namespace, grader: Grader, game: pb.Game, games: Iterable[pb.GameInfo]
) -> Workers | None:
    jobs = arguments.jobs or usable_cores()
    if jobs == 1 and arguments.scheduler is None:
        return None
    opener = partial(_open_runners, arguments, jobs)
    if arguments.server:
        return Workers(opener, grader)
    settings = Settings(
        game.SerializeToString(deterministic=True),
        arguments.effort,
        arguments.games and arguments.games.resolve(),
        arguments.books and arguments.books.resolve(),
        digest_of_sources(games, arguments.books),
        threads=max(usable_cores() // jobs, 1),
    )
    return Workers(opener, partial(grade_in_worker, settings))


@contextmanager
def _open_runners(arguments: Namespace, jobs: int) -> Iterator[Sequence[Runner]]:
    if arguments.scheduler is not None:
        with runners.cluster(arguments.scheduler, "Go on with --resume") as runner:
            yield [runner]
    elif arguments.server:
        with runners.threads(jobs) as runner:
            yield [runner]
    else:
        with runners.processes(jobs) as each:
            yield each


def _open_input(name: str, files: ExitStack) -> BufferedIOBase:
    """Only the file under the buffer is closed, as a thread may be waiting in the buffer's lock."""
    if name == "-" and sys.stdin is None:
        raise InputError("standard input is closed")
    try:
        file = FileIO(sys.stdin.fileno(), closefd=False) if name == "-" else FileIO(name)
    except OSError as error:
        raise InputError(f"{name}: cannot be read: {error.strerror}") from None
    return BufferedReader(files.enter_context(file))


def _open_output(arguments: Namespace, files: ExitStack) -> BufferedIOBase:
    path: Path | None = arguments.output
    if path is None:
        if arguments.resume:
            raise InputError("it needs --output FILE", "--resume")
        return cast(BufferedIOBase, sys.stdout.buffer)
    try:
        if not arguments.resume and path.is_file() and path.stat().st_size:
            raise InputError(
                f"{path} exists; add --resume to go on with it, or remove it", "--output"
            )
        file = files.enter_context(path.open("a+b" if arguments.resume else "ab"))
        if arguments.resume:
            file.seek(0)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
    return cast(BufferedIOBase, file)
