"""The library's entry point."""

import importlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from nextprobe_solver.advice.books.files import BookIndex
from nextprobe_solver.arena.replay import replay
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.compiler import cache_is_complete, complete_cache
from nextprobe_solver.base.errors import InputError, within
from nextprobe_solver.base.machine import usable_cores
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.base.values import plain, plain_code, read_choice, read_list
from nextprobe_solver.engines.cpsat.public import NotebookModel, TooManySolutionsError
from nextprobe_solver.feedback.kernels import use_kernels
from nextprobe_solver.formats.catalog import Catalog
from nextprobe_solver.formats.possible_secrets import PossibleInput
from nextprobe_solver.formats.readings import read_entered
from nextprobe_solver.formats.replies import Reply
from nextprobe_solver.formats.rows import RowInput
from nextprobe_solver.model.answers import (
    Advice,
    CandidatePage,
    Check,
    Effort,
    Engine,
    ExportedModel,
    Facts,
    Order,
    Play,
    PuzzleSet,
    Reading,
    Strategy,
)
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.grades import Grades, Review
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.questions.cache import AnswerCache
from nextprobe_solver.questions.candidates import list_candidates
from nextprobe_solver.questions.check import check_boards, check_notebook
from nextprobe_solver.questions.context import Context
from nextprobe_solver.questions.facts import deduce_facts
from nextprobe_solver.questions.params import Params
from nextprobe_solver.questions.puzzles import PuzzleRequest, generate_puzzles

_CACHE_BYTES = 128 << 20


