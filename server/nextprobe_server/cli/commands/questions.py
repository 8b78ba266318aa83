"""Holds the commands that put one question to the service. `answers` prints the responses."""

import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import Any

from nextprobe import NextprobeError, requests
from nextprobe.remembering import Remembering
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import (
    answers,
    each_board,
    game_options,
    notebook_options,
    options,
    output,
)
from nextprobe_server.cli.answers import exit_status
from nextprobe_server.cli.backend import Backend, open_backend
from nextprobe_server.cli.commands import Command, ExitStatus, command
from nextprobe_server.cli.game_options import BOARD, GAME, MEMORY, NOTEBOOK
from nextprobe_server.cli.options import ADVICE, EFFORT, ENGINE, Option, number, option
from nextprobe_solver import InputError, Limits, Order

_DEFAULT_LIMIT = 100

_Question = Callable[[Namespace, Backend], ExitStatus]


def question(*own_options: Option) -> Callable[[_Question], Command]:
    """Make a command that is given an open backend, and takes `--json` and `--server`."""

    def declare(ask: _Question) -> Command:
        def run(arguments: Namespace) -> ExitStatus:
            with open_backend(arguments) as backend:
                return ask(arguments, backend)

        run.__doc__ = ask.__doc__
        return command(*own_options, options.BACKEND, options.JSON)(run)

    return declare


def _ask(arguments: Namespace, backend: Backend, rpc: str, *names: str) -> tuple[Any, Any]:
    """Call an RPC with the notebook and the named options, and return the request and response.

    `rpc` names a function of `requests` and a method of the backend.
    """
    request = _request(arguments, backend, rpc, *names)
    send = getattr(backend, rpc)
    if "memory" not in arguments:
        return request, send(request)
    memory = game_options.open_memory(arguments, backend, request.notebook.game)
    return request, memory.call(send, request)


def _request(arguments: Namespace, backend: Backend, rpc: str, *names: str) -> Any:
    is_review = rpc == "review_notebook"
    notebook = notebook_options.read_notebook(arguments, backend, derives_feedback=is_review)
    return getattr(requests, rpc)(**notebook, **{name: vars(arguments)[name] for name in names})


def _show(arguments: Namespace, response: Any, as_text: Callable[..., None], *more: Any) -> None:
    """Print the response as JSON if `--json` was given, and otherwise as text."""
    if arguments.json:
        output.as_json(response)
    else:
        output.warnings(getattr(response, "warnings", ()))
        as_text(response, *more)


@question(
    NOTEBOOK,
    MEMORY,
    ADVICE,
    option("--limit", "N", "show the N best probes (1)", type=number(1, Limits.max_suggestions)),
    options.switch("--parts", "also show each feedback that they can get", dest="include_parts"),
    ENGINE,
)
def suggest(arguments: Namespace, backend: Backend) -> ExitStatus:
    """Say what to play next.

    nextprobe suggest mothfolio --round 5 0012=1,1 3345=0,1
    nextprobe suggest word-guess trade=BYBBG --rejected prose --memory memory.json
    nextprobe suggest word-guess --words my-list.txt trade=BYBBG
    nextprobe suggest --length 5 --alphabet RGBYOP RRGGB=1,2
    """
    names = "strategy", "effort", "limit", "engine", "include_parts"
    request, advice = _ask(arguments, backend, "suggest_probe", *names)
    _show(arguments, advice, answers.print_suggestions)
    if not request.notebook.rows and game_options.plays_first_row(request.notebook.game, backend):
        output.note("this game plays the first row itself; give that row as PROBE=FEEDBACK")
    return exit_status(advice.state, has_results=bool(advice.suggestions))


@question(
    NOTEBOOK,
    MEMORY,
    options.exclusive(
        option("--limit", "N", f"list the first N ({_DEFAULT_LIMIT})", type=number(1)),
        options.switch("--all", "list them all"),
    ),
    options.choice("--order", Order, "how to sort them (the second shows their chances)"),
    BOARD,
    ENGINE,
)
def candidates(arguments: Namespace, backend: Backend) -> ExitStatus:
    """List the secrets that agree with every row.

    nextprobe candidates codebreaker RRGB=1,1 RYOG=0,2
    nextprobe candidates dordle trade=BYBBG/GGBBB --board 2
    nextprobe candidates wordle trade=BYBBG --order likeliest --limit 10

    Without a word list or --order, a word game's likeliest words come first.
    """
    request = _request(arguments, backend, "list_candidates", "engine", "board", "order")
    is_read_by_person = not arguments.json and not arguments.order
    if is_read_by_person and Remembering(backend, None).guessed_length(request.notebook.game):
        request.order = pb.ORDER_LIKELIEST
    return each_board.answer(arguments, backend, request, partial(_list, arguments, backend))


