"""Holds `grade`, which grades a stream of positions."""

import json
import os
import sys
from argparse import Namespace
from collections import Counter
from contextlib import ExitStack
from io import BufferedIOBase
from pathlib import Path
from typing import cast

from grpc import StatusCode

from nextprobe import BadRequestError, requests
from nextprobe.statuses import result_of_error
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import game_options, options, output
from nextprobe_server.cli.backend import Backend, open_backend
from nextprobe_server.cli.commands import ExitStatus, command
from nextprobe_server.cli.grade_output import Stamper, skip_graded
from nextprobe_server.cli.grade_records import Line, parse_record, read_lines, to_position
from nextprobe_server.cli.options import option, switch
from nextprobe_server.errors import refusing_bad_input, too_late
from nextprobe_solver import InputError
from nextprobe_solver.base.errors import counted, within


@command(
    option("input", "FILE", "JSON lines; standard input by default", nargs="?", default="-"),
    option("--output", "FILE", "write the grades here, not to standard output", type=Path),
    switch("--resume", "keep what --output has, and grade the rest"),
    options.EFFORT,
    game_options.DEFAULT_GAME,
    options.BACKEND,
)
def grade(arguments: Namespace) -> ExitStatus:
    """Grade probes in bulk: one line of JSON out for each line in.

    echo '{"game": "mastermind", "rows": ["0012=1,1"], "probes": ["0345", "?"]}' | nextprobe grade
    nextprobe grade positions.jsonl --game wordle --output grades.jsonl --resume

    A record that is broken gets an error on its own line, and the exit status is then 2.
    """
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
        for line in lines:
            answer = stamper.stamp(line) | _graded(line, game, arguments.effort, backend)
            target.write(json.dumps(answer).encode() + b"\n")
            target.flush()
            counts["error" if "error" in answer else "graded"] += 1
            progress.update(task, completed=line.end)
    if counts["error"]:
        output.error(f"{counted(counts['error'], 'record')} of {counts.total():,} got no grades")
    return ExitStatus.BAD_INPUT if counts["error"] else ExitStatus.ANSWER


def _graded(line: Line, game: pb.Game, effort: str | None, backend: Backend) -> dict[str, object]:
    """A failure of the server is raised and not recorded, so that a later run can resume there."""
    own = {}
    try:
        with refusing_bad_input():
            record = parse_record(line)
            own = {"id": record["id"]} if "id" in record else {}
            request = requests.grade_probes([to_position(record, game)], effort=effort)
        (result,) = backend.grade_probes(request).results
    except BadRequestError as error:
        result = pb.GradeProbesResult(error=result_of_error(error))
    if result.error.code == StatusCode.DEADLINE_EXCEEDED.value[0] or result.cut_short:
        raise too_late()
    if not result.HasField("error"):
        return own | dict(output.json_form(result))
    cause = {"code": result.error.code, "message": result.error.message}
    return own | {"error": cause | {"field": result.error.field}}


def _open_input(name: str, files: ExitStack) -> BufferedIOBase:
    if name == "-":
        if sys.stdin is None:
            raise InputError("standard input is closed")
        return cast(BufferedIOBase, sys.stdin.buffer)
    try:
        return files.enter_context(Path(name).open("rb"))
    except OSError as error:
        raise InputError(f"{name}: cannot be read: {error.strerror}") from None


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
