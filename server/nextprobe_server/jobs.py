"""Each request, read and checked, as a job that is ready to run."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

from google.protobuf.message import Message
from grpc import StatusCode

from nextprobe.errors import error_for
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server import conversion, responses
from nextprobe_server.enums import to_option
from nextprobe_server.errors import refusing_bad_input
from nextprobe_server.page_tokens import read_token, write_token
from nextprobe_solver import Solver
from nextprobe_solver.answers import Effort, Engine, NotebookState, Strategy
from nextprobe_solver.game.errors import InputError, within
from nextprobe_solver.game.feedback import compute_feedback
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import FeedbackKind
from nextprobe_solver.stop import Stop

_DEFAULT_PAGE_SIZE = 100
_SHORT_CODES, _SHORT_ROWS = 1 << 16, 32

_Response = TypeVar("_Response", bound=Message, covariant=True)


class Load(StrEnum):
    """How long a job may take. A server has a queue for each."""

    SHORT = "short"
    LONG = "long"
    PROOF = "proof"
    BRIEF = "brief"
    """Any job, once its deadline is too near for it to wait."""


@dataclass(frozen=True)
class Job(Generic[_Response]):
    load: Load | None
    """None where there is nothing to search."""
    work: Callable[[Stop], _Response]

    @refusing_bad_input()
    def run(self, stop: Stop | None = None) -> _Response:
        """Setting `stop` gets the best answer so far."""
        return self.work(stop or Stop())


class Jobs:
    """One method per RPC. Each refuses a bad request before any search."""

    def __init__(self, solver: Solver) -> None:
        self._solver, self._catalog = solver, solver.catalog

    def list_games(self, request: pb.ListGamesRequest) -> Job[pb.ListGamesResponse]:
        return Job(None, lambda _: responses.from_catalog(self._catalog))

    @refusing_bad_input()
    def compute_feedback(
        self, request: pb.ComputeFeedbackRequest
    ) -> Job[pb.ComputeFeedbackResponse]:
        self._check_codes(secret=request.secret, probe=request.probe)
        with within("game"):
            game = conversion.to_game(self._catalog, request.game, words_optional=True)
        with within("secret"):
            secret = conversion.to_code(game, request.secret)
        with within("probe"):
            probe = conversion.to_code(game, request.probe)
        feedback = responses.from_feedback(
            compute_feedback(game.rules.feedback_kind, secret, probe)
        )
        return Job(None, lambda _: pb.ComputeFeedbackResponse(feedback=feedback))

    @refusing_bad_input()
    def list_candidates(self, request: pb.ListCandidatesRequest) -> Job[pb.ListCandidatesResponse]:
        page_size, engine = self._page_size(request.page_size), _engine(request.engine)
        notebook = self._notebook(request.notebook)
        after = read_token(notebook, request.page_token)

        def work(stop: Stop) -> pb.ListCandidatesResponse:
            page = self._solver.list_candidates(
                notebook, page_size=page_size, after=after, engine=engine, stop=stop
            )
            last = page.candidates[-1] if page.candidates else after
            token = write_token(notebook, last) if page.has_more else ""
            return responses.from_page(notebook.game, page, token)

        return Job(_load_of(notebook, engine), work)

    @refusing_bad_input()
    def suggest_probe(self, request: pb.SuggestProbeRequest) -> Job[pb.SuggestProbeResponse]:
        strategy, engine = _strategy(request.strategy), _engine(request.engine)
        effort, limit = _effort(request.effort), request.limit or 1
        self._catalog.limits.check_suggestions(limit)
        notebook = self._notebook(request.notebook)

        def work(stop: Stop) -> pb.SuggestProbeResponse:
            advice = self._solver.suggest_probe(
                notebook, strategy=strategy, effort=effort, limit=limit, engine=engine, stop=stop
            )
            is_unfinished = advice.status.state in (NotebookState.OPEN, NotebookState.UNDECIDED)
            if advice.status.cut_short and is_unfinished and not advice.suggestions:
                message = (
                    "the deadline came before a probe was found; try again, or allow more time"
                )
                raise error_for(StatusCode.RESOURCE_EXHAUSTED, message, retry_after=1)
            return responses.from_advice(notebook.game, advice)

        is_new_opening = request.notebook.game.HasField("rules") and not notebook.rows
        is_plain = limit == 1 and strategy is Strategy.BEST_SCORE and not is_new_opening
        load = _load_of(notebook, engine, is_demanding=not is_plain)
        return Job(Load.PROOF if effort is Effort.PROVE else load, work)

    @refusing_bad_input()
    def check_notebook(self, request: pb.CheckNotebookRequest) -> Job[pb.CheckNotebookResponse]:
        self._check_codes(secret=request.secret)
        notebook, secret = self._notebook(request.notebook, lenient=True), None
        if request.HasField("secret"):
            with within("secret"):
                secret = conversion.to_code(notebook.game, request.secret)

        def work(stop: Stop) -> pb.CheckNotebookResponse:
            check = self._solver.check_notebook(notebook, secret=secret, stop=stop)
            return responses.from_check(notebook.game, check)

        return Job(_load_of(notebook), work)

    @refusing_bad_input()
    def deduce_facts(self, request: pb.DeduceFactsRequest) -> Job[pb.DeduceFactsResponse]:
        notebook = self._notebook(request.notebook)

        def work(stop: Stop) -> pb.DeduceFactsResponse:
            facts = self._solver.deduce_facts(notebook, stop=stop)
            return responses.from_facts(notebook.game, facts)

        return Job(_load_of(notebook), work)

    @refusing_bad_input()
    def review_notebook(self, request: pb.ReviewNotebookRequest) -> Job[pb.ReviewNotebookResponse]:
        effort, notebook = _effort(request.effort), self._notebook(request.notebook)

        def work(stop: Stop) -> pb.ReviewNotebookResponse:
            review = self._solver.review_notebook(notebook, effort=effort, stop=stop)
            return responses.from_review(notebook, review)

        return Job(Load.PROOF if effort is Effort.PROVE else Load.LONG, work)

    def _check_codes(self, **codes: pb.Code) -> None:
        """Before the game, whose word list may be slow to read."""
        for field, code in codes.items():
            with within(field):
                conversion.check_code(code, self._catalog.limits)

    def _notebook(self, message: pb.Notebook, *, lenient: bool = False) -> Notebook:
        with within("notebook"):
            return conversion.to_notebook(self._catalog, message, lenient=lenient)

    def _page_size(self, asked: int) -> int:
        if asked < 0:
            most = self._catalog.limits.max_page_size
            raise InputError(
                f"{asked} is negative; give 1 to {most:,}, or 0 for {_DEFAULT_PAGE_SIZE}",
                "page_size",
            )
        return asked or _DEFAULT_PAGE_SIZE


def _load_of(
    notebook: Notebook, engine: Engine | None = None, *, is_demanding: bool = False
) -> Load:
    """Every built-in game is short, unless CP-SAT is forced or the advice is demanding."""
    rules = notebook.rules
    codes = len(rules.words.probes) if rules.words else rules.alphabet_size**rules.length
    has_marks = rules.feedback_kind is FeedbackKind.MARKS
    # Feedback that does not fit in a byte is scored many times more slowly.
    is_narrow = rules.length <= (5 if has_marks else 15)
    is_guessed = rules.words is not None and rules.words.is_guessed
    is_quick = is_narrow and (is_guessed or not is_demanding)
    is_small = codes <= (_SHORT_CODES if is_quick else _SHORT_CODES // 16)
    # Whether any string of letters fits is up to CP-SAT, which counts on long words can hold up.
    is_hard = engine is Engine.CP_SAT or (rules.words and rules.length > 5 and not has_marks)
    is_short = is_small and len(notebook.rows) <= _SHORT_ROWS and not is_hard
    return Load.SHORT if is_short else Load.LONG


def _engine(number: int) -> Engine | None:
    with within("engine"):
        return to_option(Engine, number)


def _strategy(number: int) -> Strategy:
    with within("strategy"):
        return to_option(Strategy, number) or Strategy.BEST_SCORE


def _effort(number: int) -> Effort:
    with within("effort"):
        return to_option(Effort, number) or Effort.NORMAL
