"""Answers each RPC, apart from any transport. Every front and the command line go through here.

To add an RPC, add a method with `@_rpc` to `Service`. The gRPC and HTTP fronts find it by name.
"""

import inspect
from collections.abc import Callable
from dataclasses import asdict
from functools import partial, wraps
from typing import ParamSpec, TypeVar, get_args

from google.protobuf.message import Message

from nextprobe import __version__
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.batches import (
    grade_each,
    read_position,
    read_shared_game,
    read_suggestion,
    suggest_for_each,
)
from nextprobe_server.conversion import (
    SharedGame,
    check_code,
    notebook_parts,
    to_attempt,
    to_code,
    to_game,
    to_notebook,
    to_option,
    to_possible_secrets,
    to_rows,
)
from nextprobe_server.errors import refusing_bad_input
from nextprobe_server.jobs import Job, Load, load_of, load_of_play
from nextprobe_server.page_tokens import read_token, write_token
from nextprobe_server.responses import explicit_rules, row_fields, row_messages, to_message
from nextprobe_solver import Effort, Engine, InputError, Limits, Order, Solver, Stop
from nextprobe_solver.arena.replay import check_attempts
from nextprobe_solver.base.errors import within
from nextprobe_solver.formats.rows import row_pairs
from nextprobe_solver.questions.puzzles import PuzzleRequest

_DEFAULT_PAGE_SIZE = 100
_SHORT_TEXT = 2_000
"""Pasted text of up to this many characters is read without waiting in a queue."""

_Arguments = ParamSpec("_Arguments")
_Response = TypeVar("_Response", bound=Message)

JOB_READERS: dict[str, Callable[..., Job[Message]]] = {}
"""Each method's name maps to a function from a service and a request to a job, for a server."""