class Solver:
    """Answers questions about notebooks. One solver may serve many threads.

    `books_dir` holds books besides the built-in ones. `threads` is how many each search may use,
    which changes the speed, never the answer. `params` are for the project's own tests.

    A `NotebookModel` may stand for its notebook, with the constraints that were added to it.
    """

    def __init__(
        self,
        catalog: Catalog | None = None,
        *,
        books_dir: Path | None = None,
        threads: int | None = None,
        params: Params | None = None,
    ) -> None:
        self.catalog = catalog or Catalog()
        self._books = BookIndex(self.catalog, books_dir)
        self._threads = plain(threads) or usable_cores()
        self._params = params or Params()
        self._cache = AnswerCache(_CACHE_BYTES)

    def list_candidates(
        self,
        notebook: Notebook | NotebookModel,
        *,
        page_size: int = 100,
        after: Code | None = None,
        engine: Engine | None = None,
        board: int | None = None,
        order: Order = Order.LEXICOGRAPHIC,
        stop: Stop | None = None,
    ) -> CandidatePage:
        """List the candidates in the `order`, from the one that follows `after` in it."""
        context = self._context(stop)
        board = _board_meant(notebook, board)
        notebook = self._read(notebook, context).board(board)
        with within("order"):
            order = read_choice(order, Order)
        after = None if after is None else plain_code(after)
        engine = engine and Engine(engine)
        return list_candidates(context, notebook, page_size, after, engine, order)

    def suggest_probe(
        self,
        notebook: Notebook | NotebookModel,
        *,
        strategy: Strategy = Strategy.BEST_SCORE,
        effort: Effort = Effort.NORMAL,
        limit: int = 1,
        engine: Engine | None = None,
        include_parts: bool = False,
        stop: Stop | None = None,
    ) -> Advice:
        """Suggest up to `limit` probes, best first, and with `include_parts` their parts."""
        from nextprobe_solver.questions.advice import Request, suggest_probe
        from nextprobe_solver.questions.parts import with_parts
        from nextprobe_solver.questions.survey import Survey

        self.catalog.limits.check_suggestions(limit)
        context = self._context(stop)
        notebook = self._read(notebook, context)
        budget = context.budget_for(notebook, Effort(effort))
        survey = Survey(context, notebook, engine and Engine(engine))
        advice, _ = suggest_probe(survey, Request(Strategy(strategy), budget, int(limit)))
        return with_parts(survey, advice) if include_parts else advice

    def check_notebook(
        self,
        notebook: Notebook | NotebookModel,
        *,
        secret: Code | None = None,
        board: int | None = None,
        stop: Stop | None = None,
    ) -> Check:
        """Say whether the rows can all be right, of `secret` if one is given, and if not, why.

        With neither a secret nor a board, it checks every board.
        """
        context = self._context(stop)
        board = _board_meant(notebook, board)
        is_conflicting = isinstance(notebook, NotebookModel) and notebook.is_overconstrained(
            context.stop
        )
        notebook = (self._read_to_explain if is_conflicting else self._read)(notebook, context)
        if notebook.boards and board is None and secret is None:
            return check_boards(context, notebook)
        secret = None if secret is None else plain_code(secret)
        check = check_notebook(context, notebook.board(board), secret)
        return replace(check, board=int(board)) if board and notebook.boards else check

    def deduce_facts(
        self,
        notebook: Notebook | NotebookModel,
        *,
        explain: bool = False,
        board: int | None = None,
        stop: Stop | None = None,
    ) -> Facts:
        """Say what each position can still hold, and how often each symbol can occur.

        With `explain`, also give steps by which a person can see why.
        """
        context = self._context(stop)
        board = _board_meant(notebook, board)
        read = self._read_to_explain if explain else self._read
        return deduce_facts(context, read(notebook, context).board(board), explain)

    def export_model(
        self, notebook: Notebook, *, board: int | None = None, stop: Stop | None = None
    ) -> ExportedModel:
        """Give the notebook's CP-SAT model as bytes, unless a message could not hold them."""
        from nextprobe_solver.engines.cpsat.named import NamedModel

        notebook = notebook.board(board)
        model = NamedModel(notebook, stop, self.catalog.limits.max_message_bytes)
        indices = tuple(variable.index for variable in model.positions)
        return ExportedModel(model.to_bytes(), indices, notebook.warnings)

    def generate_puzzles(
        self,
        game: Game,
        *,
        count: int = 1,
        seed: int = 0,
        min_difficulty: int = 0,
        max_difficulty: int = 0,
        stop: Stop | None = None,
    ) -> PuzzleSet:
        """Make different puzzles, each with one answer. A `max_difficulty` of 0 is no limit."""
        request = PuzzleRequest(count, seed, min_difficulty, max_difficulty)
        return generate_puzzles(self._context(stop), game, request)

    def review_notebook(
        self,
        notebook: Notebook | NotebookModel,
        *,
        effort: Effort = Effort.NORMAL,
        stop: Stop | None = None,
    ) -> Review:
        """Give each row's regret and luck."""
        from nextprobe_solver.questions.review import review_notebook

        context = self._context(stop)
        notebook = self._read(notebook, context, apart_from_rows=True)
        return review_notebook(context, notebook, Effort(effort))

    def grade_probes(
        self,
        notebook: Notebook | NotebookModel,
        probes: Sequence[str | Sequence[int] | InputError] = (),
        *,
        replies: Sequence[str] = (),
        effort: Effort = Effort.NORMAL,
        stop: Stop | None = None,
    ) -> Grades:
        """Grade each probe as the notebook's next. One that cannot be read earns a reward of 0.

        An InputError stands for a probe that the caller has already failed to read. A model's
        whole `replies` are graded after the probes, each by the probe that is found in it.
        """
        from nextprobe_solver.questions.grades import grade_probes

        with within("probes"):
            probes = read_list(probes, "probes")
        with within("replies"):
            replies = read_list(replies, "replies")
        self.catalog.limits.check_graded(len(probes), len(replies))
        given = [*probes, *map(Reply, replies)]
        context = self._context(stop)
        return grade_probes(context, self._read(notebook, context), given, Effort(effort))

    def read_notebook(
        self,
        game: Game,
        rows: Iterable[RowInput] = (),
        rejected_words: Iterable[str] = (),
        known_words: Iterable[str] = (),
        *,
        constraints: Sequence[str] = (),
        possible_secrets: PossibleInput = None,
        text: str = "",
    ) -> Reading:
        """Check what `Catalog.notebook` takes, and add the rows of `text`, as a file holds them.

        A row may lack its probe or its feedback, and may follow a win. Nothing is searched.
        """
        limits = self.catalog.limits
        return read_entered(
            game, rows, rejected_words, known_words, constraints, text, limits, possible_secrets
        )

    def play_game(
        self,
        game: Game,
        probes: Sequence[str | Sequence[int] | InputError] = (),
        *,
        seed: int = 0,
        give_up: bool = False,
    ) -> Play:
        """Play the probes against the secrets that the seed deals. A refused one uses no turn.

        An InputError stands for a probe that the caller has already failed to read.
        """
        return replay(game, probes, seed, give_up, self.catalog.limits)

    def warm_up(self) -> None:
        """Compile the kernels, or load them from disk, so that no question has to wait for it."""
        self.warm_up_search()
        other = Solver(threads=self._threads)  # It has the default games and limits.
        for game, rows in [
            (other.catalog.game("word-guess"), ["trade=BYBBG"]),
            (other.catalog.game("codebreaker"), ["RRGB=1,1"]),
            (other.catalog.game("mastermind", rules={"boards": 2}), ["0012=1,1/0,2"]),
            (other.catalog.game(rules={"length": 7, "alphabet_size": 9}), []),
        ]:
            notebook = other.catalog.notebook(game, rows)
            for strategy in (Strategy.BEST_SCORE, Strategy.KNUTH):
                other.suggest_probe(notebook, strategy=strategy, effort=Effort.QUICK, limit=2)
        # Loading CP-SAT takes a good part of a second, and no stop can shorten it.
        for module in "engines.cpsat.ordering", "questions.grades":
            importlib.import_module(f"nextprobe_solver.{module}")
        complete_cache()

    def warm_up_search(self) -> None:
        """Do the part of `warm_up` that the default advice for the usual games needs."""
        use_kernels()
        other = Solver(threads=self._threads)
        other.suggest_probe(other.catalog.notebook(other.catalog.game("mastermind"), ["0011=0,1"]))

    @staticmethod
    def kernels_are_cached() -> bool:
        """Say whether the cache holds, undamaged, all that `warm_up` needs on this machine."""
        return cache_is_complete()

    def _read(
        self, given: Notebook | NotebookModel, context: Context, *, apart_from_rows: bool = False
    ) -> Notebook:
        """Give the notebook that a question is about. A model's solutions are a clue of it."""
        if isinstance(given, Notebook):
            return given
        most = context.limits.max_words
        return given.as_notebook(most, context.stop, apart_from_rows=apart_from_rows)

    def _read_to_explain(self, given: Notebook | NotebookModel, context: Context) -> Notebook:
        """Keep a model's constraints apart from its rows if they allow few enough secrets.

        Otherwise the reasons are still true, but lay on the model what its rows do.
        """
        if isinstance(given, NotebookModel):
            most = min(context.limits.max_words, context.params.max_solutions_to_explain)
            with suppress(TooManySolutionsError):
                return given.as_notebook(most, context.stop, apart_from_rows=True)
        return self._read(given, context)

    def _context(self, stop: Stop | None) -> Context:
        limits = self.catalog.limits
        return Context(
            self._cache, self._books, limits, self._threads, stop or Stop(), self._params
        )


def _board_meant(given: Notebook | NotebookModel, board: int | None) -> int | None:
    """Give the board that was asked for, or else that of a model."""
    return given.board if board is None and isinstance(given, NotebookModel) else board
