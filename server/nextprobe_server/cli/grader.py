"""Turns the records of `nextprobe grade` into its answers, in this process or in a worker."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grpc import StatusCode

from nextprobe import BadRequestError, requests
from nextprobe.shared_games import has_game, is_worth_sharing
from nextprobe.statuses import result_of_error
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import output
from nextprobe_server.cli.backend import Backend
from nextprobe_server.cli.grade_output import digest_of_sources
from nextprobe_server.cli.grade_records import Line, parse_record, to_position
from nextprobe_server.errors import refusing_bad_input, too_late
from nextprobe_server.service import Service
from nextprobe_solver import Catalog, InputError, Solver

_LATE = StatusCode.DEADLINE_EXCEEDED.value[0]
_NO_ROOM = StatusCode.RESOURCE_EXHAUSTED.value[0]


class Answer(NamedTuple):
    """This is a line of the output, as JSON, without its stamp."""

    text: str
    is_error: bool


class _Question(NamedTuple):
    """A record asks about one position, or about one for each row if it is a transcript."""

    own: dict[str, object]
    positions: Sequence[pb.Position] = ()
    is_transcript: bool = False
    error: pb.RequestError | None = None
    warnings: Sequence[str] = ()
    """These say how a transcript's rows were read."""


class Grader:
    """Grades records, several to a request. No answer depends on the records beside it."""

    def __init__(self, backend: Backend, default: pb.Game, effort: str | None) -> None:
        self._backend = backend
        self._default = default
        self._effort = requests.grade_probes([], effort=effort).effort

    def __call__(self, lines: Sequence[Line]) -> list[Answer]:
        """A failure of the server is raised and not recorded, so that a later run can resume."""
        questions = [*map(self._question, lines)]
        results = self._results([each for question in questions for each in question.positions])
        return [_answer(each, [*islice(results, len(each.positions))]) for each in questions]

    def _question(self, line: Line) -> _Question:
        own: dict[str, object] = {}
        try:
            with refusing_bad_input():
                record = parse_record(line)
                own = {"id": record["id"]} if "id" in record else {}
                position, is_transcript = to_position(record, self._default)
            if is_transcript:
                return self._transcript(own, position.notebook)
        except BadRequestError as error:
            return _Question(own, error=result_of_error(error))
        return _Question(own, [position])

    def _transcript(self, own: dict[str, object], notebook: pb.Notebook) -> _Question:
        """Ask about the position before each row, with that row's probe."""
        rows, warnings = self._typed_rows(notebook)
        so_far = deepcopy(notebook)
        so_far.ClearField("rows")
        turns = []
        for row in rows:
            turns.append(pb.Position(notebook=so_far, probes=[row.probe]))
            so_far.rows.append(row)
        return _Question(own, turns, is_transcript=True, warnings=warnings)

    def _typed_rows(self, notebook: pb.Notebook) -> tuple[Sequence[pb.Row], list[str]]:
        """Read the rows. A long word list is sent only for those that need it, or are broken."""
        request = pb.ReadNotebookRequest(notebook=notebook)
        if not has_game(notebook):
            if is_worth_sharing(self._default):
                with suppress(BadRequestError):
                    request.notebook.game.CopyFrom(self._default_without_words)
                    return self._read(request)
            request.notebook.game.CopyFrom(self._default)
        return self._read(request)

    def _read(self, request: pb.ReadNotebookRequest) -> tuple[Sequence[pb.Row], list[str]]:
        """Give the typed rows, and the warnings that only the rows as they were written earn.

        The grades bring the other warnings, which here may be of a game without its word list.
        """
        reading = self._backend.read_notebook(request)
        if not reading.warnings:
            return reading.rows, []
        typed = deepcopy(request)
        typed.notebook.ClearField("rows")
        typed.notebook.rows.extend(reading.rows)
        others = self._backend.read_notebook(typed).warnings
        return reading.rows, [text for text in reading.warnings if text not in others]

    @cached_property
    def _default_without_words(self) -> pb.Game:
        request = pb.ReadNotebookRequest(notebook=pb.Notebook(game=self._default))
        rules = self._backend.read_notebook(request).rules
        return pb.Game(name=self._default.name, round=self._default.round, rules=rules)

    def _results(self, positions: Sequence[pb.Position]) -> Iterator[pb.GradeProbesResult]:
        """Grade each position as if it were alone, whatever limits a request has as a whole."""
        size = len(positions)
        while positions:
            part = positions[:size]
            is_shared = not all(has_game(each.notebook) for each in part)
            game = self._default if is_shared else None
            request = pb.GradeProbesRequest(positions=part, game=game, effort=self._effort)
            try:
                results = list(self._backend.grade_probes(request).results)
            except BadRequestError as error:
                if len(part) > 1:
                    size = len(part) // 2
                    continue
                results = [pb.GradeProbesResult(error=result_of_error(error))]
            for index, result in enumerate(results):
                is_late = result.error.code == _LATE or result.cut_short
                if index and (is_late or result.error.code == _NO_ROOM):
                    break  # It goes first in the next request.
                if is_late:
                    raise too_late()
                positions = positions[1:]
                yield result


class Settings(NamedTuple):
    """A worker makes its grader from these."""

    default: bytes
    effort: str | None
    games: Path | None
    books: Path | None
    digest: bytes
    """This is what `digest_of_sources` gives where the command runs."""
    threads: int


def grade_in_worker(settings: Settings, lines: Sequence[Line]) -> list[Answer]:
    return _grader_for(settings)(lines)


@lru_cache(maxsize=1)
def _grader_for(settings: Settings) -> Grader:
    """A worker keeps its grader, and so its solver's caches, from job to job."""
    solver = Solver(Catalog(settings.games), books_dir=settings.books, threads=settings.threads)
    service = Service(solver)
    games = service.list_games(pb.ListGamesRequest()).games
    if digest_of_sources(games, settings.books) != settings.digest:
        raise InputError("a worker has other games or books than this command; give it the same")
    return Grader(service, pb.Game.FromString(settings.default), settings.effort)


def _answer(question: _Question, results: Sequence[pb.GradeProbesResult]) -> Answer:
    error = question.error
    if not question.is_transcript and results and results[0].HasField("error"):
        error = results[0].error
    fields: dict[str, object]
    if error is not None:
        fields = {"error": {"code": error.code, "message": error.message, "field": error.field}}
    elif question.is_transcript:
        of_grades = (text for result in results for text in result.warnings)
        warnings = dict.fromkeys([*question.warnings, *of_grades])
        fields = {
            "grades": [*map(_row_grade, question.positions, results)],
            "warnings": [*warnings],
        }
    else:
        fields = dict(output.json_form(results[0]))
    return Answer(json.dumps(question.own | fields), error is not None)


def _row_grade(turn: pb.Position, result: pb.GradeProbesResult) -> dict[str, object]:
    if result.HasField("error"):
        problem = "".join(phrase.text for phrase in result.error.phrases) or result.error.message
        return dict(output.json_form(pb.ProbeGrade(probe=turn.probes[0], problem=problem)))
    return {**output.json_form(result.grades[0]), "bestProbe": output.json_form(result.best_probe)}