def _rpc(read: Callable[_Arguments, Job[_Response]]) -> Callable[_Arguments, _Response]:
    """Registers a method that reads a request into a job, and replaces it with one that runs it."""
    JOB_READERS[read.__name__] = checked = refusing_bad_input()(read)

    @wraps(read)
    def answer(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Response:
        return checked(*args, **kwargs).run()

    # This makes `help` show the response as the method's result, as type checkers do.
    signature = inspect.signature(read)
    (response,) = get_args(signature.return_annotation)
    vars(answer)["__signature__"] = signature.replace(return_annotation=response)
    return answer


class Service:
    """A service has a method for each RPC, which takes its request and returns its response.

    The methods run in the caller's thread, and many threads may call them. They answer and raise
    NextprobeError as those of `nextprobe.connection.Connection` do, so either can be used.
    """

    def __init__(self, solver: Solver | None = None) -> None:
        self.solver = solver or Solver()
        self._last_graded: SharedGame | None = None

    @property
    def limits(self) -> Limits:
        return self.solver.catalog.limits

    @_rpc
    def list_games(self, request: pb.ListGamesRequest) -> Job[pb.ListGamesResponse]:
        games = [
            to_message(pb.GameInfo, game, game, guesses_dictionary=game.dictionary is not None)
            for game in self.solver.catalog.games()
        ]
        limits = pb.Limits(**asdict(self.limits))
        response = pb.ListGamesResponse(games=games, limits=limits, version=__version__)
        return Job(None, lambda _: response)

    @_rpc
    def compute_feedback(
        self, request: pb.ComputeFeedbackRequest
    ) -> Job[pb.ComputeFeedbackResponse]:
        check_code(self.limits, request.secret, "secret")
        check_code(self.limits, request.probe, "probe")
        with within("game"):
            game = to_game(self.solver.catalog, request.game, words_optional=True)
        codes = to_code(game, request.secret, "secret"), to_code(game, request.probe, "probe")
        feedback = game.rules.feedback(*codes)
        return Job(None, lambda _: to_message(pb.ComputeFeedbackResponse, game, feedback=feedback))

    @_rpc
    def list_candidates(self, request: pb.ListCandidatesRequest) -> Job[pb.ListCandidatesResponse]:
        if (size := request.page_size or _DEFAULT_PAGE_SIZE) < 0:
            allowed = f"give 1 to {self.limits.max_page_size:,}, or 0 for {_DEFAULT_PAGE_SIZE}"
            raise InputError(f"{size} is negative; {allowed}", "page_size")
        engine = to_option(Engine, request, "engine")
        notebook = to_notebook(self.solver.catalog, request.notebook)
        notebook = notebook.board(request.board or None)
        order = to_option(Order, request, "order") or Order.LEXICOGRAPHIC
        after = read_token(notebook, request.page_token, order)

        def work(stop: Stop) -> pb.ListCandidatesResponse:
            page = self.solver.list_candidates(
                notebook, page_size=size, after=after, engine=engine, order=order, stop=stop
            )
            last = page.candidates[-1] if page.candidates else after
            token = write_token(notebook, last, order) if page.has_more else ""
            return to_message(pb.ListCandidatesResponse, notebook.game, page, next_page_token=token)

        return Job(load_of(notebook, engine), work)

    @_rpc
    def suggest_probe(self, request: pb.SuggestProbeRequest) -> Job[pb.SuggestProbeResponse]:
        return read_suggestion(self.solver, request)

    @_rpc
    def check_notebook(self, request: pb.CheckNotebookRequest) -> Job[pb.CheckNotebookResponse]:
        check_code(self.limits, request.secret, "secret")
        notebook, secret = to_notebook(self.solver.catalog, request.notebook, lenient=True), None
        if request.HasField("secret"):
            secret = to_code(notebook.game, request.secret, "secret")
        board = request.board or None

        def work(stop: Stop) -> pb.CheckNotebookResponse:
            check = self.solver.check_notebook(notebook, secret=secret, board=board, stop=stop)
            return to_message(pb.CheckNotebookResponse, notebook.game, check)

        return Job(load_of(notebook), work)

    @_rpc
    def deduce_facts(self, request: pb.DeduceFactsRequest) -> Job[pb.DeduceFactsResponse]:
        notebook = to_notebook(self.solver.catalog, request.notebook).board(request.board or None)

        def work(stop: Stop) -> pb.DeduceFactsResponse:
            facts = self.solver.deduce_facts(notebook, explain=request.explain, stop=stop)
            positions = [
                to_message(pb.PositionFacts, notebook.game, position=number, possible=possible)
                for number, possible in enumerate(facts.positions, 1)
            ]
            return to_message(pb.DeduceFactsResponse, notebook.game, facts, positions=positions)

        return Job(load_of(notebook, is_demanding=request.explain), work)

    @_rpc
    def review_notebook(self, request: pb.ReviewNotebookRequest) -> Job[pb.ReviewNotebookResponse]:
        effort = to_option(Effort, request, "effort") or Effort.NORMAL
        check_code(self.limits, request.secret, "secret")
        secret = request.secret if request.HasField("secret") else None
        notebook = to_notebook(self.solver.catalog, request.notebook, secret=secret)

        def work(stop: Stop) -> pb.ReviewNotebookResponse:
            review = self.solver.review_notebook(notebook, effort=effort, stop=stop)
            played = row_pairs(notebook)
            rows = [
                to_message(
                    pb.RowReview, notebook.game, own, row=index + 1, **row_fields(played[index])
                )
                for index, own in enumerate(review.rows)
            ]
            return to_message(pb.ReviewNotebookResponse, notebook.game, review, rows=rows)

        return Job(Load.PROOF if effort is Effort.PROVE else Load.LONG, work)

    @_rpc
    def generate_puzzles(
        self, request: pb.GeneratePuzzlesRequest
    ) -> Job[pb.GeneratePuzzlesResponse]:
        wanted = PuzzleRequest(
            request.count or 1, request.seed, request.min_difficulty, request.max_difficulty
        )
        # Each puzzle's notebook repeats the game, which may hold a long word list.
        most = max(self.limits.max_message_bytes // (request.game.ByteSize() + 1), 1)
        if wanted.count > most:
            raise InputError(f"a response has room for {most} of so large a game", "count")
        with within("game"):
            game = to_game(self.solver.catalog, request.game)

        def work(stop: Stop) -> pb.GeneratePuzzlesResponse:
            made = self.solver.generate_puzzles(game, **asdict(wanted), stop=stop)
            response = to_message(pb.GeneratePuzzlesResponse, game, made, puzzles=None)
            for puzzle in made.puzzles:
                rows = to_message(pb.Notebook, game, game=request.game, rows=puzzle.notebook.rows)
                response.puzzles.append(to_message(pb.Puzzle, game, puzzle, notebook=rows))
            return response

        return Job(Load.LONG, work)

    @_rpc
    def read_notebook(self, request: pb.ReadNotebookRequest) -> Job[pb.ReadNotebookResponse]:
        game, words, constraints = notebook_parts(self.solver.catalog, request.notebook)
        with within("notebook"):
            given = to_rows(
                game, request.notebook.rows, may_lack_feedback=True, may_lack_probe=True
            )
            possible = to_possible_secrets(game, request.notebook)
            read = partial(
                self.solver.read_notebook,
                game,
                [*given],
                *words.values(),
                constraints=constraints,
                possible_secrets=possible and [*possible],
            )
            own = read()

        def work(_: Stop) -> pb.ReadNotebookResponse:
            reading = read(text=request.text) if request.text else own
            symbols = [pb.SymbolNames(name=name) for name in game.rules.alphabet]
            for alias, symbol in game.aliases:
                symbols[symbol].aliases.append(alias)
            return pb.ReadNotebookResponse(
                rules=explicit_rules(game),
                symbols=symbols,
                rows=row_messages(game, reading.rows),
                warnings=reading.warnings,
                has_words=game.rules.words is not None,
                feedback=to_message(pb.FeedbackDescription, game, game.rules.feedback_description),
            )

        if len(request.text) > _SHORT_TEXT:
            return Job(Load.LONG, work)
        response = work(Stop())
        return Job(None, lambda _: response)

    @_rpc
    def play_game(self, request: pb.PlayGameRequest) -> Job[pb.PlayGameResponse]:
        check_attempts(len(request.probes), self.limits)
        with within("game"):
            game = to_game(self.solver.catalog, request.game)

        def work(_: Stop) -> pb.PlayGameResponse:
            probes = [to_attempt(game, probe) for probe in request.probes]
            play = self.solver.play_game(game, probes, seed=request.seed, give_up=request.give_up)
            rows = row_messages(game, row_pairs(play.notebook))
            notebook = pb.Notebook(game=request.game, rows=rows, rejected_words=play.rejected_words)
            return to_message(pb.PlayGameResponse, game, play, notebook=notebook)

        return Job(load_of_play(game.rules, len(request.probes)), work)

    @_rpc
    def export_model(self, request: pb.ExportModelRequest) -> Job[pb.ExportModelResponse]:
        notebook = to_notebook(self.solver.catalog, request.notebook).board(request.board or None)

        def work(stop: Stop) -> pb.ExportModelResponse:
            exported = self.solver.export_model(notebook, stop=stop)
            return to_message(pb.ExportModelResponse, notebook.game, exported)

        return Job(load_of(notebook, Engine.CP_SAT), work)

    def batch_suggest_probes(
        self, request: pb.BatchSuggestProbesRequest
    ) -> pb.BatchSuggestProbesResponse:
        shared = read_shared_game(self.solver.catalog, request, "requests")
        return suggest_for_each(
            request.requests,
            self.limits,
            lambda one: read_suggestion(self.solver, one, shared).run(),
        )

    def grade_probes(self, request: pb.GradeProbesRequest) -> pb.GradeProbesResponse:
        shared = read_shared_game(self.solver.catalog, request, "positions", self._last_graded)
        self._last_graded = shared or self._last_graded
        return grade_each(
            request, self.limits, lambda one: read_position(self.solver, one, shared).run()
        )
