"""The service itself, apart from any transport. Every front and the command line call this."""

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server import conversion, responses
from nextprobe_server.enums import to_option
from nextprobe_server.errors import refusing_bad_input
from nextprobe_server.page_tokens import read_token, write_token
from nextprobe_solver import Solver
from nextprobe_solver.answers import Effort, Engine, Strategy
from nextprobe_solver.game.errors import InputError, within
from nextprobe_solver.game.feedback import compute_feedback
from nextprobe_solver.game.limits import Limits
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.stop import Stop

_DEFAULT_PAGE_SIZE = 100


class Service:
    """One method per RPC, safe to call from many threads.

    It answers and raises NextprobeError just as a `nextprobe.connection.Connection` does, so
    either can stand in for the other. Setting `stop` gets a search's best answer so far.
    """

    def __init__(self, solver: Solver | None = None) -> None:
        self._solver = solver or Solver()
        self._catalog = self._solver.catalog

    @property
    def limits(self) -> Limits:
        return self._catalog.limits

    def warm_up(self) -> None:
        """Do now the loading and compiling that the first calls would wait for."""
        self._solver.warm_up()

    def list_games(
        self, request: pb.ListGamesRequest, stop: Stop | None = None
    ) -> pb.ListGamesResponse:
        return responses.from_catalog(self._catalog)

    @refusing_bad_input()
    def compute_feedback(
        self, request: pb.ComputeFeedbackRequest, stop: Stop | None = None
    ) -> pb.ComputeFeedbackResponse:
        with within("game"):
            game = conversion.to_game(self._catalog, request.game, words_optional=True)
        with within("secret"):
            secret = conversion.to_code(game, request.secret)
        with within("probe"):
            probe = conversion.to_code(game, request.probe)
        feedback = compute_feedback(game.rules.feedback_kind, secret, probe)
        return pb.ComputeFeedbackResponse(feedback=responses.from_feedback(feedback))

    @refusing_bad_input()
    def list_candidates(
        self, request: pb.ListCandidatesRequest, stop: Stop | None = None
    ) -> pb.ListCandidatesResponse:
        page_size, engine = self._page_size(request.page_size), _engine(request.engine)
        notebook = self._notebook(request.notebook)
        after = read_token(notebook, request.page_token)
        page = self._solver.list_candidates(
            notebook, page_size=page_size, after=after, engine=engine, stop=stop
        )
        last = page.candidates[-1] if page.candidates else after
        token = write_token(notebook, last) if page.has_more else ""
        return responses.from_page(notebook.game, page, token)

    @refusing_bad_input()
    def suggest_probe(
        self, request: pb.SuggestProbeRequest, stop: Stop | None = None
    ) -> pb.SuggestProbeResponse:
        strategy, engine = _strategy(request.strategy), _engine(request.engine)
        with within("effort"):
            effort = to_option(Effort, request.effort) or Effort.NORMAL
        notebook = self._notebook(request.notebook)
        advice = self._solver.suggest_probe(
            notebook,
            strategy=strategy,
            effort=effort,
            limit=request.limit or 1,
            engine=engine,
            stop=stop,
        )
        return responses.from_advice(notebook.game, advice)

    @refusing_bad_input()
    def check_notebook(
        self, request: pb.CheckNotebookRequest, stop: Stop | None = None
    ) -> pb.CheckNotebookResponse:
        notebook, secret = self._notebook(request.notebook, lenient=True), None
        if request.HasField("secret"):
            with within("secret"):
                secret = conversion.to_code(notebook.game, request.secret)
        check = self._solver.check_notebook(notebook, secret=secret, stop=stop)
        return responses.from_check(notebook.game, check)

    @refusing_bad_input()
    def deduce_facts(
        self, request: pb.DeduceFactsRequest, stop: Stop | None = None
    ) -> pb.DeduceFactsResponse:
        notebook = self._notebook(request.notebook)
        return responses.from_facts(notebook.game, self._solver.deduce_facts(notebook, stop=stop))

    def _notebook(self, message: pb.Notebook, *, lenient: bool = False) -> Notebook:
        with within("notebook"):
            return conversion.to_notebook(self._catalog, message, lenient=lenient)

    def _page_size(self, asked: int) -> int:
        if asked < 0:
            most = self.limits.max_page_size
            raise InputError(
                f"{asked} is negative; give 1 to {most:,}, or 0 for {_DEFAULT_PAGE_SIZE}",
                "page_size",
            )
        return asked or _DEFAULT_PAGE_SIZE


def _engine(number: int) -> Engine | None:
    with within("engine"):
        return to_option(Engine, number)


def _strategy(number: int) -> Strategy:
    with within("strategy"):
        return to_option(Strategy, number) or Strategy.BEST_SCORE