def _list(
    arguments: Namespace,
    backend: Backend,
    request: pb.ListCandidatesRequest,
    memory: Remembering,
    warn: each_board.Warn,
) -> each_board.Answer:
    limit = sys.maxsize if arguments.all else arguments.limit or _DEFAULT_LIMIT
    listed, joined = 0, pb.ListCandidatesResponse()

    def read_pages(request: pb.ListCandidatesRequest) -> pb.ListCandidatesResponse:
        """Print each page as it comes, or join them all for `--json`. Return the last."""
        nonlocal listed
        while True:
            request.page_size = min(limit - listed, Limits.max_page_size)
            page = backend.list_candidates(request)
            if arguments.json:
                joined.ClearField("warnings")
                joined.MergeFrom(page)
            else:
                warn(() if listed else page.warnings)
                answers.print_page(page, is_first=not listed, with_chances=bool(arguments.order))
            listed += len(page.candidates)
            request.page_token = joined.next_page_token = page.next_page_token
            if listed >= limit or not page.next_page_token or not page.candidates:
                return page

    last = memory.call(read_pages, request)
    if (last.next_page_token or last.state == pb.NOTEBOOK_STATE_UNDECIDED) and listed < limit:
        output.note("the budget ran out before the list was finished")
        return joined, ExitStatus.UNDECIDED
    if last.next_page_token and not arguments.json:
        output.note(f"these are the first {listed:,}; --limit N or --all lists more")
    return joined, exit_status(last.state, has_results=listed > 0)


@question(NOTEBOOK, MEMORY, option("--secret", "CODE", "hold every row against this secret"), BOARD)
def check(arguments: Namespace, backend: Backend) -> ExitStatus:
    """Say whether the rows can all be right, and which cannot.

    nextprobe check codebreaker-hard BYGPR=0,5 PRBGY=1,0
    nextprobe check wordle dodge=YBGGG --secret wedge
    nextprobe check --notebook game.json
    """
    request, check = _ask(arguments, backend, "check_notebook", "board")
    notebook = request.notebook
    if check.conflict_rows or check.repairs or check.mismatches:  # The rows are then shown.
        texts = [row.text for row in notebook.rows]
        pairs = notebook_options.split_rows(arguments, backend, notebook.game, texts)
        for row, pair in zip(notebook.rows, pairs, strict=True):
            row.probe.text, row.feedback.text = pair
    _show(arguments, check, answers.print_check, notebook)
    # Rows that no word of a guessed dictionary fits are valid, yet nothing fits them.
    is_unlisted = check.state == pb.NOTEBOOK_STATE_NOT_IN_WORD_LIST
    if check.verdict == pb.VERDICT_INVALID or (is_unlisted and not request.HasField("secret")):
        return ExitStatus.NOTHING_FITS
    return ExitStatus.ANSWER if check.verdict == pb.VERDICT_VALID else ExitStatus.UNDECIDED


@question(NOTEBOOK, MEMORY, options.switch("--explain", "also show why, step by step"), BOARD)
def deduce(arguments: Namespace, backend: Backend) -> ExitStatus:
    """Show what each position can still hold, and how likely that is.

    nextprobe deduce codebreaker RRGB=1,1 RYOG=0,2
    nextprobe deduce word-guess --notebook rows.txt
    nextprobe deduce mastermind 0011=0,0 2345=1,? --where 'sum == 11' --explain
    """

    def ask(
        request: pb.DeduceFactsRequest, memory: Remembering, warn: each_board.Warn
    ) -> each_board.Answer:
        facts = memory.call(backend.deduce_facts, request)
        if not arguments.json:
            warn(facts.warnings)
            answers.print_facts(facts)
        return facts, exit_status(facts.state, has_results=facts.candidate_count.value > 0)

    request = _request(arguments, backend, "deduce_facts", "explain", "board")
    return each_board.answer(arguments, backend, request, ask)


# There is no --memory, as a memory would reveal the secret.
@question(NOTEBOOK, EFFORT, option("--secret", "CODE", "the answer; rows may then be probes alone"))
def review(arguments: Namespace, backend: Backend) -> ExitStatus:
    """Grade each probe of a game by its regret and its luck.

    nextprobe review mothfolio --round 5 0011=1,0 0223=0,2 2415=2,1 3415=4,0
    nextprobe review wordle slate crony prose --secret prose
    nextprobe review --notebook game.json

    Regret is the probes that a choice costs on average, beside the best choice. Luck is the probes
    that its feedback saved, beside the average feedback. A won game takes the probes that were
    expected at the start, plus its regret, less its luck.
    """
    request, review = _ask(arguments, backend, "review_notebook", "effort")
    is_first_dealt = game_options.plays_first_row(request.notebook.game, backend)
    _show(arguments, review, answers.print_review, is_first_dealt)
    return exit_status(review.state, has_results=review.state == pb.NOTEBOOK_STATE_OPEN)


@question(
    GAME,
    option("secret", "SECRET", "what the game hides"),
    option("probe", "PROBE", "what is played"),
)
def feedback(arguments: Namespace, backend: Backend) -> ExitStatus:
    """Give a game's feedback to one probe.

    nextprobe feedback codebreaker RRGB RGRR
    """
    game = game_options.read_game(arguments, backend)
    request = requests.compute_feedback(game, arguments.secret, arguments.probe)
    try:
        response = backend.compute_feedback(request)
    except NextprobeError:
        # Given only two words, the parser takes the game's name for the secret.
        if arguments.game is None and game_options.find_game(arguments.secret, backend):
            raise InputError("PROBE is missing; give the game, a secret and a probe") from None
        raise
    _show(arguments, response, lambda _: output.line(response.feedback.text))
    return ExitStatus.ANSWER


@question()
def games(arguments: Namespace, backend: Backend) -> ExitStatus:
    """List the games that have a name."""
    _show(arguments, backend.list_games(pb.ListGamesRequest()), answers.print_games)
    return ExitStatus.ANSWER
